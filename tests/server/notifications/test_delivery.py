"""Push services and mail servers that refuse, fail and hang."""

import asyncio
import socket

import pytest

from conjury.server.notifications.mail import MailServer
from conjury.server.notifications.message import Delivery, Notification
from conjury.server.notifications.notifier import Notifier
from conjury.server.notifications.push import is_push_service, new_private_key, send_push
from conjury.server.settings import Limits, Settings
from tests.server.clients import until
from tests.server.notifications.club import SITE, Club, move
from tests.server.notifications.stand_ins import HANG, PushInbox

NOTICE = Notification("Title", "Text", "/")


def test_a_passing_failure_is_tried_again_and_a_refusal_is_not(club):
    ada, bo = club.member(), club.member("Bo")
    failing = club.subscribe(ada, 503), club.confirm(ada, 451)
    refusing = club.subscribe(bo, 403), club.confirm(bo, 550)

    club.game_waiting_for(bo)
    club.game_waiting_for(ada)
    until(lambda: all(inbox.received for inbox in failing))

    assert [(inbox.tries, len(inbox.received)) for inbox in failing] == [(2, 1), (2, 1)]
    assert [(inbox.tries, len(inbox.received)) for inbox in refusing] == [(1, 0), (1, 0)]
    assert refusing[1].address not in club.log()


def test_a_subscription_that_has_expired_is_dropped(club):
    ada = club.member()
    club.subscribe(ada, 410)
    assert ada.data()["push"]

    club.game_waiting_for(ada)

    until(lambda: not ada.data()["push"])


def test_play_and_other_peoples_notices_go_on_while_services_hang(tmp_path, services):
    with Club(tmp_path / "data", *services, send_seconds=1000) as club:
        ada, bo = club.member(), club.member("Bo")
        hanging = club.subscribe(ada, HANG), club.confirm(ada, HANG)
        others = club.subscribe(bo), club.confirm(bo)
        table = club.game_waiting_for(ada, bo)
        until(lambda: all(inbox.tries for inbox in hanging))

        move(ada, table, "play insight")

        until(lambda: all(inbox.received for inbox in others))
    assert "Traceback" not in club.log()


def test_a_server_that_hangs_is_given_up_on_and_not_tried_again(tmp_path, services):
    mail = MailServer.of(services[1].url, "host@club.test", SITE)
    notifier = Notifier(Settings(tmp_path, Limits(send_seconds=1), mail=mail), store=None)

    delivery = asyncio.run(notifier.mail(services[1].inbox(HANG).address, NOTICE))

    assert delivery == Delivery.FAILED


def test_whoever_asks_for_a_test_or_a_confirmation_hears_that_it_failed(club):
    ada = club.member()
    club.subscribe(ada, 403)

    answers = ada.post("/me/push/trial"), ada.post("/me/mail", address=club.mail.inbox(550).address)

    assert [answer.status_code for answer in answers] == [502, 502]
    assert ada.data()["mail"] == []


def test_a_redirect_is_not_followed(services):
    inbox = services[0].inbox(307)

    delivery = asyncio.run(send_push(inbox.subscription, NOTICE, new_private_key(), SITE))

    assert (delivery, inbox.tries) == (Delivery.FAILED, 1)


def test_a_service_that_is_down_is_worth_another_try():
    with socket.socket() as closed:  # bound, so that nothing else has the port, but not listening
        closed.bind(("127.0.0.1", 0))
        where = f"127.0.0.1:{closed.getsockname()[1]}"
        subscription = PushInbox(f"http://{where}/a").subscription
        mail = MailServer.of(f"smtp://{where}", "host@club.test", SITE)

        pushed = asyncio.run(send_push(subscription, NOTICE, new_private_key(), ""))
        mailed = asyncio.run(mail.send("ada@club.test", NOTICE))

    assert pushed == mailed == Delivery.TRY_LATER


def test_a_password_is_not_sent_to_a_mail_server_without_tls(services, caplog):
    inbox = services[1].inbox()
    mail = MailServer.of(services[1].url.replace("//", "//ada:hunter2@"), "host@club.test", SITE)

    assert asyncio.run(mail.send(inbox.address, NOTICE)) == Delivery.FAILED

    assert inbox.tries == 0
    assert "STARTTLS" in caplog.text and "hunter2" not in caplog.text + repr(mail)


@pytest.mark.parametrize(
    ("endpoint", "is_known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-db5p.notify.windows.com/w/?token=a%2Bb", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.club.test/a", False),
        ("https://fcm.googleapis.com@club.test/a", False),
        ("https://club.test\\.push.apple.com/a", False),
        ("https://club.test/.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://web.push.apple.com/a\n", False),
    ],
)
def test_only_the_browsers_own_push_services_are_known(endpoint, is_known):
    assert is_push_service(endpoint, ()) == is_known
