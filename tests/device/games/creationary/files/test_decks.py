"""The bundled deck, and decks as families really save them."""

import io
import json
import zipfile
from collections import Counter

import pytest

from brickref.device.cli import main
from brickref.device.files.text import MOST_BYTES, Unreadable
from brickref.device.games.creationary.files import decks
from brickref.device.games.creationary.files.decks import bundled
from brickref.device.i18n import Words
from brickref.game.games.creationary.cards import Card
from brickref.game.games.creationary.house import CATEGORIES, IDEAS, face_name, level_name
from brickref.game.model.players import LEVELS

CLEAN = "category,level,word\nnature,easy,Kätzchen\nbuildings,hard,Gran's house\nvehicles,medium,go-kart\n"
CARDS = (
    Card("nature", "easy", "Kätzchen"),
    Card("buildings", "hard", "Gran's house"),
    Card("vehicles", "medium", "go-kart"),
)
HEADER = "category,level,word\n"


def read_deck(content, new_categories=()):
    return decks.read_deck(content, new_categories).cards


def problems(content):
    with pytest.raises(Unreadable) as caught:
        read_deck(content.encode() if isinstance(content, str) else content)
    return [Words().say(problem) for problem in caught.value.problems]


def test_our_deck_is_even_over_categories_and_levels():
    piles = Counter((card.category, card.level) for card in bundled())
    assert (len(piles), set(piles.values())) == (12, {32})


@pytest.mark.parametrize("language", ["en", "de", "fr", "it"])
def test_our_deck_has_384_different_words_in_each_language(language):
    words = Counter(card.word_in(language).casefold() for card in bundled())
    assert [word for word, count in words.items() if count > 1 or not word] == []
    assert len(words) == 384


def test_every_easy_word_has_a_picture_of_its_own():
    assert len({card.picture for card in bundled() if card.level == "easy" and card.picture}) == 128


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_any_encoding_and_delimiter(encoding, delimiter):
    assert read_deck(CLEAN.replace(",", delimiter).replace("\n", "\r\n").encode(encoding)) == CARDS


@pytest.mark.parametrize(
    "typed",
    [
        'Our "best" words, by category; 2 levels\n,,\n' + CLEAN,
        f"```csv\n{CLEAN}```\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("\n", "\n\n,,\n   \n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("ä", "a\u0308").replace("s h", "s\u00a0h"),
        CLEAN + "# more to come\n" + CLEAN,
        "".join(" , ".join(f'"{cell}"' for cell in line.split(",")) + " \n" for line in CLEAN.splitlines()),
        'Word,Who,LEVEL, Category\nKätzchen,Ana,EASY,Nature\nGran\'s house,"a,\nb",Hard,BUILDINGS\ngo-kart,,2,vehicle',
        "Kategorie;Stufe;Wort\nNatur;leicht;Kätzchen\nBÂTIMENTS;difficile;Gran's house\nVeicoli;media;go-kart\n",
    ],
)
def test_an_untidy_file_gives_the_same_deck(typed):
    assert read_deck(typed.encode()) == CARDS


def test_a_quoted_word_may_hold_the_delimiter():
    assert read_deck(f'{HEADER}things,easy,"salt, pepper"'.encode())[0].word == "salt, pepper"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (
            f"{HEADER}\nnatrue,easy,cat",
            "Line 3: The category “natrue” is not in the box or your house rules. Did you mean “nature”?",
        ),
        (f"{HEADER}nature,tricky,cat", "Line 2: There is no level “tricky”. Use one of these: easy, medium, hard."),
        (f"{HEADER}nature,\x1b[2J,cat", "Line 2: There is no level “?[2J”."),
        (f"{HEADER}nature,easy,cat,dog", "Line 2: There are more cells than columns."),
        (f"{HEADER}nature,easy", "Line 2: The cell for “word” is empty."),
        (f"{HEADER},easy,cat", "Line 2: The cell for “category” is empty."),
        (f'{HEADER}nature,easy,"cat\nnature,easy,dog', "Line 2: A quotation mark is not closed"),
        (f'{HEADER}nature,easy,"cat\nnature,easy,dog"', "Line 2: A quotation mark is not closed"),
        (f"{HEADER}nature,easy,cat\nnature,hard,Cat", "Line 3: “Cat” has another level on line 2."),
        (f"{HEADER}nature,easy,K\ufffdtzchen", "Line 2: Some letters"),
        (f"{HEADER}nature,easy,{'a' * 61}", "Line 2: A word may have up to 60"),
        ("Words\ncategory,word\nnature,cat", "Line 2: The header has no column called “level”."),
        ("category,level,word,Wort\n", "Line 1: Two columns could be “word”."),
        ("nature,easy,cat", "Line 1: There is no header."),
        (HEADER, "There are no words"),
        ("", "The file is empty."),
        (b"%PDF-1.4", "This is not a text file."),
        (b"PK\x03\x04 a workbook", "This is no spreadsheet, or it is damaged"),
        (f"buildngs,easy,hut\n{HEADER}nature,easy,cat", "Line 1: The category “buildngs”"),
        ("cat\ndog\n", "Line 1: There is no header."),
        ("Nature\ncat\n\nSpace\ncomet", "Line 4: “Space” stands like a heading"),
        ("Nature\ncat\nAnimals\ndog", "Line 3: “Animals” stands like a heading"),
        ("Nature\n\ncat\n\nVehicels\n\nbus", "Line 5: “Vehicels” is very like a heading"),
        ("Pets\ncat\n\nNature\ntree", "Line 2: “cat” stands like a heading"),
        ("Nature\ncat, dog", "Line 2: This looks like several words."),
    ],
)
def test_what_is_ambiguous_is_named_with_its_line(typed, message):
    assert problems(typed)[0].startswith(message)


def test_a_file_over_5_mb_is_refused():
    assert problems(CLEAN.encode().ljust(MOST_BYTES + 1)) == ["The file is over 5 MB. Make it smaller."]


def test_a_new_category_comes_from_the_house_rules():
    assert read_deck(f"{HEADER}SPACE,easy,comet".encode(), ["Space"])[0].category == "Space"


def test_deck_check_lists_the_deck(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(CLEAN, "utf-8")
    assert main(["deck", "check", str(tmp_path / "a.csv")]) == 0
    assert capsys.readouterr().out.startswith("nature, easy (1)\n  Kätzchen\n")
    main(["deck", "check", "--json", str(tmp_path / "a.csv")])
    assert json.loads(capsys.readouterr().out)["cards"][2] == {
        "category": "vehicles",
        "level": "medium",
        "word": "go-kart",
    }


def test_deck_check_says_what_is_wrong(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(f"{HEADER}nature,esy,cat")
    assert main(["deck", "check", str(tmp_path / "a.csv")]) == 2
    assert "Line 2" in capsys.readouterr().err
    assert main(["deck", "check", str(tmp_path / "missing.csv")]) == 2
    assert "cannot be opened" in capsys.readouterr().err


def test_a_row_numbered_with_a_hash_is_no_comment():
    typed = "No.,category,level,word\n#1,nature,easy,cat\n# to do,,,\n#2,things,easy,cup"
    assert [card.word for card in read_deck(typed.encode())] == ["cat", "cup"]


@pytest.mark.parametrize("language", ["en", "de", "fr", "it"])
def test_a_deck_may_use_every_name_that_the_screen_shows(language):
    say = Words(language).say
    piles = [(category, level) for category in CATEGORIES | IDEAS for level in LEVELS]
    rows = [f"{say(face_name(category))},{say(level_name(level))},{level} thing" for category, level in piles]
    cards = read_deck((HEADER + "\n".join(rows)).encode(), IDEAS)
    assert [(card.category, card.level) for card in cards] == piles


@pytest.mark.parametrize("above", [1, 2, 150])
def test_a_header_that_was_sorted_in_among_the_words_loses_none(above):
    rows = [f"buildings,easy,hut {n}" for n in range(above)] + [HEADER.strip(), "nature,hard,fern"]
    assert len(read_deck("\n".join(["Our words", *rows]).encode())) == above + 1


def test_excel_for_mac_s_csv():
    typed = f"{HEADER}nature,easy,hérisson\nvehicles,hard,hélicoptère\nthings,easy,gâteau\n".replace("\n", "\r")
    assert [card.word for card in read_deck(typed.encode("mac_roman"))] == ["hérisson", "hélicoptère", "gâteau"]


@pytest.mark.parametrize("language", ["de", "fr", "it"])
def test_twenty_words_saved_on_windows_are_not_taken_for_a_mac_s(language):
    words = list(dict.fromkeys(card.word_in(language) for card in bundled()))
    for start in range(0, len(words) - 20, 20):
        twenty = words[start : start + 20]
        assert [card.word for card in read_deck("\n".join(["Nature", *twenty]).encode("cp1252"))][::3] == twenty


@pytest.mark.parametrize(
    "typed",
    [
        "Nature\nfern\nsea lion\n\nThings\nkite\n",
        "Our words\n\nNATUR:\n- fern\n- sea lion\nDinge:\n\n1. kite",
        "# Nature\n\nfern\n\nsea lion\n\n# more to come\n**Things**\n------\nkite\nKite",
        "Nature\n- [ ] fern\n[x] sea lion\nThings\n☐kite",
        "Nature\n◦ fern\n\t▪\tsea lion\nThings\n1.\t✅ kite",
        "• Nature\n  ◦ fern\n  ◦ sea lion\n• Things\n  ◦ kite",
        'Nature,,\n"fern",,\nsea lion,,\n,,\nThings,,\nkite,,',
    ],
)
def test_words_under_headings_serve_for_every_level(typed):
    words = [("nature", "fern"), ("nature", "sea lion"), ("things", "kite")]
    assert read_deck(typed.encode()) == tuple(Card(kind, level, word) for kind, word in words for level in LEVELS)


@pytest.mark.parametrize(
    ("typed", "line", "meant"),
    [
        ("Nature\ncat\nVehicels\nbus", 3, "Vehicles"),
        ("Natrue\ncat\nThings\nkite", 1, "Nature"),
        ("Natur\nKatze\nFahrzuege:\nBus", 3, "Fahrzeuge"),
        ("Nature\ncat\nHrad\norchid", 3, "Hard"),
    ],
)
def test_a_misspelt_heading_is_no_word(typed, line, meant):
    (problem,) = problems(typed)
    assert problem.startswith(f"Line {line}: ") and f"Did you mean “{meant}”?" in problem


def test_a_word_that_is_like_a_heading_can_still_be_listed():
    typed = b'Dinosaurs\ndinosaur\nNature\n- thongs\n"chases"'
    assert {card.word for card in read_deck(typed, ["Dinosaurs"])} == {"dinosaur", "thongs", "chases"}


@pytest.mark.parametrize("language", ["en", "de", "fr", "it"])
def test_none_of_our_words_is_taken_for_a_heading(language):
    words = [card.word_in(language) for card in bundled()]
    for heading in ("Nature", "Things"):
        assert len(read_deck("\n".join([heading, *words]).encode())) == len(LEVELS) * len(words)


def test_a_list_may_name_levels_and_deck_check_counts_each_word_once(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("Nature\nfern\nHard:\norchid\nThings\nkite")
    assert main(["deck", "check", "--json", str(tmp_path / "a.txt")]) == 0
    levels = [(card["word"], card["level"]) for card in json.loads(capsys.readouterr().out)["cards"]]
    assert levels == [("fern", "any"), ("orchid", "hard"), ("kite", "any")]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return content.getvalue()


def xlsx(*sheets, stray=""):
    def cell(place, value):
        return (
            f'<c r="{place}"><v>{value}</v></c>'
            if value.isdigit()
            else f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        )

    def row(n, line):
        return f'<row r="{n}">' + "".join(cell(f"{'BCD'[i]}{n}", v) for i, v in enumerate(line.split(","))) + "</row>"

    ids = range(len(sheets))
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    names = "".join(f'<sheet name="Page {i}" sheetId="{i + 1}" r:id="s{i}"/>' for i in ids)
    links = "".join(f'<Relationship Id="s{i}" Type="{kind}/worksheet" Target="worksheets/{i}.xml"/>' for i in ids)
    root = f'<Relationship Id="w" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    files = {
        "_rels/.rels": f"<Relationships>{root}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for i, sheet in enumerate(sheets):
        rows = "".join(row(n, line) for n, line in enumerate(sheet.splitlines(), 2)) + stray
        files[f"xl/worksheets/{i}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return zipped(files)


def ods(sheet):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    rows = "".join(
        f"<table:table-row>{''.join(map(cell, line.split(',')))}</table:table-row>" for line in sheet.splitlines()
    )
    body = f'<office:document-content><table:table table:name="A">{rows}</table:table></office:document-content>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest:manifest/>", "content.xml": body})


def test_a_workbook_gives_the_same_deck_and_sheets_of_notes_are_passed_over():
    assert read_deck(xlsx("Ask Gran", CLEAN.replace("medium", "2"), "")) == read_deck(ods(CLEAN)) == CARDS


def test_a_mistake_in_a_workbook_is_named_with_its_sheet_and_row():
    assert problems(xlsx(CLEAN, f"{HEADER}nature,esy,cat"))[0].startswith("Sheet “Page 1”: Line 3: There is no level")


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("nature,dog\nvehicles,bus", "There is no header"),
        ("nature,easy,cat", "There is no header"),
        ("category,level\nnature,easy", "no column called “word”"),
        ("nature\nthings\nvehicles", "There are no words"),
        ("For next time\nNature\nask Gran", "looks like notes"),
        ("Exported,\nNature,\n,Table 1", "looks like notes"),
    ],
)
def test_a_sheet_that_is_no_deck_is_passed_over_and_named(sheet, cause, monkeypatch):
    monkeypatch.setattr(decks, "read_sheets", lambda _: {"Ours": CLEAN, "Other": sheet, "Empty": ""})
    cards, (skipped,) = decks.read_deck(xlsx())
    assert cards == CARDS
    assert Words().say(skipped).startswith("The sheet “Other” is left out.") and cause in Words().say(skipped)


def test_sheets_of_lists_count_unless_they_are_called_notes(monkeypatch):
    sheets = {"Ana": "Ana's words\nNature\ncat", "Ben": "Things\nkite", "Notizen": "Nature\nask Gran"}
    monkeypatch.setattr(decks, "read_sheets", lambda _: sheets)
    assert {card.word for card in read_deck(xlsx())} == {"cat", "kite"}


def test_deck_check_names_a_skipped_sheet(tmp_path, capsys):
    (tmp_path / "a.xlsx").write_bytes(xlsx(CLEAN, "nature,dog"))
    assert main(["deck", "check", str(tmp_path / "a.xlsx")]) == 0
    assert "The sheet “Page 1” is left out" in capsys.readouterr().err


@pytest.mark.parametrize("column", ["C", "BZ", "XFD"])
def test_a_stray_cell_at_the_foot_of_a_sheet_is_refused(column):
    corner = f'<row r="1048576"><c r="{column}1048576"><v>1</v></c></row>'
    assert "more than 200000 cells" in problems(xlsx(CLEAN, stray=corner))[0]
