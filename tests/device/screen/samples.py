"""Snapshots of every scene, with the awkward cases: eight long names, German words, crowded maps."""

import random

from msgspec.structs import replace

from brickref.game.games import snapshot_type
from brickref.game.model.clock import Clock
from brickref.game.model.plate import Figure, Flag, Map, Marker, Plate, Ring, range_between
from brickref.game.model.snapshot import ChoiceView, PromptView, Snapshot
from brickref.game.model.standings import Secret, SideView, Up
from brickref.game.model.status import Check
from brickref.game.model.text import text
from brickref.game.model.text import verbatim as said
from brickref.game.model.values import PLAYER_COLOURS
from brickref.game.table.range_finder import RangeFinder, draw, numbered

URL = "http://192.168.178.123:8080/#K7M2QX9P"
NAMES = (
    "Maximiliane-Charlotte",
    "Großmutter Wilhelmine",
    "Jean-François Étienne",
    "Łucja Szczęśniak",
    "Bartholomäus",
    "Nguyễn Thị Phương",
    "Onkel Konstantin",
    "Александра",
)
PROBLEMS = (
    said("Die Kamera antwortet nicht mehr. Prüfe das Flachbandkabel an beiden Enden; sie wird gleich neu gestartet."),
    said("Die Speicherkarte ist voll. Lösche ein paar Fotos."),
    said("settings.toml, line 4: there is no setting called “buzer”. Did you mean “buzzer”?"),
)


def prompt(title, scene="menu", detail=None, **fields):
    hints = {"tap": said("Uhr starten"), "hold": said("Weitere Möglichkeiten")}
    return PromptView(said(title), scene, said(detail) if detail else None, **hints | fields)


def menu(labels, picture=None, note=None):
    return tuple(ChoiceView(said(label), picture, note=said(note) if note else None) for label in labels)


def game(shown, names=NAMES, **fields):
    scores = fields.get("scores", {name: 3 * place for place, name in enumerate(names)})
    sides = tuple(
        SideView(name, said(name), colour, scores[name]) for name, colour in zip(scores, PLAYER_COLOURS, strict=False)
    )
    up = None if "winners" in fields else Up(names[0], text("your_turn", player=names[0]), "red")
    usual = {"players": names, "player": names[0], "scores": scores, "camera": "waiting", "can_undo": True}
    return snapshot_type()(1, shown, game="creationary", sides=sides, up=up, **usual | fields)


def crowd(count, seed=1, selected=1):
    scatter = random.Random(seed)
    spots = scatter.sample([(x + 0.5, y + 0.5) for x in range(1, 31, 3) for y in range(1, 31, 3)], count)
    plate = Plate(figures=tuple(Figure(n + 1, spot, sure=n != 2) for n, spot in enumerate(spots)))
    return draw(RangeFinder(selected=selected), plate, numbered(plate, {}), "straight")


FOREIGN = ("Ελένη Παππά", "王小明", "محمد علي", "שרה כהן", "Mia 🦩👨‍🚒", "지민 さくら")
FEW = ("Ana", "Ben", "Cleo")
RUNNING = Clock(83, 120, True)
GUESSERS = tuple(ChoiceView(said(name), None, colour) for name, colour in zip(NAMES, PLAYER_COLOURS, strict=True))
FIELD = Map(
    (48, 32),
    (
        Marker(1, (10, 10), said("Schwarzer Ritter"), "red", selected=True),
        Marker(2, (13, 11), said("Bogenschützin"), "blue"),
        Marker(3, (40, 30), said("Troll"), "blue", down=True),
    ),
    (range_between((10, 10), (13.4, 11)), range_between((10, 10), (40, 30))),
    (Ring((10, 10), 12),),
    (Flag((25, 4), said("Hierhin zurück")),),
    "no_diagonals",
)
CHECKS = tuple(Check(said(part), True, said("In Ordnung.")) for part in ("Taste", "Lampe", "Summer", "Bildschirm"))
CHECKS += tuple(Check(said(part), True, said("In Ordnung.")) for part in ("Broker", "Anschlüsse", "Schärfe und Licht"))
FAULTS = tuple(
    Check(said(part), False, fix) for part, fix in zip(("Kamera", "Speicher", "Einstellungen"), PROBLEMS, strict=True)
)
NATURE = prompt("Nature", "category", "Ana, build something from nature!", picture="🌳", colour="green")
VEHICLES = prompt("Fahrzeuge", "category", f"{NAMES[0]}, zieh eine Karte!", picture="🚗", colour="yellow")
RULES = tuple(map(said, ("Doppelte Punkte!", "Baue mit geschlossenen Augen und nur mit einer Hand.")))

SAMPLES = {
    "roll": game(prompt("Roll the die, Ana!", "roll", "Throw it under the camera."), FEW),
    "roll-crowded": game(prompt(f"Würfle, {NAMES[0]}!", "roll", "Wirf den Würfel unter die Kamera."), camera="moving"),
    "category": game(NATURE, FEW),
    "category-crowded": game(replace(VEHICLES, lines=RULES), timer=Clock(120, 120), problems=PROBLEMS),
    "timer": game(replace(NATURE, scene="timer"), FEW, timer=RUNNING),
    "timer-ending": game(replace(VEHICLES, scene="timer", lines=RULES), timer=Clock(7, 900, True)),
    "timer-paused": game(replace(VEHICLES, scene="timer"), timer=Clock(754, 900), problems=PROBLEMS),
    "who-guessed": game(
        prompt(
            "Wer hat es erraten?",
            picture="🤔",
            choices=(*GUESSERS[1:], *menu(("Falsch geraten, weiterbauen", "Niemand", "Mehr"), "🤷")),
            cursor=2,
            can_go_back=True,
        ),
        timer=RUNNING,
        camera="not_sure",
    ),
    "numbers": Snapshot(1, prompt("How many players?", choices=menu(range(2, 9)), cursor=1)),
    "long-menu": Snapshot(
        1,
        prompt(
            "Hausregeln", choices=menu([f"Hausregel Nummer {n}" for n in range(30)], "📜", "Zwei Minuten"), cursor=13
        ),
    ),
    "summary": Snapshot(1, prompt("Eure Hausregeln", lines=RULES * 4, choices=menu(("Los geht's!", "Ändern"), "👍"))),
    "peek": game(
        prompt("Alle wegschauen!", "peek", "Nur Ana darf gucken."),
        FEW,
        secrets=(Secret("Ana", said("Feuerwehrauto"), "🚗"),),
    ),
    "peek-crowded": game(
        prompt("Wegschauen!", "peek"), secrets=tuple(Secret(name, said("Wolkenkratzer"), "🏠") for name in NAMES[:7])
    ),
    "winner": game(
        prompt("Cleo wins!", "winner", "6 points", choices=menu(("Play again", "New game"), "🎲")),
        FEW,
        winners=("Cleo",),
    ),
    "winner-crowded": game(prompt(f"{NAMES[0]}, {NAMES[1]} und {NAMES[2]} gewinnen!", "winner"), winners=NAMES[:3]),
    "range": Snapshot(
        1, prompt("From figure 1", "range", "Move a figure to see its ranges.", picture="📏"), map=crowd(4)
    ),
    "range-crowded": Snapshot(1, prompt("Von Figur 1", "range", "Bewege eine Figur.", picture="📏"), map=crowd(12)),
    "field": game(
        prompt("Wen angreifen?", shows="plate", choices=menu(("Troll", "Bogenschützin"), "⚔️")),
        FEW,
        map=FIELD,
        scores={},
    ),
    "camera": Snapshot(1, prompt("Kamera ausrichten", "camera", "Fast geschafft:", lines=PROBLEMS[:2], shows="live")),
    "join": Snapshot(1, prompt("Join by phone", "join", "Scan the code with a phone.", picture="📱"), join_url=URL),
    "checks": Snapshot(1, prompt("Check-up", "checks", picture="🩺"), checks=CHECKS + FAULTS),
    "checks-fine": Snapshot(1, prompt("Check-up", "checks", picture="🩺"), checks=CHECKS),
    "foreign-names": game(
        prompt(f"{FOREIGN[2]}, roll the die!", "roll", f"Tie-break: {FOREIGN[3]}, {FOREIGN[1]}"), FOREIGN
    ),
    "knock": game(NATURE, knock=NAMES[0]),
}
