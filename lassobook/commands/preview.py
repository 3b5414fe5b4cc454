"""A web server on this computer alone, which shows a site straight from memory."""

import json
import mimetypes
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Condition
from urllib.parse import unquote
from uuid import uuid4

from lassobook.compute.stored import DamagedCache, Files, content_of
from lassobook.site.search import INDEX

NEWS_PATH = ".preview/news"
SCRIPTS = {f".preview/{name}": Path(__file__).with_name(name) for name in ("reload.js", "patch.js")}
# A site that points its own name at 127.0.0.1 could otherwise read the unpublished book.
OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1)(:\d+)?", re.IGNORECASE)
# Python's own table: the system's may call a script plain text, which browsers refuse to run.
TYPES = mimetypes.MimeTypes()
NOTICE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width"><title>Preview</title>
<body style="font: 1.1rem/1.5 system-ui; margin: 3rem 1.5rem"><p>{}</p></body></html>"""
BUILDING = NOTICE.format("The book appears here as soon as it is built.").encode()
NOT_FOUND = NOTICE.format('The book has no such page. <a href="/">Go to its start.</a>').encode()


def new_tag() -> str:
    return uuid4().hex


@dataclass(frozen=True)
class Snapshot:
    """The last good site, and what has gone wrong since. Each tag changes with what it names."""

    files: Files = field(default_factory=dict)
    failure: str = ""
    site_tag: str = field(default_factory=new_tag)
    assets_tag: str = field(default_factory=new_tag)  # All but the pages and the search index.
    tag: str = field(default_factory=new_tag)


class Preview(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On Windows this option would let two servers share a port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.snapshot = Snapshot()
        self.needs_build, self.has_lost = True, False
        self.changed = Condition()

    def show(self, files: Files) -> None:
        shown = Snapshot() if self.has_lost else self.snapshot
        self.has_lost = False
        if files == shown.files:
            self.announce(replace(shown, failure="", tag=new_tag()))
        elif _assets(files) == _assets(shown.files):
            self.announce(Snapshot(files, assets_tag=shown.assets_tag))
        else:
            self.announce(Snapshot(files))

    def show_failure(self, failure: str) -> None:
        self.announce(replace(self.snapshot, failure=failure, tag=new_tag()))

    def announce(self, snapshot: Snapshot) -> None:
        with self.changed:
            self.snapshot = snapshot
            self.changed.notify_all()

    def news_after(self, tag: str) -> bytes:
        """Wait, for half a minute at most, until there is something that a page has not seen."""
        with self.changed:
            self.changed.wait_for(lambda: self.snapshot.tag != tag, timeout=30)
            now = self.snapshot
        tags = {"tag": now.tag, "site": now.site_tag, "assets": now.assets_tag}
        return json.dumps(tags | {"failure": now.failure}).encode()


class Handler(BaseHTTPRequestHandler):
    server: Preview
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # A reloading page hangs up on its open requests.
            super().handle()

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        name = unquote(path).removeprefix("/") + ("index.html" if path.endswith("/") else "")
        if not OWN_HOST.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN, explain=f"Open {self.server.url}")
        elif name == NEWS_PATH:
            self.reply(HTTPStatus.OK, "news.json", self.server.news_after(query))
        elif name in SCRIPTS:
            self.reply(HTTPStatus.OK, name, SCRIPTS[name].read_bytes())
        else:
            self.reply(*self.look_up(name, self.server.snapshot))

    do_HEAD = do_GET

    def look_up(self, name: str, snapshot: Snapshot) -> tuple[HTTPStatus, str, bytes]:
        if not snapshot.files:
            return HTTPStatus.SERVICE_UNAVAILABLE, "notice.html", reloading(BUILDING, snapshot)
        if name in snapshot.files:
            try:
                body = content_of(snapshot.files[name])
            except DamagedCache:
                self.server.needs_build = self.server.has_lost = True
            else:
                is_page = name.endswith(".html")
                return HTTPStatus.OK, name, reloading(body, snapshot) if is_page else body
        return HTTPStatus.NOT_FOUND, "notice.html", reloading(NOT_FOUND, snapshot)

    def reply(self, status: HTTPStatus, name: str, body: bytes) -> None:
        # Answering "not modified" lets the browser keep the chart runtime that it has compiled.
        etag = f'"{sha256(body).hexdigest()}"'
        if status is HTTPStatus.OK and self.headers.get("If-None-Match") == etag:
            status = HTTPStatus.NOT_MODIFIED
        kind = TYPES.guess_type(name)[0] or "application/octet-stream"
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        is_final = etag[1:13] in name  # It is named after its content, as assets are.
        self.send_header("Cache-Control", "max-age=86400, immutable" if is_final else "no-cache")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("ETag", etag)
        self.end_headers()
        if self.command == "GET" and status is not HTTPStatus.NOT_MODIFIED:
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for builds and their problems."""


def _assets(files: Files) -> Files:
    return {name: file for name, file in files.items() if not name.endswith((".html", INDEX))}


def reloading(page: bytes, snapshot: Snapshot) -> bytes:
    """The page with the reload script, which is added only here and so is never published."""
    address = f"/.preview/reload.js?{snapshot.site_tag}-{snapshot.assets_tag}"
    script = f'<script type="module" src="{address}"></script>'.encode()
    start, end, rest = page.rpartition(b"</body>")
    return start + script + end + rest if end else page + script
