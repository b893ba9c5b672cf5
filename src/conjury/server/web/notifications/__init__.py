"""Switching notifications on and off."""
