"""The examples in the manual, and what its commands write."""

import re
import shlex
from functools import partial

from tests.running import ROOT, succeed


def read_doc(name):
    return (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")


def examples(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def _run_commands(text, folder):
    for line in "".join(examples(text, "sh")).splitlines():
        succeed(*shlex.split(line.removeprefix("lassobook ")), cwd=folder)


def after_commands_of(name, once):
    """The folder in which every command on this page of the manual has been run."""
    return once(name, partial(_run_commands, read_doc(name)))
