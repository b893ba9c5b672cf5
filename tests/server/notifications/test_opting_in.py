"""Subscribing, confirming an address, and stopping."""

import asyncio
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from conjury import ConjuryError
from conjury.server.notifications.mail import MailServer
from conjury.server.notifications.message import Notification
from tests.server.clients import until
from tests.server.notifications.club import SITE, link_in
from tests.server.notifications.stand_ins import PushService
from tests.server.people.members import Browser, all_stored


def test_a_subscription_elsewhere_or_with_bad_keys_is_refused(club):
    ada = club.member()
    with closing(PushService()) as unknown:
        answer = ada.post("/me/push", **unknown.inbox().subscription)
    assert (answer.status_code, "does not know" in answer.text) == (422, True)

    good = club.push.inbox().subscription
    for keys in (None, {}, {**good["keys"], "p256dh": "AAAA"}, {**good["keys"], "p256dh": ""}):
        assert ada.post("/me/push", **{**good, "keys": keys}).status_code == 422
    assert ada.data()["push"] == []


def test_an_address_gets_nothing_until_its_link_is_confirmed_and_opening_it_is_not_enough(club):
    ada, inbox = club.member("Buy pills"), club.mail.inbox()
    ada.do("/me/mail", address=inbox.address)
    (request,) = inbox.received

    assert "Yes, confirm" in club.http.get(link_in(request, "confirm")).text
    assert club.http.post("/mail/confirm/guess").status_code == 404
    club.game_waiting_for(ada)
    club.settle()

    assert inbox.tries == 1
    assert "pills" not in request.as_string()
    assert link_in(request, "confirm").rpartition("/")[2] not in all_stored(club)


def test_a_mail_programs_unsubscribe_button_removes_the_address_with_no_cookie(club):
    ada = club.member()
    inbox = club.confirm(ada)
    club.game_waiting_for(ada)
    (letter,) = until(lambda: inbox.received)
    link = link_in(letter, "stop")
    assert letter["list-unsubscribe"] == f"<{SITE}{link}>"

    club.http.get(link)
    assert ada.data()["mail"][0]["address"] == inbox.address
    assert club.http.post(link, data={"List-Unsubscribe": "One-Click"}).is_success

    assert inbox.address not in all_stored(club)


def test_nobody_can_have_an_address_flooded(club):
    inbox, eve = club.mail.inbox(), club.member("Eve")

    to_one = [club.member().post("/me/mail", address=inbox.address) for _ in range(4)]
    by_one = [eve.post("/me/mail", address=club.mail.inbox().address) for _ in range(4)]

    for answers in (to_one, by_one):
        assert [answer.status_code for answer in answers] == [200, 200, 200, 429]


def test_what_is_not_one_address_is_refused(club):
    ada = club.member()
    for text in ("", "ada", "a@b", "a@club.test, b@club.test", "a@club.test\nBcc: b@club.test", 7):
        assert ada.post("/me/mail", address=text).status_code == 422


def test_a_name_stays_text_in_a_mail(services):
    inbox, name = services[1].inbox(), "<b>Zoë</b> =?utf-8?q?=0ABcc:_x?=\r\nBcc: eve@club.test"
    mail = MailServer.of(services[1].url, "host@club.test", SITE)

    asyncio.run(mail.send(inbox.address, Notification(name, name, "/")))

    (letter,) = inbox.received
    assert (letter.get_content_type(), letter["bcc"]) == ("text/plain", None)
    assert letter.get_content().startswith(name) and letter["subject"].startswith("<b>Zoë</b>")


def test_without_a_mail_server_no_address_is_asked_for(server):
    ada = Browser(server)

    assert 'type="email"' not in ada.text("/me")
    assert "not set this server up" in ada.post("/me/mail", address="ada@club.test").text


@pytest.mark.parametrize(
    ("url", "sender", "site", "cause"),
    [
        ("mail.club.test", "host@club.test", SITE, "must be like"),
        ("smtp://ada:hunter/2@mail.club.test", "host@club.test", SITE, "Percent-encode"),
        ("smtp://mail.club.test", "", SITE, "--mail-from"),
        ("smtp://mail.club.test", "host@club.test", "", "--public-url"),
    ],
)
def test_a_bad_mail_setting_is_named_without_the_password(url, sender, site, cause):
    with pytest.raises(ConjuryError, match=cause) as error:
        MailServer.of(url, sender, site)
    assert "hunter" not in str(error.value)


def test_the_site_has_what_a_phone_needs_to_install_it(club):
    assert 'rel="manifest" href="/static/app/manifest.json"' in club.member().text("/")
    manifest = club.http.get("/static/app/manifest.json").json()

    icons = [club.http.get(f"/static/app/{icon['src']}").content for icon in manifest["icons"]]

    assert [Image.open(BytesIO(icon)).size for icon in icons] == [(192, 192), (512, 512)]
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert "text/javascript" in club.http.get("/service-worker.js").headers["content-type"]
