"""The rules of both games and the notation that players type. Standard library only."""
