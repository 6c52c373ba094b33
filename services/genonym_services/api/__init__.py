"""The HTTP API and the web page that `genonym serve` offers."""
