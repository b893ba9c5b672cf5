"""A server whose only push service and mail server are the stand-ins."""

import re
from contextlib import closing

from tests.server.clients import until
from tests.server.people.members import Browser, unique
from tests.server.running import Server, limits

SITE = "https://games.club.test"


def link_in(mail, step):
    return re.search(rf"{SITE}(/mail/{step}/\S+)", mail.get_content())[1]


def move(person, table, *moves):
    """They open the page, move, and close it."""
    with closing(person.page(table)) as page:
        for each in moves:
            assert not (refused := page.move(each).get("refused")), refused


class Club(Server):
    def __init__(self, folder, push, mail, *flags, **own_limits):
        self.push, self.mail = push, mail
        flags += ("--push-service", push.origin, "--smtp", mail.url)
        flags += ("--mail-from", "host@club.test", "--public-url", SITE)
        super().__init__(folder, *flags, *limits(notify_milliseconds=50, **own_limits))

    def member(self, name="Ada"):
        return Browser(self, unique(name))

    def subscribe(self, person, *answers):
        inbox = self.push.inbox(*answers)
        inbox.key = person.do("/me/push/key")["key"]
        person.do("/me/push", **inbox.subscription)
        return inbox

    def confirm(self, person, *answers):
        inbox = self.mail.inbox()
        person.do("/me/mail", address=inbox.address)
        assert self.http.post(link_in(inbox.received.pop(), "confirm")).is_success
        inbox.answers, inbox.tries = list(answers), 0
        return inbox

    def game_waiting_for(self, person, other=None):
        """It is the person's move, and their page is closed."""
        table = person.open_table()
        (other or self.member("Bo")).sit_down(table).close()
        return table

    def settle(self):
        """Wait until someone else has been told of a later turn, so that no more is to come."""
        witness = self.member("Cy")
        inbox = self.subscribe(witness)
        other = self.member("Di")
        for count in (1, 2):
            self.game_waiting_for(witness, other)
            until(lambda count=count: len(inbox.received) == count)
