"""The sheets of an .xlsx, .xls or .ods file, each as CSV.

It is read in a process of its own. One stray cell far down a sheet makes the library ask for gigabytes, and the
process is then ended.
"""

import csv
import io
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

from brickref.device.files.text import MOST_BYTES, MOST_MEGABYTES, Unreadable
from brickref.game.model.text import text

MOST_CELLS = 200_000
MOST_MEMORY = 400_000_000
MOST_CPU_S = 10
_WATCH_EVERY_S = 0.02
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TOO_BIG, _NO_WORKBOOK = 3, 4  # exit statuses


def is_workbook(content: bytes) -> bool:
    return content.startswith(_SIGNATURES)


def read_sheets(content: bytes) -> dict[str, str]:
    """The visible sheets by name, with one line for each row. Raises `Unreadable`."""
    if len(content) > MOST_BYTES:
        raise Unreadable(text("file_too_big", most=MOST_MEGABYTES))
    try:
        status, output = _read_apart(content)
    except OSError as error:
        raise Unreadable(text("file_cannot_open", cause=error.strerror or str(error))) from error
    if status:
        too_big = status not in (1, _NO_WORKBOOK)  # any other is from running into a limit
        raise Unreadable(text("workbook_too_big", most=MOST_CELLS) if too_big else text("workbook_unreadable"))
    sheets: dict[str, str] = json.loads(output)
    return sheets


def _read_apart(content: bytes) -> tuple[int, bytes]:
    """Runs the reading process, and ends it if it takes too much. Returns its exit status and its output."""
    import psutil

    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child,
        ThreadPoolExecutor(1) as thread,
    ):
        talk = thread.submit(child.communicate, content)
        while wait([talk], _WATCH_EVERY_S).not_done:
            with suppress(psutil.Error):  # it has just ended
                first = psutil.Process(child.pid)
                for process in (first, *first.children()):  # on Windows the first only launches the second
                    if process.memory_info().rss > MOST_MEMORY or process.cpu_times().user > MOST_CPU_S:
                        process.kill()
    return child.returncode, talk.result()[0]


def _as_csv(rows: list[list[object]]) -> str:
    lines = io.StringIO()
    cells = ((f"{c:.15g}" if isinstance(c, float) else " ".join(str(c).split()) for c in row) for row in rows)
    csv.writer(lines, lineterminator="\n").writerows(cells)
    return lines.getvalue()


def _main() -> int:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if sys.platform == "linux":  # a Pi has no memory to lend even for a moment, and Linux can refuse it outright
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    sheets, cells = {}, 0
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for name in (each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible):
            sheet = workbook.get_sheet_by_name(name)
            last_row, last_column = sheet.end or (0, 0)
            if (cells := cells + (last_row + 1) * (last_column + 1)) > MOST_CELLS:
                return _TOO_BIG
            sheets[name] = _as_csv([list(row) for row in sheet.to_python(skip_empty_area=False)])
    except BaseException as error:  # the library's panics are no Exceptions
        return _TOO_BIG if isinstance(error, MemoryError) or "limit" in str(error) else _NO_WORKBOOK
    if sum(map(len, sheets.values())) > MOST_BYTES:
        return _TOO_BIG
    json.dump(sheets, sys.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(_main())
