"""The coach's hints, as a terminal shows them."""

from conjury import coach
from conjury.cli.screen import Screen
from conjury.engine import Perspective
from conjury.engine.player_names import PlayerNames

_SECONDS = 3.0  # a cut-off for a slow machine; the search has its own, smaller budget
_WIDTH = len("under 1%")


def tell_hints(screen: Screen, seen: Perspective, cast: PlayerNames) -> None:
    screen.say("Your chance of winning, by what you can know:", style="bold")
    for place, hint in enumerate(coach.hints(seen, cast, seconds=_SECONDS)):
        chance, moves = coach.percent(hint.chance), ", then ".join(hint.moves)
        as_good = "  (as good)" if place and hint.as_good else ""
        screen.say(f"{chance:>{_WIDTH}}  {hint.label}  [{moves}]{as_good}")
        screen.say(f"{'':{_WIDTH}}  {hint.line}", style="dim")
