"""Running the server: its socket, its processes and its log."""
