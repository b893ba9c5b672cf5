"""The factions as a choice: box by box, with a mix drawn from the boxes that a person owns."""

from collections.abc import Callable, Collection, Mapping, Sequence

from conjury.engine import Json, Rng
from conjury.engine.errors import OptionError
from conjury.engine.options import Choice
from conjury.games.claim import mixes
from conjury.games.claim.mixes import Kinds
from conjury.games.claim.rules.power import Faction
from conjury.games.claim.table.looks import roundel


def choice_of(faction: Faction, box: str = "") -> Choice:
    """Its colour and its emblem are from our own lists, even if a card file defines it."""
    part = "Half of a pair. " if faction.partner else "12 cards. " if faction.is_large else ""
    emblem = roundel(faction.colour, faction.emblem)
    return Choice(faction.plural, part + faction.text, emblem, box)


def draw(
    boxes: Mapping[str, Kinds],
    with_cards: Callable[[object], Kinds],
    options: Json,
    rng: Rng,
    owned: Collection[str],
) -> list[str]:
    """`Choices.draw`. `with_cards` gives the factions that a card file can deal, its own too."""
    kinds, players = with_cards(options.get("cards")), options["players"]
    lacked = {kind.id for title, own in boxes.items() if title not in owned for kind in own}
    kept = [kind for id in options["factions"] for kind in kinds if kind.id == id]
    pool = [kind for kind in kinds if kind.id not in lacked and kind not in kept]
    order = list(range(len(pool)))
    rng.shuffle(order)
    wanted = [*kept, *(pool[place] for place in order)]
    singles = mixes.singles_of(wanted)
    cores = [c for c in mixes.cores_of(kinds) if set(c) & set(kept) or set(c) <= set(pool)]
    fitting = [c for c in cores if mixes.singles_beside(c, players) <= len(singles)]
    if not fitting:
        raise OptionError(_shortfall(cores, singles, players, options.get("cards") is not None))
    begun = [core for kind in kept for core in fitting if kind in core]
    core = begun[0] if begun else fitting[rng.below(len(fitting))]
    chosen = {*core, *singles[: mixes.singles_beside(core, players)]}
    return [kind.id for kind in kinds if kind in chosen]


def _shortfall(cores: Sequence[Kinds], singles: Kinds, players: int, has_file: bool) -> str:
    source = "The boxes that you own have" + " in this card file" * has_file
    mend = "Tick another box, or choose the factions yourself."
    if not cores:
        return f"{source} no pair and no 12-card faction, and a deck needs one. {mend}"
    needed = min(mixes.singles_beside(core, players) for core in cores)
    return (
        f"{source} too few single factions: {len(singles)}, where {players} players need "
        f"{needed}. {mend}"
    )
