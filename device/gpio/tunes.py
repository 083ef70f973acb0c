"""The table's sounds. Each has its own rhythm too, because an active buzzer has only one note."""

from collections import deque
from typing import Literal, Protocol

from brickref.game.model.events import Cue

Tune = Cue | Literal["question"]  # an event's cue, or the camera's doubt about a roll

REST = 0
C6, E6, G6, C7, A4, G5 = 1047, 1319, 1568, 2093, 440, 784

# Hertz and seconds. Of two cues at once, the later in this list is played.
TUNES: dict[Tune, tuple[tuple[int, float], ...]] = {
    "blip": ((G6, 0.03),),
    "tick": ((C7, 0.06),),
    "roll": ((C6, 0.06), (REST, 0.03), (G6, 0.09)),
    "question": (*((E6, 0.05), (REST, 0.05)) * 2, (REST, 0.1), (C7, 0.25)),
    "stop": ((G6, 0.12), (REST, 0.03), (C6, 0.12)),
    "start": ((C6, 0.09), (REST, 0.06), (C6, 0.09), (REST, 0.06), (C7, 0.3)),
    "miss": ((G5, 0.15), (REST, 0.06), (A4, 0.3)),
    "score": ((C6, 0.06), (REST, 0.03), (E6, 0.06), (REST, 0.03), (G6, 0.06), (REST, 0.03), (C7, 0.18)),
    "fanfare": (
        *((C6, 0.12), (REST, 0.03)) * 3,
        *((G6, 0.3), (REST, 0.06), (E6, 0.12), (REST, 0.03), (G6, 0.12), (REST, 0.03), (C7, 0.6)),
    ),
    "time_up": (*((G5, 0.3), (REST, 0.1)) * 2, (A4, 0.9)),
}


class Sounder(Protocol):
    def play(self, hz: float, /) -> None: ...

    def stop(self) -> None: ...


class Player:
    """Plays one tune at a time, a note for each `poll`, so that nothing ever sleeps."""

    def __init__(self, sounders: list[Sounder]) -> None:
        self._sounders = sounders
        self._notes: deque[tuple[int, float]] = deque()
        self._note_ends: float | None = None
        self._playing: Tune = "blip"

    def play(self, cues: list[Tune], now: float) -> None:
        cue = max(cues, key=list(TUNES).index)
        if self._note_ends is not None and cue == "blip" and self._playing != "blip":
            return
        self._notes, self._note_ends, self._playing = deque(TUNES[cue]), now, cue
        self.poll(now)

    def poll(self, now: float) -> None:
        if self._note_ends is None or now < self._note_ends:
            return
        hz, seconds = self._notes.popleft() if self._notes else (REST, None)
        self._note_ends = None if seconds is None else now + seconds
        for sounder in self._sounders:
            if hz == REST:
                sounder.stop()
            else:
                sounder.play(hz)
