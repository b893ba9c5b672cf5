"""The murder's events. A token's fingerprints are told only to those who see them."""

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted, listed
from conjury.games.first_class.modules.murder.rules.state import MURDERERS_REWARD
from conjury.games.first_class.table.presenter import FirstClassPresenter

EVENTS = EventCatalog()


def token_words(prints: int | None) -> str:
    if prints is None:
        return "a token"
    return f"a token with {counted(prints, 'fingerprint') if prints else 'no fingerprints'}"


def tokens_words(tokens: list[int]) -> str:
    if len(tokens) < 2:
        return token_words(tokens[0]) if tokens else "no tokens"
    return f"tokens with {listed(map(str, tokens))} fingerprints"


def verdict(murderer: int, arrested: int | None, prints: list[int], cast: PlayerNames) -> str:
    most = counted(max(prints), "fingerprint")
    tied = [seat for seat, own in enumerate(prints) if own == max(prints)]
    tie = f"{cast.several(tied, opening=True)} tie with {most}"
    escape = f"{cast.does(murderer, 'get')} away with the murder, for {MURDERERS_REWARD} points."
    if arrested is None:
        return f"{tie}, so nobody is arrested. {escape}"
    fate = "arrested and cannot win"
    if len(tied) > 1:
        return f"{tie}, and a tie goes against the murderer. {cast.does(arrested, 'are')} {fate}."
    why = f"{cast.does(arrested, 'have')} the most fingerprints, {max(prints)}, so"
    why += " you are" if cast.is_you(arrested) else " is"
    return f"{why} {fate}." if arrested == murderer else f"{why} wrongly {fate}. {escape}"


@EVENTS.declare("role", "seat", optional="tokens murderer")
def _role(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    seat = event["seat"]
    if "tokens" not in event:
        return f"{cast.does(seat, 'get')} a secret role and three evidence tokens."
    role = "the murderer" if event["murderer"] else "innocent"
    tokens = tokens_words(event["tokens"])
    return f"{cast.does(seat, 'are')} {role}. {cast.does(seat, 'get')} {tokens}."


@EVENTS.declare("token", "seat", optional="prints", pace=0.6)
def _token(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'draw')} {token_words(event.get('prints'))}."


@EVENTS.declare("plant", "seat to", optional="prints", pace=0.8)
def _plant(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    token = token_words(event.get("prints"))
    return f"{cast.does(event['seat'], 'plant')} {token} on {cast.whom(event['to'])}."


@EVENTS.declare("destroy", "seat", optional="prints", pace=0.6)
def _destroy(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'destroy')} {token_words(event.get('prints'))}."


@EVENTS.declare("no token", "seat sign")
def _no_token(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    if event["sign"] == "take":
        return "No token is left to draw."
    return f"{cast.does(event['seat'], 'have')} no token to {event['sign']}."


@EVENTS.declare("unmask", "seat", pace=2.0)
def _unmask(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'are')} the murderer! All tokens are turned up."


@EVENTS.declare("search", "seat tokens", pace=2.0)
def _search(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"As the murderer, {cast.whom(event['seat'])} must draw {tokens_words(event['tokens'])}."


@EVENTS.declare("arrest", "murderer arrested prints")
def _arrest(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return verdict(event["murderer"], event["arrested"], event["prints"], cast)
