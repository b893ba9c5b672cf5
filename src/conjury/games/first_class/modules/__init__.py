"""The registry of modules. Their moves, cards and observation fields are numbered in this order."""

from importlib import import_module

from conjury.games.first_class.module_definition import ModuleDefinition

_FOLDERS = [
    "contracts",
    "celebrities",
    "magician",
    "murder",
    "travellers",
    "switches",
]

MODULES: list[ModuleDefinition] = [import_module(f".{name}", __name__).MODULE for name in _FOLDERS]
