"""What a move brings about if nobody answers it. Only the names of cards depend on hidden ones."""

from conjury.engine import Listener, State
from conjury.games.wands.rules import effects as fx
from conjury.games.wands.rules.cards import Target, WandsCard
from conjury.games.wands.rules.copying import Copy
from conjury.games.wands.rules.counts import is_on_caster
from conjury.games.wands.rules.state import WandsState

_HURTS = (fx.Damage, fx.DamageHalf)
_DEEPEST_CHECKED = 40  # a deeper stack takes too long to rehearse for every move of every offer


def rehearse(world: State, move: int, listener: Listener | None = None) -> None:
    """Make the move and finish the turn, with everyone passing and picking what comes first."""
    assert isinstance(world, WandsState)
    turn = world.turns_begun
    world.use_up()
    world.apply(move, listener)
    while not world.is_over() and world.turns_begun == turn:
        moves = world.current_moves()
        world.apply(moves[-1] if moves[-1] == world.rules.moves.pass_ else moves[0], listener)


def fatal_moves(world: WandsState, seat: int) -> list[int]:
    """The moves by which the seat to move would throw away its last life.

    Passing is not one of them, and nor is a counter that fails to avert what was coming anyway.
    """
    space, legal = world.rules.moves, world.current_moves()

    def is_fatal(move: int) -> bool:
        after = world.clone()
        rehearse(after, move)
        return not after.is_alive(seat)

    plays = [move for move in legal if space.is_play(move)]
    if space.sacrifice in legal:
        risky = [move for move in plays if _may_hurt_its_caster(space.card_played[move])]
        return [*filter(is_fatal, risky), *[space.sacrifice] * (world.life[seat] == 1)]
    if not plays or len(world.stack) > _DEEPEST_CHECKED or is_fatal(space.pass_):
        return []
    return list(filter(is_fatal, plays))


def _may_hurt_its_caster(card: WandsCard) -> bool:
    aims_at_caster = card.target in (Target.SELF, Target.ALL)
    for effect in card.effects:
        parts = fx.unfolded((effect,))
        is_turned = is_on_caster(effect)
        hurts = (aims_at_caster or is_turned) and any(isinstance(part, _HURTS) for part in parts)
        if hurts or any(isinstance(part, Copy) for part in parts):
            return True
    return False
