// What a drag over a chart sets: the cursor along x, or two controls at a point.

import { least } from "./plots.js";

// Among several plots, a press must be this near to one that can be dragged.
const NEAR_PX = 14;

export class Drag {
  /** @param {import("./chart.js").Chart} chart @param {import("./controls.js").Controls} controls */
  constructor(chart, controls) {
    this.chart = chart;
    /** @type {["x" | "y", any][]} */
    this.axes = chart.model.drag.map((name, i) => ["xy"[i], controls.get(name)]);
  }

  /** A single chart's axes are the controls whatever their fields are called. */
  plots() {
    const fits = (plot) => this.axes.every(([axis, control]) => carries(plot, axis, control));
    return this.chart.plots().filter((plot) => !this.chart.fit || fits(plot));
  }

  /** The plot in which a drag from this point moves, if any. @param {{x: number, y: number}} point */
  plotAt(point) {
    const plot = least(this.plots(), (each) => each.distance(point));
    return !this.chart.fit || plot?.distance(point) <= NEAR_PX ? plot : undefined;
  }

  /** The controls' values that are drawn nearest to a point. @returns {import("./format.js").Row} */
  valuesAt(plot, point) {
    const nearest = ([axis, control]) => [control.name, control.values[stepAt(plot, axis, control, point)]];
    return Object.fromEntries(this.axes.map(nearest).filter(([, value]) => value !== undefined));
  }

  /** Put a ring around the point. A finger on it drags, where elsewhere it would scroll the page. */
  showHandle(values) {
    if (this.axes.length < 2) return;
    const { view } = this.chart;
    const [plot] = this.plots();
    this.handle ??= Object.assign(document.createElement("span"), { className: "chart-handle" });
    if (this.handle.parentElement !== view.container()) view.container().append(this.handle);
    const [x, y] = this.axes.map(([axis, control]) => plot && pixels(plot, axis, control)(control.values.indexOf(values[control.name])));
    this.handle.hidden = !(plot?.distance({ x, y }) < 1);
    const [left, top] = this.chart.origin();
    this.handle.style.setProperty("--x", left + x);
    this.handle.style.setProperty("--y", top + y);
  }
}

/** Whether a plot has a control along an axis. @param {"x" | "y"} axis */
export function carries(plot, axis, { name, exp }) {
  return plot.has(axis, name) || Boolean(exp && plot.has(axis, exp));
}

/** The position among a control's values that is drawn nearest to a point. @param {"x" | "y"} axis */
export function stepAt(plot, axis, control, point) {
  const pixel = pixels(plot, axis, control);
  return least(control.values.keys(), (i) => Math.abs(pixel(i) - point[axis]));
}

/** An axis shows either a slider's own values, or what they are the logarithm of. */
function pixels(plot, axis, { name, exp, values, points }) {
  const [field, shown] = exp && plot.has(axis, exp) ? [exp, points] : [name, values];
  const scale = plot.scale(axis, field);
  return (position) => scale(shown[position]);
}
