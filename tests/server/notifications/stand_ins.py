"""A push service and a mail server on loopback, which take what they are sent or misbehave."""

import asyncio
import json
import os
import socket
from base64 import urlsafe_b64encode
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import http_ece
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANG = "hang"


class Inbox:
    """`answers` are given in turn, and after them all is accepted. `tries` counts every one."""

    def __init__(self, *answers):
        self.answers, self.tries, self.received = list(answers), 0, []

    def next_answer(self):
        self.tries += 1
        return self.answers.pop(0) if self.answers else None


class PushInbox(Inbox):
    """One browser's, with the keys that only it has."""

    def __init__(self, endpoint, *answers):
        super().__init__(*answers)
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": point, "auth": self._auth}
        keys = {name: urlsafe_b64encode(key).decode().rstrip("=") for name, key in keys.items()}
        self.subscription = {"endpoint": endpoint, "keys": keys}

    def take(self, headers, body):
        self.authorization = headers["authorization"]
        text = http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)
        self.received.append(json.loads(text))


class PushService:
    def __init__(self):
        inboxes, closing = self._inboxes, self._closing = {}, Event()

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                inbox = inboxes[self.path]
                body = self.rfile.read(int(self.headers["content-length"]))
                answer = inbox.next_answer()
                if answer == HANG:
                    closing.wait()
                    return
                if answer is None:
                    inbox.take(self.headers, body)
                self.send_response(answer or 201)
                self.send_header("location", self.path)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def inbox(self, *answers):
        path = f"/{os.urandom(8).hex()}"
        self._inboxes[path] = PushInbox(self.origin + path, *answers)
        return self._inboxes[path]

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()


class MailService:
    def __init__(self):
        self._inboxes = {}
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self._controller = Controller(self, "127.0.0.1", port, ready_timeout=60)
        self._controller.start()
        self.url = f"smtp://127.0.0.1:{port}"

    def inbox(self, *answers):
        inbox = Inbox(*answers)
        inbox.address = f"{os.urandom(8).hex()}@club.test"
        self._inboxes[inbox.address] = inbox
        return inbox

    async def handle_DATA(self, _server, _session, envelope):
        (inbox,) = map(self._inboxes.get, envelope.rcpt_tos)
        answer = inbox.next_answer()
        if answer == HANG:
            await asyncio.Future()
        if answer is None:
            inbox.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return f"{answer or 250} So it is"

    def close(self):
        self._controller.stop()
