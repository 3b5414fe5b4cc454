"""Phones, keyboards, screen readers, paper, frames and strict hosts."""

import re
from html import escape
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lasso import Plot, assert_shows_its_controls, solution
from tests.browser.reader import PHONE, Lab, hosting, query, swipe

UNCOVERED = """element => {
    const box = element.getBoundingClientRect();
    return [0.1, 0.5, 0.9].every(share => element.contains(
        document.elementFromPoint(box.x + box.width / 2, box.y + box.height * share)));
}"""
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_on_a_phone_each_chart_can_be_seen_with_a_thumb_on_the_controls(open_paths, size):
    lab = open_paths(tab=PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))})
    sliders = lab.find('[type="range"]').all()[: None if size[1] > size[0] else 6]
    for chart in lab.find(".chart-canvas").all():
        chart.evaluate("chart => chart.scrollIntoView()")
        assert chart.evaluate(UNCOVERED)
        assert all(slider.evaluate(UNCOVERED) for slider in sliders)
    lab.control("sigma").tap(
        position={"x": lab.control("sigma").bounding_box()["width"] - 8, "y": 12}
    )
    assert lab.ready().values["sigma"] == 3
    assert_shows_its_controls(lab)
    assert lab.page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_a_finger_drags_lambda_sideways_and_scrolls_the_page_upwards(open_paths):
    lab = open_paths(tab=PHONE)
    plot = Plot(lab, 0)
    swipe(lab.page, plot.on_screen(-1, 0), plot.on_screen(-4, 0))
    dragged = lab.ready().values["log_lambda"]
    assert dragged == pytest.approx(-4, abs=0.06)
    lab.page.touchscreen.tap(*plot.on_screen(-3, solution(lab.values).coef(-3)[0]))
    expect(lab.find(".chart-tip").first).to_contain_text("x1:")
    tapped, top = lab.values["log_lambda"], lab.page.evaluate("scrollY")
    assert tapped == pytest.approx(-3, abs=0.06)
    swipe(lab.page, plot.on_screen(1, -2), plot.on_screen(1, 2))
    lab.page.wait_for_function("top => scrollY > top", arg=top)
    assert lab.values["log_lambda"] == tapped


@pytest.mark.parametrize("tab", [{}, PHONE], ids=["laptop", "phone"])
def test_the_tab_key_reaches_everything_and_the_focus_is_never_covered(open_paths, tab):
    lab = open_paths(tab=tab)
    lab.root.evaluate("lab => lab.querySelectorAll('details').forEach(d => d.open = true)")
    lab.root.focus()
    stops = lab.find("a, button:not([data-nudge]), input, summary, [tabindex='0']")
    for stop in stops.filter(visible=True).all():
        lab.page.keyboard.press("Tab")
        expect(stop).to_be_focused()
        assert stop.evaluate(
            f"""stop => getComputedStyle(stop).outlineStyle !== "none"
                && (stop.matches("[tabindex], .lab-data a") || ({UNCOVERED})(stop))"""
        ), stop.evaluate("stop => stop.outerHTML")


def test_sliders_announce_values_and_the_sentence_is_announced_once_a_drag_settles(paths):
    announcer = paths.find('p[aria-live="polite"]')
    paths.page.clock.install()
    paths.page.clock.pause_at(paths.page.evaluate("Date.now()") / 1000 + 60)
    for log_lambda in (-1.9, -1.5, -1):
        paths.move("log_lambda", log_lambda).ready().page.clock.run_for(400)
        expect(announcer).to_be_empty()
    paths.page.clock.run_for(400)
    count = solution(paths.values).readouts(-1)["selected"]
    expect(announcer).to_contain_text(f"0.3679 the Lasso keeps {count} variables")
    paths.control("n").press("End")
    expect(paths.root.get_by_role("slider", name="Rows n")).to_have_attribute(
        "aria-valuetext", "200"
    )
    expect(paths.control("log_lambda")).to_have_attribute("aria-valuetext", re.compile("^−1.00"))


def test_every_chart_has_a_description_and_a_table_of_its_current_values(open_paths):
    lab = open_paths(seed=2)
    lab.find(".lab-values summary").click()
    exact = solution(lab.move("log_lambda", -3).ready().values)
    assert lab.root.get_by_role("img", name=re.compile(".{40}")).count() == 4
    *tables, counts = lab.find("table").all()
    expect(counts.locator("td").first).to_have_text(str(np.count_nonzero(exact.coef(-3))))
    for table, wanted in zip(tables, [*[exact.coef(-3)] * 2, exact.mean], strict=True):
        expect(table.locator("tbody tr")).to_have_count(len(wanted))
        cells = table.locator("td:nth-child(2)").all_text_contents()
        assert [float(cell.replace("−", "-")) for cell in cells] == pytest.approx(wanted, abs=0.01)


@pytest.mark.parametrize("width", [1280, 360])
def test_without_javascript_the_figure_reads_and_nothing_jumps_with_it(new_page, paths_site, width):
    url, viewport = (paths_site / "lab.html").as_uri(), {"width": width, "height": 800}
    page = new_page(java_script_enabled=False, viewport=viewport)
    page.goto(url)
    lab = Lab(page, "paths")
    assert lab.find(".chart-canvas svg").filter(visible=True).count() == 4
    assert lab.find("input, button").filter(visible=True).count() == 0
    assert "n = 60;" in lab.find("figcaption").inner_text().replace("\n", "").replace("𝑛", "n")
    wanted = solution(lab.defaults).readouts(-2)
    assert {name: lab.readouts[name] for name in wanted} == wanted
    lab.find(".lab-values summary").click()
    expect(lab.find("table").first.get_by_role("cell", name="x30")).to_be_visible()

    page = new_page(viewport=viewport)
    page.goto(url)
    lab = Lab(page, "paths")
    boxes = "all => all.map(e => [e.offsetTop, e.offsetLeft, e.offsetWidth, e.offsetHeight])"
    page.evaluate("document.fonts.ready")
    asleep = lab.ready("loading").find(".chart, .readout").evaluate_all(boxes)
    assert lab.wake().find(".chart, .readout").evaluate_all(boxes) == asleep


def test_the_chart_library_waits_until_a_lab_is_near(page, hosted):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(hosted + "index.html")
    assert not any("labs" in url or "vega" in url for url in requests)
    page.goto(hosted + "lab.html")
    # Observers are told in the order of their making, so the page's own has had its turn.
    page.evaluate(
        "new Promise(told => new IntersectionObserver(() => told()).observe(document.body))"
    )
    page.evaluate("fetch('index.html').then(() => {})")  # Requests, too, are heard of in order.
    assert not any("vega" in url for url in requests)
    Lab(page, "paths").wake()
    assert any("vega" in url for url in requests)


def test_print_gives_the_current_state_on_white_with_its_settings(open_paths):
    lab = open_paths(tab={"color_scheme": "dark"}, n=200, log_lambda=-1.5)
    expect(lab.find(".lab-settings")).to_be_hidden()
    assert lab.page.pdf().startswith(b"%PDF")
    lab.page.set_viewport_size({"width": 680, "height": 960})
    lab.page.emulate_media(media="print")
    expect(lab.find(".lab-settings")).to_be_visible()
    expect(lab.find("figcaption")).to_contain_text(
        re.compile(r"= −1\.50 .*Rows . = 200;", re.DOTALL)
    )
    expect(lab.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert lab.find("input, button, summary").filter(visible=True).count() == 0
    assert lab.root.bounding_box()["height"] < 960
    assert lab.page.evaluate("document.documentElement.scrollWidth") == 680
    assert_shows_its_controls(lab)


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'], ids=["plain", "sandboxed"])
def test_the_lab_works_in_a_frame_of_a_course_site(page, hosted, tmp_path, sandbox):
    source = escape(hosted + "labs/paths.html" + query("paths", seed=2))
    (tmp_path / "index.html").write_text(
        f'<iframe src="{source}" width=800 height=600 {sandbox}></iframe>'
    )
    with hosting(tmp_path) as course:
        page.goto(course)
        lab = Lab(page.frame_locator("iframe"), "paths").ready()
        assert lab.move("n", 200).ready().values == lab.defaults | {"seed": 2, "n": 200}
        assert_shows_its_controls(lab)
        lab.button("Copy link").click()
        expect(lab.find(".lab-notice")).to_contain_text(re.compile("Copy this link: .*paths.n=200"))


def test_the_lab_works_with_storage_blocked_and_sets_no_cookie(page, hosted):
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
            const get = () => { throw new DOMException("Blocked", "SecurityError"); };
            Object.defineProperty(window, name, { get });
        }"""
    )
    lab = Lab.open(page, hosted + "lab.html", "paths")
    assert_shows_its_controls(lab.move("rho", 0.9).ready())
    assert page.context.cookies() == []


def test_the_lab_breaks_no_rule_of_a_strict_content_security_policy(page, paths_site):
    page.add_init_script(
        """window.violations = [];
        addEventListener("securitypolicyviolation", event => violations.push(event.blockedURI));"""
    )
    with hosting(paths_site, {"Content-Security-Policy": "script-src 'self'"}) as url:
        lab = Lab.open(page, url + "lab.html", "paths")
        assert_shows_its_controls(lab.move("n", 30).ready())
        assert page.evaluate("violations") == []
        page.evaluate(
            """() => new Promise(resolve => {
                addEventListener("securitypolicyviolation", () => resolve());
                addEventListener("ran", () => resolve());
                const script = document.head.appendChild(document.createElement("script"));
                script.text = "dispatchEvent(new Event('ran'))";
            })"""
        )
        assert page.evaluate("violations") == ["inline"], "the policy was not in force"


def test_nothing_is_animated_for_a_reader_who_asks_for_less_motion(new_page, hosted):
    lab = Lab.open(new_page(reduced_motion="reduce"), hosted + "labs/paths.html", "paths")
    lab.page.route("**/labs/paths/*", lambda _: None)
    stage = lab.move("n", 200).find(".lab-stage")
    expect(stage).to_have_css("opacity", "0.2")
    expect(stage).to_have_css("transition-duration", "0s")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_colours_stay_apart_for_colour_blind_readers_and_in_grey(open_paths, scheme):
    lab = open_paths(tab={"color_scheme": scheme})

    def linear(name):
        code = lab.root.evaluate(f"lab => getComputedStyle(lab).getPropertyValue('--{name}')")
        return (np.array(list(bytes.fromhex(code[1:]))) / 255) ** 2.2

    def contrast(*pair):
        low, high = sorted(colour @ [0.2126, 0.7152, 0.0722] + 0.05 for colour in pair)
        return high / low

    paper, signal, false, zero = map(linear, ["paper", "signal", "false", "zero"])
    assert (paper.mean() > 0.5) == (scheme == "light")
    assert min(contrast(paper, colour) for colour in (signal, false, zero)) > 2.9
    assert min(contrast(signal, false), contrast(signal, zero)) > 1.4
    for vision in VISIONS.values():
        seen = [np.clip(vision @ colour, 0, 1) ** (1 / 2.2) for colour in (signal, false, zero)]
        assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 0.25
    # Orange and grey can meet in greyscale, so a false positive has a shape of its own.
    shapes = [
        Plot(lab, 1).all("symbol", fill=f"var(--{name})")[0]["d"] for name in ("zero", "false")
    ]
    assert ["A" in shape for shape in shapes] == [True, False]


@pytest.mark.soak
def test_memory_stops_growing_after_a_thousand_changes(open_paths):
    lab = open_paths("labs/paths.html")
    session = lab.page.context.new_cdp_session(lab.page)
    lab.page.clock.install()

    def after(changes):
        lab.root.evaluate(
            """async (lab, changes) => {
                const inputs = lab.querySelectorAll("input");
                const drawn = () => new Promise(resolve => new MutationObserver((_, observer) => {
                    if (lab.dataset.status === "ready") resolve(observer.disconnect());
                }).observe(lab, { attributes: true }));
                let random = 1;
                for (let i = 0; i < changes; i++) {
                    random = (random * 16807) % 2147483647;
                    const input = inputs[random % inputs.length];
                    if (input.type === "checkbox") input.checked = !input.checked;
                    else if (input.value === input.max) input.value = input.min;
                    else input.stepUp(input.step ? 70 : 1);
                    input.dispatchEvent(new Event("input"));
                    await drawn();
                }
            }""",
            changes,
        )
        lab.button("Reset").click()
        lab.ready().page.clock.run_for(1000)  # The lab tidies up within a second.
        session.send("HeapProfiler.collectGarbage")
        return session.send("Runtime.getHeapUsage")["usedSize"], lab.find("*").count()

    (heap, elements), (later_heap, later_elements) = after(1000), after(500)
    assert later_heap < 1.05 * heap
    assert later_elements == elements
    assert_shows_its_controls(lab)
