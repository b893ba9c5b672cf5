"""A plug-in whose game never ends, with a clock that gains a second for each move made anywhere."""

from conjury.engine import Decision, Game, Knowledge, State, Strategy


class Wander(Decision):
    def moves(self, state):
        return [0, 1, 2]

    def apply(self, state, move):
        state.game.moves_made += 1
        state.push(Wander(1 - self.seat))

    def refusal(self, state, move):
        return ""


class Road(State):
    def clone(self):
        twin = Road(self.game, self.rng.copy())
        twin.copy_progress(self)
        return twin

    def scores(self):
        return [0, 0]

    def show(self, seat):
        return {}

    def knowledge(self, seat):
        return Everything(self)

    def inventory(self):
        return []


class Everything(Knowledge):
    def __init__(self, state):
        self.state = state.clone()

    def sample(self, rng):
        return self.state.clone()


class Endless(Game):
    def __init__(self, advice=None):
        super().__init__("endless", 1, {"players": 2}, [], ["left", "right", "on"])
        self.advice = advice or Strategy()
        self.moves_made = 0

    def clock(self):
        return float(self.moves_made)

    def strategy(self):
        return self.advice

    def deal(self, rng, arrange):
        state = Road(self, rng)
        state.push(Wander(0))
        return state
