"""`make bench`: runs each benchmark in a process of its own. The status is 1 if any figure misses its target."""

import subprocess
import sys

BENCHMARKS = (
    "vision",
    "latency",
    "moments",
    "crowd",
    "lightness",
    "shutdown",
    "evening",
    "balance",
    "adventures",
    "quick_play",
    "voice",
)

failed = []
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
        failed.append(name)
sys.exit(f"\nShort of a target: {', '.join(failed)}" if failed else 0)
