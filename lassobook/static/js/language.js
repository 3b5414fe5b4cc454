/** The words of the book's language, as in lassobook/languages. */

/* global WORDS -- site/scripts.py defines it, with each word whose key the bundle has in quotes. */

/**
 * A phrase as plain text. A value named `count` picks its plural form.
 * @param {string} key @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function say(key, values = {}) {
  let phrase = WORDS[key];
  if (phrase.language) phrase = phrase[new Intl.PluralRules([phrase.language, "en"]).select(values.count)] ?? phrase.other;
  const grouped = () => String(values.count).replace(/\B(?=(\d{3})+$)/g, WORDS["group_mark"]);
  return phrase.replace(/\{([^{}]*)\}/g, (_, name) => (name === "count" ? grouped() : values[name]));
}

/** Whether a noun after this number is singular. @param {number} number */
export function isSingular(number) {
  return WORDS["language"] === "fr" ? Math.abs(number) < 2 : number === 1;
}

/** The source of a pattern that matches any word of a list, the longest first. @param {string} key */
export function anyOf(key) {
  const longestFirst = [...WORDS[key]].sort((one, other) => other.length - one.length);
  return `(?:${longestFirst.map((word) => word.replace(/[$()*+./?[-^{-}]/g, "\\$&")).join("|") || "(?!)"})`;
}
