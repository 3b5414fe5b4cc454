// Vega spends as long on each point of a line as on a whole dot. So where a chart only draws a
// track's curves as plain lines, Vega gets the two corners of each, and the curve traces itself.

import { everyMark } from "./plots.js";

/** @typedef {import("./state.js").Curve} Curve */
/** @typedef {{xs: string[], y: string}} Fields What varies along a curve: the cursor, and the track. */

const TRACER = "lassobook tracer";
const EVEN_SCALES = ["linear", "log", "pow", "sqrt", "symlog"];
// The ways to order names that do not depend on how many rows each has.
const RANKS = [undefined, "min", "max"];
const STEPPED = "step-after";
const JOINS = [undefined, "linear", STEPPED];

/**
 * The rows that stand for a curve. They give a scale the same domain as all its points would.
 * @param {Curve} curve @returns {import("./format.js").Row[]}
 */
export function corners({ fixed, points }) {
  const [low, high] = [{ ...fixed }, { ...fixed }];
  for (const [field, values] of Object.entries(points)) {
    const numbers = values.filter((value) => value !== null).map(Number);
    [low[field], high[field]] = numbers.length ? [Math.min(...numbers), Math.max(...numbers)] : [null, null];
  }
  low[TRACER] = {
    /** Vega calls this once for the bounds, which it hands over as a pen, and once for the path. */
    context: (pen) => (item) => {
      if (!pen) return path(points, item);
      const [[x, across], [y, up]] = item.axes;
      if (low[y] !== null) for (const corner of [low, high]) pen.lineTo(across(corner[x]), up(corner[y]));
    },
  };
  return [low, high];
}

/** What Vega would write for a line through these points. @param {Curve["points"]} points */
function path(points, { axes: [[x, across], [y, up]], interpolate }) {
  const short = (pixel) => Math.round(pixel * 1000) / 1000;
  const xs = points[x].map((value) => short(across(value)));
  const ys = points[y].map((value) => (value === null ? Number.NaN : short(up(Number(value)))));
  if (xs[0] > xs.at(-1)) for (const pixels of [xs, ys]) pixels.reverse();
  const drawn = (i) => Number.isFinite(xs[i] + ys[i]);
  let text = "";
  for (let i = 0; i < xs.length; i++) {
    if (!drawn(i)) continue;
    if (!drawn(i - 1)) text += `M${xs[i]},${ys[i]}${drawn(i + 1) ? "" : "Z"}`;
    else text += `${interpolate === STEPPED ? `L${xs[i]},${ys[i - 1]}` : ""}L${xs[i]},${ys[i]}`;
  }
  return text;
}

/**
 * A compiled chart that draws a dataset from its `corners`, or nothing if it needs every point.
 * @param {any} spec @param {string} dataset @param {Fields} fields
 */
export function withTracedCurves(spec, dataset, fields) {
  const names = new Set([dataset]);
  for (const { name, source } of spec.data) if (names.has(source)) names.add(name);
  const lines = everyMark(spec).filter((mark) => names.has(rowsOf(mark)) && isPlainLine(mark, spec, fields));
  if (needsPoints(spec, names, lines, fields)) return undefined;

  const leading = (name) => `${TRACER} ${name}`;
  const redrawn = (mark) => {
    if (lines.includes(mark)) return tracing(lineIn(mark), leading(rowsOf(mark)));
    return mark.marks ? { ...mark, marks: mark.marks.map(redrawn) } : mark;
  };
  const transform = [{ type: "filter", expr: `datum["${TRACER}"]` }];
  const firstCorners = [...new Set(lines.map(rowsOf))].map((source) => ({ name: leading(source), source, transform }));
  return {
    ...redrawn(spec),
    data: [...spec.data, ...firstCorners],
    // A line has this width unless something says otherwise, and a shape has none.
    config: { ...spec.config, style: { ...spec.config?.style, [TRACER]: { strokeWidth: 2 } } },
  };
}

/** Vega-Lite puts a line that has several curves in a group of its own. */
const lineIn = (mark) => (mark.name?.endsWith("pathgroup") ? mark.marks[0] : mark);
const rowsOf = ({ from }) => from?.facet?.data ?? from?.data;
const scalesOf = (spec) => everyMark(spec).flatMap((group) => group.scales ?? []);
const isEven = ({ type }) => EVEN_SCALES.includes(type);

/** Whether it draws the track against the cursor, and looks the same all along. @param {Fields} fields */
function isPlainLine(mark, spec, fields) {
  const { type, sort, encode, style } = lineIn(mark);
  if (type !== "line" || sort?.field !== "x" || Object.keys(encode).length > 1) return false;
  const { x, y, defined, ...look } = encode.update;
  const even = scalesOf(spec).filter(isEven).map(({ name }) => name);
  const shows = (names, { scale, field, ...more } = {}) => names.includes(field) && even.includes(scale) && !Object.keys(more).length;
  const themes = [spec.config?.mark, ...style.map((name) => spec.config?.style?.[name])];
  const joins = [look.interpolate?.value ?? look.interpolate, ...themes.map((theme) => theme?.interpolate)];
  return (
    shows(fields.xs, x) &&
    shows([fields.y], y) &&
    joins.every((join) => JOINS.includes(join)) &&
    ignores([look, mark.from.facet?.groupby], fields)
  );
}

/**
 * Whether anything but these lines might tell the corners from the points.
 * @param {Set<string>} names The dataset's, and those of all that are derived from it.
 * @param {any[]} lines @param {Fields} fields
 */
function needsPoints(spec, names, lines, fields) {
  const keepsCurves = ({ type, expr, as }) =>
    expr === `toNumber(datum[${JSON.stringify(as)}])` || (["filter", "formula"].includes(type) && ignores([expr, as], fields));
  const derived = spec.data.filter(({ name }) => names.has(name));
  if (!derived.every(({ transform = [] }) => transform.every(keepsCurves))) return true;

  const keepsDomain = (scale) => isEven(scale) || (ignores(scale.domain, fields) && RANKS.includes(scale.domain?.sort?.op));
  const domains = scalesOf(spec).filter(keepsDomain).map(({ domain }) => domain);
  const understood = [...derived, ...lines, ...domains, ...spec.data.map(({ values }) => values)];
  const mentioned = new Set(strings(spec, understood).flatMap((text) => [text, ...text.split(/["']/)]));
  return [...names, ...lines.map((mark) => lineIn(mark).name)].some((name) => mentioned.has(name));
}

/** The mark that takes a line's place. @param {any} line @param {string} data */
function tracing({ name, style, encode, sort, ...rest }, data) {
  const { x, y, defined, ...look } = encode.update;
  const axis = ({ field, scale }) => `[${JSON.stringify(field)}, copy(${JSON.stringify(scale)})]`;
  const update = { ...look, shape: { field: TRACER }, axes: { signal: `[${axis(x)}, ${axis(y)}]` } };
  // The name is also the element's class, by which a stylesheet knows a line.
  return { ...rest, type: "shape", name: `${name} mark-line`, style: [TRACER, ...style], from: { data }, encode: { update } };
}

/** Whether a part of a spec surely reads none of these fields. @param {Fields} fields */
function ignores(part, { xs, y }) {
  const texts = strings(part);
  const words = (text) => text.split(/[^\p{L}\p{N}_]+/u);
  const used = new Set(texts.flatMap(words));
  const wholeRow = /\bdatum\b(?!\.|\[["'])/;
  return !texts.some((text) => wholeRow.test(text)) && ![...xs, y].some((field) => words(field).every((word) => used.has(word)));
}

/** Each string in a part of a spec. @param {unknown[]} skipped @returns {string[]} */
function strings(part, skipped = []) {
  if (typeof part === "string") return [part];
  return part && !skipped.includes(part) ? Object.values(part).flatMap((inner) => strings(inner, skipped)) : [];
}
