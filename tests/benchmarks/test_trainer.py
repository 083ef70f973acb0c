"""The trainer needs the `train` extra."""

import subprocess

import numpy as np
import pytest

from benchmarks.training.sampler import Sampler
from benchmarks.training.sources import Repository
from brickref.vision.networks import load


def trained(path, seed):
    torch = pytest.importorskip("torch")
    from benchmarks.training.trainer import export, fit, layer, seed_all

    def losses(forward):
        pixels = torch.randn(8, 3, 6, 6)
        return {"redness": (forward(pixels)[:, 0] - pixels[:, 2]).square().mean()}

    seed_all(seed)
    network = torch.nn.Sequential(layer(3, 8, kernel=1), layer(8, 8, kernel=1), torch.nn.Conv2d(8, 1, 1))
    fit(network, losses, steps=150, rate=0.03)
    export(network, path, (3, 6, 6), any_size=True)
    torch.set_flush_denormal(False)
    return path.read_bytes()


def test_a_seed_gives_one_network_which_has_learnt_and_runs_through_opencv(tmp_path):
    assert trained(tmp_path / "a.onnx", 1) == trained(tmp_path / "b.onnx", 1) != trained(tmp_path / "c.onnx", 2)
    pixels = np.random.default_rng(0).standard_normal((1, 3, 9, 14), np.float32)
    assert np.abs(load(tmp_path / "a.onnx")(pixels)[0, 0] - pixels[0, 2]).mean() < 0.15


def test_a_resumed_network_answers_as_the_exported_one_and_its_new_outputs_are_zero(tmp_path):
    torch = pytest.importorskip("torch")
    from benchmarks.training.dice.d6 import reader
    from benchmarks.training.resume import resume
    from benchmarks.training.trainer import export

    torch.manual_seed(0)
    first, resumed, crops = reader(), reader(outputs=12), torch.randn(8, 3, 40, 40)
    for _ in range(20):  # gives the batch norms statistics of their own
        first(crops).detach()
    export(first, tmp_path / "first.onnx", (3, 40, 40))
    resume(resumed, tmp_path / "first.onnx", crops[:4])
    expected = np.pad(first(crops).detach().numpy(), ((0, 0), (0, 2)))
    assert resumed(crops).detach().numpy() == pytest.approx(expected, abs=1e-3)


def test_an_example_that_is_still_got_wrong_comes_up_more_often():
    np.random.seed(0)
    sampler = Sampler(range(10), least=0.02)
    for _ in range(100):
        sampler.mark(np.array(sampler.deal(8)) == 3)
    dealt = sampler.deal(2000)
    assert set(dealt) == set(range(10))
    assert dealt.count(3) > 1500


def test_a_clone_is_read_at_its_pinned_commit(tmp_path):
    folder = tmp_path / "some+photos" / "repo"
    (folder / "bricks").mkdir(parents=True)

    def git(*arguments):
        command = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments]
        return subprocess.check_output(command, text=True).strip()

    git("init")
    for text in ("pinned", "later"):
        (folder / "bricks" / "a.txt").write_text(text)
        git("add", ".")
        git("commit", "-m", text)
    photos = Repository("some/photos", git("rev-parse", "HEAD~"))
    photos.unpack(tmp_path, "bricks", tmp_path / "unpacked")
    assert photos.names(tmp_path, "bricks") == ["bricks/a.txt"]
    assert photos.read(tmp_path, "bricks/a.txt") == (tmp_path / "unpacked" / "a.txt").read_bytes() == b"pinned"
