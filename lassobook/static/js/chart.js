// One Vega view. It is embedded once; after that only its datasets and parameters change.

import { Control } from "./controls.js";
import { corners } from "./curves.js";
import { Drag } from "./drag.js";
import { Fit } from "./fit.js";
import { show } from "./format.js";
import { Legend } from "./legend.js";
import { traceable } from "./marks.js";
import { everyMark, placings, plotsOf } from "./plots.js";
import { Pointer } from "./pointer.js";
import { noteSelections, unmagnifyEvents } from "./selections.js";
import { fillTable } from "./slots.js";
import { rowsAlong, splitTrack } from "./state.js";
import { embed, forgetOldRows } from "./vega.js";

/**
 * @typedef {object} Moment What a lab shows.
 * @property {import("./state.js").State} state
 * @property {number} position
 * @property {import("./format.js").Row} values
 */

const HIDDEN_SIZE = 300;
// The size of a chart's small text in exhibit/specs.py. A canvas with a larger font magnifies it.
const TEXT_PX = 11;
// The column that tells the rows of a union apart, as in exhibit/unions.py.
const SOURCE = "lassobook source";
const CURVES = "curves:";
const SWEEP_MS = 1000;
// Vega numbers from 1 the rows that it makes. Those of each dataset start at a multiple of this.
const ROW_IDS = 2 ** 32;

export class Chart {
  /**
   * @param {any} model A ChartModel of exhibit/model.py.
   * @param {HTMLElement} panel @param {HTMLTableElement | undefined} table
   * @param {import("./lab.js").Lab} lab
   */
  constructor(model, panel, table, lab) {
    this.model = model;
    this.panel = panel;
    this.table = table;
    this.canvas = panel.querySelector(".chart-canvas");
    this.lab = lab;
    this.drag = new Drag(this, lab.controls);
    this.pointer = new Pointer(this, lab);
    this.legends = [...panel.querySelectorAll(".legend.encoded")].map((list, i) => new Legend(model.legends[i], list, this));
    this.inputs = model.inputs.map(({ control, signal }) => this.bind(control, signal));
    if (model.selections.length) unmagnifyEvents(this);
    new ResizeObserver(() => lab.enqueue(() => this.resize())).observe(this.canvas);
  }

  /** An input that Altair has bound to a parameter. @param {any} about @param {string} signal */
  bind(about, signal) {
    const control = new Control(about, this.panel.querySelector(`[data-control="${about.name}"]`));
    const set = (value) => control.write(value, { [about.name]: value });
    control.input.addEventListener("input", () => {
      set(control.read());
      this.update(() => this.view.signal(signal, control.read()));
    });
    return { control, signal, set };
  }

  /** Change something of the view's own, which is no part of the state. @param {() => unknown} change */
  async update(change) {
    if (!(await this.lab.settled())) return;
    await this.lab.enqueue(async () => {
      change();
      await this.run();
      this.watchLogScales();
    });
  }

  /** Forget what the reader has selected, zoomed or set. The next draw starts a new view. */
  reset() {
    for (const { control, set } of this.inputs) set(control.default);
    this.stale = this.inputs.length + this.model.selections.length > 0;
  }

  /** The next draw starts a new view of this. @param {object} drawing */
  restyle(drawing) {
    Object.assign(this.model, drawing);
    this.stale = true;
  }

  /** A state keeps its curves, which are most of the work of reading it. @param {Moment["state"]} state */
  prepare(state) {
    for (const name of this.model.datasets) if (name.startsWith(CURVES)) state.curves(name.slice(CURVES.length));
  }

  /** @param {Moment} moment */
  async draw(moment) {
    const { feeds, params } = this.model;
    if (this.stale && this.view) this.discard();
    this.stale = false;
    const holder = this.view ? undefined : await this.embed();
    for (const [name, sources] of Object.entries(feeds)) {
      const changed = (source) => this.model.datasets.includes(source) && differs(source, this.moment, moment);
      if (sources.some(changed)) this.view.data(name, sources.flatMap((source) => this.rowsFor(name, source, moment)));
    }
    for (const name of params) this.view.signal(name, drawable(moment.values[name]));
    this.pointer.hide();
    await this.run(moment);
    if (holder) this.canvas.replaceChildren(holder);
    // After a failure nothing that the view holds can be trusted, so a retry starts a new one.
    if (this.failure) throw this.discard();
    this.moment = moment;
    this.watchLogScales();
    this.sweeping ||= setTimeout(() => this.sweep(), SWEEP_MS);
  }

  /** What a dataset adds to one of Vega's. @param {string} feed @param {string} source @param {Moment} moment */
  rowsFor(feed, source, moment) {
    const { datasets, feeds, labels, selections, spec } = this.model;
    const number = datasets.indexOf(source);
    const runs = number < 0 ? [spec.datasets[source]] : runsOf(source, moment, this.traced.includes(feed) ? corners : rowsAlong);
    // A curve's places do not depend on how many points those before it have.
    const first = (run) => feeds[feed].indexOf(source) * ROW_IDS + run * (moment.state.cursor?.values.length ?? 0);
    const rows = runs.flatMap((own, run) => own.map((row, n) => forVega(row, source, first(run) + n, labels[source])));
    if (feed !== source) for (const row of rows) row[SOURCE] = source;
    // A selection without fields knows a row by its number, which must outlast the state.
    if (selections.length && number >= 0) rows.forEach((row, n) => (row._vgsid_ = (number + 1) * ROW_IDS + n));
    return rows;
  }

  /** Have Vega draw, and bring what stands around its picture up to date. @param {Moment} moment */
  async run({ values } = this.moment) {
    await this.view.runAsync();
    if (this.fit) {
      const box = this.box();
      const height = await this.fit.to(box);
      // It grows for a state with more facets, and never shrinks, so that the page does not bob.
      if (height > box.height) this.panel.style.setProperty(`--${this.tier}`, height);
    }
    for (const legend of this.legends) legend.draw();
    this.drag.showHandle(values);
  }

  /** Vega would draw a zero at the top of a log axis, so such a state gets words and no picture. */
  watchLogScales() {
    const misfit = this.model.logFields.some(([data, field, scale]) => {
      const ends = scale ? this.view.scale(scale).domain() : [1];
      const fits = (value) => value === null || value === undefined || ends.every((end) => end * value > 0);
      return !this.view.data(data).every((row) => fits(row[field]));
    });
    const notice = this.panel.querySelector(".chart-misfit");
    notice?.toggleAttribute("hidden", !misfit);
  }

  sweep() {
    this.sweeping = undefined;
    if (this.view) forgetOldRows(this.view);
  }

  /** Start a view on the opening state, which the build has drawn without an error. */
  async embed() {
    const { feeds, layouts, legends, spec: whole } = this.model;
    this.tier = this.wantedTier();
    const layout = layouts[this.tier];
    const spec = structuredClone(layout ? { ...layout, datasets: whole.datasets } : { ...whole, ...this.size() });
    for (const [name, rows] of Object.entries(spec.datasets)) {
      if (Array.isArray(rows)) spec.datasets[name] = rows.map((row, n) => (typeof row === "object" ? traceable(row, name, n) : row));
    }
    const datasets = { fed: Object.keys(feeds), curves: this.curves(), legends };
    const { view, holder, compiled, traced } = await embed(spec, datasets, (error) => (this.failure = error));
    const fit = layout && new Fit(view, compiled, spec.params.map(({ name }) => name));
    Object.assign(this, { view, compiled, traced, fit });
    for (const { control, signal } of this.inputs) view.signal(signal, control.read());
    return holder;
  }

  /** The datasets that hold a track's curves and nothing else, each with the fields that vary along those. */
  curves() {
    const { feeds, labels } = this.model;
    const { name, exp } = this.lab.controls.cursor ?? {};
    const fields = (dataset) => ({ xs: exp ? [name, exp] : [name], y: splitTrack(dataset.slice(CURVES.length))[1] });
    return Object.keys(feeds).filter((feed) => feed.startsWith(CURVES) && !labels[feed]?.length).map((feed) => [feed, fields(feed)]);
  }

  /** Which layout of a compound chart the stylesheet has made room for. */
  wantedTier() {
    return getComputedStyle(this.canvas).getPropertyValue("--layout");
  }

  plots() {
    return plotsOf(this.view, this.compiled);
  }

  /** The pointer in the picture's own pixels, however it is magnified. @param {MouseEvent} event */
  inPicture({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.canvas.querySelector("svg").getScreenCTM().inverse());
  }

  /** Where the view's own pixels start, in the picture. */
  origin() {
    const [[x, y], { left, top }] = [this.view.origin(), this.view.padding()];
    return [x + left, y + top];
  }

  /** The fields that give a mark its place. @param {string} name The mark's name in Vega. */
  placedBy(name) {
    const mark = everyMark(this.compiled).find((each) => each.name === name);
    const fields = [...placings(mark, "x"), ...placings(mark, "y")].map(({ field }) => field);
    // A bar's field has been stacked, under a longer name.
    const named = fields.filter((field) => typeof field === "string");
    return [...new Set(named.map((field) => field.replaceAll("\\", "").replace(/_(start|end)$/, "")))];
  }

  discard() {
    const { failure } = this;
    this.view.finalize();
    this.view = this.moment = this.failure = undefined;
    return failure;
  }

  /** The canvas, in the picture's pixels. */
  box() {
    const magnified = parseFloat(getComputedStyle(this.canvas).fontSize) / TEXT_PX;
    const pixels = (size) => Math.round(size / magnified || HIDDEN_SIZE);
    return { width: pixels(this.canvas.clientWidth), height: pixels(this.canvas.clientHeight) };
  }

  size() {
    const [{ left, right, top, bottom }, { width, height }] = [this.model.spec.padding, this.box()];
    return { width: width - left - right, height: height - top - bottom };
  }

  async resize() {
    // A pinned copy cannot be redrawn, so on a projector it holds the chart to its size.
    if (!this.panel.querySelector(".pinned-chart")) this.panel.style.setProperty("--fitted", `${this.canvas.clientHeight}px`);
    // On paper the picture sets the box's height, and not the other way round.
    if (!this.moment || !this.canvas.clientWidth || matchMedia("print").matches) return;
    for (const { list } of this.legends) if (this.canvas.clientWidth !== this.width) list.style.minHeight = "";
    this.width = this.canvas.clientWidth;
    if (this.tier !== this.wantedTier()) return this.rearrange();
    const { width, height } = this.size();
    if (!this.fit) this.view.width(width).height(height);
    await this.run();
  }

  /** Another layout is another view, which takes over the selections. */
  async rearrange() {
    const [{ moment }, selectAgain] = [this, noteSelections(this)];
    this.discard();
    await this.draw(moment);
    selectAgain();
    await this.run();
  }

  /** All the rows of its table. A chart that draws nothing of the state has data of its own. */
  rows() {
    const { table, spec } = this.model;
    return table ? runsOf(table, this.lab.moment, rowsAlong).flat() : Object.values(spec.datasets)[0];
  }

  fillTable() {
    const { table, tableRows } = this.model;
    if (table && this.lab.moment) fillTable(this.table, this.rows(), tableRows);
  }
}

/**
 * A dataset's rows: a run of them for each curve, or else all in one run.
 * @param {string} name @param {Moment} moment @param {typeof rowsAlong} rowsOf
 */
function runsOf(name, { state, position, values }, rowsOf) {
  if (name.startsWith(CURVES)) return state.curves(name.slice(CURVES.length)).map(rowsOf);
  return [name === "now" ? [{ ...values }] : state.rows(name, position)];
}

/** A row, with the columns of text that exhibit/labels.py has the chart print. */
function forVega(row, dataset, place, labels = []) {
  const copy = traceable(row, dataset, place);
  for (const key in row) if (typeof row[key] === "bigint") copy[key] = drawable(row[key]);
  for (const { name, field, format } of labels) copy[name] = show(row[field] ?? null, format);
  return copy;
}

/** @param {import("./format.js").Value} value */
function drawable(value) {
  return typeof value === "bigint" ? Number(value) : value;
}

/** @param {string} name @param {Moment | undefined} before @param {Moment} after */
function differs(name, before, after) {
  if (name === "now" || before?.state !== after.state) return true;
  if (name.startsWith(CURVES)) return false;
  return before.position !== after.position && after.state.moves(name);
}
