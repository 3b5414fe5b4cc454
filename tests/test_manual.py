"""The examples and tables of docs/configuration.md and docs/publishing.md are true."""

import dataclasses
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from lassobook.commands.arguments import COMMANDS
from lassobook.config import KEYS, Limits
from tests.manual import after_commands_of, examples, read_doc
from tests.running import succeed

CONFIGURATION, PUBLISHING = read_doc("configuration"), read_doc("publishing")


@pytest.fixture(scope="module")
def configured(once):
    return after_commands_of("configuration", once)


@pytest.fixture(scope="module")
def published(once):
    return after_commands_of("publishing", once)


def test_the_commands_write_what_the_pages_say(configured, published):
    assert {file.suffix for file in (configured / "answers").iterdir()} == {".html", ".csv"}
    assert (published / "mybook.zip").is_file()


def test_every_command_and_option_is_described():
    for name, (_, takes) in COMMANDS.items():
        section = re.search(rf"^### `{name} .*?(?=^#)", CONFIGURATION, re.MULTILINE | re.DOTALL)[0]
        options = {argument for argument in takes if argument.startswith("--")}
        assert set(re.findall(r"`(--[a-z-]+)", section)) == options


def test_every_key_is_described_and_every_limit_has_its_default():
    assert all(f"\n| `{key}` |" in CONFIGURATION for key in KEYS)
    for key, default in dataclasses.asdict(Limits()).items():
        assert re.search(rf"^\| `{key}` \|.*\| {default:,} \|$", CONFIGURATION, re.MULTILINE)


def test_the_settings_stylesheet_and_template_reach_the_page(configured, page):
    book = configured / "mybook"
    (book / "templates").mkdir()
    files = {"toml": "book.toml", "css": "extra.css", "jinja": "templates/page.html"}
    for language, name in files.items():
        (book / name).write_text(*examples(CONFIGURATION, language), encoding="utf-8")
    succeed("build", book, cwd=configured)
    page.goto((configured / "site/intervals.html").as_uri())
    expect(page.locator("html")).to_have_attribute("lang", "en-GB")
    expect(page.locator("footer").last).to_contain_text("enough? is a text for Statistics 101.")
    line = page.locator('[data-lab] line[stroke="var(--signal)"]').first
    expect(line).to_have_css("stroke", "rgb(0, 105, 92)")


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts allow-downloads"'])
def test_the_frame_works_under_a_sub_path_and_the_policy(published, page, sandbox):
    (frame,), (header,) = examples(PUBLISHING, "html"), examples(PUBLISHING, "http")
    name, policy = header.strip().split(": ")

    def host(route):
        path = urlsplit(route.request.url).path.removeprefix("/book/")
        route.fulfill(path=published / "public" / path, headers={name: policy})

    messages = []
    page.on("console", lambda message: messages.append(message.text))
    page.route("**/*", host)  # Answers every request, so nothing leaves the browser.
    page.set_content(frame.replace("<iframe", f"<iframe {sandbox}"))
    lab = page.frame_locator("iframe").locator('[data-lab="intervals"]')
    expect(lab).to_have_attribute("data-status", "ready", timeout=60_000)
    expect(lab.locator('[data-control="n"]')).to_have_attribute("aria-valuetext", re.compile("50"))
    lab.get_by_text("Tables and downloads").click()
    with page.expect_download():
        lab.get_by_role("button", name="PNG").click()
    assert messages == []
