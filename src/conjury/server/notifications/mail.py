"""E-mail, through the host's SMTP server."""

import logging
import re
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid
from urllib.parse import unquote, urlsplit

from conjury.engine import ConjuryError
from conjury.server.notifications.message import Delivery, Notification

log = logging.getLogger("conjury")

_PORTS = {"smtp": 587, "smtps": 465}
# What a browser's e-mail field takes, with a dot in the domain.
_ADDRESS = re.compile(
    r"[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@[\w-]+(\.[\w-]+)+", re.A
)
_LONGEST_ADDRESS = 254
_UNFOLDED = SMTP.clone(max_line_length=998)  # folding would encode the link in List-Unsubscribe


def is_address(text: str) -> bool:
    return len(text) <= _LONGEST_ADDRESS and "=?" not in text and bool(_ADDRESS.fullmatch(text))


@dataclass(frozen=True)
class MailServer:
    """`site` is the address that the links in a mail start with."""

    host: str
    port: int
    is_tls: bool
    user: str
    password: str = field(repr=False)
    sender: str
    site: str

    @classmethod
    def of(cls, url: str, sender: str, site: str) -> "MailServer":
        """No error quotes the URL, which may hold a password."""
        try:
            parts = urlsplit(url)
            port = parts.port or _PORTS[parts.scheme]
        except (ValueError, KeyError):
            parts = urlsplit("")
        if parts.scheme not in _PORTS or not parts.hostname or parts.path.strip("/"):
            raise ConjuryError(
                "--smtp must be like smtp://USER:PASSWORD@HOST:587, or smtps://... for port 465. "
                "Percent-encode any /, ? or # in the password."
            )
        if not is_address(sender):
            raise ConjuryError("--smtp needs --mail-from, an address such as club@example.org.")
        if not site:
            raise ConjuryError("--smtp needs --public-url, for the links in the mail.")
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        return cls(parts.hostname, port, parts.scheme == "smtps", user, password, sender, site)

    async def send(self, to: str, notification: Notification, stop_path: str = "") -> Delivery:
        import aiosmtplib

        client = aiosmtplib.SMTP(
            hostname=self.host,
            port=self.port,
            username=self.user or None,
            password=self.password or None,
            use_tls=self.is_tls,
            # A password never travels in the clear. Without one, TLS is used if it is offered.
            start_tls=True if self.user and not self.is_tls else None,
        )
        message = self._message(to, notification, stop_path)
        try:
            # Not `async with`, which would wait for a server that hangs to answer QUIT.
            with closing(client):
                await client.connect()
                await client.send_message(message, sender=self.sender, recipients=[to])
                with suppress(aiosmtplib.SMTPException):
                    await client.quit(timeout=1)
        except aiosmtplib.SMTPRecipientsRefused as error:
            return _refused(error.recipients[0].code)
        except aiosmtplib.SMTPResponseException as error:
            return _refused(error.code)
        except (aiosmtplib.SMTPException, OSError) as error:
            log.warning("A mail was not sent: %s", error)
            is_unsent = isinstance(error, aiosmtplib.SMTPConnectError)
            return Delivery.TRY_LATER if is_unsent else Delivery.FAILED
        return Delivery.SENT

    def _message(self, to: str, notification: Notification, stop_path: str) -> EmailMessage:
        message = EmailMessage(_UNFOLDED)
        message["From"] = Address("Conjury", addr_spec=self.sender)
        message["To"] = to
        # A name such as "=?utf-8?q?a=0Ab?=" would be decoded in a header.
        message["Subject"] = " ".join(notification.title.split()).replace("=?", "= ?")
        message["Date"] = formatdate()
        message["Message-ID"] = make_msgid(domain=self.sender.partition("@")[2])
        message["Auto-Submitted"] = "auto-generated"
        text = f"{notification.text}\n\n{self.site}{notification.path}\n"
        if stop_path:
            message["List-Unsubscribe"] = f"<{self.site}{stop_path}>"
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
            text += f"\nTo get no more mail from us: {self.site}{stop_path}\n"
        message.set_content(text, cte="quoted-printable")
        return message


def _refused(code: int) -> Delivery:
    log.warning("The mail server refused a mail with the code %d", code)  # its words name people
    return Delivery.TRY_LATER if 400 <= code < 500 else Delivery.FAILED
