"""What the pointer does over a chart: the drag that moves controls, and Altair's selections."""

from lassobook.errors import unknown
from lassobook.exhibit.converter import signal_name
from lassobook.exhibit.model import Spec
from lassobook.exhibit.views import is_compound, plots, selections, units
from lassobook.lab import Chart, Lab

_SHIFT_DRAG = "[pointerdown[event.shiftKey], window:pointerup] > window:pointermove!"


def dragged_controls(chart: Chart, lab: Lab) -> list[str]:
    """The control that a drag sets along x, and then the one along y, if any."""
    if chart.drag is True:
        if lab.cursor is None:
            raise ValueError("drag=True moves the cursor, but the lab has none.")
        return [lab.cursor.name]
    for name in (names := list(chart.drag or ())):
        if name not in lab.defaults:
            raise ValueError(unknown("control", name, lab.defaults))
    return names


def make_way(spec: Spec, controls: list[str], lab: Lab) -> set[str]:
    """Where a drag moves `controls`, give Shift to the selections that would take it too.

    Changes `spec`. Returns what Shift and a drag now do: "pan", "select", both or neither.
    """
    shifted = set()
    for plot in _dragged_plots(spec, controls, lab):
        for param in selections(plot):
            if isinstance(select := param["select"], str):
                select = param["select"] = {"type": select}
            if select["type"] != "interval":
                continue
            pans = param.get("bind") == "scales"
            for gesture in ["translate"] if pans else ["on", "translate"]:
                if select.get(gesture, True) is True:
                    select[gesture] = _SHIFT_DRAG
                    shifted.add("pan" if pans else "select")
    return shifted


def free_legends(spec: Spec, names: list[str | None]) -> None:
    """The page's own legends set these selections, so a click on the chart must not."""
    for param in selections(spec):
        if signal_name(param["name"]) in names:
            del param["bind"]
            param["select"] = {"on": "legend", "clear": False} | param["select"]


def _dragged_plots(spec: Spec, controls: list[str], lab: Lab) -> list[Spec]:
    """Among several plots, those that have the controls themselves on their axes."""
    if not (controls and is_compound(spec)):
        return [spec] if controls else []

    def has(plot: Spec, channel: str, name: str) -> bool:
        exp = lab.cursor.exp if lab.cursor and lab.cursor.name == name else None
        return any(unit.field(channel) in (name, exp or name) for unit in units(plot))

    axes = list(zip("xy", controls, strict=False))
    if found := [plot for plot in plots(spec) if all(has(plot, *axis) for axis in axes)]:
        return found
    wanted = ", ".join(f'{channel}="{name}"' for channel, name in axes)
    raise ValueError(f"none of the chart's views can be dragged. Give one of them {wanted}.")
