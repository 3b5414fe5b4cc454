"""Vega-Lite specs in the book's style, and their static pictures."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import orjson

from lassobook.authors.installation import digest
from lassobook.compute.calls import reuse
from lassobook.exhibit.locales import local_config
from lassobook.exhibit.model import Spec
from lassobook.exhibit.views import is_compound, simplified
from lassobook.lab import Chart, colour

_TEXT = {"labelColor": colour("muted"), "titleColor": colour("muted"), "labelFontSize": 11}
_TEXT |= {"titleFontSize": 12, "titleFontWeight": "normal"}
THEME: Spec = {
    # The description and the table speak for a chart; thousands of labelled marks would not.
    "aria": False,
    "background": None,
    "font": "'Source Sans 3', Arial, sans-serif",
    "view": {"stroke": None},
    "axis": _TEXT | {"grid": False, "domainColor": colour("rule"), "tickColor": colour("rule")},
    "legend": _TEXT | {"orient": "bottom", "layout": {"bottom": {"direction": "vertical"}}},
    "header": _TEXT | {"labelColor": colour("ink"), "labelPadding": 4, "titlePadding": 4},
    "title": {"color": colour("ink"), "subtitleColor": colour("muted")},
    "mark": {"color": colour("signal")},
    "rule": {"color": colour("ink")},
    "text": {"color": colour("ink"), "fontSize": 11},
    "range": {"category": [colour(c) for c in ("signal", "false", "accent", "window", "zero")]},
}
THEME["axis"] |= {"gridColor": colour("rule"), "gridOpacity": 0.5}
THEME["legend"] |= {"titleOrient": "left", "offset": 8, "gradientThickness": 10}
THEME["legend"] |= {
    "symbolBaseFillColor": colour("muted"),
    "symbolBaseStrokeColor": colour("muted"),
}
# A legend of sizes wraps. A compound chart has no `width`.
THEME["legend"]["columns"] = {"expr": "width > 400 ? 7 : 4"}
THEME["range"]["category"] += ["#c9a227", "#d16ba5", "#3aa6b9", "#9c755f", "#7f9c2f"]
# Each is the farthest in OKLab from all before it, among those that show on light and dark paper.
_MORE = "a14 96f 650 17f b29 f9a f7e e35 6c2 556 b40 060 9bc 958 c5d 770 77c 090 c98 843 55d 08b"
THEME["range"]["category"] += [f"#{digits}" for digits in _MORE.split()]


def draw(chart: Chart) -> Spec:
    """Run the author's function. Raises ValueError if it does not give an Altair chart."""
    from lassobook.exhibit.shortcuts import shortcuts

    try:
        with shortcuts():
            return _draw(chart, _check_once)
    except Exception:
        # Only now is each part checked as it is made, which is slow, but finds the line at fault.
        return _draw(chart, lambda drawn, _: drawn.to_dict(validate=True))


def _draw(chart: Chart, check: Callable[[Any, Spec], object]) -> Spec:
    import altair

    from lassobook.exhibit.shortcuts import types_left_open

    with altair.data_transformers.enable("default", max_rows=None), types_left_open():
        drawn = chart.draw()
        if not isinstance(drawn, altair.TopLevelMixin):
            raise ValueError(
                f"a chart's function must return an Altair chart, not {type(drawn).__name__}."
            )
        spec = drawn.to_dict(validate=False)
        check(drawn, spec)
        return styled(spec)


def _check_once(drawn: Any, spec: Spec) -> None:
    # As in `to_dict`, the rows of a DataFrame go unchecked.
    given = {name: spec["datasets"][name] for name in drawn._get("datasets", ())}
    reuse(digest(spec), lambda: drawn.validate(spec | {"datasets": given}))


def styled(spec: Spec) -> Spec:
    """What Altair wrote, simplified and in the book's style."""
    # Altair numbers its views and parameters as the process goes, which would vary between builds.
    text = renumber(r'(?<=["_])(view|param)_\d+(?=["_])', orjson.dumps(spec).decode())
    spec = simplified(orjson.loads(text))
    spec.pop("usermeta", None)  # Through this, a spec could have the browser load others.
    spec["config"] = _merged(_merged(THEME, local_config()), spec.get("config", {}))
    if is_compound(spec):
        spec["config"]["axis"] = {"labelSeparation": 6} | spec["config"]["axis"]
    # A chart with padding of its own keeps it, so its axes never shift and line up with others.
    spec["autosize"] = {"type": "none"}
    if is_compound(spec) or "padding" not in spec:
        spec["autosize"] = {"type": "pad" if is_compound(spec) else "fit", "resize": True}
    if not isinstance(sides := spec.get("padding", 4), dict):
        sides = dict.fromkeys(("left", "right", "top", "bottom"), sides)
    spec["padding"] = {"left": 0, "right": 0, "top": 0, "bottom": 0} | sides
    return spec


def live_datasets(spec: Spec) -> list[str]:
    """The datasets that the state has to supply, in the order drawn."""
    return [name for name in named_datasets(spec) if name not in spec.get("datasets", {})]


def named_datasets(spec: Spec) -> list[str]:
    return list(dict.fromkeys(_data_names(spec)))


def with_state(spec: Spec, datasets: Mapping[str, list[Spec]], params: Mapping[str, Any]) -> Spec:
    return spec | {
        "datasets": dict(datasets),
        "params": [
            *({"name": name, "value": value} for name, value in params.items()),
            *(param for param in spec.get("params", []) if param["name"] not in params),
        ],
    }


def renumber(pattern: str, text: str, prefix: str = "") -> str:
    numbers: dict[str, int] = {}
    return re.sub(
        pattern, lambda m: f"{prefix}{m[1]}_{numbers.setdefault(m[0], len(numbers))}", text
    )


def _merged(base: Spec, over: Spec) -> Spec:
    both = {key for key in over if isinstance(base.get(key), dict) and isinstance(over[key], dict)}
    return base | over | {key: base[key] | over[key] for key in over if key in both}


def _data_names(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        if isinstance(source := node.get("data"), dict):
            if "url" in source:
                raise ValueError(
                    f'a chart cannot load a URL, such as "{source["url"]}". Save the file beside '
                    "book.toml and read it in Python: alt.Chart(pandas.read_csv(...)) for a table, "
                    'or alt.Chart(alt.Data(values=json.load(...)["features"])) for GeoJSON.'
                )
            if "name" in source and "values" not in source:
                yield source["name"]
        node = [value for key, value in node.items() if key not in ("data", "datasets")]
    if isinstance(node, list):
        for child in node:
            yield from _data_names(child)
