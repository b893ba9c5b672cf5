"""`conjury review --retry`: another try at a decision that the review calls a mistake."""

from conjury import coach
from conjury.cli.human_players import HumanPlayers, Quit
from conjury.cli.screen import Screen
from conjury.engine.catalog import find_box
from conjury.engine.errors import OptionError
from conjury.engine.match import Match


def retry(plan: coach.ReviewPlan, move: int) -> None:
    """Ask until the answer is good, or the player gives up. `move` counts from 1."""
    mistake = plan.mistake_at(move - 1)
    if mistake is None:
        raise OptionError(
            f"The review finds no mistake at move {move}. Without --retry it lists those that it "
            "does find."
        )
    record, screen = plan.record, Screen()
    match = Match(plan.game, record.seed, record.arrange)
    for made in record.moves[: mistake.ply]:
        match.play(made)
    presenter = find_box(record.game).presenter(plan.game)
    people = HumanPlayers(match, presenter, plan.names, [mistake.seat], screen)
    screen.say(f"Move {move}, as {plan.names[mistake.seat]} saw it", style="bold")
    screen.say(f"Played in the game: {mistake.label}", 'Find a better move, or "quit" to see one.')
    people.show()
    try:
        good = False
        while not good:
            good, reply = mistake.retry([people.choose()])
            screen.say(reply, style="green" if good else "yellow")
    except (Quit, EOFError):
        screen.say("")
    better = f"{mistake.better_label} ({coach.percent(mistake.better_chance)})"
    screen.say(f"The coach's move: {better}", mistake.better_line)
