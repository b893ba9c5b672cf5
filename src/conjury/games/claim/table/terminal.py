"""The position as lines of text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted, listed
from conjury.games.claim.table import counting
from conjury.games.claim.table.faces import FaceBook, side_name, signed, votes_of
from conjury.games.claim.table.reasons import verdict_words

if TYPE_CHECKING:
    from conjury.games.claim.table.presenter import ClaimPresenter


def position(table: ClaimPresenter, view: Json, cast: PlayerNames) -> list[str]:
    aim = "win followers" if view["phase"] == 1 else "win cards for the vote"
    lines = [f"Phase {view['phase']} ({aim}), trick {view['trick_number']}."]
    lines += _votes(table.faces, view, cast)
    for seat, player in enumerate(view["seats"]):
        standing = _standing(table, player, seat == view["seat"])
        lines.append(f"[{seat}] {cast.names[seat]}: {standing}")
        lines += [f"      {keep.tip}" for keep in table.keeps_at(view, seat)]
    lines += [keep.tip for keep in table.keeps(view)]
    lines += _middle(table, view, cast)
    if view["seat"] is None:
        return lines
    whose = cast.whose(view["seat"], opening=True)
    if view["followers"]:
        lines.append(f"{whose} followers: {_grouped(table.faces, view['followers'])}")
    lines += [line for part in table.parts for line in part.kit_lines(view, whose)]
    if view["hand"]:
        lines.append(f"{whose} hand: {_grouped(table.faces, view['hand'])}")
    return lines


def _votes(faces: FaceBook, view: Json, cast: PlayerNames) -> list[str]:
    lines, races = [], counting.races(faces, view)
    for side in range(len(view["score_piles"])):
        if scored := [words for race in races if (words := _scored(faces, race, side))]:
            votes = counted(votes_of(view, side), "vote")
            lines.append(f"{side_name(view, side, cast)}, {votes} (*): {'; '.join(scored)}")
    return lines


def _scored(faces: FaceBook, race: counting.Race, side: int) -> str:
    count = race.counts[side]
    if not count.ranks and not count.remarks:
        return ""
    words = [faces.plural(race.faction) + "*" * (race.ahead == side), *count.ranks]
    if how := ", ".join(filter(None, (race.rule, *count.remarks))):
        words.append(f"({how}: {count.shown})")
    return " ".join(words)


def _standing(table: ClaimPresenter, player: Json, own: bool) -> str:
    faces, parts = table.faces, [counted(player["hand_size"], "card")]
    if player["known_hand"] and not own:
        parts[0] += f" (with {_grouped(faces, player['known_hand'])})"
    if player["lacks"] and not own:
        parts.append(f"no {listed(map(faces.plural, player['lacks']), 'or')}")
    if player["follower_count"]:
        known = player["known_followers"] and not own
        among = f" (with {_grouped(faces, player['known_followers'])})" if known else ""
        parts.append(counted(player["follower_count"], "follower") + among)
    parts += [words for part in table.parts for words in part.holdings(player)]
    for charm in player["charms"]:
        cards = counted(charm["plays"], "card")
        parts.append(f"{charm['source'].capitalize()} {signed(charm['amount'])} for {cards}")
    return ", ".join(parts)


def _middle(table: ClaimPresenter, view: Json, cast: PlayerNames) -> list[str]:
    faces = table.faces
    rows = {
        "Prizes" if len(view["prizes"]) > 1 else "Prize": view["prizes"],
        "On top of the deck": view["deck_top"],
        "Shuffled into the deck": view["shuffled_in"],
        **{pile.heading: pile.cards for pile in table.piles(view)},
    }
    lines = [f"{heading}: {faces.titles(cards)}" for heading, cards in rows.items() if cards]
    lines += [f"  {cast.names[play['seat']]}: {faces.play_words(play)}" for play in view["trick"]]
    if "face_down" in view:
        lines.append(f"The card that lies face down is {faces.title(view['face_down'])}.")
    if view["winner"] is not None:
        lines.append(verdict_words(faces, view["verdict"], cast))
    lines += [
        f"  {cast.does(h['seat'], 'collect')} {faces.title(h['card'])}." for h in view["hauls"]
    ]
    if changes := view["marks"]["changes"]:
        coming = listed(f"{signed(c['amount'])} ({faces.source(c)})" for c in changes)
        lines.append(f"The next card gets {coming}.")
    return lines


def _grouped(faces: FaceBook, cards: list[str]) -> str:
    """Each name once, and then its ranks."""
    ranks: dict[str, list[str]] = {}
    for face in map(faces.of, cards):
        ranks.setdefault(face.title.rsplit(" ", 1)[0], []).append(face.rank)
    return "; ".join(f"{name} {' '.join(held)}" for name, held in ranks.items())
