"""A game's board as HTML, for tables, replays and lessons alike."""
