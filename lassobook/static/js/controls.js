// A lab's controls: their values, and the inputs that show them.

import { fillSlots } from "./slots.js";
import { holdSteady } from "./steady.js";

/** @typedef {import("./format.js").Value} Value */
/** @typedef {import("./format.js").Row} Row */

// Enough for the whole of most sliders, since a click may land anywhere on one.
const NEIGHBOURS = 5;
const SWITCHES = new Map([
  ["0", false],
  ["false", false],
  ["1", true],
  ["true", true],
]);

export class Control {
  /** @param {any} about A ControlModel of exhibit/model.py. @param {HTMLInputElement} input */
  constructor(about, input) {
    Object.assign(this, about);
    this.input = input;
    this.output = input?.closest(".control").querySelector(".control-value");
    if (this.kind === "toggle") this.values = [false, true];
    if (this.step) {
      const length = Math.round((this.high - this.low) / this.step) + 1;
      const value = (_, i) => Number((this.low + i * this.step).toFixed(this.decimals)) + 0;
      this.values = Array.from({ length }, value);
      this.points = this.exp ? this.values.map(Math.exp) : this.values;
    }
    if (!this.output) return;
    this.output.dataset.longest = this.longestText();
    for (const button of input.parentElement.querySelectorAll("[data-nudge]")) {
      button.addEventListener("click", () => {
        input.stepUp(Number(button.dataset.nudge));
        for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
      });
    }
  }

  /** The stylesheet keeps room for it, so that the label beside the value never wraps anew. */
  longestText() {
    const copy = this.output.cloneNode(true);
    // Along an even scale the longest is at an end, or one step in, where the decimals show.
    const tried = this.step ? [...this.values.slice(0, 2), ...this.values.slice(-2)] : this.values;
    const texts = tried.map((value) => {
      fillSlots(copy, { [this.name]: value, [this.exp]: Math.exp(value) });
      return copy.textContent;
    });
    return texts.reduce((a, b) => (b.length > a.length ? b : a));
  }

  /** @returns {Value} What the input holds. A choice's slider holds a position in its list. */
  read() {
    if (this.kind === "toggle") return this.input.checked;
    if (this.kind === "menu") return this.values[this.input.selectedIndex];
    const number = Number(this.input.value);
    return this.step ? this.nearest(number) : this.values[number];
  }

  /** @param {Value} value @param {Row} values */
  write(value, values) {
    if (!this.input) return;
    const position = this.values.indexOf(value);
    if (this.kind === "toggle") this.input.checked = value;
    else if (this.kind === "menu") this.input.selectedIndex = position;
    else {
      this.input.value = String(this.step ? value : position);
      fillSlots(this.output, values);
      this.input.setAttribute("aria-valuetext", this.output.textContent);
    }
  }

  /** @param {number} number */
  nearest(number) {
    const clamped = Math.min(Math.max(number, this.values[0]), this.values.at(-1));
    return this.values.reduce((a, b) => (Math.abs(b - clamped) < Math.abs(a - clamped) ? b : a));
  }

  /**
   * The value that a link's text asks for, or the nearest one; undefined if it means nothing.
   * @param {string} text
   * @returns {{value: Value, exact: boolean} | undefined}
   */
  parse(text) {
    if (this.kind === "toggle") {
      const value = SWITCHES.get(text.toLowerCase());
      return value === undefined ? undefined : { value, exact: true };
    }
    if ((this.targets ?? this.values).includes(text)) return { value: text, exact: true };
    const number = text.trim() ? Number(text.replace("−", "-").replace(/^(-?0),/, "$1.")) : Number.NaN;
    if (typeof this.default === "string" || !Number.isFinite(number)) return undefined;
    return { value: this.nearest(number), exact: this.nearest(number) === number };
  }
}

export class Controls {
  /** @param {any[]} described @param {HTMLElement} root */
  constructor(described, root) {
    const input = (name) => root.querySelector(`:is(input, select)[data-control="${name}"]`);
    this.all = described.map((about) => new Control(about, input(about.name)));
    /** A part of a lab has inputs for only some. */
    this.shown = this.all.filter((control) => control.input);
    this.cursor = this.all.find((control) => control.kind === "cursor");
    /** @type {Row} */
    this.defaults = Object.fromEntries(this.all.map((control) => [control.name, control.default]));
    /** @type {Row} */
    this.values = { ...this.defaults };
    holdSteady(root);
  }

  /** @param {string} name */
  get(name) {
    return this.all.find((control) => control.name === name);
  }

  /** @param {Row} changes */
  set(changes) {
    this.values = { ...this.values, ...changes };
    const shown = this.at(this.position);
    for (const name of Object.keys(changes)) this.get(name).write(this.values[name], shown);
  }

  /** The values of the optional dials, which are the reader's own. @returns {Row} */
  get own() {
    const optional = this.all.filter((control) => "unset" in control);
    return Object.fromEntries(optional.map(({ name }) => [name, this.values[name]]));
  }

  /** Where the cursor stands. */
  get position() {
    return this.cursor ? this.cursor.values.indexOf(this.values[this.cursor.name]) : 0;
  }

  /** The controls' values with the cursor at a position. @param {number} position */
  at(position) {
    const { cursor } = this;
    const values = { ...this.values };
    if (cursor) values[cursor.name] = cursor.values[position];
    if (cursor?.exp) values[cursor.exp] = cursor.points[position];
    return values;
  }

  /** The cursor's step nearest to a value on the scale of the tracks. @param {number} point */
  cursorAt(point) {
    return this.cursor.nearest(this.cursor.exp ? Math.log(Math.max(point, 0)) : point);
  }

  /** The settings nearest along a control, the nearest first. @param {Control} control */
  neighbours({ name, values }) {
    const position = values.indexOf(this.values[name]);
    const distance = (value) => Math.abs(values.indexOf(value) - position);
    const near = values.slice(Math.max(0, position - NEIGHBOURS), position + NEIGHBOURS + 1);
    near.sort((a, b) => distance(a) - distance(b));
    return near.slice(1, NEIGHBOURS + 1).map((value) => ({ ...this.values, [name]: value }));
  }
}
