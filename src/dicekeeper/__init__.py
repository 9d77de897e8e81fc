"""A self-hosted referee for play-by-post role-playing games."""
