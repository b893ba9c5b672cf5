"""Factions that a card file defines, from the shapes in `powers`."""
