"""Made-up minifigures and scenery, with LEGO's proportions. Figures stand on the origin and face along y."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from benchmarks.training.figures.solids import Solid, X, Y, Z, ball, block, join, lathe, rod, sheet

SKIN, LEGS, HIPS, TORSO, ARMS, HAT, METAL, WOOD, CAPE, PRINT, INK = range(11)
MAIN = TORSO  # the slot for the colour of a piece of scenery
PIP, BRICK = 8.0, 9.6
SADDLE = 22.0


def minifigure(rng: Generator) -> Solid:
    hips = 16.0 if rng.random() < 0.9 else 11.2  # dwarves and children have short legs
    torso = block(15.2, 8, 12.8, TORSO, top=(11.4, 8))
    if rng.random() < 0.5:
        x, y, z = torso.points.T
        torso = torso.painted(
            (abs(y) > 3.9) & (np.sin(abs(x) * rng.uniform(0, 2)) * np.sin(z * rng.random()) > 0.3), PRINT
        )
    upper = [torso, _arm(rng, -1), _arm(rng, 1), _head(rng).turned(Z, rng.normal(0, 20)).moved(z=13)]
    if rng.random() < 0.3:
        flare, hem = rng.uniform(5, 13), rng.uniform(7, 13)
        ring = [(np.sin(a), -np.cos(a)) for a in np.linspace(-1, 1, 5) * rng.uniform(0.7, 1.4)]
        for (x0, y0), (x1, y1) in pairwise(ring):
            collar = (x0 * 7, y0 * 2 - 3, 13), (x1 * 7, y1 * 2 - 3, 13)
            upper.append(
                sheet(*collar, (x1 * hem, y1 * flare - 2, 3 - hips), (x0 * hem, y0 * flare - 2, 3 - hips), CAPE)
            )
    elif rng.random() < 0.2:  # armour, a pack or a quiver
        upper.append(block(rng.uniform(5, 14), rng.uniform(6, 12), 11, METAL).moved(y=rng.uniform(-6, 0), z=3))
    return join(_legs(rng, hips), join(*upper).moved(z=hips))


def _legs(rng: Generator, hips: float) -> Solid:
    if rng.random() < 0.06:
        return block(15.8, 15.8, hips, LEGS, top=(15.8, 8)).moved(y=-2)  # a robe
    leg = join(
        block(7.2, 8, 3.2, LEGS).moved(y=0.2),
        block(7.2, 5.6, hips - 4, LEGS).moved(y=-1),
        rod(3.6, 6.6, LEGS).turned(Y, 90).moved(x=-3.3, z=hips - 4.8),
    )
    return join(leg.moved(x=-4.1), leg.moved(x=4.1), block(14.8, 8, 2, HIPS).moved(z=hips - 2))


def _arm(rng: Generator, side: int) -> Solid:
    hand = lathe([(1.5, -2.2), (2.5, -2.2), (2.5, 2.2), (1.5, 2.2), (1.5, -2.2)], SKIN)
    hand = hand.where(hand.points[:, 1] < 1.7)
    if rng.random() < 0.5:
        hand = join(hand, _weapon(rng).turned(Z, rng.choice([0, 0, 90, rng.uniform(-90, 90)])))
    hand = hand.turned(X, 14).turned(Y, rng.choice([0, 0, rng.normal(0, 40)])).moved(y=10)
    forearm = join(rod(2.4, 5.5, ARMS).turned(X, -90), rod(1.3, 8, SKIN).turned(X, -90), hand)
    arm = join(ball(2.8, ARMS), rod(2.5, 6, ARMS).moved(z=-6), forearm.turned(X, -45).moved(z=-6))
    swing = rng.uniform(-15, 90) if rng.random() < 0.85 else rng.uniform(-50, 160)
    return arm.turned(X, swing).turned(Y, -10 * side).moved(x=7.6 * side, z=9.6)


def _weapon(rng: Generator) -> Solid:
    """Something held, with its grip along z."""
    kind, paint = rng.integers(6), rng.choice([METAL, WOOD])
    if kind == 0:  # sword
        blade = block(1.4, rng.uniform(3, 5), rng.uniform(16, 32), paint, top=(1, 1.5))
        return join(rod(1.5, 8, paint).moved(z=-4), block(2.5, 9, 1.5, paint).moved(z=3), blade.moved(z=4))
    if kind == 1:  # spear or staff
        length = rng.uniform(25, 55)
        tip = block(2, rng.uniform(2, 6), 12, paint, top=(0.6, 0.6)).moved(z=length)
        return join(rod(1.5, length, paint), tip).moved(z=-rng.uniform(0.1, 0.6) * length)
    if kind == 2:  # axe, hammer or flag
        length = rng.uniform(16, 40)
        head = block(rng.uniform(1.2, 4), rng.uniform(6, 14), 9, METAL).moved(y=rng.uniform(0, 5), z=length - 9)
        return join(rod(1.5, length, paint), head).moved(z=-6)
    if kind == 3:  # bow
        radius = rng.uniform(14, 24)
        limbs = (rod(1.2, 5, WOOD).moved(y=radius, z=-2.5).turned(X, angle) for angle in range(-60, 61, 12))
        string = rod(0.6, 1.73 * radius, WOOD).moved(y=radius / 2, z=-0.87 * radius)
        return join(*limbs, string, rod(0.8, 22, WOOD).turned(X, -90).moved(y=radius - 14, z=3)).moved(y=-radius)
    width, height = rng.uniform(13, 19), rng.uniform(16, 24)
    if kind == 4:
        shield = rod(width / 2, 1.4, paint).turned(X, -90).stretched(z=height / width)
    else:
        pointed = block(width, 1.4, height / 2, paint, top=(3, 1.4)).turned(X, 180)
        shield = join(block(width, 1.4, height / 2, paint), pointed)
    return shield.painted(abs(shield.points[:, 0]) < rng.uniform(-5, 4), PRINT).moved(y=3.5)


def _head(rng: Generator) -> Solid:
    head = lathe([(3.2, 0), (5.1, 1.8), (5.1, 7.6), (4.6, 8.9), (3.4, 9.6), (0, 9.6)], SKIN)
    x, y, z = head.points.T
    head = head.painted((y > 0) & ((np.hypot(abs(x) - 1.6, z - 5.8) < 0.7) | (np.hypot(x / 4, z - 3) < 0.5)), INK)
    if rng.random() < 0.15:
        return join(head, lathe([(2.4, 9.6), (2.4, 11.3), (1.5, 11.3), (1.5, 9.7)], SKIN))
    return join(head, _hat(rng))


def _hat(rng: Generator) -> Solid:
    kind, radius = rng.choice([0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 6]), rng.uniform(5.6, 7)
    dome = ball(radius, HAT).stretched(y=rng.uniform(1, 1.15), z=rng.uniform(0.85, 1.25)).moved(y=-rng.random(), z=7.5)
    dome = dome.where((dome.points[:, 2] > 7) | (dome.points[:, 1] < rng.uniform(-3, 4)))
    if kind == 0:  # a wizard's hat, with its tip bent back
        brim, tall = rng.uniform(8.5, 12.5), rng.uniform(10, 22)
        cone = lathe(
            [
                (brim, 0),
                (brim, 0.8),
                (rng.uniform(5.5, 7), 2),
                (3.8, tall / 2),
                (rng.uniform(0.6, 1.6), tall),
                (0, tall),
            ],
            HAT,
        )
        bent = cone.points - np.outer((cone.points[:, 2] / tall) ** 2 * rng.uniform(0, 14), Y).astype(np.float32)
        return Solid(bent, cone.normals, cone.paints).moved(z=7)
    if kind == 1:  # a cap with a turned-up brim, drawn out to a peak in front
        cap = lathe([(5.8, 0), (7, 4), (6.2, 4), (5.4, 2), (3.5, 5.5), (0, rng.uniform(6, 9))], HAT)
        peak = np.maximum(cap.points[:, 1], 0) ** 3 / 343 * rng.uniform(2, 7)
        return Solid(cap.points + np.outer(peak, Y).astype(np.float32), cap.normals, cap.paints).moved(z=7)
    if kind == 2:
        brim = rod(rng.uniform(6.5, 11), 1, HAT).stretched(x=rng.uniform(0.75, 1.1))
        return join(dome, brim.moved(y=rng.choice([0, 2]), z=7))
    if kind == 3:  # a helmet with a neck guard
        guard = lathe([(radius + rng.uniform(0, 2), 0.5), (radius, 7)], HAT)
        return join(dome, guard.where(guard.points[:, 1] < 3), block(1.4, 2 * radius, 7, HAT, top=(1, 5)).moved(z=8))
    if kind == 4:  # horns or a plume
        horn = lathe([(1.8, 0), (0.4, rng.uniform(7, 14))], PRINT)
        tips = [horn.turned(Y, 60), horn.turned(Y, -60)] if rng.random() < 0.5 else [horn.turned(X, 40)]
        return join(dome, join(*tips).moved(z=11))
    if kind == 5:  # long hair or a hood
        return join(
            dome, ball(5, HAT).stretched(x=rng.uniform(0.5, 1.4)).moved(y=-rng.uniform(2, 5), z=rng.uniform(2, 8))
        )
    return dome


def microfigure(rng: Generator) -> Solid:
    head = lathe([(2.6, 0), (3.7, 0.8), (3.7, 4.6), (2.4, 5.4), (2.4, 7), (1.5, 7), (1.5, 5.5), (0, 5.5)], HAT)
    head = head.painted((head.points[:, 1] > 1.5) & (head.points[:, 2] < 4), SKIN)
    body = block(7.8, 5, rng.uniform(5.5, 6.5), TORSO, top=(7.4, 4.6)).moved(z=3)
    return join(block(7.8, 7.8, 3.2, LEGS), body, head.moved(z=9))


def brick(across: int, along: int, height: float, studded: bool = True) -> Solid:
    stud = lathe([(2.4, 0), (2.4, 1.5), (2.1, 1.7), (0, 1.7)], MAIN)
    spots = [((x - (across - 1) / 2) * PIP, (y - (along - 1) / 2) * PIP) for x in range(across) for y in range(along)]
    body = block(across * PIP - 0.2, along * PIP - 0.2, height, MAIN)
    body = body.where(body.points[:, 2] > 0)
    if height > BRICK:
        body = body.painted(body.points[:, 2] % (2 * BRICK) < BRICK, ARMS)
    return join(body, *(stud.moved(x, y, height) for x, y in spots if studded))


def tree(rng: Generator) -> Solid:
    radius, trunk = rng.uniform(12, 19), rng.uniform(5, 18)
    kind = rng.integers(4)
    if kind == 0:  # a fir, in tiers
        tiers = [(radius * (1 - n / 6) * share, 7 * n + rise) for n in range(6) for share, rise in ((1, 0), (0.55, 6))]
        crown = lathe([*tiers, (0, 44)], MAIN)
        if rng.random() < 0.4:
            return lathe(
                [(3, 0), (3, trunk), (radius, trunk), (2.4, trunk + 40), (2.4, trunk + 42), (0, trunk + 42)], MAIN
            )
    elif kind == 1:  # a bush of loose leaves
        leaves = (block(2.5, 1.2, radius * 1.3, MAIN).turned(X, rng.uniform(10, 80)) for _ in range(24))
        return join(*(leaf.turned(Z, rng.uniform(0, 360)) for leaf in leaves))
    else:
        crown = ball(radius, MAIN).stretched(z=rng.uniform(0.9, 1.5)).moved(z=radius)
    x, y, z = crown.points.T
    pitch = rng.uniform(0.9, 2.2)
    ribs = np.sin(x * pitch) if rng.random() < 0.5 else np.sin(np.arctan2(y, x) * rng.integers(6, 18))
    gaps = (ribs > rng.uniform(-0.2, 0.7)) & (np.sin(rng.choice([y, z]) * pitch) < rng.uniform(0, 1.2))
    crown = Solid(
        crown.points, crown.normals + rng.normal(0, 0.2, crown.normals.shape).astype(np.float32), crown.paints
    )
    if rng.random() < 0.35:  # fruit, blossom, or flat leaves that mirror the lamp
        patches = np.sin(crown.points @ rng.normal(0, 0.6, (3, 2))).min(axis=1) > rng.uniform(-0.7, 0.7)
        crown = crown.painted(patches, rng.choice([PRINT, SKIN]))
    crown = crown.painted(gaps, INK) if rng.random() < 0.6 else crown.where(~gaps)
    return join(rod(3, trunk + 5, MAIN), crown.moved(z=trunk))


def horse(rng: Generator) -> Solid:
    legs = (block(5, 6, 18, MAIN).moved(x, y) for x in (-4.5, 4.5) for y in (-22, 18))
    body = rod(8, 50, MAIN).turned(X, -90).moved(y=-27, z=24)
    body = body.where(abs(body.points[:, 1]) > 6)
    neck = join(block(8, 12, 24, MAIN, top=(6, 8)), block(7, 8, 17, MAIN, top=(5, 5)).turned(X, -100).moved(z=21))
    saddle = block(18, 14, 10, PRINT).moved(z=SADDLE - 8)
    return join(*legs, body, saddle, neck.turned(X, -rng.uniform(15, 70)).moved(y=18, z=26))


def die(rng: Generator) -> Solid:
    side = rng.uniform(12, 21)
    cube = block(side, side, side, MAIN)
    x, y, _ = cube.points.T
    if rng.random() < 0.5:
        return cube.painted(np.maximum(abs(x), abs(y)) < 0.4 * side, HAT).painted(
            np.hypot(x, y) < rng.uniform(0, 4), PRINT
        )
    spots = [spot for spot in np.ndindex(3, 3) if rng.random() < 0.4]
    for spot in (np.array(spots).reshape(-1, 2) - 1) * side / 4:
        cube = cube.painted(np.hypot(x - spot[0], y - spot[1]) < side / 11, PRINT)
    return cube


def oddment(rng: Generator) -> Solid:
    """A barrel, cone, slope, rock or dropped weapon."""
    kind = rng.integers(4)
    if kind == 0:
        radius, height = rng.choice([3.9, 7.9, 7.9, 12]), rng.choice([3.2, 9.6, 9.6, 19.2])
        top = radius * rng.choice([0.6, 1])
        return lathe([(radius, 0), (top, height), (2.4, height), (2.4, height + 1.7), (0, height + 1.7)], MAIN)
    if kind == 1:
        return block(rng.choice([8, 16, 32]), 16, rng.choice([9.6, 19.2]), MAIN, top=(8, rng.uniform(1, 8)))
    if kind == 2:
        lumps = (block(*rng.uniform(6, 20, 3), MAIN, top=(5, 5)).moved(*rng.normal(0, 5, 2)) for _ in range(4))
        return join(*lumps)
    return _weapon(rng).turned(Y, 90).moved(z=3)


def model(rng: Generator) -> Solid:
    """Something built from small parts of many colours: a fence, a flower bed, a cart, a ruin."""
    parts, spread = [], rng.uniform(2, 12, 2)
    for _ in range(rng.integers(3, 9)):
        width, height = rng.choice([3.2, 8, 8, 16]), rng.choice([3.2, 3.2, 9.6, 9.6, 19.2])
        part = rod(width / 2, height, MAIN) if rng.random() < 0.4 else brick(1, rng.integers(1, 4), height)
        part = part.painted(np.True_, rng.choice([MAIN, MAIN, HAT, WOOD, SKIN, PRINT])).turned(Z, 90 * rng.integers(2))
        parts.append(part.moved(*np.round(rng.normal(0, spread) / 4) * 4, rng.choice([0, 0, 3.2, 9.6])))
    return join(*parts)


def hand(rng: Generator) -> Solid:
    """Fingers, reaching over the plate."""
    finger = join(rod(8, 70, MAIN), ball(8, MAIN)).turned(X, 85)
    return join(
        *(finger.turned(Z, rng.normal(0, 6)).moved(17 * n, rng.normal(0, 8), 55) for n in range(rng.integers(1, 4)))
    )
