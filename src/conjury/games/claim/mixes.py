"""Which factions make a deck: the rule, the boxes' own mixes, and one drawn at random."""

from collections.abc import Sequence

from conjury.engine import Rng
from conjury.engine.box import Preset
from conjury.engine.errors import OptionError
from conjury.engine.wording import counted, listed
from conjury.games.claim.expansion import all_factions
from conjury.games.claim.expansions import EXPANSIONS
from conjury.games.claim.rules.hooks import Faction

Kinds = Sequence[type[Faction]]

FACTIONS = all_factions(EXPANSIONS)

# A pair and three single factions, then the two that join them for three or four players.
MAGIC = ("goblin", "knight", "wizard", "druid", "shapeshifter", "undead", "dwarf")
CLAIM = ("goblin", "knight", "undead", "dwarf", "doppelganger", "dragon", "troll")
CLAIM_2 = ("gnome", "giant", "dragon", "troll", "seer", "undead", "dwarf")
DEFAULT = MAGIC


def presets(kinds: Kinds) -> tuple[Preset, ...]:
    return (
        Preset(
            "Magic",
            "Wizards, Druids and Shapeshifters, with potions and artifacts.",
            lambda players, _: {"factions": sized(MAGIC, players), "artifacts": True},
        ),
        Preset(
            "Claim",
            "The first box, and the easiest to learn: Undead, Dwarves and Doppelgangers.",
            lambda players, _: {"factions": sized(CLAIM, players), "artifacts": False},
        ),
        Preset(
            "Claim 2",
            "Giants crush Gnomes, among Dragons, Trolls and Seers.",
            lambda players, _: {"factions": sized(CLAIM_2, players), "artifacts": False},
        ),
        Preset(
            "Random mix",
            "Factions drawn from all three boxes, with artifacts.",
            lambda players, rng: {"factions": random_mix(players, rng, kinds), "artifacts": True},
        ),
    )


def singles_needed(players: int) -> int:
    return 3 if players == 2 else 5


def sized(mix: Sequence[str], players: int) -> list[str]:
    return list(mix[: 2 + singles_needed(players)])


def random_mix(players: int, rng: Rng, kinds: Kinds = FACTIONS) -> list[str]:
    pairs, singles = _pairs(kinds), _singles(kinds)
    pair = pairs[rng.below(len(pairs))]
    places = list(range(len(singles)))
    rng.shuffle(places)
    chosen = [singles[place] for place in sorted(places[: singles_needed(players)])]
    return [kind.id for kind in [*pair, *chosen]]


def factions_of(mix: Sequence[str], players: int, kinds: Kinds) -> list[Faction]:
    """The factions in the deck's order, or an `OptionError` that says how to mend the mix."""
    chosen = [kind for kind in kinds if kind.id in mix]
    if faults := [*filter(None, (_pair_fault(chosen, kinds), _singles_fault(chosen, players)))]:
        raise OptionError(" ".join(faults))
    return [kind(number) for number, kind in enumerate(chosen)]


def pair_names(kinds: Kinds) -> str:
    return ", or ".join(map(_plurals, _pairs(kinds)))


def _pairs(kinds: Kinds) -> list[Kinds]:
    return [
        (kind, other)
        for place, kind in enumerate(kinds)
        for other in kinds[place:]
        if other.id == kind.partner
    ]


def _singles(kinds: Kinds) -> Kinds:
    return [kind for kind in kinds if not kind.partner]


def _plurals(kinds: Kinds) -> str:
    return listed(kind.plural for kind in kinds)


def _pair_fault(chosen: Kinds, kinds: Kinds) -> str:
    touched = [pair for pair in _pairs(kinds) if set(pair) & set(chosen)]
    if not touched:
        return f"A deck needs one pair of factions: add {pair_names(kinds)}."
    if len(touched) > 1:
        return f"A deck has only one pair of factions: keep {pair_names(kinds)}."
    if missing := [kind for kind in touched[0] if kind not in chosen]:
        return f"{_plurals(touched[0])} come as a pair: add the {_plurals(missing)}."
    return ""


def _singles_fault(chosen: Kinds, players: int) -> str:
    needed, singles = singles_needed(players), _singles(chosen)
    if len(singles) == needed:
        return ""
    gap = needed - len(singles)
    mend = f"add {gap} more" if gap > 0 else f"leave out {-gap}"
    have = f"{len(singles)} ({_plurals(singles)})" if singles else "none"
    return (
        f"Besides the pair, {players} players need {counted(needed, 'single faction')}. "
        f"This mix has {have}, so {mend}."
    )
