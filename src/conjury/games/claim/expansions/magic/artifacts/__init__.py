"""The 18 artifacts, grouped by the moment at which they act."""
