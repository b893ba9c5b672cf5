"""A tiny sound game, for planting faults in. It also extends compiled classes from plain Python.

Each of two players holds two of six cards. In turn they play one and draw one. High total wins.
"""

from conjury.engine import SPECTATOR, Decision, Game, Knowledge, State, Step
from conjury.engine.core.rng import blank


class Lay(Decision):
    def moves(self, state):
        return sorted(state.hands[self.seat])

    def apply(self, state, move):
        state.hands[self.seat].remove(move)
        state.piles[self.seat].append(move)
        state.tell("lay", {"seat": self.seat, "card": move}, reveals=True)
        if state.deck:
            state.draw(self.seat)
        state.push(Turn(1 - self.seat))

    def refusal(self, state, move):
        return "You do not hold that card."


class Turn(Step):
    def __init__(self, seat):
        self.seat = seat

    def run(self, state):
        if state.hands[self.seat]:
            state.push(state.game.lay(self.seat))
        else:
            state.finish([state.scores().index(max(state.scores()))], "high total")


class Unseen(Knowledge):
    def __init__(self, state, seat):
        self.known = state.clone()
        self.known.rng = blank()
        hidden = [hand for other, hand in enumerate(self.known.hands) if other != seat]
        self.cards = sorted(card for place in (*hidden, self.known.deck) for card in place)
        for place in (*hidden, self.known.deck):
            place[:] = [None] * len(place)

    def sample(self, rng):
        world, cards = self.known.clone(), self.cards.copy()
        world.rng = rng.fork()
        rng.shuffle(cards)
        for place in (*world.hands, world.deck):
            place[:] = [cards.pop() if card is None else card for card in place]
        return world


class Table(State):
    def __init__(self, game, rng, hands, deck, piles):
        super().__init__(game, rng)
        self.hands, self.deck, self.piles = hands, deck, piles

    def draw(self, seat):
        self.hands[seat].append(self.deck.pop())
        self.tell("draw", {"seat": seat}, {"card": self.hands[seat][-1]}, (seat,), reveals=True)

    def clone(self):
        hands, piles = ([list(cards) for cards in part] for part in (self.hands, self.piles))
        twin = type(self)(self.game, self.rng.copy(), hands, list(self.deck), piles)
        twin.copy_progress(self)
        return twin

    def scores(self):
        return [sum(pile) for pile in self.piles]

    def show(self, seat):
        return {"hand": [] if seat == SPECTATOR else list(self.hands[seat]), "sums": self.scores()}

    def knowledge(self, seat):
        return Unseen(self, seat)

    def inventory(self):
        return [str(card) for place in (*self.hands, *self.piles, self.deck) for card in place]


class HighCard(Game):
    def __init__(self, table=Table, lay=Lay):
        super().__init__("high-card", 1, {"players": 2}, [], [f"lay {n}" for n in range(6)])
        self.table, self.lay = table, lay

    def deal(self, rng, arrange):
        cards = list(range(6))
        rng.shuffle(cards)
        state = self.table(self, rng, [cards[:2], cards[2:4]], cards[4:], [[], []])
        state.push(Turn(0))
        return state
