"""The search, compiled by mypyc."""
