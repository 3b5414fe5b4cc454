"""The paths lab, used as a student would, and checked against scikit-learn."""

import io
import re
import struct
from contextlib import redirect_stdout
from urllib.parse import urlsplit
from urllib.request import url2pathname
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from lassobook.formats import show
from tests.browser.lasso import Plot, assert_shows_its_controls, solution, solver
from tests.browser.reader import Lab
from tests.soaking import soak_all_but

SHARDS_LOADED = "performance.getEntries().filter(e => e.name.includes('/labs/paths/')).length"
COUNT_UNPACKING = """window.unpacking = 0;
const read = Response.prototype.arrayBuffer;
Response.prototype.arrayBuffer = function () {
    unpacking++;
    return read.call(this).finally(() => unpacking--);
};"""
ALL_UNPACKED = """() => !unpacking && !document.querySelector("script[src*='paths/']")"""
WIDE = {"n": 30, "p": 50, "seed": 2}


@pytest.mark.parametrize("anywhere", soak_all_but(["http"], ["file", "http"]), indirect=True)
def test_every_control_shows_what_scikit_learn_finds_and_asks_only_the_site(page, anywhere):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    lab = Lab.open(page, anywhere + "lab.html", "paths")
    assert_shows_its_controls(lab)
    moves = [("log_lambda", "PageDown"), ("n", "End"), ("p", "End"), ("sigma", "End")]
    moves += [("k", "Home"), ("k", "End"), ("seed", "ArrowRight"), ("n", "Home"), ("rho", "End")]
    moves += [("log_lambda", "Home"), ("truth", "Space"), ("log_lambda", "End"), ("truth", "Space")]
    assert {name for name, _ in moves} == set(lab.controls)
    for name, key in moves:
        before = lab.values[name]
        assert lab.press(name, key).values[name] != before
        assert_shows_its_controls(lab)
    assert any("/labs/paths/" in url for url in requests)
    assert [url for url in requests if not url.startswith(anywhere)] == []


def test_a_fast_drag_ends_on_its_last_state_whatever_order_shards_arrive_in(page, hosted):
    held = []
    page.add_init_script(COUNT_UNPACKING)
    page.route("**/labs/paths/*", lambda route: held.append(route))
    lab = Lab.open(page, hosted + "lab.html", "paths", seed=1)
    box = lab.control("n").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, middle)
    page.mouse.down()
    for share in (0.02, 0.98, 0.02, 0.98):
        page.mouse.move(box["x"] + box["width"] * share, middle, steps=4)
    page.mouse.up()
    lab.ready("loading")
    expect(lab.find(".lab-stage")).to_have_css("opacity", "0.2")
    assert len(held) > 1
    wanted = lab.model["shards"][-1][0]
    for route in sorted(held, key=lambda route: route.request.url.find(wanted), reverse=True):
        with page.expect_request_finished():
            route.continue_()
    page.unroute("**/labs/paths/*")
    page.wait_for_function(ALL_UNPACKED)
    assert lab.ready().values["n"] == lab.controls["n"]["values"][-1]
    assert_shows_its_controls(lab)
    expect(lab.find(".lab-stage")).to_have_css("opacity", "1")


@pytest.mark.parametrize(
    ("file", "width", "height"), [("lab.html", 1280, 800), ("labs/paths.html", 1920, 1080)]
)
def test_controls_charts_and_readouts_share_one_screen_and_dragging_sets_lambda(
    open_paths, file, width, height
):
    lab = open_paths(file, tab={"viewport": {"width": width, "height": height}})
    for part in lab.find(".lab-controls, .chart, .lab-readouts").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    for chart, to in ((0, 0.25), (2, 0.75)):
        ticks = lab.find(".chart-canvas").nth(chart).locator(".role-axis-tick").first
        box = ticks.bounding_box()  # From the tick at −6 to the one at 2.
        lab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] - 30)
        lab.page.mouse.down()
        lab.page.mouse.move(box["x"] + box["width"] * to, box["y"] - 40, steps=5)
        lab.page.mouse.up()
        assert lab.ready().values["log_lambda"] == pytest.approx(-6 + 8 * to, abs=0.04)
        assert_shows_its_controls(lab)


@pytest.mark.parametrize(("button", "way"), [("Step down", -1), ("Step up", 1)])
def test_a_step_goes_to_the_next_change_and_names_it(open_paths, button, way):
    lab = open_paths(**WIDE)
    exact = solution(lab.values)
    for _ in range(3):
        at = lab.values["log_lambda"]
        before = exact.coef(at) != 0
        while ((after := exact.coef(at) != 0) == before).all():
            at = round(at + way * 0.01, 2)
        lab.button(button).click()
        changed = np.flatnonzero(after != before)
        words = [f"x{j + 1} {'enters' if after[j] else 'leaves'}" for j in changed]
        expect(lab.find(".lab-event")).to_have_text(", ".join(words))
        assert lab.ready().values["log_lambda"] == at
    lab.press("log_lambda", "End").button("Step up").click()
    expect(lab.find(".lab-event")).to_contain_text("No more")


def test_pointing_at_a_slider_fetches_its_states_ahead(page, hosted):
    lab = Lab.open(page, hosted + "labs/paths.html", "paths")
    assert page.evaluate(SHARDS_LOADED) == 0
    lab.control("n").hover()
    page.wait_for_function(f"() => {SHARDS_LOADED} >= 2")
    page.context.set_offline(True)
    for n in (200, 30):
        assert_shows_its_controls(lab.move("n", n).ready())


def test_every_control_has_a_hint_and_the_window_is_counted_green_only_from_inside(paths):
    expect(paths.find(".control-hint").filter(visible=True)).to_have_count(len(paths.controls))
    for log_lambda, bands in ((-1, 1), (-2, 0)):
        assert_shows_its_controls(paths.move("log_lambda", log_lambda).ready())
        assert len(Plot(paths, 3).all("rect")) == bands


def test_hovering_a_path_names_it_with_its_value(paths):
    exact, plot, tip = solution(paths.values), Plot(paths, 0), paths.find(".chart-tip").first
    paths.page.mouse.move(*plot.on_screen(-4, exact.coef(-4)[1]))
    expect(tip).to_contain_text("x2:")
    value, at = map(float, re.findall(r"-\d+\.\d+", tip.text_content().replace("−", "-")))
    assert (at, value) == pytest.approx((-4, exact.coef(at)[1]), abs=0.03)
    highlighted = paths.find('.chart-canvas .mark-line [stroke="var(--ink)"]')
    expect(highlighted).to_have_count(1)
    paths.page.keyboard.press("Escape")
    expect(tip).to_be_hidden()
    expect(highlighted).to_have_count(0)


def test_hiding_the_truth_hides_it_from_readouts_legends_and_tables(paths):
    paths.find(".lab-values summary").click()
    telling = re.compile("true (positive|signal|value)|truly|false positive|window", re.IGNORECASE)

    def on_show():
        return paths.find(".lab-stage").inner_text() + paths.find("table").first.inner_text()

    assert telling.search(on_show())
    paths.move("truth", False).ready()
    assert not telling.search(on_show())
    row = paths.find("table").first.locator("tbody tr").first.locator("td").all_inner_texts()
    assert row[::2] == ["x1", "yes"] and len(row) == 3
    assert float(row[1]) == pytest.approx(solution(paths.values).coef(-2)[0], abs=0.01)


def test_go_moves_to_the_cross_validated_penalty_and_reset_returns(open_paths):
    lab = open_paths(**WIDE)
    exact = solution(lab.values)
    for name, log in (("lambda_min", exact.log_min), ("lambda_1se", exact.log_1se)):
        lab.control(name).click()
        assert lab.ready().values["log_lambda"] == pytest.approx(log)
    lab.button("Reset").click()
    assert lab.ready().values == lab.defaults
    assert_shows_its_controls(lab)
    expect(lab.page).to_have_url(re.compile(r"lab\.html$"))


def test_a_copied_link_and_the_address_bar_restore_the_state(new_page, hosted):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    lab = Lab.open(page, hosted + "lab.html", "paths")
    lab.move("n", 30).move("p", 50).move("log_lambda", -1.37).move("truth", False)
    lab.button("Copy link").click()
    expect(lab.find(".lab-notice")).to_have_text("Link copied.")
    link, values = page.evaluate("navigator.clipboard.readText()"), lab.values
    assert "paths.log_lambda=-1.37&paths.n=30&paths.p=50" in link
    other = new_page()
    other.goto(link)
    assert Lab(other, "paths").ready().values == values
    expect(other.locator(".lab-controls")).to_be_in_viewport()
    expect(page).to_have_url(re.compile("paths.truth=0"))
    page.reload()
    assert_shows_its_controls(lab.wake())
    assert lab.values == values


def test_a_link_in_the_text_sets_the_lab_without_loading_the_page_again(paths):
    paths.page.set_viewport_size({"width": 1000, "height": 800})  # With no margin for the lab.
    paths.move("n", 30).page.evaluate("window.samePage = true")
    paths.page.get_by_role("link", name="more noise").click()
    assert paths.ready().values == paths.defaults | {"sigma": 3, "seed": 2}
    expect(paths.root).to_be_focused()
    expect(paths.find(".lab-controls")).to_be_in_viewport()
    assert paths.page.evaluate("window.samePage")
    paths.page.get_by_role("button", name="Back to the text").click()
    expect(paths.page.get_by_role("link", name="more noise")).to_be_in_viewport()
    expect(paths.page.get_by_role("link", name="more noise")).to_be_focused()


def test_going_back_from_an_anchor_keeps_the_address_true(paths):
    paths.page.get_by_role("link", name="the end", exact=True).click()
    paths.move("seed", 3)
    expect(paths.page).to_have_url(re.compile("paths.seed=3.*#the-end"))
    paths.page.go_back()
    expect(paths.page).to_have_url(re.compile("paths.seed=3[^#]*$"))


def test_the_state_goes_with_the_reader_to_its_own_page(open_paths):
    lab = open_paths(**WIDE, log_lambda=-1.5)
    values = lab.values
    lab.root.get_by_role("link", name="Open alone").click()
    lab.page.wait_for_url("**/labs/paths.html?*")
    assert lab.ready().values == values


def test_each_scenario_is_exact_and_its_csv_holds_the_same_data(paths):
    files = paths.find(".lab-data a").evaluate_all("links => links.map(link => link.href)")
    recipes = paths.find(".lab-data pre").all_text_contents()
    for link, file, recipe in zip(paths.find("[data-scenario]").all(), files, recipes, strict=True):
        link.click()
        assert_shows_its_controls(paths.ready())
        values = paths.values
        table = np.genfromtxt(url2pathname(urlsplit(file).path), delimiter=",", names=True)
        X = np.column_stack([table[f"x{j + 1}"] for j in range(values["p"])])
        coef = solver(X, table["y"])(np.exp(values["log_lambda"]))
        np.testing.assert_allclose(coef, solution(values).coef(values["log_lambda"]), atol=1e-9)
        assert f'"{file.rpartition("/")[2]}"' in recipe and "cv.glmnet" in recipe


def test_a_pinned_state_stays_while_the_lab_moves_on(paths):
    before = paths.readouts["selected"]
    paths.button("Pin to compare").click()
    pinned = paths.find(".pinned-chart")
    expect(pinned).to_have_count(4)
    copy = pinned.first.inner_html()
    assert copy.replace("-pinned", "") == paths.find(".chart-canvas").first.inner_html()
    assert_shows_its_controls(paths.move("sigma", 3).ready())
    assert pinned.first.inner_html() == copy
    expect(paths.find('dd:has([data-readout="selected"])')).to_contain_text(f"pinned: {before:g}")
    expect(paths.find("p.pinned")).to_contain_text("σ = 1;")
    paths.button("Pin to compare").click()
    expect(paths.find(".pinned")).to_have_count(0)


def test_a_saved_figure_stands_alone_with_the_current_state(open_paths):
    lab = open_paths(**WIDE)
    lab.find(".lab-values summary").click()

    state = "log_lambda=-2_n=30_p=50_k=4_sigma=1_rho=0.4_seed=2_truth=1"

    def saved(kind):
        with lab.page.expect_download() as download:
            lab.button(f"Save as {kind}").first.click()
        assert download.value.suggested_filename == f"paths-1_{state}.{kind.lower()}"
        return download.value.path().read_bytes()

    svg, png = saved("SVG"), saved("PNG")
    root = ElementTree.fromstring(svg)
    lines = [
        group for group in root.iterfind(".//{*}g[@class]") if "mark-line" in group.get("class")
    ]
    assert sum(map(len, lines)) == 50
    assert "p = 50" in " ".join(root.itertext()) and b"var(" not in svg
    assert struct.unpack(">II", png[16:24]) == tuple(
        3 * int(root.get(s)) for s in ("width", "height")
    )
    colours = lab.page.evaluate(
        """async bytes => {
            const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
            const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
            canvas.drawImage(image, 0, 0);
            const pixels = canvas.getImageData(0, 0, image.width, image.height).data;
            return [...new Set(new Uint32Array(pixels.buffer))];
        }""",
        list(png),
    )
    signal = lab.root.evaluate("lab => getComputedStyle(lab).getPropertyValue('--signal')")
    assert int.from_bytes(bytes.fromhex(signal[1:] + "ff"), "little") in colours


def test_the_snippet_prints_the_numbers_on_screen(paths):
    paths.find(".lab-snippet summary").click()
    paths.find(".lab-values summary").click()
    for changes in ({}, WIDE | {"log_lambda": -4.37}, {"rho": 0.9}, {"n": 200, "sigma": 3}):
        for name, value in changes.items():
            paths.move(name, value)
        with redirect_stdout(io.StringIO()) as output:
            exec(paths.ready().find(".lab-snippet code").inner_text(), {})
        lines = [line.split() for line in output.getvalue().splitlines()]
        printed = {name: text for name, text, *_ in lines}
        on_screen = paths.find(".lab-readouts [data-field]").evaluate_all(
            "all => all.map(slot => [slot.dataset.field, slot.dataset.format, slot.textContent])"
        )
        for name, spec, text in on_screen:
            if name not in (*paths.controls, "window_remark"):
                word = printed[name] in ("none", "yes", "no")
                assert text == (printed[name] if word else show(float(printed[name]), spec)), name
        rows = paths.table(0)
        assert [row[1] for row in rows] == [show(float(printed[row[0]]), ".2f!") for row in rows]
        errors = np.array([line[1:] for line in lines if line[0] == "cv"], float)
        shown = np.char.replace(paths.table(2), "−", "-").astype(float)
        np.testing.assert_allclose(shown, errors, atol=0.005)
