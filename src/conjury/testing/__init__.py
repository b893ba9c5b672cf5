"""The conformance suite: what every game must do, for any game's author to run.

>>> import conjury
>>> from conjury.testing import check_game
>>> check_game(conjury.load("wands", players=3), seeds=[1])
"""

from conjury.testing.conformance import check_game
from conjury.testing.fingerprint import fingerprint
from conjury.testing.helpers import choices, play, random_match

__all__ = ["check_game", "choices", "fingerprint", "play", "random_match"]
