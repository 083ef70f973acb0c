"""Sets up a process whose work is to watch frames."""

import contextlib
import ctypes

import cv2

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
_KEPT_BYTES = 32 * 2**20


def tune_process() -> None:
    """Has OpenCV use one thread, and the C library keep freed memory for the next frame.

    The pictures are too small to be worth sharing out, and fetching fresh pages for each takes a tenth of the time.
    """
    cv2.setNumThreads(1)
    with contextlib.suppress(OSError, AttributeError):  # only glibc has the setting
        for setting in (_M_MMAP_THRESHOLD, _M_TRIM_THRESHOLD):
            ctypes.CDLL("libc.so.6").mallopt(setting, _KEPT_BYTES)
