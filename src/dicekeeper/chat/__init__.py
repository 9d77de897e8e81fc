"""Play from a chat."""
