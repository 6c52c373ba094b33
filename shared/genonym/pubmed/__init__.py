"""Follows PubMed: NCBI's update files and E-utilities."""
