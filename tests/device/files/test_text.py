import pytest
from hypothesis import given
from hypothesis import strategies as st

from brickref.device.files.text import decode_text
from brickref.device.settings.reader import open_settings

WORDS = ["🚀", "龙", "Δράκος", "дом", "5 €", "✓", "™", "TÜR", "C°", "¿?", "café", "—"]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6))
def test_utf_8_is_never_taken_for_another_encoding(words):
    typed = "category,level,word\n" + "".join(f"things,easy,{word}\n" for word in words)
    assert decode_text(typed.encode()) == typed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@given(password=st.text("abXY12§€°äé!ß£", max_size=10).map("{}ü".format))
def test_a_password_full_of_symbols_is_read_as_it_was_typed(encoding, password):
    typed = f'[mqtt]\npassword = "{password}"\n'
    assert open_settings(typed.encode(encoding)).values() == {"mqtt": {"password": password}}


def test_a_stray_nul_does_not_garble_utf_8():
    typed = "category,level,word\nnature\0,easy,Kätzchen\n" + "things,easy,kite\n" * 9
    assert decode_text(typed.encode()) == typed
