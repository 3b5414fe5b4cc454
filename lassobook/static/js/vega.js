// How a chart is handed to Vega, so that a redraw touches as little of the page as it can.

import { withTracedCurves } from "./curves.js";
import { withClosures } from "./expressions.js";
import { PLACE } from "./marks.js";
import { everyMark } from "./plots.js";

// The transforms that neither copy nor merge rows.
const ROW_FOR_ROW = ["filter", "formula", "identifier", "stack", "extent", "bin", "timeunit", "joinaggregate", "window"];
const PATHS = ["line", "area", "trail"];
const SHAPES = ["symbol", "rule", "rect", "text", "arc", "shape"];
let viewClass;

/**
 * Draw a Vega-Lite spec in a new element.
 * @param {any} spec
 * @param {object} datasets
 * @param {string[]} datasets.fed Those whose rows will be replaced.
 * @param {[string, any][]} datasets.curves Those of them that are curves, each with its fields.
 * @param {any[]} datasets.legends The legends that the page shows in place of Vega's.
 * @param {(error: unknown) => void} onError Vega only logs what goes wrong, and draws on.
 * @returns {Promise<{view: any, holder: HTMLElement, compiled: any, traced: string[]}>}
 *   The datasets in `traced` take only the corners of their curves.
 */
export async function embed(spec, { fed, curves, legends }, onError) {
  const holder = document.createElement("div");
  const traced = [];
  let compiled;
  const patch = (given) => {
    let patched = (compiled = listLegends(withoutInputs(given), legends));
    for (const [name, fields] of curves) {
      const quicker = withTracedCurves(patched, name, fields);
      if (quicker) traced.push(name);
      patched = quicker ?? patched;
    }
    return clipEachLayerOnce(reuseMarks(patched, fed));
  };
  const { view } = await window.vegaEmbed(holder, spec, {
    renderer: "svg",
    actions: false,
    defaultStyle: false,
    hover: false,
    // No eval(), which a host's Content-Security-Policy may forbid.
    ast: true,
    viewClass: await (viewClass ??= quickerView()),
    patch,
    // pointer.js shows them, to a finger too.
    tooltip: () => {},
  });
  for (const name of ["role", "aria-roledescription", "aria-label", "style"]) {
    holder.removeAttribute(name);
  }
  // The description and the table speak for a chart; its unnamed marks would only add noise.
  holder.setAttribute("aria-hidden", "true");
  view.error = onError;
  stayOffTheNetwork(view.loader());
  // By default Vega keeps up to ten thousand of the points that each line no longer has.
  view.cleanThreshold = 0;
  keepUnchangedClips(view._renderer);
  keepUnchangedFonts(view._renderer);
  return { view, holder, compiled, traced };
}

/** Vega's View, with closures for its expressions. The bundle gives out the class only with a view. */
async function quickerView() {
  const options = { mode: "vega", renderer: "svg", actions: false, defaultStyle: false, tooltip: false, ast: true };
  const { view } = await window.vegaEmbed(document.createElement("div"), {}, options);
  view.finalize();
  return class extends view.constructor {
    constructor(runtime, given) {
      super(runtime, { ...given, expr: withClosures(given.expr) });
    }
  };
}

/** The page has inputs of its own for these signals. */
function withoutInputs(spec) {
  for (const signal of spec.signals ?? []) delete signal.bind;
  return spec;
}

/** Each of these legends becomes a dataset of its entries, as in exhibit/legends.py. */
function listLegends(spec, legends) {
  const isShown = (legend) => legends.some(({ scale }) => Object.entries(legend).some(([key, value]) => key !== "title" && value === scale));
  for (const group of everyMark(spec)) group.legends &&= group.legends.filter((legend) => !isShown(legend));
  return { ...spec, data: [...spec.data, ...structuredClone(legends.map(({ data }) => data))] };
}

/** The build refuses an image from the network, but sees only a few of the states. */
function stayOffTheNetwork(loader) {
  const { sanitize } = loader;
  loader.sanitize = async (address, options) => {
    const { protocol, host } = new URL(address, location.href);
    if (options?.context !== "href" && protocol !== "data:" && host !== location.host) throw new Error(`${address} is not in the book`);
    return sanitize.call(loader, address, options);
  };
}

/**
 * Vega makes a new element for each new row. With a key it moves the old one, if that has to move.
 * @param {any} group Of a compiled chart. @param {string[]} fed Datasets with a PLACE for each row.
 */
function reuseMarks(group, fed) {
  const placed = new Set(fed);
  const { facet } = group.from ?? {};
  if (facet) placed[placed.has(facet.data) && !facet.field ? "add" : "delete"](facet.name);
  for (const { name, source, transform = [] } of group.data ?? []) {
    const kept = placed.has(source ?? name) && transform.every(({ type }) => ROW_FOR_ROW.includes(type));
    placed[kept ? "add" : "delete"](name);
  }
  for (const mark of group.marks ?? []) {
    if (mark.type === "group") reuseMarks(mark, placed);
    const movable = PATHS.includes(mark.type) || (SHAPES.includes(mark.type) && !mark.sort);
    if (!movable || mark.key || mark.transform || mark.encode?.update?.zindex || !placed.has(mark.from?.data)) continue;
    mark.key = PLACE;
    // Or what lies on top, and the way that a line runs, would depend on the states before.
    const fields = [mark.sort?.field ?? []].flat();
    const orders = fields.map((_, i) => [mark.sort.order].flat()[i] ?? "ascending");
    mark.sort = { field: [...fields, `datum.${PLACE}`], order: [...orders, "ascending"] };
  }
  return group;
}

/** Vega gives each line a clip path of its own, and keeps it long after the line has gone. */
function clipEachLayerOnce(spec) {
  for (const layer of everyMark(spec)) {
    if (layer.name?.endsWith("pathgroup") && layer.marks.every((mark) => mark.clip === true)) {
      layer.clip = true;
      for (const mark of layer.marks) delete mark.clip;
    }
  }
  return spec;
}

/** Vega rewrites its clip paths at every draw, and the browser then repaints all that they clip. */
function keepUnchangedClips(renderer) {
  const write = renderer.defs;
  let written;
  renderer.defs = () => {
    const wanted = JSON.stringify([renderer._defs.clipping, renderer._defs.gradient]);
    if (wanted !== written) write.call(renderer);
    written = wanted;
  };
}

/** It also writes the font of each axis's title again, and the browser then styles and shapes the text anew. */
function keepUnchangedFonts(renderer) {
  const write = renderer._update;
  renderer._update = (kind, element, item) => {
    if (kind.type === "text") element.setAttribute = setIfChanged;
    write.call(renderer, kind, element, item);
  };
}

/** @this {Element} @param {string} name @param {unknown} value */
function setIfChanged(name, value) {
  if (this.getAttribute(name) !== String(value)) Element.prototype.setAttribute.call(this, name, value);
}

/** Where Vega copies a dataset, it keeps an empty entry for every row that it has ever held. */
export function forgetOldRows(view) {
  for (const operator of Object.values(view._runtime.nodes)) {
    if (operator._argval?.derive && operator.value) {
      operator.value = Object.fromEntries(Object.entries(operator.value).filter(([, row]) => row));
    }
  }
}
