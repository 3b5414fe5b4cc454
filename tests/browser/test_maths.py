"""Browsers show every mark of a formula, where TeX would put it."""

import pytest

from tests.browser.engines import until

MARKS = ["cancel", "bcancel", "xcancel", "phase", "angl", "boxed"]
ACCENTS = ["vec", "widehat", "overline", "underline", "dddot"]
RUB_OUT = """mark => {
    mark.style.borderColor = "transparent";
    for (const line of mark.querySelectorAll("mrow")) line.remove();
}"""


def test_each_enclosure_is_drawn_and_each_accent_stands_on_its_letter(build_site, page):
    text = "\n\n".join(rf"$\{name}{{y}}$" for name in MARKS + ACCENTS)
    page.goto((build_site({"pages/index.md": text}) / "index.html").as_uri())
    page.evaluate("document.fonts.ready")
    for name, mark in zip(MARKS, page.locator("menclose").all(), strict=True):
        drawn = mark.screenshot()
        mark.evaluate(RUB_OUT)
        assert mark.screenshot() != drawn, name
    for name, pair in zip(ACCENTS, page.locator("mover, munder").all(), strict=True):
        letter, accent = (pair.locator(tag).bounding_box() for tag in ("mi", "mo"))
        assert accent["width"] > 0, name
        assert letter["x"] < accent["x"] + accent["width"] / 2 < letter["x"] + letter["width"], name


def test_room_between_rows_is_not_printed(build_site, page):
    site = build_site({"pages/index.md": r"$$\begin{aligned} a \\[2pt] b \end{aligned}$$"})
    page.goto((site / "index.html").as_uri())
    assert page.locator("math").text_content() == "ab"


ROWS = r"""
\begin{align}
a &= 1 \label{p} \\
b + c &= \sum_{i=1}^n \frac{x_i}{n} + \text{a term that is far too long for any phone} \\
d &= \frac{3}{4} \label{q}
\end{align}
"""
HARD = rf"""
$$\Bigl(y\Bigr)^2$$

$$\xrightarrow{{\text{{in distribution}}}}$$

$$\widetilde{{abcdef}}$$

$$X' X$$

$$\hat\beta_j^2 \mu_j^2 \sigma_j^2$$

$$\begin{{array}}{{lr}} 1 & 2 \\ 333 & 444 \end{{array}}$$

$$\left|\frac{{a}}{{b}}\right| |$$

{ROWS}
"""
BOXES = """([index, selector]) => [
    ...document.querySelectorAll(".equation")[index].querySelectorAll(selector),
].map(element => element.getBoundingClientRect().toJSON())"""


@pytest.fixture(params=["chromium", "webkit"])
def boxes(request, build_site):
    """Finds the boxes of some elements of one display in HARD."""
    address = (build_site({"pages/index.md": HARD}) / "index.html").as_uri()
    if request.param == "chromium":
        page = request.getfixturevalue("page")
        page.goto(address)
        page.evaluate("document.fonts.ready")
        return lambda *where: page.evaluate(BOXES, where)
    browser = request.getfixturevalue("webkit")
    browser.get(address)
    until(browser, lambda: browser.execute_script("return document.fonts.status == 'loaded'"))
    return lambda *where: browser.execute_script(f"return ({BOXES})(arguments[0])", where)


def middle(box):
    return box["top"] + box["height"] / 2


def test_hard_formulas_are_laid_out_as_tex_lays_them_out(boxes):
    opening, closing = boxes(0, "mo")
    assert opening["height"] == closing["height"] > 1.5 * boxes(6, "mo")[-1]["height"]

    [label], arrows = boxes(1, "mpadded mtext"), boxes(1, "mo, mtext > span")
    assert max(arrow["width"] for arrow in arrows) > label["width"]

    [letters], [tilde] = boxes(2, "mover > mrow"), boxes(2, "mtext > span")
    assert tilde["width"] > 0.9 * letters["width"]
    assert tilde["bottom"] <= letters["top"]

    [prime], [letter, _] = boxes(3, "mo"), boxes(3, "mi")
    assert prime["width"] > 0.35 * letter["width"]

    for script in ("msubsup > :nth-child(2)", "msubsup > :nth-child(3)"):
        accented, tailed, bare = boxes(4, script)
        assert [accented["top"], tailed["top"]] == pytest.approx([bare["top"]] * 2, abs=1)

    one, two, three, four = boxes(5, "mn")
    assert one["left"] == pytest.approx(three["left"], abs=0.5)
    assert two["right"] == pytest.approx(four["right"], abs=0.5)

    assert boxes(6, "mo")[0]["height"] > 0.9 * boxes(6, "mfrac")[0]["height"]

    first, _, third = boxes(7, ".equation-row")
    numbers = [middle(number) for number in boxes(7, ".equation-number")]
    assert numbers == pytest.approx([middle(first), middle(third)], abs=2)
    assert len({round(side["left"]) for side in boxes(7, ".to-left")}) == 1


def test_on_a_phone_the_rows_scroll_and_their_numbers_stay_in_sight(build_site, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((build_site({"pages/index.md": ROWS}) / "index.html").as_uri())
    rows = page.locator(".equation .scroller.overflows")
    edge = rows.bounding_box()["x"] + rows.bounding_box()["width"]
    assert page.locator(".equation-number").all_inner_texts() == ["(1)", "(2)"]
    for number in page.evaluate(BOXES, [0, ".equation-number"]):
        assert edge <= number["left"] < number["right"] <= 360


def test_every_drawn_shape_leaves_ink(build_site, page):
    text = (
        r"$$\widehat{abc} \widetilde{abc} \widecheck{abc} \xrightarrow{abc} \overrightarrow{abc}$$"
    )
    page.goto((build_site({"pages/index.md": text}) / "index.html").as_uri())
    page.evaluate("document.fonts.ready")
    formula = page.locator(".equation")
    for _ in range(5):
        drawn = formula.screenshot()
        formula.locator("mtext > span").first.evaluate("shape => shape.remove()")
        assert formula.screenshot() != drawn
