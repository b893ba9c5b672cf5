"""Tables as the one authority on their games. Nothing here knows HTTP."""
