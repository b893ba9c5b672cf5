"""Small positions in which the right move is beyond doubt."""

import conjury
from conjury.engine.match import Match
from tests.games.claim.bots.test_solver import is_won_after

NAMES = [{"name": "Ada", "bot": None}, {"name": "Bo", "bot": "easy"}]


def match_of(game, arrange, *moves, seed=1, **options):
    match = Match(conjury.load(game, **options), seed, arrange)
    for move in moves:
        match.play(move)
    return match


def last_blow(*moves, rival=("meteor",), deck=("insight", "hex")):
    """Ada has 2 life and Bo 1. Her Zap wins at once."""
    arrange = {"first": 0, "life": [2, 1], "hands": [["zap"], list(rival)], "deck": list(deck)}
    return match_of("wands", arrange, *moves)


def thrown_away():
    """Ada sacrifices when Zap would win, and Bo's Meteor finishes her."""
    return last_blow("sacrifice", "play meteor 0").record(NAMES)


def close_vote(*moves):
    """Each side has two factions, and Bo leads the Druids by one card."""
    arrange = {
        "first": 0,
        "phase": 2,
        "hands": [["druid-9", "druid-8", "goblin-1"], ["druid-2", "druid-3", "goblin-4"]],
        "score_piles": [
            ["goblin-5", "goblin-6", "goblin-7", "goblin-8", "knight-5", "knight-6"],
            ["wizard-4", "shapeshifter-5", "druid-4"],
        ],
    }
    return match_of("claim", arrange, *moves, artifacts=False)


def bots_play(game, seed, plies=10**6, level="easy"):
    match, bot = Match(game, seed), conjury.bot(level, seed)
    while (seat := match.state.to_move()) is not None and len(match.moves) < plies:
        match.play(bot.choose(match.state.seen_by(seat)))
    return match


def open_ending():
    """The last four tricks of base Claim, and for each move whether it wins against any play."""
    factions = ["goblin", "knight", "undead", "dwarf", "doppelganger"]
    game = conjury.load("claim", factions=factions, artifacts=False)
    for seed in range(100):
        match = bots_play(game, seed, plies=44)
        state, seat = match.state, match.state.to_move()
        wins = {game.move_name(m): is_won_after(state, m, seat) for m in state.legal_moves()}
        if len(set(wins.values())) == 2:
            return match, wins
    raise AssertionError("no deal is still open")
