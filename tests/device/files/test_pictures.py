import os
import struct
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from brickref.device.files import pictures
from brickref.device.files.pictures import BadPicture, read_picture

RED_ON_THE_LEFT = np.zeros((40, 60, 3), np.uint8)
RED_ON_THE_LEFT[:20, :30] = (0, 0, 200)
IMAGE = Image.fromarray(RED_ON_THE_LEFT[..., ::-1])


def alike(a, b):
    return a.shape == b.shape and a.dtype == np.uint8 and np.abs(a.astype(int) - b).mean() < 4


@pytest.mark.parametrize("name", ["a.jpg", "Würfel auf dem Tisch é.png", "a.webp", "a.tiff", "a.bmp", "a.gif"])
def test_common_files_come_as_bgr(tmp_path, name):
    IMAGE.save(tmp_path / name)
    assert alike(read_picture(tmp_path / name), RED_ON_THE_LEFT)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(("name", "tail"), [("a.jpg", b""), ("motion photo.jpg", b"a video follows"), ("a.png", b"")])
def test_exif_turns_the_picture_upright(tmp_path, name, tail, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    IMAGE.save(path := tmp_path / name, exif=exif)
    path.write_bytes(path.read_bytes() + tail)
    with Image.open(path) as saved:
        assert alike(read_picture(path), np.asarray(ImageOps.exif_transpose(saved))[..., ::-1])


@pytest.mark.parametrize(("mode", "name"), [("L", "a.jpg"), ("LA", "a.png"), ("RGBA", "a.png"), ("CMYK", "a.jpg")])
def test_other_colour_modes(tmp_path, mode, name):
    Image.new("RGB", (8, 8), (90, 90, 90)).convert(mode).save(tmp_path / name)
    assert alike(read_picture(tmp_path / name), np.full((8, 8, 3), 90))


@pytest.mark.parametrize("shape", [(8, 8), (8, 8, 3)])
@pytest.mark.parametrize("name", ["a.png", "a.tiff"])
def test_sixteen_bits_are_scaled_not_clipped(tmp_path, name, shape):
    cv2.imwrite(str(tmp_path / name), np.full(shape, 90 * 257, np.uint16))
    assert alike(read_picture(tmp_path / name), np.full((8, 8, 3), 90))


def test_what_is_transparent_is_not_seen(tmp_path):
    Image.new("RGBA", (8, 8), (255, 0, 0, 0)).save(tmp_path / "a.png")
    assert alike(read_picture(tmp_path / "a.png"), np.full((8, 8, 3), 128))


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tiff", "a.bmp"])
def test_a_file_cut_off_anywhere_is_refused_quietly(tmp_path, capfd, name):
    path = tmp_path / name
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (60, 60, 3), np.uint8)).save(path)
    whole = path.read_bytes()
    for length in range(20, len(whole) - 40, len(whole) // 25):
        path.write_bytes(whole[:length])
        with pytest.raises(BadPicture, match="cut off"):
            read_picture(path)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("orientation", [1, 6])
def test_a_phone_s_heic_photo_comes_upright_and_is_refused_if_cut_off(tmp_path, orientation):
    image, path = IMAGE.resize((240, 160)), tmp_path / "IMG_1.HEIC"
    image.getexif()[0x0112] = orientation
    pillow_heif.from_bytes("RGB", image.size, image.tobytes()).save(path, exif=image.getexif().tobytes(), quality=95)
    assert alike(read_picture(path), np.asarray(ImageOps.exif_transpose(image))[..., ::-1])
    path.write_bytes(path.read_bytes()[:-60])
    with pytest.raises(BadPicture, match="cut off"):
        read_picture(path)


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)) + chunk(b"IDAT")
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"shopping list", "not a picture"),
        (b"\0\0\0\x18ftypavif\0\0\0\0", "export it as JPEG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "cut off or damaged"),
        (png_header(10_001, 10_000), "100 megapixels"),
        (png_header(60_000, 60_000), "100 megapixels"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, words):
    (tmp_path / "die.jpg").write_bytes(content)
    with pytest.raises(BadPicture, match=f"die.jpg .*{words}"):
        read_picture(tmp_path / "die.jpg")


def test_what_is_no_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, words in (
        ("absent", "not exist"),
        (".", "a folder"),
        ("pipe", "ordinary file"),
        ("x" * 999, "cannot be"),
    ):
        with pytest.raises(BadPicture, match=words):
            read_picture(tmp_path / name)


@pytest.mark.parametrize(("mode", "name"), [("RGB", "a.jpg"), ("RGBA", "a.png"), ("P", "a.gif"), ("CMYK", "a.jpg")])
def test_a_very_large_picture_is_read_at_half_its_width(tmp_path, monkeypatch, mode, name):
    monkeypatch.setattr(pictures, "HALVED_ABOVE_PIXELS", 100_000)
    IMAGE.resize((600, 400), Image.Resampling.NEAREST).convert(mode).save(tmp_path / name)
    picture, shrunk = pictures.read_photo(tmp_path / name)
    assert shrunk == 2 and alike(picture, RED_ON_THE_LEFT.repeat(5, 0).repeat(5, 1))


def test_without_the_memory_for_a_picture_that_is_said(tmp_path, monkeypatch):
    def no_memory(*_):
        raise MemoryError

    IMAGE.save(tmp_path / "a.png")
    monkeypatch.setattr(Image, "new", no_memory)
    with pytest.raises(BadPicture, match="too large for the free memory"):
        read_picture(tmp_path / "a.png")
