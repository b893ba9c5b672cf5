"""The league's results, ratings and tournaments, and the tables that wait for players.

Each function takes a connection, so run it through `Store.run` or `Store.ask`.
"""
