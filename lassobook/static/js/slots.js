// Refills the text that exhibit/slots.py wrote. Values only ever go in as text.

import { literal, show } from "./format.js";
import { say } from "./language.js";

/** @typedef {import("./format.js").Row} Row */

/** The value that each slot was last given. Most are the same after a step. @type {WeakMap<Element, unknown>} */
const shown = new WeakMap();

/** @param {Element} element @param {string} text */
function setText(element, text) {
  if (element.textContent === text) return;
  // Editing the text node in place spares the browser from rebuilding its boxes.
  if (element.firstChild) element.firstChild.data = text;
  else element.textContent = text;
}

/** @param {Element} root @param {Row} values */
export function fillSlots(root, values) {
  for (const slot of root.querySelectorAll("[data-field]")) fillSlot(slot, slot.dataset, values);
}

/** @param {Element} slot @param {Record<string, string>} about @param {Row} values */
function fillSlot(slot, { field, format, missing, unset }, values) {
  const value = values[field] === Number(unset) ? null : values[field];
  if (shown.has(slot) && Object.is(shown.get(slot), value)) return;
  shown.set(slot, value);
  setText(slot, show(value ?? null, format, missing));
}

/** @param {Row} wanted @param {Row} values */
export function matches(wanted, values) {
  return Object.entries(wanted).every(([name, value]) =>
    typeof value === "string" || value === null || values[name] === null
      ? values[name] === value
      : Number(values[name]) === Number(value),
  );
}

/**
 * A function that brings every word and number of a lab, outside its charts and tables, up to date.
 * @param {Element} root
 * @returns {(values: Row) => void}
 */
export function liveText(root) {
  /** For each element that `selector` finds, a function of the values. They are looked up once. */
  const each = (selector, update) =>
    [...root.querySelectorAll(selector)].map((element) => {
      const about = { ...element.dataset };
      return (values) => update(element, about, values);
    });
  const updates = [
    ...each("[data-live] [data-field]:not([data-when] *)", fillSlot),
    ...each("[data-literal]", (slot, about, values) => setText(slot, literal(values[about.literal]))),
    ...each("[data-readout]", (readout, about, values) => {
      const value = values[about.readout] ?? "";
      const text = String(typeof value === "boolean" ? Number(value) : value);
      if (readout.getAttribute("data-value") !== text) readout.setAttribute("data-value", text);
    }),
    ...each("[data-go]", (button, { go }, values) =>
      button.toggleAttribute("disabled", typeof values[go] !== "number"),
    ),
    ...each("[data-needs]", (part, { needs }, values) =>
      part.toggleAttribute("data-withheld", !values[needs]),
    ),
  ];
  const forms = [...root.querySelectorAll("[data-when]")];
  const conditions = forms.map((form) => JSON.parse(form.dataset.when));
  return (values) => {
    for (const update of updates) update(values);
    const fitting = conditions.findIndex((wanted) => matches(wanted, values));
    forms.forEach((form, i) => form.toggleAttribute("hidden", i !== fitting));
    // The other forms only hold room, so refilling them would cost a layout for nothing.
    if (fitting >= 0) fillSlots(forms[fitting], values);
  };
}

/** @param {HTMLTableElement} table @param {Row[]} rows @param {number} most */
export function fillTable(table, rows, most) {
  const heads = [...table.tHead.rows[0].cells];
  const lines = rows.slice(0, most).map((row) => {
    const line = document.createElement("tr");
    for (const head of heads.filter((cell) => !cell.hasAttribute("data-withheld"))) {
      line.insertCell().textContent = show(row[head.dataset.column] ?? null, head.dataset.format);
    }
    return line;
  });
  table.tBodies[0].replaceChildren(...lines);
  const more = table.querySelector(".table-more");
  more.hidden = rows.length <= most;
  more.textContent = say("first_rows", { shown: most, total: rows.length });
}
