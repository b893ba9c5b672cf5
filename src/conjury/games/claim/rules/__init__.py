"""Claim with no faction in it: its tricks, votes and secrets, and the expansions' hooks."""
