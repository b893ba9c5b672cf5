"""Balance reports: bots play many games, and the figures come with intervals."""

from conjury.engine.extras import require

require("lab", "A balance report", "numpy", "scipy", "matplotlib", smaller="balance")

from conjury.lab.balance.report import Report, SweepReport  # noqa: E402
from conjury.lab.balance.simulation import Simulation  # noqa: E402
from conjury.lab.balance.sweep import Sweep  # noqa: E402

__all__ = ["Report", "Simulation", "Sweep", "SweepReport"]
