"""The position as lines of text."""

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted, listed
from conjury.games.claim.table.faces import (
    ARTIFACT,
    FACTION,
    face_of,
    ranks_in,
    short_name,
    side_name,
    signed,
    title,
    titles,
    votes_of,
)
from conjury.games.claim.table.narration import play_words, verdict_words


def position(view: Json, cast: PlayerNames) -> list[str]:
    aim = "win followers" if view["phase"] == 1 else "win cards for the vote"
    lines = [f"Phase {view['phase']} ({aim}), trick {view['trick_number']}."]
    lines += _votes(view, cast)
    for seat, player in enumerate(view["seats"]):
        lines.append(f"[{seat}] {cast.names[seat]}: {_standing(player, seat == view['seat'])}")
    lines += _table(view, cast)
    if view["followers"]:
        lines.append(f"Your followers: {_grouped(view['followers'])}")
    for artifact in view["artifacts"]:
        kind = ARTIFACT[artifact]
        lines.append(f"Your {kind.name} ({kind.timing}): {kind.text}")
    if view["hand"]:
        lines.append(f"Your hand: {_grouped(view['hand'])}")
    return lines


def _votes(view: Json, cast: PlayerNames) -> list[str]:
    lines = []
    for side in range(len(view["score_piles"])):
        scored = [
            f"{FACTION[faction].plural}{'*' * (ahead == side)} {' '.join(ranks)}"
            for faction, ahead in view["votes"].items()
            if (ranks := ranks_in(view, side, faction))
        ]
        if scored:
            votes = counted(votes_of(view, side), "vote")
            lines.append(f"{side_name(view, side, cast)}, {votes} (*): {'; '.join(scored)}")
    return lines


def _standing(player: Json, own: bool) -> str:
    parts = [counted(player["hand_size"], "card")]
    if player["known_hand"] and not own:
        parts[0] += f" (with {_grouped(player['known_hand'])})"
    if player["lacks"] and not own:
        parts.append(f"no {listed((FACTION[f].plural for f in player['lacks']), 'or')}")
    if player["follower_count"]:
        known = player["known_followers"] and not own
        among = f" (with {_grouped(player['known_followers'])})" if known else ""
        parts.append(counted(player["follower_count"], "follower") + among)
    for count, noun in ((player["potions"], "potion"), (player["artifact_count"], "artifact")):
        if count:
            parts.append(counted(count, noun))
    for charm in player["charms"]:
        cards = counted(charm["plays"], "card")
        parts.append(f"{short_name(charm['source'])} {signed(charm['amount'])} for {cards}")
    return ", ".join(parts)


def _table(view: Json, cast: PlayerNames) -> list[str]:
    rows = {
        "Prizes" if len(view["prizes"]) > 1 else "Prize": view["prizes"],
        "On top of the deck": view["deck_top"],
        "Shuffled into the deck": view["shuffled_in"],
        "Waiting": view["waiting"],
        "Set aside": [play["card"] for play in view["aside"]],
    }
    lines = [f"{heading}: {titles(cards)}" for heading, cards in rows.items() if cards]
    lines += [f"  {cast.names[play['seat']]}: {play_words(play)}" for play in view["trick"]]
    if view["winner"] is not None:
        lines.append(verdict_words(view["verdict"], cast))
    lines += [f"  {cast.does(h['seat'], 'collect')} {title(h['card'])}." for h in view["hauls"]]
    if changes := view["marks"]["changes"]:
        coming = listed(f"{signed(c['amount'])} ({short_name(c['source'])})" for c in changes)
        lines.append(f"The next card gets {coming}.")
    return lines


def _grouped(cards: list[str]) -> str:
    """`Goblin 0 4; Druid 7`."""
    ranks: dict[str, list[str]] = {}
    for face in map(face_of, cards):
        ranks.setdefault(face.faction, []).append(face.rank)
    return "; ".join(f"{FACTION[f].name} {' '.join(held)}" for f, held in ranks.items())
