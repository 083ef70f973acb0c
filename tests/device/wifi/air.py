"""A radio and the networks around it, in place of NetworkManager. The boot rehearsal has the real one."""

from brickref.device.demo.player import FakeClock
from brickref.device.wifi.keeper import Keeper, Links
from brickref.device.wifi.messages import Login, Network

OWN = Login("Brickref-1234", "abcd-efgh-jkmn")
HOME = Login("Zoë's <b>Wi-Fi</b>; $& %s", ' p"ä$$ \\word ')


class Air:
    def __init__(self, known=(), routers=(HOME,), on=None):
        self.known, self.routers, self.on = list(known), list(routers), on
        self.cable, self.switched_on, self.stations = False, True, 0
        self.hidden = set()
        self.changes = []  # each network that the radio was put on, with None for none
        self.clock = FakeClock()
        self.keeper = Keeper(self, self.clock, lambda seconds: None)

    def wait(self, seconds, use=None):
        for _ in range(0, seconds, 2):
            self.clock.now += 2
            if use:
                self.keeper.answer(use)
            self.keeper.turn()
        return self.keeper.state.mode

    def _go(self, login):
        self.on = login
        self.changes.append(login)

    def links(self):
        if not self.switched_on:
            return Links("off", cable=self.cable)
        if self.on not in (OWN, *self.routers):
            self.on = None
            return Links("searching", cable=self.cable)
        return Links("own" if self.on == OWN else "home", self.on.name, self.cable)

    def own_login(self):
        return OWN

    def knows_a_network(self):
        return bool(self.known)

    def scan(self, hidden=""):
        assert self.on != OWN, "a radio cannot scan while it offers a network"
        heard = [each for each in self.routers if each.name not in self.hidden or each.name == hidden]
        return tuple(Network(each.name, "wpa2" if each.password else "open", 70) for each in heard)

    def phones(self):
        return self.stations

    def start_own(self):
        self._go(OWN)

    def stop_own(self):
        if self.on == OWN:
            self._go(None)

    def join_known(self):
        if self.on is None and (there := [each for each in self.known if each in self.routers]):
            self._go(there[-1])

    def join(self, login):
        if login in self.routers:
            self.known.append(login)
            return self._go(login)
        self._go(None)
        return "wrong_password"
