"""An author's pictures can be read in either theme."""

import io

import pytest
from PIL import Image

INK = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M0 0h20v40H0"/></svg>'
)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_black_ink_on_a_transparent_ground_stands_out(build_site, new_page, scheme):
    site = build_site({"pages/index.md": "![Ink](ink.svg)", "pages/ink.svg": INK})
    page = new_page(color_scheme=scheme)
    page.goto((site / "index.html").as_uri())
    picture = Image.open(io.BytesIO(page.get_by_alt_text("Ink").screenshot())).convert("L")
    assert picture.getpixel((30, 20)) - picture.getpixel((10, 20)) > 240
