"""The modules, each a piece of its own on the hooks of `core.module`."""
