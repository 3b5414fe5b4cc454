import json
import os
import re
import shutil
import signal
import socket
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil
import watchfiles
from locket import lock_file
from watchfiles import Change

from lassobook.commands import serve
from tests.running import (
    LAB_BOOK,
    PROSE_BOOK,
    eventually,
    everything_in,
    lassobook,
    serving,
    succeed,
)


def failure_at(server):
    return json.loads(server.get("/.preview/news")[1])["failure"]


@contextmanager
def printing_to(log):
    terminal = os.dup(1)
    with log.open("wb") as file:
        os.dup2(file.fileno(), 1)
    try:
        yield
    finally:
        os.dup2(terminal, 1)
        os.close(terminal)


def test_a_save_is_served_and_no_site_is_written(make_book):
    content = make_book(PROSE_BOOK)
    with serving(content) as server:
        server.wait_for("First words.")
        (content / "pages/index.md").write_text("# Start\n\nSecond words.")
        server.wait_for("Second words.")
        (content / "pages/02-Café noir.md").write_text("# A new page")
        server.wait_for("A new page")
        (content / "book.toml").write_text('title = "A new title"')
        server.wait_for("A new title")
    assert not (content.parent / "site").exists()


def test_the_server_outlives_a_failed_first_build_and_a_later_one(make_book):
    content = make_book(PROSE_BOOK | {"book.toml": 'title = "T"\nlanguge = "en"'})
    with serving(content) as server:
        eventually(lambda: "book.toml:2: unknown key" in failure_at(server))
        (content / "book.toml").write_text('title = "T"')
        server.wait_for("First words.")
        assert not failure_at(server)

        (content / "pages/index.md").write_text("# Start\n\n$\\lamda$")
        eventually(lambda: "index.md:3:" in failure_at(server))
        eventually(lambda: "index.md:3:" in server.output)
        assert "First words." in server.get("/")[1]
        assert "Traceback" not in server.output


def test_only_this_computer_by_its_own_name_is_served(make_book):
    with serving(make_book(PROSE_BOOK)) as server:
        server.wait_for("First words.")
        sockets = psutil.Process(server.process.pid).net_connections()
        assert [s.laddr.ip for s in sockets if s.status == "LISTEN"] == ["127.0.0.1"]
        assert server.get("/", Host=f"localhost:{server.port}")[0] == 200
        for host in ("example.org", "localhost.example.org", ""):
            assert server.get("/", Host=host)[0] == 403
            assert server.get("/.preview/news", Host=host)[0] == 403
        for path in ("/book.toml", "/../content/book.toml", "/%2e%2e/content/book.toml"):
            assert server.get(path)[0] == 404


def test_neither_litter_nor_its_own_output_starts_a_build(make_book, monkeypatch):
    content, noticed = make_book(PROSE_BOOK), set()

    def watch(*arguments, **options):
        for changes in watchfiles.watch(*arguments, **options):
            noticed.update(Path(name).name for _, name in changes)
            yield changes

    monkeypatch.setattr(serve, "watch", watch)
    reasons = serve.reasons_to_build(content, SimpleNamespace(needs_build=True))
    with closing(reasons), printing_to(content / "serve.log"):
        next(reasons)
        os.write(1, b"Built 1 page")
        (content / "pages/.index.md.swp").write_text("1")
        # Changes are heard of in order, so once this one is, the others have had their chance.
        (content / "pages/.next").write_text("# Edited")
        (content / "pages/.next").replace(content / "pages/index.md")
        next(reasons)
    assert noticed == {"index.md"}


def test_an_edit_to_a_lab_is_served_and_a_lost_shard_comes_back(make_book):
    content = make_book(LAB_BOOK)
    lab = content / "labs/squares.py"
    with serving(content) as server:
        server.wait_for('data-value="1"', "/lab.html")
        lab.write_text(lab.read_text().replace("n * n", "n + 6"))
        server.wait_for('data-value="7"', "/lab.html")

        succeed("build", content, "--jobs", 1, cwd=content.parent)
        (shard,) = (n for n in everything_in(content.parent / "site") if "labs/squares/" in n)
        shutil.rmtree(content.parent / ".lassobook-cache")
        eventually(lambda: server.get(f"/{shard}")[0] == 200)
        cache = content.parent / ".lassobook-cache/content"
        with lock_file(cache / "lock"):  # Each request that missed may have started a build.
            shutil.rmtree(cache / "steps")
        server.wait_for('data-value="7"', "/lab.html")


def test_the_preview_is_the_published_page_and_a_reload_script(make_book):
    content = make_book(PROSE_BOOK)
    succeed("build", content, cwd=content.parent)
    site = everything_in(content.parent / "site")
    with serving(content) as server:
        server.wait_for("First words.")
        page, scripts = re.subn(r'<script[^>]*"/\.preview/.*?</script>', "", server.get("/")[1])
    assert (page.encode(), scripts) == (site["index.html"], 1)
    assert not [name for name, data in site.items() if b"lassobook-failure" in data]


def test_a_busy_port_is_named(make_book):
    content = make_book(PROSE_BOOK)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = lassobook("serve", content, "--port", port, cwd=content.parent)
    assert done.returncode == 2
    assert re.fullmatch(rf"Error: cannot listen on port {port}: .*--port\.\n", done.stderr)


def test_a_folder_with_no_book_is_refused_at_once(tmp_path):
    done = lassobook("serve", "--port", 0, cwd=tmp_path)
    assert done.returncode == 1
    assert "content: no such folder" in done.stderr


def test_ctrl_c_stops_the_server_quietly(make_book):
    with serving(make_book(PROSE_BOOK)) as server:
        server.wait_for("First words.")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.output


def test_what_a_build_itself_changes_starts_one_more_build_at_most(tmp_path, monkeypatch):
    def watch(*_, **__):
        for name in ["run.log"] * 5 + ["page.md", "references.bib", "templates/page.html"] * 2:
            yield {(Change.modified, str(tmp_path / name))}

    monkeypatch.setattr(serve, "watch", watch)
    builds = 0
    (tmp_path / "run.log").touch()
    for _ in serve.reasons_to_build(tmp_path, SimpleNamespace(needs_build=True)):
        (tmp_path / "run.log").touch()
        builds += 1
    assert builds == 8  # The first, one more for the log, and one for each save.


def test_cells_run_again_when_they_or_their_data_are_saved(make_book):
    page = "```{python}\nprint('Total', int(open('n.txt').read()) + 1)\n```"
    content = make_book({"pages/index.qmd": page, "n.txt": "1"})
    with serving(content) as server:
        server.wait_for("Total 2")
        (content / "pages/index.qmd").write_text(page.replace("+ 1", "+ 2"))
        server.wait_for("Total 3")
        (content / "n.txt").write_text("5")
        server.wait_for("Total 7")
