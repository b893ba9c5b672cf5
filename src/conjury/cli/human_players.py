"""The people at the terminal: what each is shown, and how they are asked for a move."""

import sys
from collections.abc import Sequence

from conjury.cli.game_text import tell_events
from conjury.cli.hints import tell_hints
from conjury.cli.screen import Screen
from conjury.engine import IllegalMove
from conjury.engine.match import Match
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Offer, Presenter

_HELP = 'Type a number from the list, a move as it stands in brackets, {}"look" or "quit".'
_NO_HINTS = "Hints are off. A game that begins with --hints has them for everyone."
_LONGEST_NUMBER = 9


class Quit(Exception):
    """A person asked to stop."""


class HumanPlayers:
    """The screen shows one seat's side at a time: that of whoever holds the terminal."""

    def __init__(
        self,
        match: Match,
        presenter: Presenter,
        names: Sequence[str],
        seats: Sequence[int],
        screen: Screen,
        hints: bool = False,
    ) -> None:
        self.match = match
        self.presenter = presenter
        self.names = names
        self.screen = screen
        self.hints = hints
        self.sharing = len(seats) > 1
        self.holder = seats[0] if len(seats) == 1 else None
        self._told: dict[int | None, int] = {}  # how much of the transcript each viewer has read

    @property
    def cast(self) -> PlayerNames:
        return PlayerNames(self.names, self.holder)

    def catch_up(self) -> None:
        """Tell the holder what has happened since they last looked."""
        transcript = self.match.transcript
        unread = transcript[self._told.get(self.holder, 0) :]
        seen = [event.seen_by(self.holder) for events in unread for event in events]
        self._told[self.holder] = len(transcript)
        tell_events(self.screen, self.presenter, seen, self.cast)

    def ask(self, seat: int) -> Sequence[str]:
        """The seat's next moves. Raises `Quit`, or `EOFError` when the input ends."""
        # A forced pass gets its curtain too: without one, the others would know that it was forced.
        if seat != self.holder:
            self._hand_over(seat)
        if automatic := self._offer().automatic:
            return automatic
        self.show()
        while not self._is_sure_of(move := self.choose()):
            self.screen.say("Then choose another move.")
        return [move]

    def show(self) -> None:
        """The position and the moves of the holder, who is to move."""
        view, cast = self.match.state.view(self.holder), self.cast
        self.screen.say("", *self.presenter.text(view, cast), "")
        self.screen.say(self._offer().prompt, style="bold")
        for number, move in enumerate(self._moves(), 1):
            self.screen.say(f"{number:>4}. {self.presenter.label(move, view, cast)}  [{move}]")

    def choose(self) -> str:
        """Read until the holder names a legal move. Raises as `ask` does."""
        while True:
            answer = self._read("> ")
            if answer in ("quit", "exit", "q"):
                raise Quit
            if answer == "look":
                self.show()
            elif answer == "hint" and self.hints:
                tell_hints(self.screen, self.match.state.seen_by(self.holder), self.cast)
            elif answer == "hint":
                self.screen.say(_NO_HINTS)
            elif answer in ("", "?", "help"):
                self.screen.say(_HELP.format('"hint", ' * self.hints))
            else:
                try:
                    return self._move_meant(answer, self._moves())
                except IllegalMove as error:
                    self.screen.say(str(error), style="red")

    def show_to_all(self) -> None:
        """Put the last hand away, and tell everyone what any of them has yet to hear."""
        if self.sharing and self.holder is not None:
            self._told[None] = min(n for seat, n in self._told.items() if seat is not None)
            self.holder = None
            self.screen.wipe()
        self.catch_up()

    def _is_sure_of(self, move: str) -> bool:
        """Piped input is not questioned, or its next line would be taken for the answer."""
        questions = [g.question for g in self._offer().gestures if g.question and move in g.moves]
        if not questions or not sys.stdin.isatty():
            return True
        return self._read(f"{questions[0]} [y/N] ") in ("y", "yes")

    def _hand_over(self, seat: int) -> None:
        self.screen.wipe()
        self.screen.say(f"Pass the terminal to {self.names[seat]}.", style="bold")
        if sys.stdin is not None and sys.stdin.isatty():
            self._read("Press Enter when the others have looked away. ")
        self.holder = seat
        self.catch_up()

    def _offer(self) -> Offer:
        state, seat = self.match.state, self.holder
        return self.presenter.offer(state.seen_by(seat), state.view(seat), self.cast, frozenset())

    def _moves(self) -> list[str]:
        return [self.match.game.move_name(move) for move in self.match.state.legal_moves()]

    def _move_meant(self, answer: str, moves: Sequence[str]) -> str:
        if answer.isdecimal() and len(answer) <= _LONGEST_NUMBER:
            if not 1 <= int(answer) <= len(moves):
                raise IllegalMove(f"There is no move {answer}: the list ends at {len(moves)}.")
            return moves[int(answer) - 1]
        game = self.match.game
        move = game.parse_move(answer)
        if reason := self.match.state.why_not(move):
            raise IllegalMove(reason)
        return game.move_name(move)

    def _read(self, prompt: str) -> str:
        self.screen.say(prompt, end="")
        line = "" if sys.stdin is None else sys.stdin.readline()
        if not line:
            raise EOFError
        answer = line.lstrip("\ufeff").strip()
        if not sys.stdin.isatty():
            self.screen.say(answer)
        return answer.lower()
