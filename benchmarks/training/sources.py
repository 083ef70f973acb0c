"""The public repositories that the networks learn from, each at one commit. Nothing of theirs enters the project."""

import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Repository:
    name: str  # on GitHub
    commit: str

    def clone(self, clones: Path) -> Path:
        """Its folder among the clones, which is fetched unless it already has the commit."""
        folder = clones / self.name.replace("/", "+") / "repo"
        if not folder.exists():
            subprocess.run(["git", "init", "--quiet", "--bare", folder], check=True)
        if subprocess.run(["git", "-C", folder, "cat-file", "-e", self.commit], check=False).returncode:
            url = f"https://github.com/{self.name}"
            if subprocess.run(["git", "-C", folder, "fetch", "--depth=1", url, self.commit], check=False).returncode:
                raise SystemExit(f"Could not fetch {url}. Check the network, or put a clone of it in {folder}.")
        return folder

    def names(self, clones: Path, folder: str) -> list[str]:
        return self._git(clones, "ls-tree", "-r", "--name-only", self.commit, folder).decode().splitlines()

    def read(self, clones: Path, name: str) -> bytes:
        return self._git(clones, "show", f"{self.commit}:{name}")

    def unpack(self, clones: Path, folder: str, into: Path) -> None:
        """Unless it is there already."""
        if not into.exists():
            unfinished = into.with_suffix(".part")
            unfinished.mkdir(parents=True, exist_ok=True)
            archive = self._git(clones, "archive", f"{self.commit}:{folder}")
            subprocess.run(["tar", "-xC", unfinished], input=archive, check=True)  # Bookworm's tarfile has no filter
            unfinished.rename(into)

    def _git(self, clones: Path, *arguments: str) -> bytes:
        return subprocess.check_output(["git", "-C", self.clone(clones), *arguments])


LDRAW = Repository("gkjohnson/ldraw-parts-library", "1f24cac1821b9a86a5a84cd3a40291aad24679b3")  # CC BY 2.0
DICE_PHOTOS = Repository("nell-byler/dice_detection", "aa69c12b3b288df45d7ff8e77c0660d10f67b32b")  # BSD 3-Clause
BRICK_PHOTOS = Repository(
    "MiguelDiLalla/LEGO_Bricks_ML_Vision", "a929d61e49f259438c925269d416066dd6e4247c"
)  # Apache 2.0
RUNE55 = Repository("N3VERS4YDIE/dice-recognition", "aab5ae4f730b45e3989c446ec274d3f5603ee694")  # CC BY 4.0
DICE_3 = Repository("Epanemu/GameDiceRecognition", "1b5e6f74528977d2cef87924f89d968ac6fb3280")  # CC BY 4.0
WHITE_DICE = Repository("matteop65/Dice_Detection_Recognition", "2ae0c77b5daceee3b016c09639927188cdaa2ebf")  # MIT
MIXED_DICE = Repository("KamilPiechowiak/DiceDetection", "e454a67a211f5b7684bbbd3064948620d7617f11")  # MIT
CHESS_PHOTOS = Repository("bobroj/Robotic_Vision", "099b545a5fcac40b6e86eb57a152dac49c9a4228")  # CC BY 4.0
