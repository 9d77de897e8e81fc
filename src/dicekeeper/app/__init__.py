"""The referee (`act` and `read`), seats, export and import."""
