"""A cell's figures can be read in either theme, and on a phone."""

import io

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from PIL import Image

PAGE = """# Cells

```{python}
import altair as alt, matplotlib.pyplot as plt, numpy as np, pandas as pd
plt.plot([0, 1], "k", linewidth=9); plt.show()
plt.plot(np.linspace(0, 1, 5000), "k", linewidth=9); plt.show()
plt.imshow([[0, 0]], cmap="gray", vmin=0, vmax=1); plt.show()
table = pd.DataFrame({"dose": [1, 2], "effect": [3, 4], "group": ["a", "b"]})
print("Done")
display(table)
dots = alt.Chart(table, title="Trial").mark_point().encode(x="dose", y="effect")
dots.properties(width=900)
```
"""


def lightness(picture):
    """That of its corner, and the least and most near its centre."""
    pixels = np.array(Image.open(io.BytesIO(picture.screenshot())).convert("L"))
    height, width = pixels.shape
    middle = pixels[height // 2 - 20 : height // 2 + 20, width // 2 - 20 : width // 2 + 20]
    return int(pixels[4, 4]), int(middle.min()), int(middle.max())


def test_figures_suit_the_theme_and_the_phone(build_site, new_page):
    url = (build_site({"pages/index.md": PAGE}) / "index.html").as_uri()
    for scheme, paper in (("light", 255), ("dark", 24)):
        page = new_page(color_scheme=scheme, viewport={"width": 360, "height": 2000})
        page.goto(url)
        pictures = page.locator(".plot img:visible")
        pictures.evaluate_all("images => Promise.all(images.map(image => image.decode()))")
        *lines, image = map(lightness, pictures.all())
        assert len(lines) == 2
        for corner, darkest, lightest in lines:
            assert abs(corner - paper) < 3
            assert lightest - darkest > 190
        assert image == (255, 0, 0)  # Black stands for a number here.

        label = page.locator(".drawing text:visible", has_text="dose")
        assert label.bounding_box()["height"] >= 11
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.get_by_role("button", name="Copy").count() == 1
        assert Axe().run(page, context=".cell").response["violations"] == []
