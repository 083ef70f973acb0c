"""What is announced, whether or not there is a speaker."""

import random
import re
from contextlib import closing, suppress
from typing import get_args

import msgspec
import pytest

from brickref.device import games
from brickref.device.app.announcer import Announcer
from brickref.device.app.mirror import Mirror
from brickref.device.app.update import TableUpdate
from brickref.device.i18n import PHRASES, Words
from brickref.device.settings import model
from brickref.device.voice.lines import Lines
from brickref.game import Refused
from brickref.game.model.commands import Pick
from brickref.game.model.preferences import Preferences
from brickref.game.model.signals import Report, Started
from brickref.game.model.status import Doubt, SeenDie, Tile
from tests.device.i18n.test_words import blanks
from tests.device.rig import rig, settings_for, until
from tests.game.family import Family
from tests.game.games.creationary import test_properties as anything
from tests.game.games.creationary.evening import BOX, FOUR, Evening


class Announced:
    """Mixed into a family. `waiting` is a voice so slow that it has said nothing yet."""

    def __init__(self, *arguments, **boxes):
        self.announcer, self.waiting = Announcer(games.offers("reactions", "REACTIONS")), Lines()
        super().__init__(*arguments, **boxes)

    def do(self, command):
        before, events = TableUpdate(self.table), super().do(command)
        self.announcement = self.announcer.announce(before, TableUpdate(self.table, events))
        if self.announcement:
            self.waiting.add(self.announcement, 0, instructions=True)
        return events

    @property
    def said(self):
        return " ".join(line.text for line in self.announcement.lines) if self.announcement else ""


class AnnouncedEvening(Announced, Evening):
    pass


class AnnouncedFamily(Announced, Family):
    pass


@pytest.mark.parametrize("mode", [1, 2, 3, 4])
def test_it_never_says_a_word_that_is_still_secret(mode):
    """Nor shows one in a moment, nor leaves one waiting to be said after an undo has made it secret again."""
    secrets = told = 0
    for seed in range(6):
        luck, family = random.Random(f"{mode}/{seed}"), AnnouncedEvening(anything.BOX)
        revealed = set()  # a small pile comes round again, and its last word is then on the screen already
        for _ in range(250):
            if not family.snapshot.game or family.game.mode != mode or family.game.phase in ("setup", "over"):
                family.start(mode, FOUR, cards=luck.choice(["ours", "ours", "own"]), peek=luck.random() < 0.3)
            family.announcement = None
            if luck.random() < 0.12:
                with suppress(Refused):
                    family.send("undo")
                    revealed.clear()
            else:
                anything.act(family, luck)
            game = anything.state_of(family.table).game
            now = msgspec.json.encode(family.announcement).decode()
            waiting = " ".join(pending.line.text for pending in family.waiting._waiting)
            for build in (game.passed or game.turn).open_builds if game else ():
                if build.card:
                    word = build.card.word
                    assert word not in now
                    assert word not in waiting or word in revealed
                    secrets += 1
            revealed |= set(re.findall(r"<.*?>", now))
            told += "<" in now
    assert secrets > 200 and told > 5


@pytest.mark.parametrize("language", ["en", "de", "fr", "it"])
def test_no_call_of_creationary_happens_to_hold_a_word_of_the_deck(language):
    words = {card.word_in(language).casefold() for card in BOX.ours}
    calls = [phrase for code, phrase in PHRASES.items() if code.startswith("call_")]
    spoken = [Words(language).gettext(c) if isinstance(c, str) else Words(language).ngettext(*c, 2) for c in calls]
    assert words & set(re.findall(r"\w+", re.sub(r"{\w+}", "", " ".join(spoken)).casefold())) == set()


def test_every_wording_of_a_guess_or_a_roll_names_what_it_must():
    family, wordings = AnnouncedEvening().start(1, FOUR, cards="own", rounds=3), set()
    for turn in range(6):
        builder, guesser = FOUR[turn % 4], FOUR[(turn + 2) % 4]
        family.roll("vehicles")
        assert "Vehicles" in family.said
        wordings.add(family.announcement.lines[0].text)
        family.send("word", player=builder, word="tandem")
        family.guessed(guesser)
        assert guesser in family.announcement.lines[0].text and "tandem" in family.announcement.lines[0].text
    assert len(wordings) > 1


def test_a_later_wording_needs_no_blank_that_the_first_cannot_be_given():
    for code, phrase in PHRASES.items():
        if "call_" in code and (later := re.fullmatch(r"(.*)_(\d+)", code)):
            assert (later[1] if later[2] == "2" else f"{later[1]}_{int(later[2]) - 1}") in PHRASES
            assert isinstance(phrase, str) or "count" in blanks(PHRASES[later[1]])


def test_a_minute_left_is_said_once_and_a_correction_hushes_the_old_roll():
    family = AnnouncedEvening().start(minutes=2)
    family.roll("nature")
    family.send("correct", face="things")
    assert family.announcement.hush and "Things" in family.said and "Nature" not in family.said
    family.tap()
    heard = [family.said for _ in range(120) if family.wait(1) is not None and family.said]
    assert len(heard) == 2 and "minute" in heard[0]


@pytest.mark.parametrize("doubt", get_args(Doubt))
def test_it_asks_aloud_each_time_that_it_is_not_sure_of_a_die(doubt):
    family = AnnouncedEvening().start()
    family.plug_in_camera()
    for _ in range(2):
        family.throw(SeenDie(None, doubt, (Tile("red"),)))
        why = Words().say(TableUpdate(family.table).public.prompt.detail)
        assert (family.said, family.announcement.sounds) == (f"{family.title} {why}", ("question",))
        asked = family.announcement.lines[0].id
        family.do(Report(camera="moving"))
        family.tap()
        assert family.said == ""
    family.hold()
    assert asked in family.announcement.withdrawn


@pytest.mark.parametrize("game", [folder.name for folder in games.FOLDERS])
def test_whatever_is_chosen_every_call_is_a_whole_sentence(game):
    luck, calls = random.Random(1), 0
    family = AnnouncedFamily(**{name: load(None)[0] for name, load in games.offers("files", "load_box").items()})
    for _ in range(400):
        choices = family.snapshot.prompt.choices
        with suppress(Refused):
            if family.snapshot.game != game:
                family.send("go", to=game)
            elif choices:
                family.do(Pick(0 if luck.random() < 0.7 else luck.randrange(len(choices))))
            else:
                family.tap()
        assert not re.search(r"[_{}]", family.said)
        calls += bool(family.said)
    assert calls > 10 or game not in games.offers("reactions", "REACTIONS")


def test_calls_follow_the_events_on_mqtt_in_the_tables_language_and_reach_a_mirror(tmp_path, broker):
    spy, mqtt, heard = broker.spy(), model.Mqtt(broker.address), []
    with (
        rig(tmp_path, mqtt=mqtt, language="de", voice="off", quiet=True) as table,
        closing(Mirror(settings_for(mqtt=mqtt), offscreen=True)) as mirror,
    ):
        mirror.audience.append(heard.append)
        table.until(lambda: spy.status == "online")
        until(lambda: mirror.online and mirror.snapshot, mirror.turn)
        table.send("new_game", mode=1, players=FOUR)
        spy.client.publish("brickref/table/announcement", b'{"lines": 7}')
        revision = table.send("roll", face="nature").revision
        announcement = table.referee.loop.update.announcement
        until(lambda: announcement in heard, mirror.turn)
        until(lambda: any("Natur" in event.get("text", "") for event in spy.all("event")))
    roll, call = [event for event in spy.all("event") if event["revision"] == revision][:2]
    assert (roll["event"], announcement.moments[0].kind) == ("roll", "roll")
    assert call == {
        "event": "call",
        "text": announcement.lines[0].text,
        "level": "call",
        "revision": revision,
        "sound": None,
    }


def test_the_party_is_greeted_once_an_evening_and_asked_who_is_playing():
    class Greeted(Announced, Evening):
        pass

    family = Greeted()
    family.send("party", players=["Zoe", "Kim"])
    family.do(Started(Preferences()))
    assert family.said == "Hello, Zoe and Kim!"
    family.pick("Creationary")
    assert family.said == "Who is playing?"
    family.pick("That's us!")
    family.send("go", to="home")
    assert family.said == ""
