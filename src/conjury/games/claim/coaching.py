"""What the coach needs to know of Claim."""

from collections.abc import Sequence

from conjury.engine import Game, Json, State
from conjury.engine.coaching import Coaching
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.games.claim.bots.strategy import ClaimStrategy
from conjury.games.claim.forecast import forecast
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.model import RECRUIT
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.table.presenter import ClaimPresenter

# Real players stray from the playouts, whose verdicts are therefore too sure. The prospects' odds
# are raised to the first, and each trick left in phase 2 turns the second into a toss-up.
SHARPNESS = 0.7
STRAYING = 0.012
# While there are secret moves, a seat's playouts flatter it: it should doubt its wins the more.
STRAYING_FROM_A_WIN, STRAYING_FROM_A_LOSS = 0.024, 0.006
_LAST_TRICKS = 2


def partners(game: Game) -> int:
    assert isinstance(game, Claim)
    return game.players // game.sides


def judge(seat: int, root: State, leaf: State, rewards: list[float]) -> list[float]:
    """A playout of phase 1 stops as phase 2 begins, and is paid each side's prospects."""
    assert isinstance(root, ClaimState)
    if leaf.is_over():
        sizes = [int(player.held.size) for player in root.seats]
        tricks = min(max(sizes), min(sizes) + 1)  # the first hand to run out ends the game
        strategy = root.game.strategy()
        assert isinstance(strategy, ClaimStrategy)
        with_secrets = STRAYING_FROM_A_WIN if seat in leaf.winners else STRAYING_FROM_A_LOSS
        straying = with_secrets if strategy.has_secret_moves(root) else STRAYING
        doubt = min(0.5, straying * max(0, tricks - 1))
        odds = [share + doubt * (1 / len(rewards) - share) for share in leaf.returns()]
    else:
        odds = [reward**SHARPNESS for reward in rewards]
    whole = sum(odds) / partners(root.game)
    return [each / whole for each in odds]


def asks_master(state: State) -> bool:
    """Its forecasts were checked with two players. They are never certain, as an ending can be."""
    assert isinstance(state, ClaimState)
    tricks = max(int(player.held.size) for player in state.seats)
    is_ending = state.phase != RECRUIT and tricks <= _LAST_TRICKS
    return len(state.seats) == 2 and not is_ending


def situation(presenter: Presenter, view: Json, cast: PlayerNames) -> str:
    assert isinstance(presenter, ClaimPresenter)
    words = [f"Phase {view['phase']}, trick {view['trick_number']}"]
    if view["prizes"]:
        words.append(f"for {presenter.faces.titles(view['prizes'])}")
    if view["trick"]:
        words.append(f"after {presenter.faces.titles(play['card'] for play in view['trick'])}")
    return ", ".join(words)


def explain(
    presenter: Presenter, worlds: Sequence[State], moves: Sequence[str], cast: PlayerNames
) -> str:
    assert isinstance(presenter, ClaimPresenter)
    view = worlds[0].view(worlds[0].to_move())
    for part in presenter.parts:
        if hint := part.hint(moves[0], view, cast):
            return hint
    verb, _, card = moves[0].partition(" ")
    if verb != "take":
        return forecast(presenter, worlds, moves[0], view, cast)
    joins = f"It joins {cast.whose(view['seat'])} hand for phase 2"
    # A power's text speaks to its holder.
    power = presenter.faces.factions[presenter.faces.of(card).faction].text
    return f"{joins}, and says: “{power}”" if cast.is_you(view["seat"]) else f"{joins}."


COACHING = Coaching(
    judge=judge, partners=partners, explain=explain, situation=situation, asks_master=asks_master
)
