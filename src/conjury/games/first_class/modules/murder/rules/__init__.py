"""The rules of the murder."""
