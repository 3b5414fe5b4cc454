// The dots and bars of a chart: which one is at a point, and what it stands for.

import { show } from "./format.js";
import { splitTrack } from "./state.js";

/** @typedef {import("./format.js").Row} Row */

const ORIGIN = "lassobook origin";
/** The field that tells which row of the state before a row takes the place of. */
export const PLACE = `${ORIGIN}.place`;
// A rule that slopes has a box far larger than itself.
const THICKEST_RULE = 20;

/** A copy of a row for Vega, which leads back to it through any transform that keeps rows. */
export function traceable(row, dataset, place) {
  const copy = { ...row };
  copy[ORIGIN] = { row, dataset, place };
  return copy;
}

/**
 * The items of Vega's scene that are within reach of a point of the plot, the nearest first.
 * @param {any} view @param {{x: number, y: number}} point @param {number} reach
 */
export function marksAt(view, point, reach) {
  const near = [];
  const search = (group, x, y) => {
    for (const item of group.items.flatMap((mark) => mark.items)) {
      if (item.mark.marktype === "group") search(item, x - (item.x ?? 0), y - (item.y ?? 0));
      if (!isDotOrBar(item)) continue;
      const { x1, x2, y1, y2 } = item.bounds;
      const outside = Math.hypot(Math.max(x1 - x, 0, x - x2), Math.max(y1 - y, 0, y - y2));
      // Among marks that overlap, the one whose middle is nearest.
      const distance = outside + Math.hypot((x1 + x2) / 2 - x, (y1 + y2) / 2 - y) / 1000;
      if (outside <= reach) near.unshift({ item, distance });
    }
  };
  search(view.scenegraph().root.items[0], point.x, point.y);
  return near.sort((a, b) => a.distance - b.distance).map(({ item }) => item);
}

function isDotOrBar({ mark, datum, bounds, opacity, tooltip }) {
  const origin = datum?.[ORIGIN];
  if (mark.role !== "mark" || !(origin || tooltip) || opacity === 0) return false;
  if (mark.marktype === "symbol") return true;
  // What the current values draw is a band or a guide.
  if (origin?.dataset === "now") return false;
  if (mark.marktype === "rule") return Math.min(bounds.width(), bounds.height()) < THICKEST_RULE;
  return mark.marktype === "rect";
}

/**
 * What a mark says, a line each: its own tooltip, or its row of the chart's table, or its place.
 * @param {any} item @param {import("./chart.js").Chart} chart @param {any} formats Of the lab.
 * @returns {string[]}
 */
export function describe({ tooltip, datum, mark }, chart, formats) {
  if (tooltip) {
    const pairs = typeof tooltip === "object" ? Object.entries(tooltip) : [[tooltip]];
    return pairs.map((pair) => pair.join(": "));
  }
  const { row, dataset } = datum[ORIGIN];
  const { model, moment, panel } = chart;
  const columns = JSON.parse(panel.dataset.columns);
  const listed = (column) => column.name in row && (!column.needs || moment.values[column.needs]);
  const line = ({ label, name, format }) => `${label}: ${show(row[name] ?? null, format)}`;
  if (dataset === model.table) return columns.filter(listed).map(line);
  return chart.placedBy(mark.name).flatMap((name) => {
    const live = model.datasets.includes(dataset);
    const format = live ? rightFormat(dataset, name, moment.state, formats) : "";
    const label = columns.find((column) => column.name === name)?.label ?? name.replaceAll("_", " ");
    return name in row && format !== undefined ? [line({ label, name, format })] : [];
  });
}

/** A format in which the state holds every digit of a field, if there is one. */
function rightFormat(dataset, field, state, formats) {
  const [ofCurves] = splitTrack(dataset.replace("curves:", ""));
  const table = dataset === "now" ? "" : dataset.startsWith("curves:") ? ofCurves : dataset;
  const prefix = table && `${table}.`;
  const [digits, significant, whole] = (formats[prefix + field] ?? formats[`${prefix}*`])?.[0] ?? [];
  if (digits === undefined) return state.heldIn(table, field);
  return whole ? "" : `.${digits}${significant ? "g" : "f"}`;
}
