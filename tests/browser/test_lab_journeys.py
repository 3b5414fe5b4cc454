"""A reader's way through a small book's labs: bad networks, Back, handoffs, frames and files."""

import csv
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lassobook.config import read_book
from lassobook.pipeline import Options, build
from tests.browser.reader import PHONE, Lab, hosting
from tests.conftest import TESTS, write_book

FIRST = """
import altair as alt
from lassobook.lab import *

AT = Cursor("at", "At", 0, 10, step=1, default=2)

def compute(n, seed):
    names = ["=1+1", 'a, "b"', "-λ", *(f"r{i}" for i in range(3, 300))]
    rows = Table(name=names, y=[-n * 1000.125 + i for i in range(300)], real=[7] * 300)
    return State(value=10 * n + seed, high=100 * n, best=7.0, rows=rows)

def dots():
    return alt.Chart(data("rows")).mark_point(color=colour("signal")).encode(x="y:Q")

def rule():
    x = alt.X("at:Q", scale=alt.Scale(domain=[0, 10]))
    return alt.Chart(data()).mark_rule().encode(x=x)

columns = [Column("name", "Name"), Column("y", "Y", ",.2f"), Column("real", "Real", needs="truth")]
lab = Lab(
    title="First",
    compute=compute,
    cursor=AT,
    controls=[Choice("n", "Size", [1, 2, 3]), Toggle("truth", "Truth", default=True)],
    seeds=3,
    charts=[
        Chart(dots, "Dots", "Dots.", name="dots", columns=columns, params=["truth"], height=400),
        Chart(rule, "Rule", "A rule.", columns=[Column("at", "At")]),
    ],
    sentence=[Say("It is hidden.", {"truth": False}), Say("It is {value}.")],
    readouts=[Readout("value", "Value", note="to {high}"), Readout("best", "Best", go=True)],
    scenarios=[Scenario("Large", {"n": 3}, "Large."), Scenario("Late", {"at": 9}, "Late.")],
    handoffs=[Handoff("second", "On")],
)
"""
SECOND = """
from lassobook.lab import *

lab = Lab(
    title="Second",
    compute=lambda n, seed: State(value=100 * n + seed),
    controls=[Choice("n", "Size", [1, 2, 3])],
    seeds=3,
    readouts=[Readout("value", "Value")],
    handoffs=[Handoff("first", "Return")],
)
"""
SHARDS = "**/labs/first/*"
FILLER = "A paragraph.\n\n" * 40
BOOK = {
    "labs/first.py": FIRST,
    "labs/second.py": SECOND,
    "pages/00-index.md": "# Start\n\n[Plain](02-second.md), [exact](02-second.md?second.seed=3)\n",
    "pages/01-first.md": f"# One\n\n::: lab first\nWhole.\n:::\n\n{FILLER}[Two](?first.n=2)\n",
    "pages/02-second.md": "# Two\n\n::: lab second\nWhole.\n:::\n",
    "pages/03-parts.md": "# Parts\n\n"
    "::: lab first\ncontrols: at\nreadouts: best\nWith the cursor.\n:::\n\n"
    "::: lab first\ncontrols: n\nreadouts: best\nWithout.\n:::\n",
}


@pytest.fixture(scope="module")
def site(once):
    def fill(folder):
        build(read_book(write_book(folder / "book", BOOK)), folder / "site", Options(jobs=1))

    return once("journeys", fill) / "site"


@pytest.fixture(scope="module")
def url(site):
    with hosting(site) as address:
        yield address


@pytest.fixture
def first(page, url):
    return Lab.open(page, url + "first.html", "first")


def value(lab):
    return lab.find('[data-readout="value"]')


@pytest.mark.parametrize("fault", ["abort", "hang"])
def test_without_their_script_controls_are_off_and_the_reader_is_told(page, url, fault):
    page.route("**/labs.*.js", lambda route: fault == "abort" and route.abort())
    for address, told in [("parts.html", "controls are off"), ("first.html?first.n=3", "address")]:
        page.goto(url + address, wait_until="commit")
        figure = page.locator(".lab").first
        expect(figure.locator(".unstarted").filter(visible=True)).to_contain_text(told)
        expect(figure.locator("input:enabled")).to_have_count(0)
        expect(figure.get_by_role("button")).to_have_count(0)
    expect(value(Lab(page, "first"))).to_have_text("11")
    assert fault == "hang" or Axe().run(page).violations_count == 0
    page.unroute("**/labs.*.js")
    page.reload()
    expect(value(Lab(page, "first"))).to_have_text("31")
    expect(page.locator(".unstarted, .lab input:disabled")).to_have_count(0)


def test_a_part_has_go_when_it_shows_the_cursor(page, url):
    page.goto(url + "parts.html")
    page.get_by_role("button", name=re.compile("^Go to")).click()  # Strict: there is only one.
    expect(page.get_by_role("slider", name="At", exact=True)).to_have_value("7")


def test_a_hanging_shard_hides_every_old_number_within_a_second(page, first):
    page.route(SHARDS, lambda route: "retry" in route.request.url and route.continue_())
    first.find(".lab-values summary").click()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    first.move("n", 3)
    page.clock.run_for(999)
    assert not re.search(r"11|1,000", first.root.inner_text())
    expect(first.find(".chart-canvas").first).to_be_hidden()
    expect(first.root.get_by_text("Loading")).to_be_visible()
    page.clock.resume()
    page.context.set_offline(True)
    page.context.set_offline(False)
    expect(value(first.ready())).to_have_text("31")
    expect(first.root.get_by_role("cell", name="−3,000.38")).to_be_visible()
    expect(first.root.get_by_text("Loading")).to_have_count(0)


def test_a_failed_state_is_tried_again_when_the_network_returns(page, first):
    page.context.set_offline(True)
    first.move("n", 3).ready("error")
    page.context.set_offline(False)
    expect(value(first.ready())).to_have_text("31")


def test_a_pin_keeps_notes_and_words_but_not_the_truth_once_it_is_off(first):
    first.find(".lab-values summary").click()
    first.button("Pin to compare").click()
    expect(first.find(".pinned-chart")).to_have_count(2)
    first.move("n", 2).ready()
    expect(first.find(".readout").first).to_contain_text("pinned: 11 · to 100")
    telling = first.find(".pinned-chart, table.pinned, .pinned-sentence").filter(visible=True)
    expect(telling).to_contain_text(["It is 11.", "", "", "−1,000.13"])
    assert Axe().run(first.page).violations_count == 0
    first.move("truth", False)
    expect(telling).to_have_count(0)
    first.move("truth", True)
    expect(telling).to_have_count(5)


@pytest.mark.parametrize("disk", [False, True])
def test_back_undoes_a_scenario_or_a_link_and_forward_redoes_it(page, url, site, disk):
    page.set_viewport_size({"width": 1000, "height": 800})  # With no room for a lab in the margin.
    lab = Lab.open(page, (f"{site.as_uri()}/" if disk else url) + "first.html", "first", seed=2)
    large, two = (page.get_by_role("link", name=name, exact=True) for name in ("Large", "Two"))
    lab.move("seed", 3)
    large.click()
    two.click()
    expect(value(lab)).to_have_text("21")
    for go, number, focused in [
        (page.go_back, "31", two),
        (page.go_back, "13", large),
        (page.go_forward, "31", large),
        (page.go_forward, "21", lab.root),
    ]:
        go()
        expect(value(lab)).to_have_text(number)
        expect(focused).to_be_focused()
        expect(focused).to_be_in_viewport()
    page.reload()
    page.go_back()
    expect(value(lab.wake())).to_have_text("31")


def test_a_reload_just_after_a_move_or_a_drag_keeps_it(page, first):
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    first.move("n", 3)
    page.reload()
    assert first.values["n"] == 3
    box = first.control("at").bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 12)
    page.mouse.down()
    for x in (box["width"], 0, box["width"]):
        page.mouse.move(box["x"] + x, box["y"] + 12, steps=10)
    page.mouse.up()
    page.reload()
    assert first.values["at"] == 10


def test_the_readers_settings_reach_the_next_lab_unless_a_link_names_its_own(page, url, first):
    shown = page.locator('[data-lab="second"] [data-readout]')

    def visit(link):
        page.goto(url + "index.html")
        page.get_by_role("link", name=link, exact=True).click()

    first.move("n", 3).move("seed", 2)
    page.locator("[rel=next]").click()
    expect(shown).to_have_text("302")
    expect(page.locator(".lab-notice")).to_contain_text("you chose in “First”")
    visit("exact")
    expect(shown).to_have_text("103")
    visit("Plain")
    expect(shown).to_have_text("302")
    page.get_by_role("button", name="Reset").click()
    page.reload()
    expect(value(Lab(page, "second").wake())).to_have_text("101")
    alone = Lab.open(page, url + "labs/first.html", "first")
    expect(value(alone)).to_have_text("11")
    alone.move("n", 2)
    page.goto(url + "labs/second.html")
    expect(shown).to_have_text("201")
    Lab.open(page, url + "first.html", "first", n=2).button("Reset").click()
    visit("Plain")
    expect(value(Lab(page, "second").wake())).to_have_text("101")


def test_on_a_phone_a_link_brings_the_chart_that_it_changes_into_view(new_page, url):
    lab = Lab.open(new_page(**PHONE), url + "first.html", "first")
    for link, number in [("Late", 1), ("Large", 0), ("Two", 0)]:
        lab.page.get_by_role("link", name=link, exact=True).tap()
        chart = lab.ready().find(".chart-canvas").nth(number)
        expect(chart).to_be_in_viewport(ratio=0.99)
        assert chart.bounding_box()["y"] + 100 < lab.find(".lab-controls").bounding_box()["y"]


def test_in_the_documented_frame_reset_returns_to_the_teachers_state(page, url, tmp_path):
    manual = (TESTS.parent / "docs/publishing.md").read_text("utf-8")
    frame = re.search(r"<iframe.*</iframe>", manual, re.DOTALL)[0]
    sandbox = re.search(r'sandbox="[^"]+"', manual)[0]
    frame = frame.replace("<iframe", f"<iframe {sandbox}")
    source = f'src="{url}labs/first.html?first.seed=2"'
    (tmp_path / "index.html").write_text(re.sub(r'src="[^"]*"', source, frame))
    with hosting(tmp_path) as course:
        page.goto(course)
        lab = Lab(page.frame_locator("iframe"), "first").ready()
        lab.move("n", 3).move("seed", 3)
        with page.expect_event("framenavigated"):
            lab.root.evaluate("() => location.reload()")
        expect(value(lab)).to_have_text("33")
        lab.button("Reset").click()
        expect(value(lab)).to_have_text("12")
        assert saved(page, lab, "CSV")[1]
        with page.context.expect_page() as opened:
            lab.root.get_by_role("link", name="Read the text").click()
        expect(value(Lab(opened.value, "first"))).to_have_text("12")
        lab.root.get_by_role("link", name=re.compile("^On")).click()
        expect(page.frame_locator("iframe").locator("[data-readout]").first).to_have_text("102")


def saved(page, lab, kind):
    lab.find(".lab-values").evaluate("details => details.open = true")
    with page.expect_download() as download:
        lab.button(f"Save as {kind}").first.click()
    return download.value.suggested_filename, download.value.path().read_text("utf-8-sig")


def test_a_table_downloads_in_full_with_no_formula_and_nothing_withheld(page, first):
    name, text = saved(page, first.move("n", 3), "CSV")
    assert name == "first-1_at=2_n=3_seed=1_truth=1.csv"
    head, *rows = csv.reader(text.splitlines())
    assert head == ["Name", "Y", "Real"]
    assert [row[0] for row in rows[:4]] == ["'=1+1", 'a, "b"', "'-λ", "r3"]
    assert [row[1] for row in rows] == [f"-{3000 - i}.38" for i in range(300)]
    assert saved(page, first.move("truth", False), "CSV")[1].startswith("Name,Y\n")


def test_a_figure_is_saved_on_white_from_a_dark_page(new_page, url):
    light, dark = (new_page(color_scheme=scheme) for scheme in ("light", "dark"))
    files = [saved(tab, Lab.open(tab, url + "first.html", "first"), "SVG") for tab in (light, dark)]
    assert files[0] == files[1]
    assert '<rect width="100%" height="100%" fill="#fff"/>' in files[1][1]
    expect(dark.locator("html")).not_to_have_attribute("data-theme", "light")
