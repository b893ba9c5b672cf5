"""Which factions make a deck: the rule, the boxes' own mixes, and one drawn at random."""

from collections.abc import Sequence

from conjury.engine import Json, Rng
from conjury.engine.box import Preset
from conjury.engine.errors import OptionError
from conjury.engine.wording import counted, listed, unknown
from conjury.games.claim.designed.rows import DesignedFaction
from conjury.games.claim.expansion import all_factions
from conjury.games.claim.expansions import EXPANSIONS
from conjury.games.claim.rules.power import Faction

Kinds = Sequence[Faction]

FACTIONS = all_factions(EXPANSIONS)

# A pair and three single factions, then the two that join them for three or four players.
MAGIC = ("goblin", "knight", "wizard", "druid", "shapeshifter", "undead", "dwarf")
CLAIM = ("goblin", "knight", "undead", "dwarf", "doppelganger", "dragon", "troll")
CLAIM_2 = ("gnome", "giant", "dragon", "troll", "seer", "undead", "dwarf")
DEFAULT = MAGIC


def presets(kinds: Kinds) -> tuple[Preset, ...]:
    """The random mix is drawn from `kinds`, but on the set-up page from the boxes owned."""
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
            "Factions drawn by lot, with artifacts.",
            lambda players, rng: {"factions": random_mix(players, rng, kinds), "artifacts": True},
            draws="factions",
        ),
    )


def singles_needed(players: int) -> int:
    return 3 if players == 2 else 5


def sized(mix: Sequence[str], players: int) -> list[str]:
    return list(mix[: 2 + singles_needed(players)])


def random_mix(players: int, rng: Rng, kinds: Kinds = FACTIONS) -> list[str]:
    """A legal mix of these factions, which must be enough for one."""
    singles = singles_of(kinds)
    cores = [core for core in cores_of(kinds) if singles_beside(core, players) <= len(singles)]
    core = cores[rng.below(len(cores))]
    places = list(range(len(singles)))
    rng.shuffle(places)
    chosen = [singles[place] for place in sorted(places[: singles_beside(core, players)])]
    return [kind.id for kind in [*core, *chosen]]


def practice_options(kinds: Kinds, players: int, rng: Rng) -> Json:
    """For training. The presets come far more often than by lot, since people play them most."""
    mix = random_mix(players, rng, kinds)
    if rng.fraction() < 0.4:
        mix = sized((MAGIC, MAGIC, MAGIC, CLAIM, CLAIM_2)[rng.below(5)], players)
    prizes = players if rng.fraction() < 0.05 else players - 1
    has_artifacts = rng.fraction() < 0.25  # such a game takes many times as long to practise
    return {"factions": mix, "artifacts": has_artifacts, "prizes": prizes}


def default_mix(players: int, designed: Sequence[DesignedFaction], kinds: Kinds) -> list[str]:
    """The usual mix, in which a file's own factions, and any that those name, come first."""
    by_id = {kind.id: kind for kind in kinds}
    wanted = [id for each in designed for id in (each.faction.id, *each.names)]
    ranked = [by_id[id] for id in dict.fromkeys([*wanted, *DEFAULT])]
    core = next(core for kind in ranked for core in cores_of(kinds) if kind in core)
    singles = singles_of(ranked)[: singles_beside(core, players)]
    return [kind.id for kind in [*core, *singles]]


def factions_of(mix: Sequence[str], players: int, kinds: Kinds) -> list[Faction]:
    """The factions in the deck's order, or an `OptionError` that says how to mend the mix."""
    ids = [kind.id for kind in kinds]
    if strangers := [id for id in mix if id not in ids]:
        raise OptionError(unknown(strangers[0], "one of the factions", ids))
    chosen = [kind for kind in kinds if kind.id in mix]
    touched = [core for core in cores_of(kinds) if set(core) & set(chosen)]
    faults = [_core_fault(chosen, touched, kinds), _singles_fault(chosen, touched, players)]
    if any(faults):
        raise OptionError(" ".join(filter(None, faults)))
    return [kind.numbered(number) for number, kind in enumerate(chosen)]


def cores_of(kinds: Kinds) -> list[Kinds]:
    """What a deck may be built round: a pair, or a large faction."""
    return [
        (kind, other) if kind.partner else (kind,)
        for place, kind in enumerate(kinds)
        if kind.partner or kind.is_large
        for other in kinds[place:]
        if other.id == (kind.partner or kind.id)
    ]


def singles_of(kinds: Kinds) -> Kinds:
    return [kind for kind in kinds if not kind.partner and not kind.is_large]


def singles_beside(core: Kinds, players: int) -> int:
    return singles_needed(players) + 2 - len(core)


def _plurals(kinds: Kinds) -> str:
    return listed(kind.plural for kind in kinds)


def _core_fault(chosen: Kinds, touched: list[Kinds], kinds: Kinds) -> str:
    if not touched:
        pairs = ", or ".join(_plurals(core) for core in cores_of(kinds) if len(core) == 2)
        large = listed((kind.plural for kind in kinds if kind.is_large), "or")
        instead = f" Or add one 12-card faction ({large}) and one more single." if large else ""
        return f"A deck needs one pair of factions: add {pairs}.{instead}"
    if len(touched) > 1:
        has_large = any(len(core) == 1 for core in touched)
        kind = "pair or 12-card faction" if has_large else "pair of factions"
        return f"A deck has only one {kind}: keep {', or '.join(map(_plurals, touched))}."
    if missing := [kind for kind in touched[0] if kind not in chosen]:
        return f"{_plurals(touched[0])} come as a pair: add the {_plurals(missing)}."
    return ""


def _singles_fault(chosen: Kinds, touched: list[Kinds], players: int) -> str:
    if len({len(core) for core in touched}) > 1:
        return ""  # how many are needed depends on which is kept
    is_large = bool(touched) and len(touched[0]) == 1
    needed, singles = singles_needed(players) + is_large, singles_of(chosen)
    if len(singles) == needed:
        return ""
    gap = needed - len(singles)
    mend = f"add {gap} more" if gap > 0 else f"leave out {-gap}"
    have = f"{len(singles)} ({_plurals(singles)})" if singles else "none"
    return (
        f"Besides the {'12-card faction' if is_large else 'pair'}, {players} players need "
        f"{counted(needed, 'single faction')}. This mix has {have}, so {mend}."
    )
