"""The rules of First Class, compiled by mypyc."""
