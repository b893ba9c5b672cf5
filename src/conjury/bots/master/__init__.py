"""The level that learns: its model files, its network and its search."""
