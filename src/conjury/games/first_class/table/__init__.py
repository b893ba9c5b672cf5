"""First Class for people: its board, words and gestures."""
