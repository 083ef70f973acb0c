from brickref.game.model.signals import Report, SawDice
from brickref.game.model.status import SeenDie, Tile
from tests.device.rig import rig


class Listener:
    def __init__(self):
        self.heard = []

    def follow(self, update):
        self.heard += [line.text for line in update.announcement.lines] if update.announcement else []

    def close(self):
        pass


def test_the_first_start_says_hello_in_the_chosen_language_as_often_as_asked_and_calls_the_throw(tmp_path):
    with rig(tmp_path, welcome=True) as table:
        listener = table.referee.add(Listener())
        table.referee.inbox.put(Report(camera="waiting"))
        table.choose("Deutsch", "not_heard", "say_hello_again", "heard")
        table.referee.inbox.put(SawDice((SeenDie(Tile(value=4)),)))
        table.wait(0.1)
    hello = "Hallo! Ich bin euer Schiedsrichter. Hört ihr mich?"
    assert listener.heard[:4] == [hello, hello, "Jetzt würfle mal!", "Ich sehe: 4"]
