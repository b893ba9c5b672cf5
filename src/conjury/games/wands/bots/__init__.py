"""What Wands tells the bots, compiled by mypyc."""
