// The pointer over a chart: dragging its controls, and naming the nearest curve, dot or bar.

import { carries, stepAt } from "./drag.js";
import { describe, marksAt } from "./marks.js";
import { least } from "./plots.js";
import { fillSlots } from "./slots.js";
import { splitTrack } from "./state.js";

const NEAR_PX = 14;
const SIDEWAYS_PX = 6;
const TIP_GAP_PX = 12;

export class Pointer {
  /** @param {import("./chart.js").Chart} chart @param {import("./lab.js").Lab} lab */
  constructor(chart, lab) {
    this.chart = chart;
    this.lab = lab;
    this.tip = chart.panel.querySelector(".chart-tip");
    this.template = chart.panel.querySelector(":scope > template");
    const on = (type, handle) =>
      chart.canvas.addEventListener(type, (event) => chart.moment && handle.call(this, event));
    on("pointerdown", this.press);
    on("pointermove", this.move);
    on("pointerup", this.release);
    on("pointercancel", () => {
      this.start = undefined;
    });
    on("pointerleave", (event) => {
      if (event.pointerType === "touch") return;
      if (this.start) this.move(event);
      else this.unhover();
    });
    // Or WebKit would select the chart, and the text around it.
    on("mousedown", (event) => (chart.model.drag.length || chart.model.selections.length) && event.preventDefault());
    document.addEventListener("pointerdown", ({ target }) => chart.canvas.contains(target) || this.unhover());
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.unhover());
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { model, drag } = this.chart;
    // With Shift, the drag is left to the chart's own selections.
    if (!model.drag.length || event.button !== 0 || (event.shiftKey && model.selections.length)) return;
    const plot = drag.plotAt(this.inPlot(event));
    if (!plot) return;
    const dragging = event.pointerType !== "touch" || event.target === drag.handle;
    this.start = { x: event.clientX, y: event.clientY, plot, dragging };
    this.move(event);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { start } = this;
    if (!start) return this.hover(event);
    // Not at the press, or a click would never reach a mark that it selects.
    if (event.clientX !== start.x || event.clientY !== start.y) this.chart.canvas.setPointerCapture(event.pointerId);
    // A finger that moves up or down is scrolling the page, and must leave the controls alone.
    const across = Math.abs(event.clientX - start.x);
    start.dragging ||= across > Math.max(SIDEWAYS_PX, Math.abs(event.clientY - start.y));
    if (start.dragging) this.drag(event);
  }

  /** A tap moves the controls, then names what is under the finger. @param {PointerEvent} event */
  release(event) {
    const tapped = event.pointerType === "touch" && !this.start?.dragging;
    const moved = this.start && tapped ? this.drag(event) : undefined;
    this.start = undefined;
    if (tapped) Promise.resolve(moved).then(() => this.hover(event));
  }

  /** @param {PointerEvent} event */
  drag(event) {
    return this.lab.change(this.chart.drag.valuesAt(this.start.plot, this.inPlot(event)), { hurried: true });
  }

  /** @param {PointerEvent} event */
  hover(event) {
    const { chart } = this;
    // Vega keeps each element's item on it. A line or a label speaks only if it has a tooltip.
    const touched = document.elementFromPoint(event.clientX, event.clientY)?.__data__;
    if (!touched?.tooltip && chart.model.hover && this.nameCurve(event)) return;
    const items = touched?.tooltip ? [touched] : marksAt(chart.view, this.inPlot(event), NEAR_PX);
    let lines;
    this.unhover();
    // A backdrop has nothing to say, and must not silence a dot beside it.
    if (!items.some((item) => (lines = describe(item, chart, this.lab.model.formats)).length)) return;
    this.tip.textContent = lines.join("\n");
    this.showTip(event);
  }

  /** @param {PointerEvent} event @returns {boolean} Whether a curve is near. */
  nameCurve(event) {
    const { model, moment } = this.chart;
    const { controls } = this.lab;
    const [table, column] = splitTrack(model.hover.track);
    const point = this.inPlot(event);
    const plot = least(this.chart.plots(), (each) => each.distance(point));
    if (!plot || (this.chart.fit && !(plot.has("y", column) && carries(plot, "x", controls.cursor)))) return false;
    const position = stepAt(plot, "x", controls.cursor, point) ?? 0;
    const height = plot.scale("y", column);
    const distance = (row) => Math.abs(height(row[column]) - point.y);
    const near = moment.state.rows(table, position).filter((row) => plot.holds(row) && distance(row) < NEAR_PX);
    const nearest = least(near, distance);
    if (!nearest) return false;
    this.tip.replaceChildren(this.template.content.cloneNode(true));
    fillSlots(this.tip, { ...controls.at(position), ...nearest });
    this.showTip(event);
    this.highlight(nearest[model.hover.key]);
    return true;
  }

  unhover() {
    this.tip.hidden = true;
    this.highlight(null);
  }

  /** For a redraw, which makes the tip's numbers old. */
  hide() {
    this.tip.toggleAttribute("hidden", true);
    if (this.chart.model.hover) this.chart.view.signal("hovered", null);
  }

  highlight(key) {
    const { model, view } = this.chart;
    if (model.hover && view && view.signal("hovered") !== key) {
      this.lab.enqueue(() => view.signal("hovered", key).runAsync());
    }
  }

  /** @param {MouseEvent} event */
  showTip(event) {
    const { tip } = this;
    tip.hidden = false;
    const frame = tip.parentElement.getBoundingClientRect();
    const left = event.clientX - frame.left - tip.offsetWidth / 2;
    const above = event.clientY - tip.offsetHeight - TIP_GAP_PX;
    tip.style.left = `${Math.max(0, Math.min(left, frame.width - tip.offsetWidth))}px`;
    tip.style.top = `${(above > TIP_GAP_PX ? above : event.clientY + 2 * TIP_GAP_PX) - frame.top}px`;
  }

  /** The pointer in the view's own pixels. @param {MouseEvent} event */
  inPlot(event) {
    const { x, y } = this.chart.inPicture(event);
    const [left, top] = this.chart.origin();
    return { x: x - left, y: y - top };
  }
}
