"""Why a card stands as it does in a trick, and why the best one won."""

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.games.claim.powers.order import (
    CallsForPartner,
    FollowsIfHigher,
    LevelsAsPrize,
    LosesToHighStrays,
    LowestWinsByTurns,
)
from conjury.games.claim.table.faces import FaceBook, number

_STANDINGS = ("strays", "follows", "trumps", "beats all", "fated")


def ahead(trick: list[Json]) -> Json | None:
    """The best card so far. While a rank is hidden, nobody can tell."""
    if any(play["rank"] is None for play in trick):
        return None
    return max(trick, key=_strength, default=None)


def _strength(play: Json) -> tuple[int, int]:
    rank = -play["rank"] if play.get("lowest_wins") else play["rank"]
    return _STANDINGS.index(play["standing"]), rank


def leveller(faces: FaceBook, view: Json) -> str | None:
    """The faction of a prize that lets any card be played to this trick."""
    factions = (faces.of(card).faction for card in view["prizes"] if view["winner"] is None)
    return next((each for each in factions if faces.power(each, LevelsAsPrize)), None)


def lead_words(faces: FaceBook, view: Json) -> str:
    """What has been led, and what that asks of the others."""
    if faction := leveller(faces, view):
        return f"Any card counts, as {faces.plural(faction)} are among the prizes."
    led = faces.plural(view["led"])
    if faces.power(view["led"], CallsForPartner):
        return f"{led} must follow."
    is_reversed = any(play.get("lowest_wins") for play in view["trick"])
    return f"{led} are led{', and the lowest wins' * is_reversed}."


def standing_note(faces: FaceBook, play: Json, led: str) -> str:
    """A few words under a card that does not simply follow."""
    standing, cause, own = play["standing"], play.get("cause"), faces.of(play["card"]).faction
    if standing == "fated":
        return f"Sure to win, by the {faces.factions[play['cause']].name}"
    if standing == "beats all":
        return "Captures, and beats all"
    if standing == "trumps":
        return f"Beats {faces.plural(led)}"
    if standing == "strays":
        may_follow = play["rank"] is not None and faces.power(own, FollowsIfHigher)
        return "Too low to follow" if may_follow and not play["guise"] else "Does not follow"
    if play.get("lowest_wins"):
        return "Lowest wins"
    if cause and faces.power(cause, LevelsAsPrize):
        return "" if own == led else "Any card counts"
    if cause and faces.power(cause, CallsForPartner):
        return f"Calls for {faces.plural(led)}"
    if cause:
        return "High enough to follow"
    return f"Counts as {faces.factions[led].name}" if play["guise"] or own != led else ""


def verdict_words(faces: FaceBook, verdict: Json, cast: PlayerNames, past: bool = False) -> str:
    best = verdict["plays"][verdict["best"]]
    wins = f"{cast.who(best['seat'])} won" if past else cast.does(best["seat"], "win")
    return f"{wins} with {faces.title(best['card'])}: {_why(faces, verdict)}."


def _why(faces: FaceBook, verdict: Json) -> str:
    best, led = verdict["plays"][verdict["best"]], verdict["led"]
    standing, cause = best["standing"], best.get("cause")
    others = [play for play in verdict["plays"] if play["seat"] != best["seat"]]
    rivals = [play for play in others if play["standing"] == standing]
    if standing == "fated":
        return f"the {faces.factions[cause].name}'s win made sure of this trick"
    if not rivals:
        return _why_unrivalled(faces, best, led)
    second = max(rivals, key=_strength)
    rank, beaten = number(best["rank"]), number(second["rank"])
    if rank == beaten:
        return f"a tie at {rank} goes to the earlier card"
    if best.get("lowest_wins"):
        sign = faces.power(cause, LowestWinsByTurns)
        when = f"with no {sign.thing}" if sign else f"on a lead of {faces.plural(cause)}"
        return f"{when} the lowest wins, so {rank} beats {beaten}"
    if standing == "strays":
        return f"no card follows, and {rank} beats {beaten}"
    if standing == "trumps" and cause:
        return f"{_why_unrivalled(faces, best, led)}, and {rank} beats {beaten}"
    if cause and faces.power(cause, LevelsAsPrize):
        prize = faces.factions[cause].name
        return f"with the {prize} as a prize any card counts, and {rank} beats {beaten}"
    if cause and faces.power(cause, FollowsIfHigher):
        return f"it is high enough to follow, and {rank} beats {beaten}"
    return f"{rank} beats {beaten}"


def _why_unrivalled(faces: FaceBook, best: Json, led: str) -> str:
    if best["standing"] == "beats all":
        return "it made a capture, and so beats every card"
    if best["standing"] != "trumps":
        is_called = faces.power(led, CallsForPartner) and best.get("cause")
        return f"no {faces.plural(led)} followed" if is_called else "nobody else followed"
    if "cause" in best and (weakness := faces.power(best["cause"], LosesToHighStrays)):
        return f"{weakness.least} or more of another faction beats a lead of {faces.plural(led)}"
    return f"it beats any lead of {faces.plural(led)}"
