"""Libraries that only an extra installs."""

from importlib.util import find_spec

from conjury.engine.errors import ConjuryError
from conjury.engine.wording import listed


class MissingExtra(ConjuryError, ImportError):
    """A feature needs libraries that are not installed. The message gives the command."""


def require(extra: str, feature: str, *modules: str, smaller: str = "") -> None:
    """Call it before importing `modules`, which the extra installs, as does a `smaller` one."""
    if missing := [module for module in modules if find_spec(module) is None]:
        instead = f', or for only what this needs: pip install ".[{smaller}]"' if smaller else ""
        raise MissingExtra(
            f"{feature} needs {listed(missing)}. In Conjury's source folder, run: "
            f'pip install ".[{extra}]"{instead}'
        )
