"""Every page and lab of the chapter. Set LASSOBOOK_SITE to test a built site, not a fresh draft."""

import json
import math
import os
import re
from pathlib import Path
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from lassobook.authors.layout import lab_files
from tests.browser.boxes import FITTED, faults_on_a_projector
from tests.browser.reader import Lab, query
from tests.conftest import CHAPTER
from tests.soaking import soak_all_but

LABS = list(lab_files(CHAPTER))
PAGES = [re.sub(r"^\d+-", "", file.stem) + ".html" for file in sorted(CHAPTER.glob("pages/*.md"))]
LAB_PAGES = [f"labs/{name}.html" for name in LABS]
# Between them, every kind of control, a handoff, and a point to drag.
EACH_LAB = soak_all_but(["paths", "seeds", "net", "diamond"], LABS)
# Links to a lab on the same page, to one on another, and to a target such as λ_min.
EACH_PAGES_LINKS = soak_all_but(["claims.html", "teaching.html"], PAGES)
# Contents, derivations, cells, blanks, the glossary and the references.
VARIED = ["index", "repairs", "claims", "worksheet", "notation", "references"]
EACH_PAGE = soak_all_but([f"{name}.html" for name in VARIED], PAGES)

OPEN_EVERYTHING = """() => {
    for (const details of document.querySelectorAll("main details")) details.open = true;
    for (const question of document.querySelectorAll(".question")) {
        question.dataset.revealed = "";
        question.dataset.shown = "true";
    }
}"""
AXE = """async ([within, rules]) => (await axe.run(within, { rules, resultTypes: ["violations"] }))
    .violations.map(({ help, id, nodes }) =>
        `${help} (${id}): ${nodes.map(node => node.target).join("; ")}`)"""
EVERY_RULE = ["html", {}]
# What a page's own text can get wrong. Colours, charts and formulas come from the templates.
OWN_MARKUP = [{"exclude": [".chart-canvas > *", "math"]}, {"color-contrast": {"enabled": False}}]
VIEWS = [(1280, "light"), (360, "dark"), (360, "light"), (1280, "dark")]
CLIPPED_TEXT = """root => [...root.querySelectorAll(".chart-canvas text")].filter(text => {
    const inner = text.getBoundingClientRect();
    const canvas = text.closest(".chart-canvas");
    const outer = canvas.getBoundingClientRect();
    const margin = parseFloat(getComputedStyle(canvas).overflowClipMargin);
    const shown = inner.width && text.getAttribute("opacity") !== "0";
    return shown && margin < Math.max(outer.left - inner.left, inner.right - outer.right,
        outer.top - inner.top, inner.bottom - outer.bottom);
}).map(text => `“${text.textContent}” in ${text.closest(".chart").dataset.title}`)"""


@pytest.fixture(scope="module")
def site(request):
    built = os.environ.get("LASSOBOOK_SITE")
    return Path(built).resolve() if built else request.getfixturevalue("chapter_site")


@pytest.fixture
def page(page, site):
    """A tab that must ask for nothing but the site."""
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    yield page
    assert [url for url in asked if not url.startswith(site.as_uri())] == []


@pytest.fixture(scope="module")
def is_draft(site):
    return 'class="draft"' in (site / "index.html").read_text(encoding="utf-8")


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.wait_for_function(FITTED)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def clipped_text(lab):
    return [f"{text}, at {lab.values}" for text in lab.root.evaluate(CLIPPED_TEXT)]


def assert_sound(lab):
    """It is ready, every chart has marks, and no number has come out as nonsense."""
    pictures = lab.ready().pictures
    assert all(pictures), lab.values
    words = lab.find(".lab-body").inner_text()
    assert not re.search("NaN|undefined|Infinity", f"{words} {pictures}"), lab.values
    return pictures


@pytest.mark.parametrize(("word", "home"), [("Knockoff", "control"), ("Orthogonal", "window")])
def test_a_word_is_looked_up_and_followed_to_its_definition(page, site, word, home):
    page.goto((site / "references.html").as_uri())
    page.get_by_role("searchbox").fill(word.lower())
    page.keyboard.press("Enter")
    expect(page.locator(":target dt")).to_have_text(re.compile(f"^{word}"))
    page.locator(":target").get_by_role("link", name="Defined on page").click()
    expect(page).to_have_url(re.compile(f"{home}.html#"))
    expect(page.locator("dfn:target")).to_be_in_viewport()


def test_these_tests_know_of_every_page(site):
    built = {file.relative_to(site).as_posix() for file in site.rglob("*.html")}
    assert built == {*PAGES, *LAB_PAGES}


def test_the_labs_outside_the_soaks_have_every_kind_of_control(site):
    def kinds(names):
        pages = ((site / f"labs/{name}.html").read_text("utf-8") for name in names)
        models = (re.search(r'class="lab-model"[^>]*>(.*?)</script>', html)[1] for html in pages)
        return {control["kind"] for model in models for control in json.loads(model)["controls"]}

    assert kinds(name for name in LABS if name in EACH_LAB) == kinds(LABS)


@pytest.mark.parametrize("name", EACH_LAB)
def test_every_control_changes_the_lab_to_what_a_fresh_visit_would_show(page, site, name):
    url = (site / "labs" / f"{name}.html").as_uri()
    lab = Lab.open(page, url, name)
    resize(page, 360)
    opening, clipped = lab.pictures, []
    for control, about in lab.controls.items():
        seen = set()
        ends = about.get("values") or [about.get("low", False), about.get("high", True)]
        for value in [*sorted({ends[0], ends[-1]} - {about["default"]}), about["default"]]:
            pictures = assert_sound(lab.move(control, value))
            assert lab.values[control] == value
            seen.add(json.dumps([pictures, lab.find(".lab-stage").inner_text()]))
            clipped += clipped_text(lab)
        assert len(seen) > 1, f"{control} changes nothing"
    assert lab.pictures == opening
    assert not scrolls_sideways(page)
    for control, about in lab.controls.items():
        lab.move(control, about["values"][-1] if "values" in about else about["default"])
    moved = lab.ready().pictures, lab.readouts
    fresh = Lab.open(page, url, name, **lab.values)
    assert (fresh.pictures, fresh.readouts) == moved
    assert not clipped, "\n".join(clipped)


@pytest.mark.parametrize("name", EACH_LAB)
def test_every_lab_fits_the_smallest_projector(page, site, name):
    lab = Lab.open(page, (site / "labs" / f"{name}.html").as_uri(), name)
    assert faults_on_a_projector(lab) == []


@pytest.mark.parametrize("name", EACH_LAB)
def test_every_scenario_opens_with_its_caption_and_handoffs_carry_it(page, site, name):
    lab = Lab.open(page, (site / "labs" / f"{name}.html").as_uri(), name)
    clipped = clipped_text(lab)
    for link in lab.find("[data-scenario]").all():
        link.click()
        assert_sound(lab)
        assert lab.values == lab.defaults | json.loads(link.get_attribute("data-scenario"))
        expect(link).to_have_attribute("aria-current", "true")
        expect(lab.find(f'[id="{link.get_attribute("aria-describedby")}"]')).to_be_visible()
        expect(lab.find(".lab-notice")).to_be_empty()
        clipped += clipped_text(lab)
    assert not scrolls_sideways(page)
    values = lab.values
    for href in lab.find(".lab-handoff").evaluate_all("links => links.map(link => link.href)"):
        page.goto(href)
        other = Lab(page, Path(urlsplit(href).path).stem).ready()
        shared = {control: values[control] for control in values if control in other.controls}
        assert shared and requests(href) == requests(query(other.name, **shared))
        assert_follows(other, href, may_snap=True)
    assert not clipped, "\n".join(clipped)


def test_the_opening_lab_keeps_its_answer_until_it_is_found_or_asked_for(page, site):
    lab = Lab.open(page, (site / "labs/opening.html").as_uri(), "opening")
    band = lab.find('.chart-canvas [fill="var(--window)"]')
    moves = [("log_lambda", -1, 1), ("log_lambda", -3, 0), ("answer", True, 1)]
    expect(band).to_have_count(0)
    for control, value, bands in moves:
        lab.move(control, value).ready()
        expect(band).to_have_count(bands)


def requests(href):
    return dict(parse_qsl(urlsplit(href).query))


def assert_follows(lab, href, *, may_snap):
    assert_sound(lab)
    values, notice = lab.values, lab.find(".lab-notice").text_content()
    assert "is not a control" not in notice, href
    for key, text in requests(href).items():
        owner, _, name = key.rpartition(".")
        refusals = f"{name} = {text} is not available", f"{name} = “{text[:24]}"
        if owner != lab.name or (may_snap and any(words in notice for words in refusals)):
            continue
        about = lab.controls[name]
        if text in about.get("targets", ()):
            point = math.exp(values[name]) if about["exp"] else values[name]
            slack = {"rel" if about["exp"] else "abs": about["step"]}
            at_an_end = values[name] in (about["low"], about["high"])
            assert at_an_end or point == pytest.approx(lab.readouts[text], **slack), href
        else:
            is_words = isinstance(about["default"], str)
            wanted = text if is_words else json.loads(text.replace("−", "-").lower())
            assert values[name] == wanted, href


@pytest.mark.parametrize("file", EACH_PAGES_LINKS)
def test_every_link_that_sets_controls_leads_to_its_state(page, site, is_draft, file):
    url = (site / file).as_uri()
    links = page.locator('main a[href*="?"]:not([href*="//"], .lab-body a, [data-carry])')
    page.goto(url)
    hrefs = links.evaluate_all("links => links.map(link => link.getAttribute('href'))")
    for href in dict.fromkeys(hrefs):
        if urlsplit(page.url).path == urlsplit(url).path:
            page.evaluate(OPEN_EVERYTHING)
            links.nth(hrefs.index(href)).click()
        else:
            page.goto(urljoin(url, href))
        page.wait_for_url(urljoin(url, href).partition("?")[0] + "*")
        for name in {key.rpartition(".")[0] for key in requests(href)}:
            lab = Lab(page, name)
            assert_follows(lab, href, may_snap=is_draft)
            expect(lab.root).to_be_visible()


def faults_in(page, width, scheme, rules=None):
    """What is cut off or spills over in this view, and what breaks these rules of axe."""
    page.emulate_media(color_scheme=scheme)
    asleep = page.locator("[data-lab]:not([data-status=ready])").filter(visible=True)
    for root in asleep.element_handles():
        Lab(page, root.get_attribute("data-lab")).wake()
    resize(page, width)
    page.evaluate("scrollTo(0, 0)")
    found = page.locator("main").evaluate(CLIPPED_TEXT)
    if scrolls_sideways(page):
        found.append("the page scrolls sideways")
    if rules:
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        found += page.evaluate(AXE, rules)
    return [f"{width} px, {scheme}: {fault}" for fault in found]


@pytest.mark.parametrize("file", EACH_PAGE)
def test_every_page_fits_the_screen_and_its_own_markup_is_accessible(page, site, file):
    page.goto((site / file).as_uri())
    page.evaluate(OPEN_EVERYTHING)
    faults = faults_in(page, 1280, "light") + faults_in(page, 360, "light", OWN_MARKUP)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("file", ["twins.html", "labs/paths.html"], ids=["page", "lab-page"])
def test_each_template_is_accessible_in_light_and_dark(page, site, file):
    page.goto((site / file).as_uri())
    page.evaluate(OPEN_EVERYTHING)
    faults = [fault for view in VIEWS[:2] for fault in faults_in(page, *view, EVERY_RULE)]
    assert not faults, "\n".join(faults)


@pytest.mark.soak
@pytest.mark.parametrize("file", PAGES + LAB_PAGES)
def test_every_page_is_accessible_in_every_view(page, site, file):
    page.goto((site / file).as_uri())
    # Folded, a page is a part of what it is when open. So each view is checked once.
    faults = [fault for view in VIEWS[:2] for fault in faults_in(page, *view, EVERY_RULE)]
    page.evaluate(OPEN_EVERYTHING)
    faults += [fault for view in VIEWS[2:] for fault in faults_in(page, *view, EVERY_RULE)]
    assert not faults, "\n".join(faults)
