"""A made-up expansion with a secret side deck, a move, an event and a voting power."""

from conjury.engine.narration import EventCatalog
from conjury.games.claim.expansion import Expansion
from conjury.games.claim.rules.hooks import Component, ExpansionRules
from conjury.games.claim.rules.model import BATTLE
from conjury.games.claim.rules.observation import FieldWriter
from conjury.games.claim.rules.power import Faction, Power
from conjury.games.claim.table.hooks import ExpansionTable

OMENS = [1, 2, 3, 4, 5, 6]


class DrawsOmens(Power):
    def on_play(self, state, play):
        if state.phase == BATTLE:
            state.component(Omens).draw(state, play.seat)

    def bid(self, state, side, count, ranks):
        return [-count] if count else []


TEXT = "Phase 2: play one to draw a secret omen. The vote goes to the fewest, but not to none."
HERMITS = Faction("hermit", "Hermit", "Hermits", TEXT, DrawsOmens())


class Omens(Component):
    """A side deck. A player may show an omen that they hold, to add it to their next card."""

    def __init__(self, deck, held, shown):
        self.deck, self.held, self.shown = deck, held, shown

    def copy(self):
        return Omens([*self.deck], [[*own] for own in self.held], [*self.shown])

    def hide(self, state, viewer, recall):
        self._rearrange(viewer, list.sort)

    def deal_hidden(self, state, viewer, rng):
        self._rearrange(viewer, rng.shuffle)

    def _rearrange(self, viewer, arrange):
        piles = [self.deck, *(own for seat, own in enumerate(self.held) if seat != viewer)]
        unseen = [omen for pile in piles for omen in pile]
        arrange(unseen)
        for pile in piles:
            pile[:] = [unseen.pop() for _ in pile]

    def inventory(self, state):
        return [f"omen {n}" for pile in (self.deck, self.shown, *self.held) for n in pile]

    def draw(self, state, seat):
        if self.deck:
            self.held[seat].append(self.deck.pop())
            state.seats[seat].extras += 1
            state.tell("omen", {"seat": seat}, {"value": self.held[seat][-1]}, (seat,), True)

    def add_turn_moves(self, state, seat, moves):
        if self.held[seat]:
            moves.append(state.rules.moves.first["omen"])

    def make_turn_move(self, state, seat, move):
        if move != state.rules.moves.first["omen"]:
            return False
        self.shown.append(self.held[seat].pop())
        state.seats[seat].extras -= 1
        state.marks = state.marks.changed("omen", self.shown[-1])
        state.tell("portent", {"seat": seat, "value": self.shown[-1]}, reveals=True)
        return True


class OmenField(FieldWriter):
    def __init__(self, layout):
        self.field = layout.field("omens", "Your omens, added up", [], sum(OMENS))

    def fill(self, state, sheet):
        sheet.put(self.field.start, sum(state.component(Omens).held[sheet.seat]))


class HermitRules(ExpansionRules):
    def moves(self, options, cards):
        return {"omen": []}

    def set_up(self, state, arrange):
        deck = OMENS.copy()
        state.rng.shuffle(deck)
        state.components.append(Omens(deck, [[] for _ in state.seats], []))

    def describe(self, state, viewer, view):
        view["omens"] = [*state.component(Omens).held[viewer]] if viewer >= 0 else []

    def field_writer(self, layout):
        return OmenField(layout)


EVENTS = EventCatalog()


@EVENTS.declare("omen", "seat", optional="value", pace=0.5)
def _omen(table, event, cast):
    return f"{cast.does(event['seat'], 'draw')} an omen."


@EVENTS.declare("portent", "seat value", pace=0.5)
def _portent(table, event, cast):
    return f"{cast.does(event['seat'], 'show')} an omen of {event['value']}."


class HermitTable(ExpansionTable):
    events = EVENTS


EXPANSION = Expansion(
    package=__name__, title="Hermits", factions=(HERMITS,), rules=HermitRules, table=HermitTable
)
