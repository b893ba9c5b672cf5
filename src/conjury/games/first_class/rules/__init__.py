"""The base game of First Class, and the hooks on which modules hang."""
