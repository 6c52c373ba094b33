"""The ingest service: documents and files in over HTTP, and the progress of their jobs out."""
