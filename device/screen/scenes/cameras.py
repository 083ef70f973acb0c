"""Each camera's picture above its brick, so that the family can choose the one that looks at the table."""

from brickref.device.parts.area import Area
from brickref.device.screen import choices, prompt_parts
from brickref.device.screen.canvas import Canvas
from brickref.device.screen.scenes.menus import draw_picture
from brickref.game.model.commands import Pick
from brickref.game.model.snapshot import Snapshot

BRICK_HEIGHT, OTHERS_WIDTH, WIDEST = 64, 130, 340


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt = snapshot.prompt
    photos = [choice.photo for choice in prompt.choices if choice.photo]
    if not photos:
        prompt_parts.draw(canvas, prompt, area)
        return
    others, area = prompt_parts.heading(canvas, prompt, area).cut_right(OTHERS_WIDTH, 2 * choices.GAP)
    columns = area.middle(min(area.w, WIDEST * len(photos)), area.h).columns(len(photos), 2 * choices.GAP)
    bricks = []
    for index, (column, photo) in enumerate(zip(columns, photos, strict=True)):
        tall = column.middle(column.w, min(column.h, column.w * 3 / 4 + BRICK_HEIGHT + choices.GAP))
        brick, picture = tall.cut_bottom(BRICK_HEIGHT, choices.GAP)
        draw_picture(canvas, photo, picture)
        canvas.clickable(picture, Pick(index))
        bricks.append(brick)
    choices.lay(canvas, prompt, bricks)
    choices.lay(canvas, prompt, others.rows(len(prompt.choices) - len(photos), choices.GAP), first=len(photos))
