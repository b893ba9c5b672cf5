"""The JSON routes for tables."""
