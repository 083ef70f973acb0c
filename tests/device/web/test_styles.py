"""One page's styles cannot reach another."""

import re

import pytest

from brickref.device.web.page_routes import COMMON_SHEETS, PAGE, style_sheets

FOLDERS = sorted(PAGE.parent.parent.glob("games/*/page"))
OWN_SHEETS = [sheet for sheet in style_sheets(FOLDERS) if sheet not in COMMON_SHEETS]


def selectors(sheet):
    css = re.sub(r"/\*.*?\*/|^@keyframes.*?^}", "", sheet.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    heads = (re.sub(r"\([^()]*\)", "", head).strip() for head in re.findall(r"([^{};]+)\{", css))
    return [each.strip() for head in heads if not head.startswith("@") for each in head.split(",")]


@pytest.mark.parametrize("sheet", OWN_SHEETS, ids=lambda sheet: sheet.name)
def test_a_sheet_styles_only_what_is_inside_the_class_that_it_is_named_after(sheet):
    own = rf"\.{sheet.stem}(?![\w-])"
    assert [each for each in selectors(sheet) if not re.match(own + r"(?!\S* [+~])", each)] == []
    others = [other for other in style_sheets(FOLDERS) if other != sheet]
    assert [other.name for other in others if any(re.match(own, each) for each in selectors(other))] == []


@pytest.mark.parametrize("sheet", OWN_SHEETS, ids=lambda sheet: sheet.name)
def test_only_the_folder_that_has_a_sheet_uses_its_class(sheet):
    in_use = re.compile(rf'h\(\s*"\w+(\.[\w-]+)*\.{sheet.stem}[".]|class: [^\n]*(?<!=== )"{sheet.stem}"')
    strangers = (
        script for folder in (PAGE, *FOLDERS) if folder not in sheet.parents for script in folder.rglob("*.js")
    )
    assert [script.name for script in strangers if in_use.search(script.read_text("utf-8"))] == []
