"""Whose hand a page may show, when its device may be in anyone's hands."""

from conjury.server.model import SeatKey
from conjury.server.tables.table import Table


class Curtain:
    """A device with one seat shows that seat. A shared one shows a spectator's view, until one of
    its players asks for their own side. That side is hidden again when another person is to move.
    """

    def __init__(self, table: Table, person: str | None) -> None:
        self.viewer: int | None = None  # the seat whose side is shown
        self.switched_off = False
        self._table = table
        self._person = person
        self._keys: tuple[SeatKey, ...] | None = None
        self._seats: list[int] = []
        self._last_viewer: int | None = None
        self._looking = False  # the viewer asked to look while it was not their move

    @property
    def seats(self) -> list[int]:
        """The seats that the device holds at this moment."""
        if self._keys is not self._table.keys:
            self._keys = self._table.keys
            seats = self._table.seats_held_by(self._person)
            if seats != self._seats:  # whoever brought or took a seat may be holding the device
                self._seats, self.viewer = seats, None
        return self._seats

    @property
    def asked(self) -> int | None:
        """The seat of this device that is to move in person, if any."""
        seat = self._table.awaited
        return seat if seat in self.seats else None

    @property
    def speaker(self) -> int:
        """Of a device that has seats, the one whose player most likely holds it."""
        seats = self.seats
        likely = (self.viewer, self.asked, self._last_viewer)
        return next((seat for seat in likely if seat is not None and seat in seats), seats[0])

    @property
    def down_for(self) -> int | None:
        """The seat to whose player the device must be passed before the game goes on."""
        seats = self.seats
        if self.viewer is not None or self._table.position.over:
            return None
        return seats[0] if len(seats) == 1 else self.asked

    def show(self, seat: int | None) -> None:
        """Show one of the device's seats, unless another of them is asked. `None` hides all."""
        if seat is None or (seat in self.seats and self.asked in (None, seat)):
            self.viewer, self._looking = seat, True

    def update(self) -> None:
        seats, asked, position = self.seats, self.asked, self._table.position
        if len(seats) == 1:
            left_behind = seats[0] in position.standing.curtained and not position.over
            if not left_behind or self.switched_off:
                self.viewer = seats[0]
        elif position.over:
            self.viewer = None
        elif asked is not None:
            self.viewer = asked if self.switched_off or asked == self.viewer else None
            self._looking = False
        elif self._table.awaited is not None and not (self._looking or self.switched_off):
            self.viewer = None
        if self.viewer is not None:
            self._last_viewer = self.viewer
