"""Which games are rated, and why the others are not."""

from collections.abc import Sequence
from enum import StrEnum

from conjury.engine.player_names import PlayedBy, who_played
from conjury.server.league.ratings import bot_ratings
from conjury.server.model import PERSONAL_KINDS, KeyKind, RatingMode, SeatKey, Setup, TableStanding


class Unrated(StrEnum):
    """The values are stored with results."""

    CASUAL = "casual"
    PLAYED_ON = "played on"
    CHOSEN_DEAL = "chosen deal"
    EDITED_CARDS = "edited cards"
    HINT = "hint"
    TAKE_BACK = "take-back"
    CHANGED_HANDS = "seat changed hands"
    SEVERAL_SEATS = "several seats"
    PROGRAM = "program"
    UNMEASURED_BOT = "unmeasured bot"
    ONLY_BOTS = "only bots"
    ALL_FORFEITED = "all forfeited"

    @property
    def reason(self) -> str:
        return _REASONS[self]


_REASONS = {
    Unrated.CASUAL: "it is a casual game",
    Unrated.PLAYED_ON: "it goes on from another game",
    Unrated.CHOSEN_DEAL: "its deal was chosen",
    Unrated.EDITED_CARDS: "it uses edited cards",
    Unrated.HINT: "a hint was given",
    Unrated.TAKE_BACK: "a move was taken back",
    Unrated.CHANGED_HANDS: "a seat moved to another profile",
    Unrated.SEVERAL_SEATS: "one profile has several seats",
    Unrated.PROGRAM: "a program has a seat",
    Unrated.UNMEASURED_BOT: "one of its bots has no rating",
    Unrated.ONLY_BOTS: "only bots play",
    Unrated.ALL_FORFEITED: "everyone resigned or had a bot move for them",
}


def why_unrated(setup: Setup, standing: TableStanding, keys: Sequence[SeatKey]) -> Unrated | None:
    """As things stand. `None` for a rated game."""
    holders = [key.digest for key in keys if key.kind in PERSONAL_KINDS]
    levels = [seat.bot for seat in standing.seats if seat.bot]
    holds = {
        Unrated.PLAYED_ON: setup.began_at > 0,
        Unrated.CHOSEN_DEAL: setup.chosen_seed,
        Unrated.EDITED_CARDS: setup.own_cards,
        Unrated.CASUAL: setup.rating == RatingMode.CASUAL,
        Unrated.HINT: standing.hinted,
        Unrated.TAKE_BACK: standing.take_backs > 0,
        Unrated.CHANGED_HANDS: standing.changed_hands,
        Unrated.SEVERAL_SEATS: len(set(holders)) < len(holders),
        Unrated.PROGRAM: any(key.kind == KeyKind.TOKEN for key in keys),
        Unrated.UNMEASURED_BOT: any(level not in bot_ratings(setup.game) for level in levels),
        Unrated.ONLY_BOTS: len(levels) == len(standing.seats),
        Unrated.ALL_FORFEITED: standing.result is not None
        and PlayedBy.PLAYER not in who_played(standing.notes, len(standing.seats)),
    }
    return next((why for why, is_so in holds.items() if is_so), None)
