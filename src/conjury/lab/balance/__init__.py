"""Balance reports: bots play many games, and the figures come with intervals."""

from conjury.engine.extras import require

require("lab", "A balance report", "numpy", "scipy", "polars", "matplotlib")

from conjury.lab.balance.report import Report  # noqa: E402
from conjury.lab.balance.simulation import Simulation  # noqa: E402

__all__ = ["Report", "Simulation"]
