"""The rules of Wands, compiled by mypyc."""
