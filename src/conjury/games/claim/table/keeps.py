"""What the shared shapes of power keep in sight: signs, tokens and standing rank changes."""

from conjury.engine import Json
from conjury.engine.wording import counted, listed
from conjury.games.claim.powers.leads import NotLedTwice
from conjury.games.claim.powers.order import LevelsAsPrize, LowestWinsByTurns, WinsNextTrick
from conjury.games.claim.powers.ranks import (
    ChangesAllCards,
    ChangesOtherFactions,
    ChangesSameRank,
    LosersTakeTokens,
)
from conjury.games.claim.rules.power import Faction, Power
from conjury.games.claim.table.faces import FaceBook, signed
from conjury.games.claim.table.hooks import Keep
from conjury.games.claim.table.looks import SPARE_EMBLEMS
from conjury.games.claim.table.reasons import leveller

_ON_TABLE = (LowestWinsByTurns, NotLedTwice, LevelsAsPrize)
_AT_SEAT = (LosersTakeTokens, WinsNextTrick, ChangesAllCards, ChangesOtherFactions, ChangesSameRank)


class PowerKeeps:
    """For one deck. Most have no such power, and then nothing is looked at."""

    def __init__(self, faces: FaceBook) -> None:
        self._faces = faces
        powers = [(kind, part) for kind in faces.factions.values() for part in kind.power.parts()]
        self._on_table = [each for each in powers if isinstance(each[1], _ON_TABLE)]
        self._at_seat = [each for each in powers if isinstance(each[1], _AT_SEAT)]

    def on_table(self, view: Json) -> list[Keep]:
        found = [self._table_keep(view, *each) for each in self._on_table]
        return [keep for keep in found if keep]

    def at_seat(self, view: Json, seat: int) -> list[Keep]:
        found = [self._seat_keep(view, seat, *each) for each in self._at_seat]
        return [keep for keep in found if keep]

    def _table_keep(self, view: Json, faction: Faction, power: Power) -> Keep | None:
        plural = faction.plural
        if isinstance(power, LowestWinsByTurns):
            is_up = _tally(view, faction, power.thing)["count"] > 0
            label = power.thing.capitalize() if is_up else f"No {power.thing}"
            tip = f"{label}: the {'highest' if is_up else 'lowest'} card wins a lead of {plural}."
            label += f": {'high' if is_up else 'low'} {plural} win"
            return Keep(_icon(faction, power.thing), label, tip, tone="" if is_up else "absent")
        if isinstance(power, NotLedTwice) and is_barred(view, faction, power):
            tip = f"{plural} may not lead this trick, unless the leader holds nothing else."
            return Keep(faction.emblem, f"No {faction.name} lead", tip, tone="bane")
        if isinstance(power, LevelsAsPrize) and leveller(self._faces, view) == faction.id:
            tip = f"With the {faction.name} as a prize, any card counts, and the highest wins."
            return Keep(faction.emblem, "Any card counts", tip, tone="boon")
        return None

    def _seat_keep(self, view: Json, seat: int, faction: Faction, power: Power) -> Keep | None:
        if isinstance(power, LosersTakeTokens):
            held = _tally(view, faction, power.thing)["by_seat"]
            left = power.most - sum(held)
            tip = (
                f"{counted(held[seat], power.thing)}: {signed(held[seat])} on {faction.plural}. "
                f"The supply has {left or 'none'} left."
            )
            return Keep(_icon(faction, power.thing), str(held[seat]), tip) if held[seat] else None
        if isinstance(power, WinsNextTrick):
            tip = f"The {faction.name} won, so this player wins one more trick, whatever is played."
            is_owed = _tally(view, faction, power.thing)["by_seat"][seat]
            return Keep(faction.emblem, "Sure win", tip, tone="boon") if is_owed else None
        pile = view["score_piles"][view["seats"][seat]["side"]]
        ranks = self._faces.ranks_of([card for card in pile if ":" not in card], faction.id)
        return _rank_change(faction, power, ranks[::-1], view["phase"]) if ranks else None


def is_barred(view: Json, faction: Faction, power: NotLedTwice) -> bool:
    """Whether the faction may not lead the trick that is about to begin, or the next."""
    is_open = view["led"] is None or view["winner"] is not None
    return is_open and _tally(view, faction, power.thing)["count"] > 0


def _rank_change(faction: Faction, power: Power, ranks: list[str], phase: int) -> Keep:
    assert isinstance(power, ChangesAllCards | ChangesOtherFactions | ChangesSameRank)
    scored = f"{len(ranks)} {faction.name if len(ranks) == 1 else faction.plural} scored"
    label = amount = signed(power.amount * len(ranks))
    cards = "every card"
    if isinstance(power, ChangesOtherFactions):
        cards = "cards of other factions"
    elif isinstance(power, ChangesSameRank):
        label = amount = signed(power.amount)
        cards = f"cards of rank {listed(dict.fromkeys(ranks), 'or')}"
        label += f" on {', '.join(dict.fromkeys(ranks))}"
    later = ", in phase 2" if phase == 1 and not isinstance(power, ChangesAllCards) else ""
    tone = "absent" if later else "boon" if power.amount > 0 else "bane"
    return Keep(faction.emblem, label, f"{scored}: {amount} on {cards}{later}.", tone=tone)


def _tally(view: Json, faction: Faction, thing: str) -> Json:
    tallies: list[Json] = view["tallies"]
    return next(each for each in tallies if (each["faction"], each["thing"]) == (faction.id, thing))


def _icon(faction: Faction, thing: str) -> str:
    return thing if thing in SPARE_EMBLEMS else faction.emblem
