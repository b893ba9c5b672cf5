"""The engine's hot path, compiled by mypyc."""
