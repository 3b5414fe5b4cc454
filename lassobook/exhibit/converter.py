"""Vega at build time: compile a spec, draw it, or ask what its data comes to.

Each raises ValueError, also where Vega would only warn and draw something false.
"""

import html
import os
import re
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any

import orjson

from lassobook.compute.workers.child import in_the_build
from lassobook.exhibit.model import Spec

# Vega-Lite's other warnings are about looks, such as two titles for one axis.
_MISLEADING = re.compile(
    r"dropped as it is incompatible|Offset dropped|^Dropping .* from |^Invalid|^Cannot stack"
    r"|scale\. We are using|^Conflicting scale property \"(?:type|reverse)\""
)
# Unicode keeps these characters out of all text.
_OPEN, _NEXT, _CLOSE = "\ufdd0", "\ufdd1", "\ufdd2"
# Numbers that stand for any size, and that no chart has of its own.
_ANY_SIZE = {"width": 400.1357924681, "height": 300.1357924681}

_BORROWING = ContextVar("borrowing", default=False)
_busy = threading.Lock()


def is_started() -> bool:
    return converter.cache_info().currsize > 0


def rehearse() -> None:
    """Start Vega, and draw a chart. The first is slow, so it is best drawn during a wait."""
    x, y = ({"field": name, "type": "quantitative"} for name in "xy")
    layers = [{"mark": mark, "encoding": {"x": x, "y": y}} for mark in ("line", "point")]
    render(compiled({"data": {"values": [{"x": 1, "y": 1}]}, "layer": layers}))


@contextmanager
def borrowing(wanted: bool) -> Iterator[None]:
    """Have a worker use the build's Vega, since one of its own takes half a second to start."""
    token = _BORROWING.set(wanted)
    try:
        yield
    finally:
        _BORROWING.reset(token)


def compiled(spec: Spec) -> Spec:
    """Vega-Lite only passes on a chart's data, values and size, so its pictures share the rest."""
    params, datasets = spec.get("params", ()), spec.get("datasets", {})
    values = {each["name"]: each["value"] for each in params if each.keys() == {"name", "value"}}
    size = {side: spec[side] for side in _ANY_SIZE if isinstance(spec.get(side), int | float)}
    bare: Spec = spec | {side: _ANY_SIZE[side] for side in size} | {"datasets": {}}
    if params:
        bare["params"] = [p | {"value": 0} if p["name"] in values else p for p in params]
    text = _compiled(literal(bare))
    for side, pixels in size.items():
        text = text.replace(literal(_ANY_SIZE[side]), literal(pixels))
    vega: Spec = orjson.loads(text)
    for data in vega.get("data", ()):
        if data["name"] in datasets:
            data["values"] = datasets[data["name"]]
    for signal in vega.get("signals", ()):
        if signal["name"] in values:
            signal["value"] = values[signal["name"]]
    return vega


@lru_cache(maxsize=16)
def _compiled(spec: str) -> str:
    if _BORROWING.get():
        return in_the_build(_compiled, spec)
    with _busy, _explained(), _printed() as lines:
        vega = converter().vegalite_to_vega(spec, show_warnings=True)
    for warning in (line.removeprefix("WARN ") for line in lines):
        if _MISLEADING.search(warning):
            raise ValueError(f"Vega-Lite cannot draw this as it is written: {warning}")
    return literal(vega)


def render(vega: Spec, probes: Sequence[Spec] = ()) -> tuple[str, list[list[str]]]:
    """The SVG of a compiled chart, and what its probes have said."""
    if _BORROWING.get():
        return in_the_build(render, vega, probes)
    with _busy, _explained():
        # Not as JSON, which is quicker, since vl-convert may read a number's last bit wrong.
        probed = vega | {"marks": [*vega.get("marks", ()), *probes]}
        svg = converter().vega_to_svg(probed, allowed_base_urls=[])
    said = [html.unescape(row).split(_NEXT) for row in re.findall(f"{_OPEN}([^<]*){_CLOSE}", svg)]
    return re.sub(r'<g class="mark-text role-probe[^>]*?(/>|>.*?</g>)', "", svg, flags=re.S), said


def probe(data: str, expressions: Sequence[str], where: str = "true") -> Spec:
    """A mark that says these expressions for each row, since vl-convert gives only pictures."""
    words = f" + '{_NEXT}' + ".join(f"({each})" for each in expressions)
    text = {"signal": f"({where}) ? '{_OPEN}' + {words} + '{_CLOSE}' : null"}
    update = {"text": text, "fontSize": {"value": 0}}
    return {"type": "text", "role": "probe", "from": {"data": data}, "encode": {"update": update}}


def literal(value: object) -> str:
    """As a Vega expression."""
    return orjson.dumps(value).decode()


def signal_name(name: str) -> str:
    """What Vega-Lite makes of a parameter's name."""
    return re.sub(r"\W", "_", name, flags=re.ASCII)


def every_group(group: Mapping[str, Any]) -> Iterator[Any]:
    """A compiled chart, and each mark within it."""
    yield group
    for mark in group.get("marks", ()):
        yield from every_group(mark)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        cause = " ".join(str(error).split("\n    at ")[0].split())
        if signal := re.search(r'Unrecognized signal name: "(\w+)"', cause):
            cause = (
                f'the chart does not know "{signal[1]}". Write datum.{signal[1]} for a column, '
                f'or give the Chart params=["{signal[1]}"] for a current value.'
            )
        raise ValueError(cause) from None


@contextmanager
def _printed() -> Iterator[list[str]]:
    """The lines that native code writes to stderr, which is where vl-convert's warnings go."""
    lines: list[str] = []
    stderr = os.dup(2)
    with tempfile.TemporaryFile() as log:
        os.dup2(log.fileno(), 2)
        try:
            yield lines
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
        log.seek(0)
        lines += log.read().decode(errors="replace").splitlines()


@cache
def converter() -> Any:
    """vl-convert, started in UTC, where `static/js/utc.js` puts the browser's Vega too."""
    import vl_convert

    zone, os.environ["TZ"] = os.environ.get("TZ"), "UTC"
    try:
        vl_convert.vega_to_svg({"signals": [{"name": "a", "update": "hours(datetime(2000, 1))"}]})
    finally:
        del os.environ["TZ"]
        os.environ.update({} if zone is None else {"TZ": zone})
        if sys.platform != "win32":
            time.tzset()
    return vl_convert
