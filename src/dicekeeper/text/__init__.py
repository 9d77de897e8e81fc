"""Views and refusals in the reader's language."""
