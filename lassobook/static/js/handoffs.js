// The settings chosen in a lab wait in the browser for the labs that it leads to, by any route.

import { say } from "./language.js";
import { matches } from "./slots.js";

/** @typedef {import("./lab.js").Lab} Lab */

/** From disk, and on many hosts, several books share one storage. @param {string} name */
function key(name, { root }) {
  const book = new URL("..", new URL(root.dataset.shards, location.href));
  return `lassobook:${book.pathname}:handoff:${name}`;
}

/** Leave the controls' values for the labs that follow. @param {Lab} lab */
export function handOn(lab) {
  const { values, defaults } = lab.controls;
  for (const link of lab.carriers) {
    if (!("leads" in link.dataset)) continue;
    const { lab: next, names } = JSON.parse(link.dataset.carry);
    const shared = Object.fromEntries(names.filter((name) => values[name] !== null).map((name) => [name, values[name]]));
    try {
      if (matches(shared, defaults)) localStorage.removeItem(key(next, lab));
      else localStorage.setItem(key(next, lab), JSON.stringify({ version: 1, from: link.dataset.leads, values: shared }));
    } catch {
      // With storage blocked, the handoff's own link still carries them.
    }
  }
}

/** Open a lab with what another has left for it, if anything. @param {Lab} lab */
export function takeOver(lab) {
  let left;
  try {
    left = JSON.parse(localStorage.getItem(key(lab.name, lab)));
  } catch {
    return;
  }
  if (left?.version !== 1) return;
  const requests = Object.entries(left.values).map(([name, value]) => [name, String(value)]);
  lab.open(requests, say("handed_over", { lab: left.from }));
}
