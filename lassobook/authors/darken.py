"""A matplotlib picture for the dark theme: greys change places, and colours keep their hue."""

import io
import re

import numpy as np
from numpy.typing import ArrayLike, NDArray

# As in static/css/base.css.
PAPER, INK = np.array([0x15, 0x18, 0x1C]), np.array([0xE4, 0xE4, 0xE0])
# The lightness at which a colour stands out from the paper, and ink still stands out from it.
COLOUR_RANGE = (0.48, 0.62)


def darken_svg(svg: bytes) -> bytes:
    def colour(found: re.Match[bytes]) -> bytes:
        old = list(bytes.fromhex(found[2].decode()))
        return found[1] + _darken(old).tobytes().hex().encode()

    svg = svg.replace(b"<svg ", b'<svg fill="#000000" ', 1)  # Black text names no colour.
    return re.sub(rb'((?:fill|stroke)(?:: |=")#)([0-9a-f]{6})\b', colour, svg)


def darken_png(png: bytes) -> bytes:
    from PIL import Image  # matplotlib brings it.

    pixels, file = np.array(Image.open(io.BytesIO(png)).convert("RGBA")), io.BytesIO()
    pixels[..., :3] = _darken(pixels[..., :3])
    Image.fromarray(pixels).save(file, "png")
    return file.getvalue()


def _darken(colours: ArrayLike) -> NDArray[np.uint8]:
    """Red, green and blue lie along the last axis."""
    rgb = np.asarray(colours, np.float32) / 255
    lightness = (rgb * np.array([0.299, 0.587, 0.114], np.float32)).sum(axis=-1, keepdims=True)
    vividness = np.minimum(1, 2 * np.ptp(rgb, axis=-1, keepdims=True))
    as_grey = (INK + lightness * (PAPER - INK)) / 255
    level = as_grey + vividness * (np.clip(lightness, *COLOUR_RANGE) - as_grey)
    return np.asarray(np.rint(255 * np.clip(level + rgb - lightness, 0, 1)), np.uint8)
