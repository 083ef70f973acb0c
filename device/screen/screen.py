"""The window: takes input, and redraws only when what it shows has changed."""

import math
from collections.abc import Callable
from pathlib import Path

import pygame
from msgspec.structs import replace

from brickref.device.i18n import Words
from brickref.device.parts import Pictures
from brickref.device.parts.announcements import Announcement
from brickref.device.parts.area import Xy
from brickref.device.screen import bars, controls, demo_panel, display
from brickref.device.screen.canvas import Canvas
from brickref.device.screen.demo_panel import Demo, DemoPanel
from brickref.device.screen.frame import Extras, draw_frame, problem_pages, scene_and_bars
from brickref.device.screen.moments import Overlay, Timeline
from brickref.device.screen.scene import Scenes
from brickref.device.screen.scenes import SCENES
from brickref.game.model.commands import Command
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.status import OwnWifi
from brickref.game.model.text import Text

WINDOW = (1280, 720)
DEMO_WINDOW = (1500, 660)
RETRY_S = 3.0
TOAST_S = 4.0
PROBLEM_PAGE_S = 8.0
TOUCH_REPEAT_S = 0.25  # some resistive panels report one touch as many
HOLD_STEPS = 20
UNSEEN_HOLD = 0.2  # a tap is over before this share of a hold, and shows no progress


class Screen:
    """The table's window.

    Use it from the main thread only.

    With no display, `problem` says why and `pump` keeps trying. An `offscreen` one is for screenshots. `scenes` are the
    games' own.
    """

    def __init__(
        self,
        put: Callable[[Command], None],
        pictures: Pictures,
        *,
        on_space: Callable[[bool], None],
        scenes: Scenes | None = None,
        size: tuple[int, int] | None = None,
        fullscreen: bool | None = None,
        offscreen: bool = False,
        demo: Demo | None = None,
        hold_s: float = 1.0,
    ) -> None:
        self.problem: Text | None = None
        self.canvas: Canvas | None = None  # as last drawn
        self.panel_canvas: Canvas | None = None
        self.own_wifi: OwnWifi | None = None  # while the table offers it
        self.moments = Timeline()
        self._overlay: Overlay | None = None  # what they last drew
        self._put = put
        self.scenes = {**SCENES, **(scenes or {})}
        self._pictures = pictures
        self._on_space = on_space
        self._size = size or (DEMO_WINDOW if demo else WINDOW)
        self._fullscreen = fullscreen
        self._hold_s = hold_s
        self._panel = DemoPanel(demo, self._button) if demo else None
        self._panel_drawn: object = None
        self._surface = pygame.Surface(self._size, 0, 32) if offscreen else None
        self._in_window = False
        self._snapshot: Snapshot | None = None
        self._offline = False
        self._toast: str | None = None
        self._toast_until: float | None = None
        self._pressed = False
        self._pressed_at: float | None = None
        self._drawn: tuple[Snapshot | None, Extras] | None = None
        self._hold_drawn = 0.0
        self._now = 0.0
        self._tried_at: float | None = None
        self._touched_at = -math.inf
        if not offscreen:
            self._open()

    def show(self, snapshot: Snapshot) -> None:
        # Only whole seconds are shown, so a fraction less is no reason to redraw.
        timer = replace(snapshot.timer, remaining_s=math.ceil(snapshot.timer.remaining_s))
        self._snapshot = replace(snapshot, timer=timer)

    def hear(self, announcement: Announcement) -> None:
        if announcement.hush:
            self.moments.stop()
        self.moments.play(announcement.moments)

    def toast(self, sentence: str) -> None:
        self._toast, self._toast_until = sentence, None

    def set_offline(self, offline: bool) -> None:
        self._offline = offline

    def set_pressed(self, down: bool) -> None:
        """The button is down, so show how near it is to being a hold."""
        if down and not self._pressed:
            self.moments.stop()
        self._pressed = down

    def pump(self, now: float) -> bool:
        """Takes input, and redraws if need be. Returns False once the window has been closed."""
        self._now = now
        if self._surface is None:
            self._retry()
        if self._in_window:
            for event in pygame.event.get():
                if not self.handle(event):
                    return False
        self._refresh()
        return True

    def rehearse(self, snapshot: Snapshot) -> None:
        """Draws a snapshot where it cannot be seen, so that its lettering and pictures are ready if it comes."""
        if self.canvas:
            unseen = self.canvas.surface.subsurface(self.canvas.surface.get_rect())
            unseen.set_clip((0, 0, 0, 0))
            draw_frame(self._new_canvas(unseen), snapshot, Extras(own_wifi=self.own_wifi), self.scenes)

    def save(self, path: Path | str) -> None:
        """Saves what is shown now, or what would be if there were a display, without any moment."""
        if self._surface is None:
            surface = pygame.Surface(self._size, 0, 32)
            draw_frame(self._new_canvas(surface), self._snapshot, self._extras(), self.scenes)
        else:
            self._refresh(still=True)
            surface = self._surface
        pygame.image.save(surface, str(path))

    def close(self) -> None:
        if self._in_window:
            self._in_window = False
            self._surface = pygame.Surface(self._size, 0, 32)
            self._drawn = self._panel_drawn = self._overlay = None
            pygame.display.quit()

    def handle(self, event: pygame.event.Event) -> bool:
        """Acts on one of pygame's events. Returns False if it asks to quit."""
        if event.type == pygame.QUIT:
            return False
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.moments.stop()
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key == pygame.K_SPACE:
            self._button(event.type == pygame.KEYDOWN)
        elif event.type == pygame.KEYDOWN:
            if event.key == pygame.K_q and event.mod & pygame.KMOD_CTRL:
                return False
            if self._snapshot and self.canvas and not self._offline:
                self._send(controls.command_for(event.key, event.unicode, self._snapshot, self.canvas.targets))
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION):
            self._mouse(event)
        elif event.type == pygame.FINGERDOWN and self._surface and display.on_console():
            # Only a desktop makes a mouse event of each touch, and its finger events may come from a trackpad.
            at = round(event.x * self._surface.get_width()), round(event.y * self._surface.get_height())
            self.handle(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=pygame.BUTTON_LEFT, touch=True))
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED) and self._in_window:
            self._surface = pygame.display.get_surface()
            self._drawn = self._panel_drawn = self._overlay = None
        return True

    def _open(self) -> None:
        try:
            self._surface = display.open_display(self._size, self._fullscreen)
        except display.NoDisplay as error:
            self.problem = error.problem
        else:
            self.problem = None
            self._in_window = True

    def _retry(self) -> None:
        if self._tried_at is None:
            self._tried_at = self._now
        elif self._now - self._tried_at >= RETRY_S:
            self._tried_at = self._now
            self._open()

    def _button(self, down: bool) -> None:
        self.set_pressed(down)
        self._on_space(down)

    def _send(self, command: Command | None) -> None:
        if command is not None:
            self._put(command)

    def _mouse(self, event: pygame.event.Event) -> None:
        touch = getattr(event, "touch", False)
        if event.type == pygame.MOUSEMOTION:
            if self._in_window and not touch and any(event.rel):
                pygame.mouse.set_visible(True)
        elif event.button != pygame.BUTTON_LEFT:
            return
        if event.type == pygame.MOUSEBUTTONDOWN:
            if touch and self._now - self._touched_at < TOUCH_REPEAT_S:
                return
            self._touched_at = self._now
            self._click(event.pos)
        if self._panel and self.panel_canvas:
            act = {pygame.MOUSEBUTTONDOWN: self._panel.press, pygame.MOUSEBUTTONUP: self._panel.release}
            act.get(event.type, self._panel.move)(_in_units(self.panel_canvas, event.pos))

    def _click(self, position: tuple[int, int]) -> None:
        if self.canvas:
            at = _in_units(self.canvas, position)
            if target := next((target for target in reversed(self.canvas.targets) if target.area.holds(at)), None):
                self._send(target.action if isinstance(target.action, Command) else target.action(at))

    def _extras(self) -> Extras:
        if self._toast and self._toast_until is None:
            self._toast_until = self._now + TOAST_S
        if self._toast_until is not None and self._now >= self._toast_until:
            self._toast = self._toast_until = None
        page = int(self._now / PROBLEM_PAGE_S) % problem_pages(self._snapshot)
        return Extras(self._toast, self._offline, page, self.own_wifi)

    def _hold_progress(self) -> float:
        if not self._pressed:
            self._pressed_at = None
            return 0.0
        if self._pressed_at is None:
            self._pressed_at = self._now
        share = (self._now - self._pressed_at) / self._hold_s
        return math.ceil(share * HOLD_STEPS) / HOLD_STEPS if UNSEEN_HOLD <= share < 1 else 0.0

    def _new_canvas(self, surface: pygame.Surface, scale: float | None = None) -> Canvas:
        return Canvas(surface, Words(self._snapshot.language if self._snapshot else "en"), self._pictures, scale)

    def _stale(self, canvas: Canvas | None) -> bool:
        return canvas is None or any(self._pictures.get(name) != jpeg for name, jpeg in canvas.photos.items())

    def _refresh(self, *, still: bool = False) -> None:
        if self._surface is None:
            return
        width, height = self._surface.get_size()
        split = round(width * (1 - demo_panel.SHARE)) if self._panel else width
        changed = self._overlay.erase() if self._overlay else []
        changed += self._refresh_frame(self._surface, pygame.Rect(0, 0, split, height))
        changed += [] if still else self._draw_moments()
        changed += self._refresh_panel(self._surface, pygame.Rect(split, 0, width - split, height))
        if changed and self._in_window:
            pygame.display.update(changed)

    def _refresh_frame(self, surface: pygame.Surface, rect: pygame.Rect) -> list[pygame.Rect]:
        changed = []
        wanted = (self._snapshot, self._extras())
        if wanted != self._drawn or self._stale(self.canvas):
            self.canvas = self._new_canvas(surface.subsurface(rect))
            draw_frame(self.canvas, *wanted, self.scenes)
            self.moments.note(self.canvas.marks, self._now)
            self._drawn, self._hold_drawn = wanted, 0.0
            changed.append(rect)
        progress = self._hold_progress()
        if progress != self._hold_drawn and self.canvas and self._snapshot:
            self._hold_drawn = progress
            if not (self._offline or self._snapshot.asleep):
                canvas = self._new_canvas(self.canvas.surface)
                area = scene_and_bars(canvas, self._snapshot, self.scenes)
                changed.append(canvas.rect(bars.draw_footer(canvas, self._snapshot, area, progress)))
        return changed

    def _draw_moments(self) -> list[pygame.Rect]:
        if self._offline or not self._snapshot or self._snapshot.asleep or self._snapshot.phone_asks:
            self.moments.stop()
        self._overlay = None
        if self.moments.playing and self.canvas:
            self._overlay = Overlay(self._new_canvas(self.canvas.surface), self.canvas.marks)
            self.moments.draw(self._overlay, self._now)
        return self._overlay.changed if self._overlay else []

    def _refresh_panel(self, surface: pygame.Surface, rect: pygame.Rect) -> list[pygame.Rect]:
        if self._panel is None or not rect.w:
            return []
        lit = bool(self._snapshot and self._snapshot.prompt.awaits_press)
        wanted = (self._pressed, lit, self._panel.dragging, self._snapshot and self._snapshot.language)
        if wanted == self._panel_drawn and not self._stale(self.panel_canvas):
            return []
        scale = min(rect.w / demo_panel.LEAST_UNITS[0], rect.h / demo_panel.LEAST_UNITS[1])
        self.panel_canvas = self._new_canvas(surface.subsurface(rect), scale)
        self._panel.draw(self.panel_canvas, pressed=self._pressed, lit=lit)
        self._panel_drawn = wanted
        return [rect]


def _in_units(canvas: Canvas, position: tuple[int, int]) -> Xy:
    left, top = canvas.surface.get_abs_offset()
    return (position[0] - left) / canvas.scale, (position[1] - top) / canvas.scale
