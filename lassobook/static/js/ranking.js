/** Which passages hold every word of a query, best first. site/search.py writes the index. */

import { fold, foldedWords, phraseOf, startOf } from "./words.js";

/**
 * @typedef {"page" | "section" | "block" | "term"} Kind
 * @typedef {{url: string, title: string, parts: string[], passages: [Kind, string, string, string][]}} IndexedPage
 * @typedef {object} Passage
 * @property {IndexedPage} page
 * @property {Kind} kind
 * @property {string} anchor
 * @property {string} title
 * @property {string} text
 * @property {{title: string, text: string}} folded
 */

// What a word in a title is worth. Any number of them in the text are worth less than 1.
const TITLE_WORTH = { term: 2.5, page: 2, section: 1.5, block: 1 };
const PREFIX_WORTH = 0.4;
const USUAL_LENGTH = 600;
const ENOUGH_HITS = 8;

/** @param {IndexedPage[]} pages @returns {Passage[]} */
export function passagesOf(pages) {
  return pages.flatMap((page) =>
    page.passages.map(([kind, anchor, title, text]) => {
      const folded = { title: fold(title), text: fold(text) };
      return { page, kind, anchor, title, text, folded };
    }),
  );
}

/** @param {RegExp} pattern @param {string} text */
function hits(pattern, text) {
  let count = 0;
  pattern.lastIndex = 0;
  for (let found; count < ENOUGH_HITS && (found = pattern.exec(text)); ) {
    count += found[1] ? PREFIX_WORTH : 1;
  }
  return count;
}

/** As in BM25, each repeat adds less, and a long text needs more. */
function worth(/** @type {RegExp} */ pattern, /** @type {Passage} */ { kind, folded }) {
  const inText = hits(pattern, folded.text);
  const inTitle = Math.min(1, hits(pattern, folded.title));
  const shortness = 1 + 10 / (10 + folded.title.length);
  const saturated = inText / (inText + 1 + (0.5 * folded.text.length) / USUAL_LENGTH);
  return saturated + inTitle * shortness * TITLE_WORTH[kind];
}

/** Whether the words are one of the names in a term's title, such as "knockoff (fake)". */
function isNamed(/** @type {string} */ title, /** @type {string[]} */ words) {
  const singular = (name) => name.join(" ").replace(/s$/, "");
  return title.split(/[(),]/).some((name) => singular(foldedWords(name)) === singular(words));
}

/** @param {Passage[]} passages @param {string} query */
export function rank(passages, query) {
  const words = foldedWords(query);
  let found = words.length ? passages.map((passage) => ({ passage, score: 0 })) : [];
  for (const word of new Set(words)) {
    const pattern = startOf(word);
    const worths = found.map(({ passage }) => worth(pattern, passage));
    const rarity = Math.log(1 + found.length / worths.filter(Boolean).length);
    found.forEach((result, place) => (result.score += rarity * worths[place]));
    found = found.filter((_, place) => worths[place]);
  }
  const phrase = phraseOf(words);
  for (const result of found) {
    const { title, text } = result.passage.folded;
    if (words.length > 1) result.score *= phrase.test(title) ? 3 : phrase.test(text) ? 2 : 1;
    if (result.passage.kind === "term" && isNamed(title, words)) result.score *= 2;
  }
  return found.sort((one, other) => other.score - one.score).map(({ passage }) => passage);
}
