import pytest
from playwright.sync_api import expect

from tests.labs import toy
from tests.running import LAB_BOOK, PROSE_BOOK, serving

PATIENCE = 120_000
FILLER = "\nA paragraph that makes the page long.\n" * 60


def test_a_save_reloads_the_page_with_its_scroll_and_controls(make_book, page):
    text = LAB_BOOK["pages/01-lab.md"].replace("# Lab\n", "# Lab\n" + FILLER) + FILLER
    content = make_book(LAB_BOOK | {"pages/01-lab.md": text})
    with serving(content) as server:
        server.wait_for("A caption.", "/lab.html")
        page.goto(server.url + "lab.html")
        lab = page.locator('[data-lab="squares"]')
        lab.scroll_into_view_if_needed()
        expect(lab).to_have_attribute("data-status", "ready")
        # Hold back the address, as when the save comes just after a drag.
        page.evaluate("() => { window.setTimeout = () => 0; performance.now = () => -1e6; }")
        lab.locator('[data-control="n"]').focus()
        page.keyboard.down("End")
        square = lab.locator('[data-readout="square"]')
        expect(square).to_have_attribute("data-value", "9")
        scrolled = page.evaluate("scrollY")
        assert scrolled > 1000
        assert "squares.n" not in page.url

        (content / "pages/01-lab.md").write_text(text + "\n## New words.\n")
        expect(page.get_by_role("heading", name="New words.")).to_be_attached(timeout=PATIENCE)
        expect(square).to_have_attribute("data-value", "9")
        page.wait_for_function("y => Math.abs(scrollY - y) < 5", arg=scrolled)


def test_prose_changes_in_place_and_anything_else_by_a_reload(make_book, page, new_page):
    text = "# Lab\n\nTry [three](?squares.n=3) first.\n\n::: lab squares\n:::\n\nLast words.\n"
    text += "\n::: exercise\nanswer: 1\n\nHow many?\n:::\n"
    book = {"pages/01-lab.md": text, "book.toml": 'title = "T"\nstylesheets = ["a.css"]'}
    content, other = make_book(LAB_BOOK | book | {"a.css": ""}), new_page()
    edits = [
        ("first.", "at once.", True),
        ("Last words.", "A *new* $x^2$.\n\n- One\n- Two\n\nThe end.", True),
        ("- One\n", "", True),
        ("The end.", "```\nprint(1)\n```", False),
        ("n=3", "n=2", False),
    ]
    blocks = "document.querySelectorAll('article > :not(.lab, .exercise)')"
    prose = f"() => [...{blocks}].map(block => block.outerHTML)"
    with serving(content) as server:
        server.wait_for("Last words.", "/lab.html")
        page.goto(server.url + "lab.html")
        for old, new, in_place in edits:
            page.wait_for_function("performance.getEntriesByName(location.href).length > 1")
            before = page.evaluate(f"window.stayed = true; JSON.stringify(({prose})())")
            make_book({"pages/01-lab.md": (text := text.replace(old, new))})
            has_changed = (
                f"b => document.readyState == 'complete' && JSON.stringify(({prose})()) != b"
            )
            page.wait_for_function(has_changed, arg=before, timeout=PATIENCE)
            other.goto(page.url)
            assert page.evaluate(prose) == other.evaluate(prose)
            assert page.evaluate("window.stayed === true") == in_place
        make_book({"a.css": "h1 { color: rgb(1, 2, 3) }"})
        expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)", timeout=PATIENCE)


def test_a_restyled_chart_changes_in_place_whether_its_lab_is_awake_or_not(make_book, page):
    def book(title="Old", caption="T"):
        drawing = f"alt.Chart(data()).mark_point().encode(alt.X('value:Q', title='{title}'))"
        return toy(more=f"charts=[Chart(lambda: {drawing}, '{caption}', 'D', name='c')]") | {
            "pages/index.md": f"::: lab toy\n:::\n{FILLER * 2}\n::: lab toy\nchart: c\n:::"
        }

    with serving(make_book(book())) as server:
        server.wait_for("Old")
        page.goto(server.url)
        lab, part = page.locator("[data-lab]"), page.locator("[data-part]")
        lab.locator('[data-control="n"]').press("End")
        dot = lab.locator(".chart-canvas [class*=mark-symbol] path")
        expect(lab).to_have_attribute("data-status", "ready")
        place = dot.get_attribute("transform")
        page.wait_for_function("u => performance.getEntriesByName(u).length > 1", arg=server.url)
        page.evaluate("window.stayed = true")

        make_book(book("New"))
        for each in (lab, part):
            expect(each.locator(".chart-canvas")).to_contain_text("New", timeout=PATIENCE)
            expect(each.locator(".chart-canvas")).not_to_contain_text("Old")
        assert (dot.get_attribute("transform"), page.evaluate("window.stayed")) == (place, True)
        part.scroll_into_view_if_needed()
        expect(part).to_have_attribute("data-status", "ready")
        expect(part.locator(".chart-canvas svg")).to_contain_text("New")

        make_book(book("New", caption="Renamed"))
        expect(lab.locator(".chart-title").first).to_have_text("Renamed", timeout=PATIENCE)
        assert not page.evaluate("window.stayed")


def test_what_scripts_have_read_is_never_left_stale_by_a_save(make_book, page):
    text = "# Start\n\nGeese.\n\n$$x$$\n\n## One {#part}\n" + FILLER
    content = make_book(PROSE_BOOK | {"pages/index.md": text, "pages/other.md": "# Other"})

    def save(old, new):
        nonlocal text
        page.wait_for_function("performance.getEntriesByName(location.href).length > 1")
        make_book({"pages/index.md": (text := text.replace(old, new))})

    with serving(content) as server:
        server.wait_for("Geese.")
        page.goto(server.url)
        page.evaluate("async () => { window.stayed = true; await document.fonts.ready }")
        save("$$x$$", f"$${'x' * 200}$$")
        expect(page.locator("article .overflows")).to_have_count(1, timeout=PATIENCE)
        assert page.evaluate("window.stayed")

        save("## One", "## Two")
        expect(page.locator("article h2")).to_contain_text("Two", timeout=PATIENCE)
        page.wait_for_load_state()
        page.evaluate("scrollTo(0, 1000)")
        expect(page.locator('nav [aria-current="location"]')).to_have_text("Two")

        page.wait_for_function("performance.getEntriesByName(location.href).length > 1")
        page.evaluate("performance.setResourceTimingBufferSize(0)")  # As after a long sitting.
        results = page.locator("[data-search-results] a")
        page.get_by_role("searchbox").fill("geese")
        expect(results).to_have_count(1)
        script = (
            "<script>document.title = document.querySelector('b').previousSibling.data</script>"
        )
        save("Geese.", "Hens.")
        expect(page.locator("article")).to_contain_text("Hens.", timeout=PATIENCE)
        page.wait_for_load_state()
        page.get_by_role("searchbox").fill("hens")
        expect(results).to_contain_text("Hens")

        save("Hens.", f"Hens<b></b>\n\n{script}")
        expect(page).to_have_title("Hens", timeout=PATIENCE)
        save("Hens", "Ducks")
        expect(page).to_have_title("Ducks", timeout=PATIENCE)


@pytest.mark.parametrize("mended", ["First words.", "Other words."])
def test_an_error_shows_as_text_until_it_is_mended(make_book, page, mended):
    content = make_book(PROSE_BOOK)
    index = content / "pages/index.md"
    with serving(content) as server:
        server.wait_for("First words.")
        page.goto(server.url)
        failure = page.locator("#lassobook-failure")
        index.write_text("# Start\n\n[a link](<b>old.md)\n\n::: <b>old\n:::\n")
        expect(failure).to_contain_text("index.md:5:", timeout=PATIENCE)
        expect(failure).to_contain_text("<b>old")
        expect(failure.locator("b")).to_have_count(0)
        expect(page.locator("main")).to_contain_text("First words.")

        index.write_text(PROSE_BOOK["pages/index.md"].replace("First words.", mended))
        expect(failure).to_have_count(0, timeout=PATIENCE)
        expect(page.locator("main")).to_contain_text(mended)


def test_a_page_opened_before_any_build_succeeds_becomes_the_book(make_book, page):
    content = make_book(PROSE_BOOK | {"book.toml": "title = "})
    with serving(content) as server:
        page.goto(server.url)
        expect(page.get_by_role("alert")).to_contain_text("book.toml:1:", timeout=PATIENCE)
        (content / "book.toml").write_text('title = "T"')
        expect(page.locator("main")).to_contain_text("First words.", timeout=PATIENCE)
