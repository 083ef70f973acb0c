"""eSpeak NG from its Python package, for computers that lack the program. It turns standard input into samples.

eSpeak NG is under the GPL, so nothing else loads it.
"""

import ctypes
import os
import sys
from pathlib import Path

import espeakng_loader

# From speak_lib.h.
_SYNCHRONOUS, _RATE, _BY_CHARACTER = 2, 1, 1
_PLAIN_UTF8 = 1  # neither SSML nor phonemes, so that a name is only ever read out
_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)


def _write(samples: int | None, count: int, _events: int | None) -> int:
    if samples:
        sys.stdout.buffer.write(ctypes.string_at(samples, 2 * count))
    return 0


def main(language: str, words_a_minute: str) -> int:
    espeak = ctypes.CDLL(espeakng_loader.get_library_path())
    wanted = (ctypes.c_char_p * 6)(None, language.encode())  # an espeak_VOICE with nothing but its language
    os.chdir(Path(espeakng_loader.get_data_path()).parent)  # it takes no long path, and on Windows none with accents
    if espeak.espeak_Initialize(_SYNCHRONOUS, 0, b".", 0) < 0 or espeak.espeak_SetVoiceByProperties(wanted):
        return 1
    espeak.espeak_SetParameter(_RATE, int(words_a_minute), 0)
    espeak.espeak_SetSynthCallback(callback := _Callback(_write))
    said = sys.stdin.buffer.read()
    status = espeak.espeak_Synth(said, ctypes.c_size_t(len(said) + 1), 0, _BY_CHARACTER, 0, _PLAIN_UTF8, None, None)
    del callback  # it had to live until now
    return int(status != 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
