"""An earlier Brickref leaves newer data alone only if its version says that it is newer."""

from typing import Annotated

import msgspec
import pytest

from tests.device.stored_shapes import RELEASED, UNRELEASED, shape, shapes


@pytest.mark.parametrize(("name", "lines"), shapes().items(), ids=list(shapes()))
def test_no_stored_shape_changes_without_its_version(name, lines):
    if (record := RELEASED / name).exists():
        advice = "this version is released: raise it, add a migration, and run `python -m tests.device.stored_shapes`"
    else:
        record, advice = UNRELEASED / name, "if that is meant, run `python -m tests.device.stored_shapes`"
    assert record.exists(), advice
    assert lines == record.read_text(encoding="utf-8").splitlines(), advice


def test_a_shape_is_its_fields_with_their_types_limits_and_defaults():
    def shape_with(*fields, name="Inner"):
        return shape(top=msgspec.defstruct("Top", [("inner", list[msgspec.defstruct(name, fields)])]))

    plain = ("n", int, 0)
    assert shape_with(plain) == shape_with(plain, name="Renamed")
    for fields in (
        [("m", int, 0)],
        [("n", float, 0)],
        [("n", int, 1)],
        [("n", Annotated[int, msgspec.Meta(le=9)], 0)],
        [plain, ("more", int, 0)],
    ):
        assert shape_with(*fields) != shape_with(plain)
