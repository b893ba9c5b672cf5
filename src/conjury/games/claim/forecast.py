"""How a trick tends to go after a card, if everyone plays on by the rules of thumb."""

from collections.abc import Sequence

from conjury.engine import Event, Json, State
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import listed
from conjury.games.claim.rules.model import RECRUIT
from conjury.games.claim.table.presenter import ClaimPresenter

_SURE = 0.97
_LIKELY = 0.65

Trick = list[Json]  # its events, as a spectator sees them


def forecast(
    table: ClaimPresenter, worlds: Sequence[State], move: str, view: Json, cast: PlayerNames
) -> str:
    seat = view["seat"]
    sides = [player["side"] for player in view["seats"]]
    tricks = [_rest_of_trick(world, move) for world in worlds]
    winners = [_winner(trick, view) for trick in tricks]
    won = sum(sides[winner] == sides[seat] for winner in winners) / len(tricks)
    with_partner = winners.count(seat) / len(tricks) < won
    if with_partner and won - winners.count(seat) / len(tricks) >= _LIKELY:
        return f"It leaves the trick to {cast.whose(seat)} partner, who will probably win it."

    def share(kind: str) -> float:
        return sum(_has(trick, kind, seat) for trick in tricks) / len(tricks)

    swaps = move.startswith("play ") and any(share(kind) == 1 for kind in table.prize_events)
    stake = "" if with_partner else _stake(table, view, tricks, winners)
    sentences = [
        f"It swaps with a prize, which is then {cast.whose(seat)} card." if swaps else "",
        f"{_odds(won, seat, with_partner, cast)}{stake}.",
        *(
            f"{cast.who(seat)} will probably {words}."
            for kind, words in table.outcomes.items()
            if share(kind) >= _LIKELY
        ),
        "" if view["phase"] == RECRUIT else _votes_turned(table, worlds, view, cast),
    ]
    return " ".join(filter(None, sentences))


def _winner(trick: Trick, view: Json) -> int:
    """A decision may come after the trick is decided."""
    return int(next((event["seat"] for event in trick if event["kind"] == "won"), view["winner"]))


def _has(trick: Trick, kind: str, seat: int, card: str | None = None) -> bool:
    own = [event for event in trick if (event["kind"], event.get("seat")) == (kind, seat)]
    return any(card in (None, event.get("card")) for event in own)


def _odds(won: float, seat: int, with_partner: bool, cast: PlayerNames) -> str:
    who = f"{cast.whose(seat, opening=True)} side" if with_partner else cast.who(seat)
    if won >= _LIKELY:
        return f"{who} {'should' if won >= _SURE else 'will probably'} win the trick"
    if won >= 1 - _LIKELY:
        has = f"{who} has" if with_partner else cast.does(seat, "have")
        return f"{has} about an even chance to win the trick"
    if won >= 1 - _SURE:
        return f"{who} will probably lose the trick"
    return f"{cast.does(seat, 'give')} up the trick"


def _stake(table: ClaimPresenter, view: Json, tricks: list[Trick], winners: list[int]) -> str:
    """What comes with the result, if it does whenever the trick goes that way."""
    seat, prizes = view["seat"], view["prizes"]
    wins = winners.count(seat) >= (1 - _LIKELY) * len(tricks)
    alike = [t for t, winner in zip(tricks, winners, strict=True) if (winner == seat) == wins]
    if len(prizes) != 1:
        return ", for first pick of the prizes" if prizes and wins else ""
    title = table.faces.title(prizes[0])
    if wins and all(_has(trick, "take", seat, prizes[0]) for trick in alike):
        return f", and with it {title}"
    if not wins and all(_has(trick, "draw", seat) for trick in alike):
        return ", for a follower from the deck instead of the prize"
    return ""


def _votes_turned(
    table: ClaimPresenter, worlds: Sequence[State], before: Json, cast: PlayerNames
) -> str:
    """The factions that come over to the mover's side in most of the worlds, or else leave it."""
    whom, side = cast.whom(before["seat"]), before["seats"][before["seat"]]["side"]
    after = [world.view(None)["votes"] for world in worlds]
    for was_ours, words in ((False, "puts {} ahead"), (True, "costs {} the lead")):
        shares = {
            table.faces.plural(faction): sum((v[faction] == side) != was_ours for v in after)
            for faction, voted in before["votes"].items()
            if (voted == side) == was_ours
        }
        if turned := [name for name, count in shares.items() if count >= _LIKELY * len(after)]:
            hedge = "" if all(shares[name] == len(after) for name in turned) else "probably "
            return f"That {hedge}{words.format(whom)} with the {listed(turned)}."
    return ""


def _rest_of_trick(world: State, move: str) -> Trick:
    events: list[Event] = []
    strategy, rng = world.game.strategy(), seeded(0)
    number = world.game.parse_move(move)
    while True:
        world.apply(number, lambda event, _: events.append(event))
        if world.is_over() or any(event.kind == "trick" for event in events):
            return [event.seen_by(None) for event in events]
        number = strategy.rule_of_thumb(world, rng)
