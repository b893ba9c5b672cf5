"""Claim with no faction in it: tricks, votes, what a seat knows, and the expansions' hooks."""
