"""The rules of the Magician."""
