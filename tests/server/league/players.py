"""Members who play quick games, and read the league's files."""

import csv
from contextlib import closing

from tests.server.people.members import Browser, unique


class Player(Browser):
    def __init__(self, server, name="Ada"):
        super().__init__(server, unique(name))
        self.known_as = self.text("/me").split('href="/league/players/')[1].split('"')[0]

    def challenge(self, *others, **wish):
        return self.open_table("human", *(f"@{other.known_as}" for other in others), **wish)

    def answer(self, table_id, answer):
        return self.http.post(f"/t/{table_id}/{answer}")

    def start_with(self, other, **wish):
        table_id = self.challenge(other, **wish)
        assert other.answer(table_id, "accept").status_code == 303
        return table_id

    def send(self, table_id, kind, **message):
        with closing(self.page(table_id)) as page:
            return page.send(kind, **{"ply": page.shown["ply"], **message})

    def beat(self, other, **wish):
        table_id = self.start_with(other, **wish)
        assert "refused" not in other.send(table_id, "resign")
        return table_id

    def rows(self, path):
        answer = self.http.get(path)
        assert answer.status_code == 200, answer.text
        return list(csv.DictReader(answer.content.decode("utf-8-sig").splitlines()))

    def results(self, of=None):
        """The rows of one player's own seats, as this one sees them."""
        of = of or self
        rows = self.rows(f"/league/results.csv?player={of.known_as}")
        return [row for row in rows if row["player"].lstrip("'") == of.name]


def seated_by_turn(table_id, *players):
    """The one who is to move, and the other."""
    first = players[0].http.get(f"/api/tables/{table_id}").json()["to_move"]
    return players[first], players[1 - first]
