"""Ferry as an installer would leave it, without the wait: its package and its entry point."""

import shutil
import tomllib
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "examples" / "ferry"


def install_ferry(site):
    """Whoever has the folder `site` on their path can then load the game."""
    project = tomllib.loads((SOURCE / "pyproject.toml").read_text("utf-8"))["project"]
    shutil.copytree(SOURCE / "conjury_ferry", site / "conjury_ferry")
    about = site / f"conjury_ferry-{project['version']}.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    games = project["entry-points"]["conjury.games"]
    lines = ["[conjury.games]", *(f"{name} = {box}" for name, box in games.items())]
    (about / "entry_points.txt").write_text("\n".join(lines))
    return site
