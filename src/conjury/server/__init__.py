"""The table: tables, their store, and the routes and pages that serve them."""
