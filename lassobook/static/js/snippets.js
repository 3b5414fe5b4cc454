/** A result as the reader sees it. The book's text and the query only ever become text nodes. */

import { say } from "./language.js";
import { fold, foldedWords, startOf, wordsOf } from "./words.js";

const LENGTH = 170;
const LEAD = 45;

/** @typedef {{start: number, end: number, pattern: RegExp}} Hit */

/** @param {string} text @param {RegExp[]} patterns @returns {Hit[]} */
function hitsIn(text, patterns) {
  return wordsOf(text).flatMap(({ 0: word, index: start }) => {
    const plain = fold(word);
    const pattern = patterns.find((each) => plain.search(each) >= 0);
    return pattern ? [{ start, end: start + word.length, pattern }] : [];
  });
}

/** The first stretch of `text` that shows as many of the query's words as any does. */
function excerpt(/** @type {string} */ text, /** @type {RegExp[]} */ patterns) {
  const hits = hitsIn(text, patterns);
  let [best, most] = [0, 0];
  for (const [place, { start }] of hits.entries()) {
    const near = hits.slice(place, place + LENGTH).filter(({ end }) => end < start + LENGTH - LEAD);
    const shown = new Set(near.map(({ pattern }) => pattern)).size;
    if (shown > most) [best, most] = [start, shown];
    if (most === patterns.length) break;
  }
  const space = text.indexOf(" ", best - LEAD);
  const whole = best <= LEAD || text.length <= LENGTH;
  const from = whole ? 0 : space >= 0 && space < best ? space + 1 : best;
  const rest = text.slice(from);
  const cut = rest.length > LENGTH ? rest.slice(0, LENGTH).replace(/ \S{0,30}$/, "") + " …" : rest;
  return from ? `… ${cut}` : cut;
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
function element(tag, className, children) {
  const made = Object.assign(document.createElement(tag), className && { className });
  made.append(...children);
  return made;
}

/** @param {string} text @param {RegExp[]} patterns */
function marked(text, patterns) {
  let done = 0;
  const nodes = hitsIn(text, patterns).flatMap(({ start, end }) => {
    const before = text.slice(done, start);
    done = end;
    return [before, element("mark", "", [text.slice(start, end)])];
  });
  return [...nodes, text.slice(done)];
}

/**
 * @param {import("./ranking.js").Passage} passage
 * @param {string} query
 * @param {URL} root  The top of the site.
 */
export function resultItem({ page, kind, anchor, title, text }, query, root) {
  const patterns = [...new Set(foldedWords(query))].map(startOf);
  const trail = kind === "page" ? page.parts : [...page.parts, page.title];
  const place = kind === "term" ? say("glossary") : trail.join(" › ");
  const link = element("a", "", [
    element("span", "result-title", marked(title, patterns)),
    " ",
    element("span", "result-place", [place]),
    " ",
    element("span", "result-snippet", marked(excerpt(text, patterns), patterns)),
  ]);
  const address = new URL(page.url, root);
  // On its own page a bare anchor keeps the address's query, and so the labs' settings.
  const here = anchor && address.pathname === location.pathname;
  address.hash = anchor;
  link.setAttribute("href", here ? address.hash : address.href);
  return element("li", "", [link]);
}
