"""The home page, My games, the rules, and setting a table up."""
