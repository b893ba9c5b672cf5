"""`suggest_fixes`: search, then confirm what was found on seeds that the search never saw."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass

from conjury.engine import Game
from conjury.engine.checks import whole_number
from conjury.engine.errors import OptionError
from conjury.engine.intervals import Estimate
from conjury.engine.wording import counted, listed
from conjury.lab.arena import MOST_GAMES
from conjury.lab.balance import wording
from conjury.lab.balance.batch_job import BatchJob
from conjury.lab.balance.estimates import RISK, Estimator
from conjury.lab.balance.fairness import FAIRER, UNCLEAR, imbalance, imbalance_change, verdict
from conjury.lab.balance.simulation import LARGEST_SEED, checked_lineup
from conjury.lab.card_numbers import CardNumber, free_numbers, left_free
from conjury.lab.entrants import parse_entrant
from conjury.lab.fixes.search import EditSearch
from conjury.lab.fixes.trials import Trial, TrialRunner
from conjury.lab.fixes.variants import effects_of, term_keys

LEAST_GAMES = 1000
MOST_EDITS = 10
_SEARCH_SHARE = 0.75  # of the games. What the search leaves goes to the confirmation.
_MOST_NAMED = 3


@dataclass(frozen=True)
class Edit:
    """A cell of `game.card_rows[row]`, and the card's effect with each set on the fresh seeds."""

    row: int
    card: str
    name: str
    column: str
    old: str
    new: str
    before: Estimate | None
    after: Estimate | None


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """What a search found, as plain data. `dataclasses.asdict` gives the command's JSON.

    Only edits that were confirmed are `found`, and then `cards` is the whole set with them.
    `before`, `after` and `change` are the imbalance on the `fresh_games` seeds from `fresh_seed`
    up, and are `None` if there was nothing to confirm. `played` counts every game.
    """

    found: bool
    message: str
    edits: list[Edit]
    cards: list[dict[str, str]] | None = None
    before: Estimate | None = None
    after: Estimate | None = None
    change: Estimate | None = None
    fresh_seed: int | None = None
    fresh_games: int = 0
    played: int


def suggest_fixes(
    game: Game,
    games: int = 100_000,
    seed: int = 0,
    *,
    free: Iterable[str] | None = None,
    keep: Iterable[str] = (),
    edits: int = 3,
    bots: str | Sequence[str] = "medium",
    seconds: float | None = None,
    iterations: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Suggestion:
    """Changes to at most `edits` cards that make the game's set fairer, within `games` games.

    `free` and `keep` name cards, columns or `CardNumber.key`s, and may use `*`. With no `free`,
    all but the printed cards are free. `progress` is told the games played and `games`, and may
    raise to cancel. The other arguments are those of a `Simulation`.
    """
    games = whole_number(games, "games", LEAST_GAMES, MOST_GAMES)
    seed = whole_number(seed, "The seed", 0, LARGEST_SEED)
    edits = whole_number(edits, "edits", 1, MOST_EDITS)
    numbers = free_numbers(game)
    chosen = left_free(numbers, free, keep)
    players = checked_lineup(bots, game.players, seconds, iterations)
    if any(parse_entrant(name).maker == "master" for name in players.names):
        raise OptionError(
            "master cannot judge edits: its model fits only one set of cards. Use hard."
        )
    search = EditSearch(game, chosen, edits, players, seed, int(games * _SEARCH_SHARE))
    runner = TrialRunner(workers, scheduler, lambda done: progress and progress(done, games))
    with closing(runner):
        search.run(runner)
        if not search.best.values:
            message = _no_fix(search, numbers)
            return Suggestion(found=False, message=message, edits=[], played=runner.played)
        fresh = Trial(BatchJob((game, search.best.game), players), seed + search.seeds)
        runner.play([fresh], (games - runner.played) // 2)
    return _judged(search, numbers, fresh, runner.played)


def _judged(
    search: EditSearch, numbers: Sequence[CardNumber], fresh: Trial, played: int
) -> Suggestion:
    assert fresh.totals is not None
    before, after = (imbalance(fresh.job, fresh.totals, which) for which in (0, 1))
    change = imbalance_change(fresh.job, fresh.totals, RISK)
    edits = _edits(search, fresh)
    cards, deals = counted(len({e.row for e in edits}), "card"), f"{fresh.games:,} fresh deals"
    if before and after and change and verdict(change) == FAIRER:
        message = (
            f"Editing {cards} makes the set fairer. On {deals}, its imbalance fell by "
            f"{wording.unsigned(change, 'imbalance', 'points')}, "
            f"from {100 * before.value:.1f} to {100 * after.value:.1f}."
        )
    elif change and _evens_its_cards(search, fresh):
        whole = (
            "They do not show whether the set as a whole is fairer"
            if verdict(change) == UNCLEAR
            else "But luck and the seats then decide more, so the set as a whole is less fair"
        )
        message = (
            f"Editing {cards} makes the cards more even, as {deals} confirmed. {whole}: "
            "its imbalance changed by "
            f"{wording.with_interval(change, 'imbalance', 'points', is_change=True)}."
            f"{_kept_outliers(search, numbers)}"
        )
    else:
        edits, message = [], _no_fix(search, numbers, fresh.games)
    return Suggestion(
        found=bool(edits),
        message=message,
        edits=edits,
        cards=search.best.game.card_rows if edits else None,
        before=before,
        after=after,
        change=change,
        fresh_seed=fresh.seed,
        fresh_games=fresh.games,
        played=played,
    )


def _evens_its_cards(search: EditSearch, fresh: Trial) -> bool:
    """Whether the edited cards' part of the imbalance fell. Changed copies do not count."""
    assert fresh.totals is not None
    numbers = search.best.values
    rows = {n.row for n in numbers} - {n.row for n in numbers if n.is_copies}
    cards = {each.card(row) for each in (search.original, search.best) for row in rows}
    keys = {key for measures in fresh.job.measures for key in term_keys(measures, cards)}
    return verdict(imbalance_change(fresh.job, fresh.totals, RISK, keys)) == FAIRER


def _edits(search: EditSearch, fresh: Trial) -> list[Edit]:
    assert fresh.totals is not None
    estimator, sets = Estimator(fresh.job, fresh.totals, RISK), (search.original, search.best)
    edits = []
    for (row, column), number in {(n.row, n.column): n for n in search.best.values}.items():
        old, new = (each.game.card_rows[row][column] for each in sets)
        before, after = (
            next(
                iter(effects_of(each.card(row), fresh.job.measures[which], estimator, which)), None
            )
            for which, each in enumerate(sets)
        )
        edits.append(Edit(row, number.card, number.name, column, old, new, before, after))
    return edits


def _no_fix(search: EditSearch, numbers: Sequence[CardNumber], fresh_games: int = 0) -> str:
    """Why there is nothing to propose, and what might help."""
    names = {number.row: number.name for number in numbers}
    if fresh_games:
        edited = listed(dict.fromkeys(number.name for number in search.best.values))
        why = (
            f"Editing {edited} looked promising, but did not make the set clearly fairer on "
            f"{fresh_games:,} fresh deals."
        )
    elif search.tried:
        tried = listed(dict.fromkeys(names[row] for row in search.tried))
        why = f"No edit to the free numbers of {tried} made the set fairer."
    else:
        why = f"In {wording.games(search.seeds)}, no free card was clearly too strong or too weak."
    why += _kept_outliers(search, numbers)
    return f"No fix was found. {why} A search with more games can find smaller gains."


def _kept_outliers(search: EditSearch, numbers: Sequence[CardNumber]) -> str:
    """A sentence to add, since the fault may lie with cards that must not change."""
    names = {number.row: number.name for number in numbers}
    kept = search.outliers(sorted(names.keys() - {n.row for n in search.free}))[:_MOST_NAMED]
    verb = "stands out, but is" if len(kept) == 1 else "stand out, but are"
    return f" {listed(names[row] for row in kept)} {verb} not free." if kept else ""
