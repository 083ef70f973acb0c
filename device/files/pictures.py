"""Reads a picture file as a viewer would show it, or says in one sentence why it cannot."""

import io
import stat
import warnings
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from brickref.device.errors import BadInput
from brickref.vision.facts import Picture

MOST_PIXELS = 100_000_000
HALVED_ABOVE_PIXELS = 25_000_000
_STRIP_ROWS = 256
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM")
_JPEG_END = b"\xff\xd9"
_HEIF_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1")
_SIGNATURES = (b"\xff\xd8", b"\x89PNG", b"II*\0", b"MM\0*")
_BACKDROP = (128, 128, 128, 255)  # under transparent pixels: neither a black frame nor a white die


class BadPicture(BadInput):
    """The file cannot be used as a picture."""


class Photo(NamedTuple):
    picture: Picture  # 8-bit BGR, turned upright by its EXIF tag
    shrunk: int  # one of its pixels is as wide as so many of the file's


def read_picture(path: str | Path) -> Picture:
    return read_photo(path).picture


def read_photo(path: str | Path) -> Photo:
    """Reads a picture. A very large one is read at half its width, which takes a quarter of the memory."""
    path = Path(path)
    try:
        file = _open(path)
    except FileNotFoundError:
        raise BadPicture(f"{path} does not exist; check the name.") from None
    except OSError as error:
        raise BadPicture(f"{path} cannot be read ({error.strerror}); check its name and permissions.") from None
    with file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Pillow warns of odd EXIF data and of sizes that we check ourselves
        start = file.peek(16)[:16]
        if not start:
            raise BadPicture(f"{path} is empty; copy or take the picture again.")
        try:
            image = _open_heif(file) if start[4:].startswith(_HEIF_BRANDS) else Image.open(file, formats=_FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            shrunk = 2 if image.width * image.height > HALVED_ABOVE_PIXELS else 1
            picture = _decode_plain_jpeg(image, file, shrunk)
            return Photo(_decode(image, shrunk) if picture is None else picture, shrunk)
        except (MemoryError, cv2.error):
            raise BadPicture(f"{path} is too large for the free memory; scale it down and try again.") from None
        except Image.DecompressionBombError:
            raise BadPicture(f"{path} has more than 100 megapixels; scale it down and try again.") from None
        except UnidentifiedImageError:
            raise _unknown(path, start) from None
        except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
            raise _damaged(path) from None


def _open(path: Path) -> io.BufferedReader:
    # Opening a named pipe would wait for ever.
    if not stat.S_ISREG(path.stat().st_mode):
        what = "a folder" if path.is_dir() else "not an ordinary file"
        raise BadPicture(f"{path} is {what}; name a JPEG, PNG or HEIC picture.")
    return path.open("rb")


def _open_heif(file: io.BufferedReader) -> Image.Image:
    from pillow_heif import register_heif_opener  # large, and seldom needed

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return Image.open(file, formats=["HEIF"])


def _damaged(path: Path) -> BadPicture:
    return BadPicture(f"{path} is cut off or damaged; copy or take the picture again.")


def _unknown(path: Path, start: bytes) -> BadPicture:
    if start.startswith(_SIGNATURES) or start[4:].startswith(_HEIF_BRANDS):
        return _damaged(path)
    if start[4:].startswith(b"ftypavif"):
        return BadPicture(f"{path} is an AVIF picture; export it as JPEG and try again.")
    return BadPicture(f"{path} is not a picture; use a JPEG, PNG or HEIC file.")


def _decode_plain_jpeg(image: Image.Image, file: io.BufferedReader, shrunk: int) -> Picture | None:
    """Decodes a complete JPEG with OpenCV, which is faster than Pillow but may fill a cut-off file with grey."""
    if image.format != "JPEG" or image.mode == "CMYK":
        return None
    file.seek(0)
    data = file.read()
    size = cv2.IMREAD_REDUCED_COLOR_2 if shrunk == 2 else cv2.IMREAD_COLOR
    return cv2.imdecode(np.frombuffer(data, np.uint8), size) if data.endswith(_JPEG_END) else None


def _decode(image: Image.Image, shrunk: int) -> Picture:
    """Converts a picture to BGR, a strip at a time, since each step makes a copy."""
    image.load()
    white = 1 if image.mode == "F" and np.max(image.getextrema()) <= 1 else 65535
    whole = Image.new("RGB", (-(-image.width // shrunk), -(-image.height // shrunk)))
    for top in range(0, image.height, _STRIP_ROWS):
        strip = image.crop((0, top, image.width, min(top + _STRIP_ROWS, image.height)))
        whole.paste(_as_rgb(strip, white).reduce(shrunk), (0, top // shrunk))
    whole.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    image.close()
    whole = ImageOps.exif_transpose(whole)
    return cv2.cvtColor(np.asarray(whole), cv2.COLOR_RGB2BGR)


def _as_rgb(image: Image.Image, white: int) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow's own conversion clips deep greys instead of scaling them.
        image = Image.fromarray(np.clip(np.asarray(image) * np.float32(255 / white) + 0.5, 0, 255).astype(np.uint8))
    if "A" in image.getbands() or "transparency" in image.info:
        image = Image.alpha_composite(Image.new("RGBA", image.size, _BACKDROP), image.convert("RGBA"))
    return image.convert("RGB")
