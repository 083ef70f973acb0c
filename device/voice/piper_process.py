"""Piper's process. For each line that it reads it writes a count of bytes, on a line, and then those samples.

Piper is under the GPL and takes 270 MB, so nothing else imports it.
"""

import json
import os
import sys
from pathlib import Path

import onnxruntime
from piper import PiperConfig, PiperVoice

THREADS = 2  # of a Pi's four cores; the camera and the screen keep theirs


def main(model: str) -> None:
    if sys.platform != "win32":
        os.nice(5)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    options.enable_cpu_mem_arena = False  # or the longest sentence's memory would be kept for good
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    voice = PiperVoice(
        onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"]),
        PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
    )
    for line in sys.stdin.buffer:
        samples = b"".join(chunk.audio_int16_bytes for chunk in voice.synthesize(line.decode().strip()))
        sys.stdout.buffer.write(b"%d\n%b" % (len(samples), samples))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1])
