"""The games that ship with Conjury. None imports another."""
