"""Prints each figure beside its target. The status is 1 if any falls short."""

import argparse
import itertools
import random
from collections.abc import Callable

import cv2
import numpy as np

from benchmarks.accuracy import cloths
from benchmarks.accuracy.films import Play, battle, close_up, evening
from benchmarks.accuracy.score import Score, score
from benchmarks.report import Report
from brickref.device.simulator import Hardships


def _both_games(fps: float = 10, hardships: Hardships | None = None) -> Callable[[int], list[Play]]:
    return lambda seed: [evening(seed, 8, fps, hardships), battle(seed, 4, fps, hardships)]


# Each part's films for a seed, and the percentage of throws that it may leave unanswered or unsure.
PARTS: dict[str, tuple[Callable[[int], list[Play]], float]] = {
    "evenings": (lambda seed: [evening(seed + number) for number in range(5)], 2),
    "battles": (lambda seed: [battle(seed + number) for number in range(4)], 10),
    "close-ups": (lambda seed: [close_up(seed + number) for number in range(2)], 10),
    "slow": (_both_games(fps=5), 10),
    "shaky": (_both_games(hardships=Hardships(sway=2, automatic=True)), 10),
    "flicker": (_both_games(hardships=Hardships(flicker=0.12)), 10),
}

CLOTHS_OF_A_KIND = 3
NAMES = (*PARTS, "cloths")


def _print(report: Report, part: str, total: Score, most_missed: float) -> None:
    counts = total.counts
    not_taken = total.share("not sure", "throws") + total.share("unanswered", "throws")
    report.figure(f"{part}: unanswered or not sure, of {counts['throws']} throws", 100 * not_taken, "%", most_missed)
    report.figure(f"{part}: unanswered", counts["unanswered"], "", 0)
    report.figure(f"{part}: sure but wrong or incomplete", counts["wrong"], "", 0)
    report.figure(f"{part}: false rolls", counts["false rolls"], "", 0)
    report.figure(f"{part}: films with a wrong or missed plate", counts["wrong plates"], "", 0)
    if total.waits:
        report.figure(
            f"{part}: rest to answer, p95", np.percentile(total.waits, 95), "s", 0.4 if part == "evenings" else None
        )
    if counts["looks"]:
        report.figure(
            f"{part}: ghost figures at each of {counts['looks']} looks", total.share("ghosts", "looks"), "", 0.1
        )
        report.figure(
            f"{part}: over 1 pip out, of {counts['distances']} distances",
            100 * total.share("distances out", "distances"),
            "%",
            3,
        )


def _cloths(report: Report, seed: int, *, verbose: bool) -> None:
    wrong: dict[bool, list[str]] = {False: [], True: []}  # by whether there is a plate
    for kind, number in itertools.product(cloths.KINDS, range(CLOTHS_OF_A_KIND)):
        for scene, found in cloths.plates_found(kind, seed + number):
            if not cloths.is_right(scene, found):
                wrong[bool(scene.plates)].append(f"  {kind} {seed + number}: saw {found.studs if found else 'none'}\n")
    count = len(cloths.KINDS) * CLOTHS_OF_A_KIND
    report.figure(f"cloths: taken for a plate, of {count}", len(wrong[False]), "", 0)
    report.figure("cloths: a plate on them missed or wrong", 100 * len(wrong[True]) / count, "%", 3)
    if verbose:
        print(*wrong[False], *wrong[True], sep="")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(NAMES)} (default: all)")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="default: a new one")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every miss")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(NAMES):
        parser.error(f"there is no part {min(unknown)}; use any of {', '.join(NAMES)}")
    cv2.setNumThreads(1)
    report = Report()
    print(f"With --seed {options.seed}", flush=True)
    for part in options.parts or NAMES:
        if part == "cloths":
            _cloths(report, options.seed, verbose=options.verbose)
            continue
        films, most_missed = PARTS[part]
        total = score(films(options.seed))
        _print(report, part, total, most_missed)
        if options.verbose:
            print(*(f"  {miss}\n" for miss in total.misses), sep="")
    report.finish()


main()
