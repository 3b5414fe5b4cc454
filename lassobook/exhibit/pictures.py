"""A chart's static picture. Where Vega would draw something false, this raises."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import orjson
from markupsafe import Markup

from lassobook.compute.calls import digest_of, reuse, reusing_from
from lassobook.errors import ContentError, Problem
from lassobook.exhibit import Outline
from lassobook.exhibit.converter import compiled, every_group, literal, probe, render
from lassobook.exhibit.layouts import TIERS, arranged
from lassobook.exhibit.legends import drop_legends
from lassobook.exhibit.model import ChartModel, LegendModel, Model, Spec
from lassobook.exhibit.parts import ChartPart, Excerpt, Refusal
from lassobook.exhibit.specs import THEME, renumber
from lassobook.exhibit.views import is_compound
from lassobook.text import PartWanted

# Pixels of a full row of charts on a laptop, and of any chart on a phone.
WIDE, NARROW = 880, 328
# Pixels of a chart in the text's column: beside controls or readouts, and alone.
BESIDE, ALONE = 448, 656

_STAND_IN = "system-ui, sans-serif"
# The signals by which Vega-Lite sizes the views of a compound chart, as in `static/js/fit.js`.
_WIDTH = re.compile(r"(^|_)(width|childWidth|x_step)$")


class OnLogScale(NamedTuple):
    """A field that a mark draws on a logarithmic scale, by the names of the compiled chart."""

    data: str
    field: str
    scale: str  # Empty if each facet has its own, which is then taken to be positive.


def with_all_pictures(outline: Outline, model: Model, calls: Path) -> Outline:
    """Those that are seen until the runtime wakes. `calls` is the folder of the lab's last ones."""
    with reusing_from(calls / "pictures"):
        charts = [
            _with_pictures(part, chart, f"{outline.name}-{i}", WIDE * part.span // 12, {})
            for i, (part, chart) in enumerate(
                zip(outline.parts.charts, model["charts"], strict=True)
            )
        ]
        excerpts = {wanted: _drawn(each, wanted) for wanted, each in outline.excerpts.items()}
    return replace(outline, parts=replace(outline.parts, charts=charts), excerpts=excerpts)


def _drawn(excerpt: Excerpt | Refusal, wanted: PartWanted) -> Excerpt | Refusal:
    if not (isinstance(excerpt, Excerpt) and excerpt.chart):
        return excerpt
    model = orjson.loads(str(excerpt.script))["charts"][0]
    width = BESIDE if excerpt.controls or excerpt.readouts else ALONE
    chart = _with_pictures(excerpt.chart, model, "excerpt", width, dict(wanted.setting))
    return replace(excerpt, chart=chart)


def _with_pictures(
    part: ChartPart, model: ChartModel, name: str, wide: int, setting: Mapping[str, object]
) -> ChartPart:
    """Drawn `wide` pixels wide for a laptop, and for a phone. Their ids start with `name`."""
    spec, wide = model["spec"], part.height if part.square else wide
    widths = {"wide": wide, "narrow": NARROW} if wide > 400 else {"only": wide}
    if model["layouts"]:
        middle = wide if TIERS["middle"] <= wide < TIERS["wide"] else ALONE
        widths = {"narrow": NARROW, "middle": middle, "wide": WIDE}
    pictures, heights = {}, {}
    for size, width in widths.items():
        height = width if part.square else part.height
        svg = picture(spec, width, height, part.place, setting, model["legends"])
        prefix = re.sub(r"\W", "-", f"{name}-{size}-")
        pictures[size] = Markup(
            renumber(r'(?:(?<=id=")|(?<=url\(#))(clip|gradient_)\d+', svg, prefix)
        )
        if model["layouts"]:
            heights[size] = round(dimensions(svg)[1])
    return replace(part, pictures=pictures, heights=heights)


def picture(
    spec: Spec,
    width: int,
    height: int,
    place: Problem,
    setting: Mapping[str, object],
    legends: Sequence[LegendModel] = (),
) -> str:
    """The chart as an SVG element, or a ContentError at `place` that names the `setting`.

    It leaves out `legends`, which the page shows. A compound chart is as tall as it needs to be.
    """
    try:
        inputs = spec, width, height, legends
        return reuse(digest_of(inputs), lambda: _svg(*inputs))
    except ValueError as error:
        where = ", ".join(f"{name}={value}" for name, value in setting.items())
        message = f"with {where}: {error}" if where else str(error)
        raise ContentError(replace(place, message=message)) from None


def _svg(spec: Spec, width: int, height: int, legends: Sequence[LegendModel]) -> str:
    pad = spec["padding"]
    if not is_compound(spec):
        spec = spec | {
            "width": width - pad["left"] - pad["right"],
            "height": height - pad["top"] - pad["bottom"],
        }
    else:
        spec = arranged(spec, max((w for w in TIERS.values() if w <= width), default=width), height)
    # vl-convert lacks the page's font, and would take every label for far wider than it is.
    font = {"font": _STAND_IN} if spec["config"]["font"] == THEME["font"] else {}
    vega = compiled(spec | {"config": spec["config"] | font})
    drop_legends(vega, legends)
    svg, misfits = render(vega, [*map(_off_the_scale, _on_log_scales(vega))])
    if misfits:
        raise ValueError(
            f'"{misfits[0][0]}" is on a log scale, which cannot reach or cross zero. Filter such '
            'rows out, or use type="symlog". Bars and areas start at zero unless stack=None.'
        )
    if is_compound(spec):
        svg = _fitted(vega, svg, width, {param["name"] for param in spec.get("params", ())})
    if re.search(r'<image [^>]*href="(?:https?:)?//', svg, re.I):
        raise ValueError(
            "a chart cannot load an image from the network. Put the image in its address, as "
            'in "data:image/png;base64,...".'
        )
    svg = svg.replace(f'font-family="{_STAND_IN}"', f'font-family="{THEME["font"]}"')
    # A tenth of a pixel is plenty, and halves the page.
    return re.sub(r' (?:d|transform)="[^"]*"', lambda m: re.sub(r"(\.\d)\d+", r"\1", m[0]), svg)


def _fitted(vega: Spec, svg: str, width: int, params: set[str]) -> str:
    """Stretch the views until the whole has this width. Only a drawing tells what axes take."""
    sizes = [(vega, "width")] if vega.get("width") else []
    for signal in vega.get("signals", ()):
        if "value" in signal and _WIDTH.search(signal["name"]) and signal["name"] not in params:
            sizes.append((signal, "value"))
    stretch, before = 1.0, (0.0, 0.0)
    for _ in range(4):
        drawn = dimensions(svg)[0]
        if abs(drawn - width) <= 2 or drawn == before[1]:
            break
        slope = (drawn - before[1]) / (stretch - before[0])
        before, stretch = (stretch, drawn), max(0.3, stretch + (width - drawn) / slope)
        for holder, key in sizes:
            holder[key] *= stretch / before[0]
        svg, _ = render(vega)
    return svg


def dimensions(svg: str) -> list[float]:
    return [*map(float, re.findall(r'viewBox="0 0 (\S+) (\S+)"', svg)[0])]


def log_fields(spec: Spec) -> list[OnLogScale]:
    """What `static/js/chart.js` has to watch in the states that a build does not draw."""
    if b'"type":"log"' not in orjson.dumps(spec):
        return []
    bare: Spec = spec | {"datasets": {}}
    return reuse(digest_of(bare), lambda: _on_log_scales(compiled(bare)))


def _on_log_scales(vega: Spec) -> list[OnLogScale]:
    scales = {
        scale["name"]: scale["name"] if group is vega else ""
        for group in every_group(vega)
        for scale in group.get("scales", ())
        if scale["type"] == "log" and not (scale.get("clamp") and isinstance(scale["domain"], list))
    }
    shared = {data["name"] for data in vega.get("data", ())}

    def walk(marks: list[Spec], faceted: str = "") -> Iterator[OnLogScale]:
        for mark in marks:
            source = mark.get("from", {})
            data = faceted or source.get("facet", source).get("data")
            yield from walk(mark.get("marks", []), data)
            for use in mark.get("encode", {}).get("update", {}).values():
                logged = isinstance(use, dict) and use.get("scale") in scales
                if logged and data in shared and isinstance(use.get("field"), str):
                    yield OnLogScale(data, use["field"].replace("\\", ""), scales[use["scale"]])

    return list(dict.fromkeys(walk(vega.get("marks", []))))


def _off_the_scale(logged: OnLogScale) -> Spec:
    """vl-convert drops Vega's own warning, and with a fixed domain Vega gives none."""
    value = f"datum[{literal(logged.field)}]"
    ends = f"extent(domain({literal(logged.scale)}))" if logged.scale else "[1, 1]"
    fits = f"!isValid({value}) || ({value} * {ends}[0] > 0 && {value} * {ends}[1] > 0)"
    return probe(logged.data, [literal(logged.field)], f"!({fits})")
