"""Who is told that it is their turn, when, and what."""

from contextlib import closing

from tests.server.clients import until
from tests.server.notifications.club import SITE, Club, move
from tests.server.people.members import Browser, admin
from tests.server.running import flags_for


def test_each_turn_is_told_once_on_each_device_and_by_mail_and_names_no_card(club):
    ada, bo = club.member(), club.member("Bo")
    phone = ada.add(Browser(club))
    inboxes, mail = [club.subscribe(ada), club.subscribe(phone)], club.confirm(ada)

    table = club.game_waiting_for(ada, bo)
    until(lambda: all(inbox.received for inbox in (*inboxes, mail)))
    with closing(bo.page(table)) as page:  # neither of these begins a turn
        page.send("chat", text="hello")
        page.send("step-away")
        page.send("back")
    club.settle()

    text = f"Your game with {bo.name} is waiting for your move."
    for inbox in inboxes:
        assert inbox.received == [
            {"title": "Your turn in Wands", "text": text, "path": f"/t/{table}"}
        ]
        assert inbox.authorization.endswith(f"k={inbox.key}")
    (letter,) = mail.received
    assert (letter["subject"], letter["to"]) == ("Your turn in Wands", mail.address)
    assert letter.get_content().splitlines()[:3] == [text, "", f"{SITE}/t/{table}"]

    move(ada, table, "play insight")
    move(bo, table, "pass", "play zap 0")
    until(lambda: [len(inbox.received) for inbox in (*inboxes, mail)] == [2, 2, 2])


def test_a_pause_between_ones_own_moves_is_no_new_turn(club):
    ada, bo = club.member(), club.member("Bo")
    inbox, table = club.subscribe(bo), club.game_waiting_for(ada, bo)
    move(ada, table, "play insight")
    until(lambda: inbox.received)

    move(bo, table, "pass")
    club.settle()

    assert bo.http.get(f"/api/tables/{table}").json()["to_move"] == 1
    assert len(inbox.received) == 1


def test_an_open_page_is_enough_until_it_closes(club):
    ada = club.member()
    inbox, table = club.subscribe(ada), ada.open_table()
    with closing(ada.page(table)):
        club.member("Bo").sit_down(table).close()
        club.settle()
        assert inbox.received == []
    until(lambda: inbox.received)


def test_nobody_is_told_of_a_game_against_bots_or_on_one_device_or_from_before(club):
    ada = club.member()
    club.game_waiting_for(ada)
    inbox = club.subscribe(ada)

    ada.open_table("human", "easy", arrange={"first": 0})
    ada.open_table("human", "human")
    ada.open_table()  # it has not begun
    club.settle()

    assert inbox.tries == 0


def test_nothing_goes_to_a_device_that_stopped_or_is_signed_out_or_to_a_barred_person(club):
    ada, eve, bo = club.member(), club.member("Eve"), club.member("Bo")
    phone, tablet = ada.add(Browser(club)), ada.add(Browser(club))
    kept, *silent = (club.subscribe(device) for device in (ada, phone, tablet, eve))
    table = eve.open_table()

    phone.do("/me/push/stop")
    ada.do("/me/sign-out", device=ada.devices()[2])
    assert admin(club, "bar", eve.name) == 0
    bo.sit_down(table).close()
    club.game_waiting_for(ada, bo)
    until(lambda: kept.received)
    club.settle()

    assert [inbox.tries for inbox in silent] == [0, 0, 0]


def test_a_page_left_open_is_told_later_and_a_restart_does_not_tell_again(tmp_path, services):
    with Club(tmp_path / "data", *services, notify_open_page_seconds=1) as club:
        ada = club.member()
        inbox, table = club.subscribe(ada), ada.open_table()
        with closing(ada.page(table)):
            club.member("Bo").sit_down(table).close()
            until(lambda: inbox.received)

        club.kill()
        club.start()
        club.settle()

    assert len(inbox.received) == 1


def test_two_servers_tell_a_turn_once_and_either_carries_on(tmp_path, services, database):
    flags = flags_for(database)
    with (
        Club(tmp_path / "a", *services, *flags) as one,
        Club(tmp_path / "b", *services, *flags) as two,
    ):
        ada = two.member()
        inbox = two.subscribe(ada)
        first = two.game_waiting_for(ada, one.member("Bo"))
        one.settle()

        one.kill()  # it started first, so it was the one to tell
        second = two.game_waiting_for(ada)
        two.settle()

    assert [notice["path"] for notice in inbox.received] == [f"/t/{first}", f"/t/{second}"]
