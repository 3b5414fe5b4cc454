"""Charts in the style of Altair's gallery, from `tests/gallery`, as a reader meets them."""

import shutil
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from lassobook.config import read_book
from lassobook.pipeline import Options, build
from tests.browser.reader import PATIENCE, PHONE, Lab, measure, swipe
from tests.conftest import TESTS

BOXES = """lab => [...lab.querySelectorAll(".chart")].map(chart => chart.offsetHeight)"""
# The words that stand outside their chart, or are drawn smaller than nine pixels.
ILLEGIBLE = """lab => [...lab.querySelectorAll(".chart-canvas text, .legend span")].filter(text => {
    const [box, chart] = [text, text.closest(".chart")].map(e => e.getBoundingClientRect());
    const size = parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM ?
        Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b) : 1);
    return box.width && text.getAttribute("opacity") !== "0" &&
        (size < 9 || box.left < chart.left - 8 || box.right > chart.right + 8);
}).map(text => `${text.textContent} in ${text.closest(".chart").dataset.title}`)"""


@pytest.fixture(scope="module")
def site(once):
    def fill(folder):
        content = shutil.copytree(TESTS / "gallery", folder / "content")
        build(read_book(content), folder / "site", Options(jobs=1))

    return once("gallery", fill) / "site"


@pytest.fixture
def open_lab(new_page, site):
    def open_it(name, file=None, **tab):
        return Lab.open(new_page(**tab), (site / (file or f"labs/{name}.html")).as_uri(), name)

    return open_it


def chart(lab, name):
    found = lab.find(f'.chart[data-title="{name}"]')
    found.evaluate("chart => chart.scrollIntoView()")
    return found


def spot(element, across=0.5, down=0.5):
    box = element.evaluate("element => element.getBoundingClientRect().toJSON()")
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def plot(panel, number=0):
    """The area between a plot's axes."""
    cells = panel.locator(".role-scope:has(.role-mark) > g > .background")
    single = "compound" not in panel.get_attribute("class")
    return panel.locator(".root > g > .background") if single else cells.nth(number)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


@pytest.mark.parametrize("tab", [{}, PHONE], ids=["laptop", "phone"])
def test_every_chart_draws_legibly_in_the_room_of_its_picture(new_page, site, tab):
    page = new_page(**tab)
    page.add_init_script("IntersectionObserver.prototype.observe = () => {}")  # None wakes.
    for name in ("single", "compound", "handled"):
        page.goto((site / f"{name}.html").as_uri())
        page.evaluate("document.fonts.ready")
        lab = Lab(page, name)
        asleep = measure(lab.root, BOXES)
        assert measure(lab.root, ILLEGIBLE) == []
        lab.move("t", 2).ready()
        assert measure(lab.root, BOXES) == asleep
        for kinds in (7, 2):
            pictures = lab.move("kinds", kinds).ready().pictures
            assert all(pictures) and "NaN" not in str(pictures)
            assert measure(lab.root, ILLEGIBLE) == []


def test_facets_wrap_as_the_window_narrows_and_keep_their_digits(open_lab):
    lab = open_lab("compound", "compound.html")
    panel = chart(lab, "columns")
    rows = """() => new Set([...document.querySelectorAll(
        '[data-lab] [data-title=columns] .cell > g')].map(g => g.getCTM().f)).size"""
    assert lab.page.evaluate(rows) == 1
    lab.page.set_viewport_size({"width": 360, "height": 640})
    lab.page.wait_for_function(f"() => ({rows})() === 2")
    rng = np.random.default_rng(4)
    rng.normal(size=96)
    lab.page.mouse.move(*spot(chart(lab, "columns").locator(".role-mark path").first))
    expect(panel.locator(".chart-tip")).to_have_text(f"{rng.uniform(1, 9, 4)[3]:.3f}")


def test_facets_that_zoom_are_not_clipped_away(open_lab):
    panel = chart(lab := open_lab("compound"), "layered_facets")
    dot = panel.locator(".mark-symbol path").nth(5)
    assert lab.page.evaluate(
        "at => document.elementFromPoint(...at).matches('.role-mark > *')", spot(dot)
    )


def test_a_compound_chart_is_a_part_a_table_and_a_file(open_lab):
    lab = open_lab("compound", "compound.html")
    part = lab.page.locator("[data-part]")
    part.locator('[data-control="kinds"]').press("End")
    expect(part.locator(".chart-canvas .role-mark path")).to_have_count(84)
    lab.find(".lab-values summary").click()
    assert len(lab.table(0)) == 48
    with lab.page.expect_download() as download:
        lab.button("Save as SVG: table").click()
    saved = download.value.path().read_text("utf-8")
    assert {"north", "cedar", "year", "2022"} <= set(ElementTree.fromstring(saved).itertext())
    assert "var(" not in saved


def test_titles_are_spelt_and_legends_follow_the_state(open_lab):
    lab = open_lab("single")
    titles = chart(lab, "regression").locator(".role-axis-title, .role-title")
    assert sorted(titles.all_text_contents()) == ["from $5 to $10", "β̂ against λ", "β₁"]
    expect(chart(lab, "dotted_names").locator(".role-mark path")).to_have_count(3)
    lab.move("kinds", 2).ready()
    expect(chart(lab, "donut").locator("li")).to_have_text(["ash", "birch"])


@pytest.mark.parametrize("file", ["handled.html", "labs/handled.html"], ids=["page", "magnified"])
def test_a_brush_drives_another_view_through_a_change_of_state_and_of_layout(open_lab, file):
    lab = open_lab("handled", file)
    panel = chart(lab, "linked")
    start, end = spot(plot(panel), 0.5), spot(plot(panel), 0.9)
    counts = panel.locator(".mark-rect.role-mark[class*=concat_1] path")
    # The axis ends at the count: 24 trees of each site, until the brush leaves some out.
    past_twenty = panel.locator("[class*=concat_1] .role-axis-label text", has_text="20")
    expect(past_twenty).to_have_count(1)
    drag(lab.page, start, end)
    brush = panel.locator("[class*=brush_bg] path")
    assert spot(brush, 0)[0] == pytest.approx(start[0], abs=2)
    assert spot(brush, 1)[0] == pytest.approx(end[0], abs=2)
    expect(past_twenty).to_have_count(0)
    lab.move("kinds", 7).ready().move("kinds", 4).ready()
    expect(past_twenty).to_have_count(0)
    expect(counts).to_have_count(2)
    lab.page.set_viewport_size({"width": 360, "height": 640})
    lab.page.wait_for_function(
        """chart => {
            const parts = ["[class*=brush_bg] path", ".role-scope .background", ".concat_1_group"];
            const [brush, plot, bars] = parts.map(
                part => chart.querySelector(part).getBoundingClientRect());
            return bars.top > plot.bottom && Math.abs(brush.width / plot.width - 0.4) < 0.02;
        }""",
        arg=panel.element_handle(),
    )
    expect(past_twenty).to_have_count(0)
    lab.button("Reset").click()
    expect(past_twenty).to_have_count(1)


def test_a_clicked_bar_stays_chosen_as_the_cursor_moves(open_lab):
    lab = open_lab("handled")
    panel = chart(lab, "clicked")
    lab.page.mouse.click(*spot(panel.locator(".role-mark path").last))
    lab.move("t", 2).ready()
    expect(panel.locator('.role-mark path[opacity="1"]')).to_have_count(1)
    expect(panel.locator(".role-mark path").last).to_have_attribute("opacity", "1")


def test_a_legend_shows_thirty_names_in_thirty_colours_and_selects(open_lab):
    lab = open_lab("handled", **PHONE)
    panel = chart(lab, "thirty_names")
    expect(panel.locator("li")).to_have_text([f"x{n}" for n in range(1, 31)])
    colours = panel.locator("li path").evaluate_all("all => all.map(p => p.getAttribute('stroke'))")
    assert len(set(colours)) == 30
    for name in ("x3", "x30"):
        panel.get_by_role("button", name=name, exact=True).press("Enter")
    strong = panel.locator('.mark-line path[opacity="1"]')
    expect(strong).to_have_count(2)
    lab.page.touchscreen.tap(*spot(plot(panel), 0.75))
    assert lab.ready().values["t"] == 3
    drawn = strong.evaluate_all("all => all.map(p => p.getAttribute('stroke'))")
    assert drawn == [colours[2], colours[29]]


def test_bound_inputs_are_labelled_and_work_and_are_reset(open_lab):
    lab = open_lab("handled")
    panel, rng = chart(lab, "inputs"), np.random.default_rng(4)
    rng.normal(size=96)
    c, dots = rng.uniform(1, 9, 48), panel.locator(".role-mark path")
    expect(dots).to_have_count(int((c >= 3).sum()))
    panel.get_by_role("slider", name="Least c").fill("5.5")
    expect(panel.locator(".control-value")).to_have_text("5.5")
    panel.get_by_label("Kind").select_option("birch")
    panel.get_by_label("Faint").check()
    lab.move("t", 2).ready()
    expect(dots).to_have_count(int((c[1::4] >= 5.5).sum()))
    expect(dots.first).to_have_attribute("opacity", "0.3")
    lab.button("Reset").click()
    expect(dots).to_have_count(int((c >= 3).sum()))
    expect(panel.get_by_label("Kind")).to_have_value("All")


@pytest.mark.parametrize("name", ["zoomed", "brushed"])
def test_a_drag_moves_the_cursor_and_with_shift_only_the_selection(open_lab, name):
    lab = open_lab("handled", "handled.html")
    panel = chart(lab, name)
    moved = panel.locator(".mark-line path, [class*=brush_bg] path").first
    before = moved.get_attribute("d")
    drag(lab.page, spot(plot(panel), 0.1), spot(plot(panel), 0.5))
    assert lab.ready().values["t"] == 2 and moved.get_attribute("d") == before
    lab.page.keyboard.down("Shift")
    drag(lab.page, spot(plot(panel), 0.1), spot(plot(panel), 0.3))
    expect(moved).not_to_have_attribute("d", before)
    assert lab.ready().values["t"] == 2


def test_each_facet_drags_the_cursor_and_names_its_own_curves(open_lab):
    lab = open_lab("handled")
    panel = chart(lab, "dragged_facets")
    for marks in (".mark-line path", ".mark-symbol path"):
        expect(panel.locator("[class*=_cell] > g").first.locator(marks)).to_have_count(10)
    third = panel.locator("[class*=_cell] > g > .background").nth(2)
    lab.page.mouse.click(*spot(third, 0.75))
    assert lab.ready().values["t"] == 3
    lab.page.mouse.click(*spot(panel.locator(".mark-rect path").last))
    assert lab.ready().values["t"] == 3
    # Zero is a third of the way up, and the curve that stays there is in the second facet.
    lab.page.mouse.move(*spot(third, 0.004, 2 / 3))
    expect(panel.locator(".chart-tip")).to_have_text("x12: 1.00")


def test_a_dragged_point_snaps_to_both_controls_and_sets_the_address(open_lab):
    lab = open_lab("handled")
    panel = chart(lab, "point")
    drag(lab.page, spot(panel.locator(".chart-handle")), spot(plot(panel), 0.755, 0.2))
    assert lab.ready().values == {"t": 3, "kinds": 7}
    lab.page.wait_for_url("**/*?handled.t=3&handled.kinds=7")
    assert spot(panel.locator(".chart-handle")) == pytest.approx(
        spot(plot(panel), 0.75, 1 / 8), abs=2
    )


def test_a_finger_drags_the_point_and_elsewhere_scrolls(open_lab):
    lab = open_lab("handled", **PHONE)
    panel, scrolled = chart(lab, "point"), lambda: lab.page.evaluate("scrollY")
    before = scrolled()
    swipe(lab.page, spot(panel.locator(".chart-handle")), spot(plot(panel), 0.25, 0.8))
    assert lab.ready().values == {"t": 1, "kinds": 2} and scrolled() == before
    swipe(lab.page, spot(plot(panel), 0.8, 0.1), spot(plot(panel), 0.8, 0.9))
    lab.page.wait_for_function(f"() => scrollY < {before}")
    assert lab.ready().values == {"t": 1, "kinds": 2}


def test_other_engines_fit_the_views_and_drag_the_point(engine, site):
    engine.get((site / "labs/handled.html").as_uri())
    wait = WebDriverWait(engine, PATIENCE / 1000, 0.05)
    ring = wait.until(lambda _: engine.find_element("css selector", ".chart-handle"))
    lab = engine.find_element("css selector", "[data-lab]")
    wait.until(lambda _: lab.get_attribute("data-status") == "ready")
    assert engine.execute_script(f"return ({ILLEGIBLE})(arguments[0])", lab) == []
    engine.execute_script("arguments[0].scrollIntoView({block: 'center'})", ring)
    ActionChains(engine).click_and_hold(ring).move_by_offset(0, 90).release().perform()
    wait.until(lambda _: engine.current_url.endswith("handled.t=1&handled.kinds=2"))
