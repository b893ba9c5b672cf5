"""Teaching `master` a game by self-play. It needs the extra `train`."""

from conjury.lab.training.training import Training

__all__ = ["Training"]
