"""People: their profiles, devices and codes, and all that they own.

Each function takes a connection, so run it through `Store.run` or `Store.ask`.
"""
