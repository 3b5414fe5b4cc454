// One lab on a page: it keeps what is drawn equal to what the controls say.

import { actions } from "./actions.js";
import { interpret, linkTo, remember } from "./address.js";
import { Chart } from "./chart.js";
import { Controls } from "./controls.js";
import { handOn } from "./handoffs.js";
import { withholdPinned } from "./pin.js";
import { unseenCharts } from "./reveal.js";
import { loadScript, Recent } from "./scripts.js";
import { liveText, matches } from "./slots.js";
import { started } from "./started.js";
import { Status } from "./status.js";
import { Store } from "./store.js";

/** @typedef {import("./format.js").Row} Row */

// What can wait does, until the frame that shows a change has been painted.
const PAINTED_MS = 20;
// Charts that are out of sight wait for a pause of this length in a drag.
const PAUSE_MS = 100;
const SETTLE_MS = 600;
const NOTICE_MS = 4000;
const runtimes = new Recent(1);

export class Lab {
  /** @param {HTMLElement} root */
  constructor(root, name = root.dataset.lab) {
    this.root = root;
    this.name = name;
    this.model = JSON.parse(root.querySelector(".lab-model").textContent);
    this.controls = new Controls(this.model.controls, root);
    this.store = new Store(this.model, this.controls, root.dataset.shards);
    this.status = new Status(root);
    this.showValues = liveText(root);
    this.scenarios = root.querySelectorAll("[data-scenario]");
    this.carriers = root.querySelectorAll("[data-carry]");
    const tables = root.querySelectorAll(".lab-values table");
    this.charts = [...root.querySelectorAll(".chart")].map(
      (panel, i) => new Chart(this.model.charts[i], panel, tables[i], this),
    );
    this.unseen = unseenCharts(root);
    /** What Reset returns to: the defaults, and any guess that the reader has committed. */
    this.home = { ...this.controls.defaults };
    /** What Reset asks for on top of that. In a frame, it is the state that the teacher chose. */
    this.start = [];
    this.touched = false;
    this.turn = 0;
    this.queue = Promise.resolve();
    this.listen();
    started(root);
  }

  listen() {
    for (const control of this.controls.shown) {
      const prefetch = () => {
        if (!this.model.axes.includes(control.name) && control.name !== "seed") return;
        for (const values of this.controls.neighbours(control)) this.prepare(values);
      };
      const change = () => {
        const value = control.read();
        if (value === this.controls.values[control.name]) return;
        this.change({ [control.name]: value }, { hurried: true }).then((drawn) => drawn && setTimeout(prefetch, PAINTED_MS));
      };
      for (const type of ["input", "change"]) control.input.addEventListener(type, change);
      // The move is over, and a reload may come next.
      control.input.addEventListener("change", () => this.rememberValues());
      for (const type of ["pointerenter", "focus"]) control.input.addEventListener(type, prefetch);
    }
    this.root.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-action]");
      if (button) actions[button.dataset.action](this, button);
    });
    this.root.querySelector(".lab-values")?.addEventListener("toggle", () => this.fillTables());
    this.root.addEventListener("lassobook:restyle", ({ detail }) => this.restyle(detail));
    addEventListener("online", () => this.status.value === "error" && this.refresh());
  }

  /** Fetch and read a state that the reader is likely to ask for next. @param {Row} values */
  async prepare(values) {
    const state = await this.store.state(values).catch(() => {});
    if (state) for (const chart of this.charts) chart.prepare(state);
  }

  /** In a preview, take the new spec and layouts of each chart that has them. @param {(object | null)[]} drawings */
  restyle(drawings) {
    this.enqueue(() => this.charts.forEach((chart, i) => drawings[i] && chart.restyle(drawings[i])));
    if (this.turn) this.refresh();
  }

  /** Start drawing, unless something already has. */
  wake() {
    if (this.turn) return;
    const values = this.controls.shown.map((control) => [control.name, control.read()]);
    this.controls.set(Object.fromEntries(values));
    this.refresh();
  }

  /**
   * Follow a link: what it leaves out goes back to its default.
   * @param {string[][]} requests @param {...string} remarks For the reader.
   */
  open(requests, ...remarks) {
    const { values, notes } = interpret(requests, this.controls);
    const drawn = this.change({ ...this.home, ...(requests.length && this.controls.own), ...values });
    this.notify([...remarks, ...notes].join(" "));
    return drawn;
  }

  /**
   * Take a guess that the reader has committed on the page; with no value, it has been cleared.
   * One from an earlier visit gives way to the address, and leaves the address as it is.
   * @param {string} name @param {{value?: number, restoring: boolean}} guess
   */
  adopt(name, { value, restoring }) {
    const control = this.controls.get(name);
    this.home[name] = control.parse(String(value))?.value ?? control.default;
    const changes = { [name]: this.home[name] };
    if (!restoring) this.change(changes);
    else if (this.controls.values[name] === control.default) {
      this.controls.set(changes);
      if (this.turn) this.refresh();
    }
  }

  /**
   * The cursor may be given as the name of a readout to go to.
   * @param {Row} changes
   * @param {{hurried?: boolean}} how Under the reader's hand, what they can see comes first.
   */
  change(changes, { hurried = false } = {}) {
    const cursor = this.controls.cursor?.name;
    const known = { ...changes };
    if (cursor in known) this.target = typeof known[cursor] === "string" && known[cursor];
    if (this.target) delete known[cursor];
    this.controls.set(known);
    this.notify("");
    this.root.querySelector(".lab-event")?.replaceChildren();
    this.touched = true;
    this.rememberValues(hurried ? PAINTED_MS : 0);
    return this.refresh(hurried);
  }

  /** @returns {Promise<boolean>} Whether this request was the one drawn. */
  refresh(hurried = false) {
    this.latest = this.fetchAndDraw(++this.turn, hurried);
    return this.latest;
  }

  /** Whether the lab matches its controls, once the latest request has ended. */
  async settled() {
    this.wake();
    for (let awaited; awaited !== this.latest; await awaited) awaited = this.latest;
    return this.status.value === "ready";
  }

  /** @param {number} turn Only the latest request may draw, or a fast drag could end wrong. */
  async fetchAndDraw(turn, hurried) {
    // In the queue, so that an earlier request that is still drawing cannot have the last word.
    const ifLatest = (task) => this.enqueue(() => turn === this.turn && task());
    clearTimeout(this.announcing);
    this.status.loading(this.touched);
    try {
      const [state] = await Promise.all([this.store.state(this.controls.values), this.runtime()]);
      const unseen = this.charts.filter((chart) => hurried && this.unseen.has(chart.panel));
      await ifLatest(() => {
        this.write(state);
        return this.draw(turn, this.charts.filter((chart) => !unseen.includes(chart)));
      });
      if (unseen.length) {
        await new Promise((resume) => setTimeout(resume, PAUSE_MS));
        await ifLatest(() => this.draw(turn, unseen));
      }
      return turn === this.turn;
    } catch (error) {
      console.warn(error);
      await ifLatest(() => this.status.end("error"));
      return false;
    }
  }

  runtime() {
    const url = this.root.dataset.runtime;
    return this.charts.length && runtimes.get(url, () => loadScript(url, () => window.vegaEmbed));
  }

  /** A Vega view must finish one update before it starts the next. @param {() => unknown} task */
  enqueue(task) {
    const done = this.queue.then(task);
    this.queue = done.catch(() => {});
    return done;
  }

  /** Everything but the charts. @param {import("./state.js").State} state */
  write(state) {
    const { controls } = this;
    if (typeof state.fields[this.target] === "number") {
      controls.set({ [controls.cursor.name]: controls.cursorAt(state.fields[this.target]) });
      this.rememberValues();
    }
    this.target = false;
    const { position } = controls;
    const values = { ...controls.at(position), ...state.values(position) };
    this.moment = { state, position, values };
    this.showValues(values);
    this.showLinks(values);
    withholdPinned(this.root, values);
    this.fillTables();
  }

  /** @param {number} turn @param {Chart[]} charts */
  async draw(turn, charts) {
    await Promise.all(charts.map((chart) => chart.draw(this.moment)));
    const whole = this.charts.every((chart) => chart.moment === this.moment);
    this.status.end(whole ? "ready" : "loading");
    // In a drag the next request is already waiting, and its wait starts now.
    if (turn !== this.turn) this.status.loading(true);
    else if (whole && this.touched) this.announcing = setTimeout(() => this.announce(), SETTLE_MS);
  }

  /** @param {Row} values */
  showLinks(values) {
    for (const scenario of this.scenarios) {
      const open = matches({ ...this.home, ...this.controls.own, ...JSON.parse(scenario.dataset.scenario) }, values);
      if (scenario.getAttribute("aria-current") === String(open)) continue;
      scenario.setAttribute("aria-current", String(open));
      document.getElementById(scenario.getAttribute("aria-describedby")).hidden = !open;
    }
    for (const link of this.carriers) {
      const { lab, names } = JSON.parse(link.dataset.carry);
      link.href = linkTo(link.href, lab, Object.fromEntries(names.map((n) => [n, values[n]]))).href;
    }
  }

  fillTables() {
    if (!this.root.querySelector(".lab-values")?.open) return;
    for (const chart of this.charts) chart.fillTable();
  }

  announce() {
    this.root.querySelector(".lab-announcer").textContent = this.summary();
  }

  /** What a screen reader is told once the controls have settled. */
  summary() {
    return this.root.querySelector("[data-when]:not([hidden])")?.textContent ?? "";
  }

  /** @param {string} text */
  notify(text, { briefly = false } = {}) {
    const notice = this.root.querySelector(".lab-notice");
    if (notice.textContent !== text) notice.textContent = text;
    notice.classList.toggle("brief", briefly);
    clearTimeout(this.noticing);
    if (briefly) this.noticing = setTimeout(() => this.notify(""), NOTICE_MS);
  }

  rememberValues(waitMs = 0) {
    const { cursor, defaults } = this.controls;
    const values = { ...this.controls.values, ...(this.target && { [cursor.name]: this.target }) };
    remember(this.name, matches(defaults, values) ? {} : values, waitMs);
    handOn(this);
  }

  /** The controls' values in words, for a copy of the figure. */
  settingsText() {
    const settings = this.root.querySelectorAll(".lab-settings [data-text]");
    const text = (part) => `${part.dataset.text} = ${part.lastElementChild.textContent}`;
    return [...settings].map(text).join("; ");
  }
}
