"""Run lassobook as an author does, in a process of its own."""

import io
import os
import re
import subprocess
import sys
import time
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import pytest

from lassobook.cli import main

ROOT = Path(__file__).parents[1]
LASSOBOOK = [sys.executable, "-m", "lassobook"]

SQUARES = """\
from lassobook.lab import Choice, Lab, Readout, State

def compute(n):
    return State(square=n * n)

lab = Lab(
    title="Squares",
    compute=compute,
    controls=[Choice("n", "Number", [1, 2, 3])],
    readouts=[Readout("square", "Square")],
)
"""
PROSE_BOOK = {"book.toml": 'title = "T"', "pages/index.md": "# Start\n\nFirst words.\n"}
LAB_BOOK = PROSE_BOOK | {
    "pages/01-lab.md": "# Lab\n\n::: lab squares\nA caption.\n:::\n",
    "labs/squares.py": SQUARES,
}


def lassobook(*arguments, cwd, command=LASSOBOOK, **environment):
    return subprocess.run(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def invoke(*arguments):
    """Run a command in this process, which is quicker than `lassobook`."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stopped:
        main([*map(str, arguments)])
    said = (stream.buffer.getvalue().decode().replace("\r\n", "\n") for stream in (out, err))
    return subprocess.CompletedProcess(arguments, stopped.value.code, *said)


def succeed(*arguments, cwd):
    """Run a command that must succeed, in this process. Returns its output."""
    with chdir(cwd):
        done = invoke(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def everything_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def visible_in(folder):
    return {name: data for name, data in everything_in(folder).items() if name[0] != "."}


def eventually(condition):
    """The first true value of `condition`. The deadline only keeps a failure from hanging."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


@dataclass
class Server:
    process: subprocess.Popen
    log: Path

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def port(self):
        return int(eventually(lambda: re.search(r"127\.0\.0\.1:(\d+)/", self.output))[1])

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        body = response.read().decode(errors="replace")
        connection.close()
        return response.status, body

    def wait_for(self, words, path="/"):
        eventually(lambda: words in self.get(path)[1])


@contextmanager
def serving(content):
    log = content.parent / "serve.log"
    command = [*LASSOBOOK, "serve", content, "--port", "0", "--jobs", "1"]
    with log.open("wb") as file:
        process = subprocess.Popen(command, cwd=content.parent, stdout=file, stderr=file)
    try:
        yield Server(process, log)
    finally:
        process.kill()
        process.wait()
