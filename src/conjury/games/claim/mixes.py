"""Which factions make a deck: the rule, the boxes' own mixes, and one drawn at random."""

from collections.abc import Sequence

from conjury.engine import Rng
from conjury.engine.errors import OptionError
from conjury.engine.wording import counted, listed
from conjury.games.claim.core.factions import FACTIONS
from conjury.games.claim.core.pieces import Faction

# A pair and three single factions, then the two that join them for three or four players.
MAGIC = ("goblin", "knight", "wizard", "druid", "shapeshifter", "undead", "dwarf")
CLAIM = ("goblin", "knight", "undead", "dwarf", "doppelganger", "dragon", "troll")
CLAIM_2 = ("gnome", "giant", "dragon", "troll", "seer", "undead", "dwarf")

_BY_ID = {kind.id: kind for kind in FACTIONS}
_SINGLES = [kind.id for kind in FACTIONS if not kind.partner]
_HALVES = [kind for kind in FACTIONS if kind.partner]
_PAIRS = [(kind.id, kind.partner) for kind in _HALVES[::2]]


def singles_needed(players: int) -> int:
    return 3 if players == 2 else 5


def sized(mix: Sequence[str], players: int) -> list[str]:
    return list(mix[: 2 + singles_needed(players)])


def random_mix(players: int, rng: Rng) -> list[str]:
    pair = _PAIRS[rng.below(len(_PAIRS))]
    places = list(range(len(_SINGLES)))
    rng.shuffle(places)
    return [*pair, *(_SINGLES[place] for place in sorted(places[: singles_needed(players)]))]


def factions_of(mix: Sequence[str], players: int) -> list[Faction]:
    """The factions in the deck's order, or an `OptionError` that says how to mend the mix."""
    if faults := [fault for fault in (_pair_fault(mix), _singles_fault(mix, players)) if fault]:
        raise OptionError(" ".join(faults))
    kinds = [kind for kind in FACTIONS if kind.id in mix]
    return [kind(number) for number, kind in enumerate(kinds)]


def _plurals(ids: Sequence[str]) -> str:
    return listed(_BY_ID[faction].plural for faction in ids)


def _pair_fault(mix: Sequence[str]) -> str:
    touched = [pair for pair in _PAIRS if set(pair) & set(mix)]
    pairs = ", or ".join(_plurals(pair) for pair in _PAIRS)
    if not touched:
        return f"A deck needs one pair of factions: add {pairs}."
    if len(touched) > 1:
        return f"A deck has only one pair of factions: keep {pairs}."
    if missing := [faction for faction in touched[0] if faction not in mix]:
        return f"{_plurals(touched[0])} come as a pair: add the {_plurals(missing)}."
    return ""


def _singles_fault(mix: Sequence[str], players: int) -> str:
    needed = singles_needed(players)
    chosen = [faction for faction in _SINGLES if faction in mix]
    if len(chosen) == needed:
        return ""
    gap = needed - len(chosen)
    mend = f"add {gap} more" if gap > 0 else f"leave out {-gap}"
    have = f"{len(chosen)} ({_plurals(chosen)})" if chosen else "none"
    return (
        f"Besides the pair, {players} players need {counted(needed, 'single faction')}. "
        f"This mix has {have}, so {mend}."
    )
