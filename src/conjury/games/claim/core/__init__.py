"""The rules of Claim, its sampling and its advice to bots, compiled by mypyc."""
