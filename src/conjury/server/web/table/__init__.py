"""A table's page and its socket."""
