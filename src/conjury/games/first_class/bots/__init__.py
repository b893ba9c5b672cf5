"""What the bots know of First Class: rules of thumb, and what things are worth."""
