"""A running table, and a plain HTTP client for it."""

import http.client
import json
from contextlib import contextmanager
from typing import NamedTuple

from brickref.game.model.commands import Open, Pick
from brickref.game.model.signals import Press
from brickref.game.table.apply import READ_KNOCK_S
from tests.device.rig import PATIENCE_S, rig, until

FAMILY = ["Ana", "Ben", "Cleo"]


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        return self.status, self.json.get("code")


def request(port, method, path, body=None, headers=None, sender="127.0.0.1"):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S, source_address=(sender, 0))
    try:
        connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers or {})
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read())
    finally:
        connection.close()


class Served:
    def __init__(self, rig):
        self.rig, self.phones, self.data = rig, rig.referee.phones, rig.referee.options.data
        self.put = rig.referee.inbox.put
        self.approval = ""  # a guest, until `approve`

    @property
    def url(self):
        return self.phones.join_url

    @property
    def snapshot(self):
        return self.rig.snapshot

    def ask(self, method, path, body=None, *, code=None, seat="", headers=None, sender="127.0.0.1"):
        own = {"Authorization": f"Bearer {self.phones.join_code if code is None else code}", "X-Seat-Token": seat}
        own["X-Approval"] = self.approval
        return request(self.phones.port, method, path, body, own | (headers or {}), sender)

    def send(self, type, /, **fields):
        reply = self.ask("POST", "/api/command", {"type": type, **fields}).json
        assert reply["ok"], reply
        return reply

    def start(self, players=FAMILY, **options):
        self.send("new_game", game="creationary", players=players, **options)

    def sit(self, player, seat=""):
        return self.ask("POST", "/private/seat", {"player": player}, seat=seat)

    def watch(self, seat=""):
        return self.ask("GET", "/private/watch", seat=seat).json

    def answer_knock(self, *, hold=False):
        until(lambda: self.snapshot.phone_asks)
        self.rig.referee.options.clock.now += 2 * READ_KNOCK_S
        self.put(Press(hold))

    def new_approval(self):
        form = {"code": self.phones.approval_code.issue()}
        return self.ask("POST", "/api/approval", form, headers={"X-Approval": ""}).json["token"]

    def approve(self, *phones):
        """These phones in a browser, or with none this client."""
        for phone in phones:
            phone.page.evaluate("(token) => localStorage.setItem('brickref.approval', token)", self.new_approval())
            phone.page.evaluate("dispatchEvent(new Event('online'))")
        if not phones:
            self.approval = self.new_approval()

    def renew_code(self):
        old = self.phones.join_url
        self.put(Open("renew_code"))
        self.put(Pick(0))
        until(lambda: self.phones.join_url != old)


@contextmanager
def served(data, **settings):
    with rig(data, **settings) as table, table.running():
        yield Served(table)
