// How a chart is handed to Vega, so that a redraw touches as little of the page as it can.

import { everyMark } from "./plots.js";

/**
 * Draw a Vega-Lite spec in a new element.
 * @param {any} spec @param {any[]} legends Those that the page shows in place of Vega's.
 * @param {(error: unknown) => void} onError Vega only logs what goes wrong, and draws on.
 * @returns {Promise<{view: any, holder: HTMLElement, compiled: any}>}
 */
export async function embed(spec, legends, onError) {
  const holder = document.createElement("div");
  const { view, vgSpec } = await window.vegaEmbed(holder, spec, {
    renderer: "svg",
    actions: false,
    defaultStyle: false,
    hover: false,
    // The interpreter needs no eval(), which a host's Content-Security-Policy may forbid.
    ast: true,
    patch: (compiled) => listLegends(withoutInputs(clipEachLayerOnce(compiled)), legends),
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
  return { view, holder, compiled: vgSpec };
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

/** Where Vega copies a dataset, it keeps an empty entry for every row that it has ever held. */
export function forgetOldRows(view) {
  for (const operator of Object.values(view._runtime.nodes)) {
    if (operator._argval?.derive && operator.value) {
      operator.value = Object.fromEntries(Object.entries(operator.value).filter(([, row]) => row));
    }
  }
}
