// Links to a state, such as ?paths.n=30&paths.seed=7. They hold values, never grid positions.

import { show } from "./format.js";
import { say } from "./language.js";

/** @typedef {import("./format.js").Row} Row */

// Safari throws once the address has been replaced a hundred times in a short while.
const INTERVAL_MS = 300;
const BURST = 12;

/** The [control, text] pairs that a query holds for one lab. @param {string} query */
export function requestsFor(lab, query) {
  const pairs = [...new URLSearchParams(query)].filter(([key]) => key.startsWith(`${lab}.`));
  return pairs.map(([key, text]) => [key.slice(lab.length + 1), text]);
}

/**
 * What a link asks of the controls, and a sentence for each wish that cannot be met.
 * @param {string[][]} requests @param {import("./controls.js").Controls} controls
 * @returns {{values: Row, notes: string[]}}
 */
export function interpret(requests, controls) {
  const values = {};
  const notes = [];
  for (const [name, text] of requests) {
    const control = controls.get(name);
    const found = control?.parse(text);
    if (found) values[name] = found.value;
    if (!control) {
      notes.push(say("link_has_no_control", { name: brief(name) }));
    } else if (!found) {
      notes.push(say("link_is_invalid", { name, asked: brief(text), value: show(control.default) }));
    } else if (!found.exact) {
      notes.push(say("link_is_inexact", { name, asked: brief(text).replace(".", say("decimal_mark")), value: show(found.value) }));
    }
  }
  return { values, notes: notes.slice(0, 8) };
}

/** @param {string} text */
function brief(text) {
  return text.length > 24 ? `${text.slice(0, 24)}…` : text;
}

/** `base` with these values as all that it says of the lab. @param {Row} values */
export function linkTo(base, lab, values) {
  const url = new URL(base, location.href);
  const others = [...url.searchParams].filter(([key]) => !key.startsWith(`${lab}.`));
  const spell = ([name, value]) => [`${lab}.${name}`, typeof value === "boolean" ? +value : value];
  url.search = new URLSearchParams([...others, ...Object.entries(values).map(spell)]);
  return url;
}

/** @type {Map<string, Row>} */
const unwritten = new Map();
let timer = 0;
/** When the writes so far would have ended, at one to an interval. */
let busyUntil = 0;

/** Put a lab's values in the address bar after a wait, which a stream of them makes longer. @param {Row} values */
export function remember(lab, values, waitMs) {
  unwritten.set(lab, values);
  clearTimeout(timer);
  const wait = busyUntil - performance.now() < BURST * INTERVAL_MS ? waitMs : INTERVAL_MS;
  if (wait) timer = setTimeout(writeAddress, wait);
  else writeAddress();
}

export function writeAddress() {
  let url = location.href;
  for (const [lab, values] of unwritten) url = linkTo(url, lab, values).href;
  unwritten.clear();
  if (url === location.href) return;
  busyUntil = Math.max(busyUntil, performance.now()) + INTERVAL_MS;
  rewrite("replaceState", history.state, url);
}

/** @param {"pushState" | "replaceState"} how @param {unknown} state @param {string | URL} [url] */
export function rewrite(how, state, url) {
  try {
    history[how](state, "", url);
  } catch {
    // A sandboxed frame may not change its address, and the lab works without it.
  }
}
