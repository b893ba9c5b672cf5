"""The public surface, as docs/public-api.md declares it. `make public` writes it to a fixture."""

import dataclasses
import dis
import inspect
import json
import re
from enum import Enum
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "public-api.md"
FIXTURES = ROOT / "tests" / "fixtures" / "public"
CURRENT = FIXTURES / "current.json"


def declared():
    """Each module of the page's tables, with its names."""
    rows = re.findall(r"^\| `(conjury[\w.]*)` \|([^|]*)\|", PAGE.read_text("utf-8"), re.M)
    return {module: re.findall(r"`(\w+)`", names) for module, names in rows}


def parameters(function):
    """Such as `seed arrange= * seconds=`, where `=` marks a default."""
    words = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and not any(w[0] == "*" for w in words):
            words.append("*")
        stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
        words.append(stars + parameter.name + "=" * (parameter.default is not parameter.empty))
    return " ".join(word for word in words if word not in ("self", "cls"))


def members(cls):
    """Methods with their parameters, and attributes with `None`, inherited ones included."""
    found = {}
    for base in reversed([base for base in cls.__mro__ if base.__module__.startswith("conjury")]):
        names = [*vars(base), *vars(base).get("__annotations__", ())]
        if inspect.isfunction(start := vars(base).get("__init__")):
            names += [i.argval for i in dis.get_instructions(start) if i.opname == "STORE_ATTR"]
        for name in names:
            if name == "__init__" or not name.startswith("_"):
                value = getattr(cls, name, None)
                is_field = dataclasses.is_dataclass(cls) and name in cls.__dataclass_fields__
                is_method = inspect.isfunction(value) or inspect.ismethod(value)
                found[name] = parameters(value) if is_method and not is_field else None
    if issubclass(cls, Enum):
        found.pop("__init__", None)
    return dict(sorted(found.items()))


def describe(full_name):
    module, _, name = full_name.rpartition(".")
    value = getattr(import_module(module), name)
    if inspect.isfunction(inspect.unwrap(value)):
        return parameters(value)
    return members(value) if inspect.isclass(value) else None


def surface(modules):
    names = sorted(f"{module}.{name}" for module, names in modules.items() for name in names)
    return {name: describe(name) for name in names}


def write(path, modules):
    path.write_text(json.dumps(surface(modules), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    write(CURRENT, declared())
