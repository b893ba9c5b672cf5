"""The coach at the server: finished games, their reviews, and hints. It knows no HTTP."""
