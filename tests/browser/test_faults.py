"""When something goes wrong the reader is told, and never sees old numbers under new controls."""

import re
import shutil
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.lasso import assert_shows_its_controls
from tests.browser.reader import Lab, hosting, query
from tests.soaking import soak_all_but

SQUARES = """
from lassobook.lab import Choice, Lab, Readout, State

lab = Lab(
    title="Powers",
    compute=lambda n: State(power=n**POWER),
    controls=[Choice("n", "n", [2, 3])],
    readouts=[Readout("power", "Power")],
)
"""


def corrupt(file):
    """Change a few letters in each block, so that it is still a script and still base64."""
    file.write_text(re.sub(r'("[^"]{400})[^"]{8}', r"\1AAAAAAAA", file.read_text()))


DAMAGE = {
    "missing": lambda file: file.unlink(),
    "truncated": lambda file: file.write_bytes(file.read_bytes()[:5000]),
    "empty": lambda file: file.write_bytes(b""),
    "corrupt": corrupt,
}


@pytest.fixture
def page(browser):
    """A truncated script is a syntax error, which has no stack. Any other error fails the test."""
    errors = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.on("weberror", lambda event: errors.append(event.error.stack))
        yield context.new_page()
    assert [stack for stack in errors if " at " in (stack or "")] == []


@pytest.fixture
def site(paths_site, tmp_path):
    return shutil.copytree(paths_site, tmp_path / "site")


@pytest.fixture(params=["file", "http"])
def address(request, site):
    # A host that lets the browser keep even a damaged file.
    with hosting(site, {"Cache-Control": "max-age=3600"}) as url:
        yield url if request.param == "http" else site.as_uri() + "/"


def assert_says_so(lab):
    expect(lab.ready("error").root.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(lab.find(".lab-error")).to_be_in_viewport()
    for part in (".chart-canvas", "[data-readout]", "[data-when]", ".lab-snippet"):
        assert not any(element.is_visible() for element in lab.find(part).all())
    assert set(lab.readouts.values()) == {None}


@pytest.mark.parametrize(
    ("address", "damage"),
    soak_all_but(
        [("file", "missing"), ("file", "empty"), ("http", "truncated"), ("http", "corrupt")],
        list(product(["file", "http"], DAMAGE)),
    ),
    indirect=["address"],
)
def test_a_damaged_shard_gives_a_message_and_a_retry(page, paths_site, site, address, damage):
    for shard in site.glob("labs/paths/*.js"):
        DAMAGE[damage](shard)
    lab = Lab.open(page, address + "labs/paths.html", "paths")
    assert_says_so(lab.move("n", 200))
    lab.button("Try again").click()
    assert_says_so(lab)
    shutil.copytree(paths_site, site, dirs_exist_ok=True)
    lab.button("Try again").click()
    assert_shows_its_controls(lab.ready())
    expect(lab.find(".lab-error")).to_be_hidden()


@pytest.mark.parametrize("damage", ["missing", "truncated"])
def test_a_failed_chart_library_gives_a_message_and_a_retry(page, paths_site, site, damage):
    DAMAGE[damage](next(site.glob("assets/vega.*.js")))
    page.goto((site / "labs/paths.html").as_uri() + query("paths", seed=2))
    lab = Lab(page, "paths")
    assert_says_so(lab)
    shutil.copytree(paths_site, site, dirs_exist_ok=True)
    lab.button("Try again").click()
    assert lab.ready().values["seed"] == 2
    assert_shows_its_controls(lab)


def test_a_republished_site_asks_for_a_reload_which_keeps_the_controls(page, build_site):
    site = build_site({"labs/powers.py": SQUARES.replace("POWER", "2")})
    lab = Lab.open(page, (site / "labs/powers.html").as_uri(), "powers")
    build_site({"labs/powers.py": SQUARES.replace("POWER", "3")})
    assert_says_so(lab.move("n", 3))
    lab.button("Reload the page").click()
    expect(lab.find("[data-readout]")).to_have_text("27")


def test_a_malformed_link_falls_back_to_the_defaults_and_says_so(open_paths):
    bad = {"n": "many", "p": "", "rho": "NaN", "log_lambda": "Infinity", "truth": "maybe"}
    lab = open_paths(**bad, colour="red", constructor="1", seed=2)
    assert lab.values == lab.defaults | {"seed": 2}
    for name in [*bad, "colour", "constructor"]:
        expect(lab.find(".lab-notice")).to_contain_text(re.compile(f"{name} = “|“{name}”"))
    assert_shows_its_controls(lab)
    expect(lab.move("seed", 1).find(".lab-notice")).to_be_empty()


def test_a_value_off_the_grid_snaps_to_the_nearest_and_says_so(open_paths):
    lab = open_paths(n=33, rho="0,9", seed=-4, log_lambda="−1.234", sigma="3.0")
    assert lab.values == lab.defaults | {"n": 30, "rho": 0.9, "log_lambda": -1.23, "sigma": 3}
    notice = lab.find(".lab-notice").text_content()
    assert re.findall(r"(\w+) = \S+ is not available", notice) == ["n", "seed", "log_lambda"]
    assert_shows_its_controls(lab)


def test_markup_in_a_link_stays_text(open_paths):
    lab = open_paths(**{"n": "<img src=x>", "<b>bold</b>": "1", "seed": '"><i>'})
    notice = lab.find(".lab-notice")
    for text in ("<img src=x>", "<b>bold</b>", '"><i>'):
        expect(notice).to_contain_text(text)
    expect(notice.locator("*")).to_have_count(0)


def test_charts_take_the_width_of_a_container_that_was_hidden_or_is_resized(page, paths_site):
    page.add_init_script(
        """const sheet = new CSSStyleSheet();
        sheet.replaceSync("main { display: none !important }");
        document.adoptedStyleSheets = [sheet];"""
    )
    lab = Lab.open(page, (paths_site / "labs/paths.html").as_uri(), "paths", seed=2)
    expect(lab.root).to_be_hidden()
    page.evaluate("document.adoptedStyleSheets = []")
    for width in (960, 360, 800):  # A wider window would magnify the charts.
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_function(
            """() => [...document.querySelectorAll(".chart-canvas")].every(
                box => box.querySelector("svg").viewBox.baseVal.width === box.clientWidth)"""
        )
        assert_shows_its_controls(lab)
        clip = lab.find("clipPath rect").first.get_attribute("width")
        assert 0 < lab.find(".chart-canvas").first.bounding_box()["width"] - float(clip) < 60
