"""What every game is built on. `core` holds the parts that mypyc compiles."""

from conjury.engine.core import rng as _rng
from conjury.engine.core.events import Event, Json, Listener
from conjury.engine.core.game import Game
from conjury.engine.core.perspective import Knowledge, Perspective
from conjury.engine.core.rng import Rng
from conjury.engine.core.state import SPECTATOR, State
from conjury.engine.core.steps import Decision, Step
from conjury.engine.core.strategy import Strategy
from conjury.engine.errors import ConjuryError, IllegalMove, MalformedMove

COMPILED: bool = not (_rng.__file__ or "").endswith((".py", ".pyc"))

__all__ = [
    "COMPILED",
    "SPECTATOR",
    "ConjuryError",
    "Decision",
    "Event",
    "Game",
    "IllegalMove",
    "Json",
    "Knowledge",
    "Listener",
    "MalformedMove",
    "Perspective",
    "Rng",
    "State",
    "Step",
    "Strategy",
]
