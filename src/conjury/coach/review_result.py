"""What a review found, and its JSON."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from json import dumps, loads

from conjury.coach.move_words import percent
from conjury.engine import Json
from conjury.engine.coaching import INACCURACY
from conjury.engine.errors import RecordError
from conjury.engine.player_names import PlayerNames

# Raise it if the document's form changes, or a method proves wrong: stored reviews are made again.
REVIEW_VERSION = 1
_GRADES = ((0.25, "blunder"), (0.12, "mistake"), (0.0, "inaccuracy"))
_DECISIVE = 0.6  # play or luck decided a game if it was over this share of the two


@dataclass(frozen=True)
class Point:
    """Each seat's chance after `ply` moves, by what that seat knew. They need not sum to 1."""

    ply: int
    chances: tuple[float, ...]


@dataclass(frozen=True)
class RatedMove:
    """A move that was open at a mistake. `fine` says that it would have been none."""

    move: str
    chance: float
    fine: bool


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """The record's `moves[ply]` is `move`, which was `loss` less likely to win than `better`.

    `margin` is the sampling error of `loss`, at 95%. The labels and the line name every player.
    """

    ply: int
    seat: int
    move: str
    better: str
    loss: float
    margin: float
    grade: str
    chance: float
    better_chance: float
    when: str
    label: str
    better_label: str
    better_line: str
    better_moves: tuple[str, ...]
    choices: tuple[RatedMove, ...]

    def retry(self, moves: Sequence[str]) -> tuple[bool, str]:
        """Whether another try at the decision avoids the mistake, and a sentence on it."""
        choice = next((choice for choice in self.choices if [choice.move] == [*moves[:1]]), None)
        if choice is None:
            return False, "That move was not open to you here."
        chance, best = percent(choice.chance), percent(self.better_chance)
        if choice.move == self.better:
            return True, f"That is the better move. It wins {chance} of the time."
        if choice.fine:
            return True, f"That works too. It wins {chance} of the time."
        opening = "That is the move from the game. It wins" if choice.move == self.move else ""
        return False, f"{opening or 'That wins'} {chance} of the time, and the best move {best}."


def grade_of(loss: float) -> str:
    return next(grade for least, grade in _GRADES if loss >= least)


@dataclass(frozen=True, kw_only=True)
class Account:
    """How a seat got from its fair share to its result: start + play + luck = end.

    Play is measured beside steady play, so it may gain or lose. `margin` is the sampling error of
    the split between play and luck, at 95%.
    """

    seat: int
    start: float
    own_play: float
    others_play: float
    luck: float
    end: float
    margin: float
    decisions: int
    mistakes: int

    def in_percent(self) -> tuple[int, int, int, int, int]:
        """Start, own play, others' play, luck and end, rounded so that they still add up."""
        start, own, others, end = (
            round(100 * share) for share in (self.start, self.own_play, self.others_play, self.end)
        )
        return start, own, others, end - start - own - others, end


@dataclass(frozen=True, kw_only=True)
class Review:
    """`mistakes` are those beyond the search's noise, costliest first."""

    game: str
    names: tuple[str, ...]
    plies: int
    over: bool
    seed: int
    effort: float
    mistakes: tuple[Mistake, ...]
    accounts: tuple[Account, ...]
    notes: tuple[str, ...]
    points: tuple[Point, ...]

    def costliest(self, seat: int | None = None, count: int = 5) -> list[Mistake]:
        return [mistake for mistake in self.mistakes if seat in (None, mistake.seat)][:count]

    def verdict(self, seat: int, cast: PlayerNames) -> str:
        """A sentence on how much of the seat's result was play, and how much luck."""
        account = self.accounts[seat]
        play, luck = account.own_play + account.others_play, account.luck
        change = account.end - account.start
        if abs(change) < INACCURACY:
            if abs(luck) < INACCURACY:
                return f"Neither play nor luck made much difference to {cast.whom(seat)}."
            ahead, behind = ("play", "luck") if luck < 0 else ("luck", "play")
            return f"What {cast.whom(seat)} gained by {ahead} was lost again by {behind}."
        words = ("win", "loss") if self.over else ("lead", "deficit")
        result = f"{cast.whose(seat, opening=True)} {words[change < 0]}"
        share = play / change
        towards = max(account.own_play / change, account.others_play / change) * abs(change)
        if share <= _DECISIVE and towards - account.margin > max(abs(change), abs(luck)):
            return f"{result} came from the play: big chances were thrown away on both sides."
        if account.margin > abs(change) / 2 and abs(play - luck) < 2 * account.margin:
            return f"{result} came from play and luck, in shares that the search cannot tell."
        if share > 1 + INACCURACY:
            return f"{result} came from the play, in spite of the luck."
        if share < -INACCURACY:
            return f"{result} came from luck, in spite of the play."
        share = round(share, 1)  # the split is too noisy for a finer figure
        if not 0 < share < 1:
            return f"{result} came almost wholly from {'the play' if share > 0.5 else 'luck'}."
        split = f"about {share:.0%} play and {1 - share:.0%} luck"
        if max(share, 1 - share) <= _DECISIVE:
            return f"{result} came from both: {split}."
        return f"{result} came mostly from {'the play' if share > 0.5 else 'luck'}: {split}."

    def to_json(self) -> Json:
        document: Json = loads(dumps(asdict(self)))  # with lists for tuples, as a reader gets it
        return {"version": REVIEW_VERSION, **document, "seed": str(self.seed)}

    @classmethod
    def from_json(cls, document: Json) -> "Review":
        try:
            rest = {**document}
            if rest.pop("version") != REVIEW_VERSION:
                raise RecordError("The review is from another version of Conjury. Review again.")
            read: Json = {
                "seed": int(rest["seed"]),
                "names": tuple(rest["names"]),
                "notes": tuple(rest["notes"]),
                "points": tuple(Point(p["ply"], tuple(p["chances"])) for p in rest["points"]),
                "mistakes": tuple(map(_mistake_from, rest["mistakes"])),
                "accounts": tuple(Account(**account) for account in rest["accounts"]),
            }
            return cls(**rest | read)
        except (KeyError, TypeError, ValueError) as error:
            raise RecordError("The review is damaged: a part of it has the wrong form.") from error


def _mistake_from(stored: Json) -> Mistake:
    choices = tuple(RatedMove(**choice) for choice in stored["choices"])
    read: Json = {"better_moves": tuple(stored["better_moves"]), "choices": choices}
    return Mistake(**stored | read)
