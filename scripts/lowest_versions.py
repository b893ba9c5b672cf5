"""Prints a constraints file that holds each library at the lower bound in pyproject.toml."""

import re
import tomllib

from scripts.shell import ROOT

_FOR_DEVELOPERS = ("test", "lint", "bench")
_EXTRAS = re.compile(r"\[.*?\]")  # pip refuses them in a constraint


def lowest_versions(project: dict) -> list[str]:
    extras = project["optional-dependencies"]
    lists = [project["dependencies"], *(extras[n] for n in extras if n not in _FOR_DEVELOPERS)]
    requirements = sorted({requirement for each in lists for requirement in each})
    if unbounded := [each for each in requirements if ">=" not in each.partition(";")[0]]:
        raise SystemExit(f"pyproject.toml gives no lower bound for {', '.join(unbounded)}.")
    return [_EXTRAS.sub("", each).replace(">=", "==", 1) for each in requirements]


if __name__ == "__main__":
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    print(*lowest_versions(pyproject["project"]), sep="\n")
