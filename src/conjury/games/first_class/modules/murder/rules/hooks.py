"""Where the murder meets the base game: the deal, evidence cards, the arrest, and the secrets."""

from __future__ import annotations

from conjury.engine import Json, Rng
from conjury.engine.arrange import Arrangement
from conjury.engine.checks import whole_number
from conjury.engine.errors import OptionError
from conjury.engine.wording import counted
from conjury.games.first_class.modules.murder.rules.evidence import carry_out_evidence
from conjury.games.first_class.modules.murder.rules.histories import HistoryGuess
from conjury.games.first_class.modules.murder.rules.state import (
    DESTROYED,
    EVIDENCE,
    FACES,
    MURDERERS_REWARD,
    MURDERERS_TOKENS,
    PILE,
    SIGNS,
    STARTING_TOKENS,
    UNSEEN,
    MurderProps,
    MurderState,
    TokenTransfer,
)
from conjury.games.first_class.rules.moves import FirstClassMoves
from conjury.games.first_class.rules.state import NOBODY, FirstClassState


class Murder(MurderState):
    def clone(self) -> Murder:
        twin = Murder(self.props, self.pile, self.hands)
        twin.history = self.history
        twin.carried_out = self.carried_out
        twin.murderer = self.murderer
        twin.innocent = self.innocent
        twin.unmasked = self.unmasked
        twin.closed = self.closed
        twin.arrested = self.arrested
        return twin

    # Setting up.

    def set_up(self, rng: Rng) -> None:
        if self.props.tokens:
            self.pile = self.pile.copy()
            rng.shuffle(self.pile)
            self.murderer = rng.below(self.props.players)

    def arrange_keys(self) -> list[str]:
        """A seat, and the fingerprints on the top tokens, which go three to a seat from seat 0."""
        return ["murderer", "tokens"]

    def arrange(self, state: FirstClassState, given: Arrangement) -> None:
        murderer = given.number("murderer", 0, len(state.boards) - 1)
        if murderer is not None:
            if not self.props.tokens:
                raise OptionError("arrange.murderer needs module C, which is not in play.")
            self.murderer = murderer
        top: list[int] = []
        rest = self.pile.copy()
        for item in given.items("tokens") or []:
            prints = whole_number(item, "Each of arrange.tokens", 0, FACES - 1)
            if prints not in rest:
                tokens = counted(self.props.tokens.count(prints), "token")
                raise OptionError(
                    f"arrange.tokens: the set has only {tokens} with "
                    f"{counted(prints, 'fingerprint')}."
                )
            rest.remove(prints)
            top.append(prints)
        self.pile = top + rest

    def on_start(self, state: FirstClassState) -> None:
        if not self.props.tokens:
            return
        for seat in range(len(state.boards)):
            self.draw(seat, STARTING_TOKENS)
            if state.heard():
                secret = {"tokens": self.hands[seat].copy(), "murderer": seat == self.murderer}
                state.tell("role", {"seat": seat}, secret, (seat,), reveals=True)

    def carry_out(self, state: FirstClassState, seat: int, card: int) -> bool:
        if state.rules.cards[card].kind != EVIDENCE:
            return False
        carry_out_evidence(state, seat, card)
        return True

    # The arrest.

    def before_final_score(self, state: FirstClassState) -> None:
        if not self.props.tokens:
            return
        self.unmasked = True
        if state.heard():
            state.tell("unmask", {"seat": self.murderer}, reveals=True)
        drawn = self.draw(self.murderer, MURDERERS_TOKENS)
        prints = [sum(hand) for hand in self.hands]
        if state.heard():
            state.tell("search", {"seat": self.murderer, "tokens": drawn}, reveals=True)
        suspects = [seat for seat in range(len(prints)) if prints[seat] == max(prints)]
        if len(suspects) == 1:
            self.arrested = suspects[0]
        elif self.murderer in suspects:
            self.arrested = self.murderer
        self.closed = True
        if state.heard():
            told = {"murderer": self.murderer, "arrested": _seat(self.arrested), "prints": prints}
            state.tell("arrest", told)

    def final_points(self, seat: int) -> dict[str, int]:
        if not self.closed:
            return {}
        gets_away = seat == self.murderer and seat != self.arrested
        return {"murder": MURDERERS_REWARD if gets_away else 0}

    def may_win(self, seat: int) -> bool:
        return seat != self.arrested

    # Who knows what.

    def show(self, state: FirstClassState, seat: int, view: Json) -> None:
        for owner, board in enumerate(view["boards"]):
            cards = self.carried_out[len(SIGNS) * owner : len(SIGNS) * (owner + 1)]
            board["evidence_cards"] = {SIGNS[sign]: cards[sign] for sign in range(len(SIGNS))}
            board["suspect"] = self._suspect(owner, seat) if self.props.tokens else None
        view["murder"] = {
            "pile_size": len(self.pile),
            "transfers": [self._transfer(each, seat) for each in self.history],
            "murderer": _seat(self.murderer) if self.knows_of(self.murderer, seat) else None,
            "unmasked": self.unmasked,
            "closed": self.closed,
            "arrested": _seat(self.arrested),
        }

    def _suspect(self, owner: int, seat: int) -> Json:
        is_open = self.knows_of(owner, seat)
        return {
            "count": len(self.hands[owner]),
            "tokens": self.hands[owner].copy() if is_open else None,
            "murderer": owner == self.murderer if is_open else None,
            "arrested": owner == self.arrested,
            "planted": [t.prints for t in self.history if t.source == seat and t.target == owner],
        }

    def _transfer(self, transfer: TokenTransfer, seat: int) -> Json:
        prints = self.seen(transfer, seat)
        return {
            "from": "pile" if transfer.source == PILE else transfer.source,
            "to": "destroyed" if transfer.target == DESTROYED else transfer.target,
            "prints": None if prints == UNSEEN else prints,
        }

    def forget(self, state: FirstClassState, seat: int) -> None:
        self.history = [TokenTransfer(t.source, t.target, self.seen(t, seat)) for t in self.history]
        self.pile, self.hands = [], []
        if self.props.tokens and not self.knows_of(self.murderer, seat):
            self.murderer, self.innocent = NOBODY, seat

    def imagine(self, state: FirstClassState, rng: Rng) -> None:
        self.history, self.pile = HistoryGuess(self.history, self.props.tokens, rng).complete()
        hands: list[list[int]] = [[] for _ in state.boards]
        for each in self.history:
            if each.source != PILE:
                hands[each.source].remove(each.prints)
            if each.target != DESTROYED:
                hands[each.target].append(each.prints)
        self.hands = [sorted(hand) for hand in hands]
        if self.props.tokens and self.murderer == NOBODY:
            self.murderer = rng.pick([n for n in range(len(hands)) if n != self.innocent])
            self.innocent = NOBODY


def _seat(seat: int) -> int | None:
    return None if seat == NOBODY else seat


def new_murder(moves: FirstClassMoves, players: int) -> Murder:
    props = MurderProps(moves, players)
    return Murder(props, props.tokens, [[] for _ in range(players)])
