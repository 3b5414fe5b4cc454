/** Reading the number that a reader has typed. */

import { anyOf, say } from "./language.js";

/**
 * @typedef {object} Reading  A number, or the problem with it.
 * @property {number} [value]  As written: 40 for 40%.
 * @property {boolean} [percent]
 * @property {number} [unit]  What the last digit is worth. A fraction has none.
 * @property {string} [text]  Without the words around it.
 * @property {string} [problem]
 */

const LONGEST = 200;
const UNREADABLE = say("not_a_number", { decimal: `0${say("decimal_mark")}25` });
const LEAD_IN = new RegExp(String.raw`^(?:[^=≈<>!]*\p{L}[^=≈<>!]*[=≈])?\s*(?:[~≈=]|${anyOf("typed_about")})?\s*`, "iu");
const PER_CENT = new RegExp(String.raw`\s*${anyOf("typed_percent")}(?!\p{L})`, "iu");
const UNIT = /(?<=[\d%.])\s+\p{L}{2}[\p{L}\s'’-]*$/u;
// After a number, these make it another number.
const NO_UNIT = new RegExp(String.raw`(?<!\p{L})${anyOf("typed_value_words")}s?(?!\p{L})`, "iu");

/** Where the decimal mark is a comma, the comma and the point trade places. @param {string} text */
function traded(text) {
  return say("decimal_mark") === "," ? text.replace(/[.,]/g, (mark) => (mark === "," ? "." : ",")) : text;
}

/**
 * @param {string} typed  One number, with no fraction bar.
 * @returns {Reading}
 */
function readDecimal(typed) {
  const text = traded(typed).replaceAll("’", "'");
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    const [decimal, whole] = [traded(text.replace(",", ".")), text.replace(",", "")];
    return { problem: say("ambiguous_number", { typed, decimal, whole }) };
  }
  let digits = text.replace(",", ".");
  if (/^[+-]?[1-9]\d{0,2}([, ']\d{3})+(\.\d+)?$/.test(text)) {
    digits = text.replace(/[, ']/g, "");
  } else if (/^[+-]?[1-9]\d{0,2}(([. ']\d{3})+,\d+|(\.\d{3}){2,})$/.test(text)) {
    digits = text.replace(/[. ']/g, "").replace(",", ".");
  }
  const found = /^[+-]?(?=\.?\d)\d*(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(digits);
  if (!found) return { problem: UNREADABLE };
  const [, decimals = "", power = 0] = found;
  return { value: Number(digits), unit: 10 ** (power - decimals.length) };
}

/**
 * Reads 0.21, 0,21, 3/14, 21%, 2.1e-1, a true minus, and words as in “n = 138 rows”.
 * Asks again where it would have to guess.
 * @param {string} typed
 * @returns {Reading}
 */
export function readNumber(typed) {
  if (!typed.trim()) return { problem: say("type_first") };
  if (typed.length > LONGEST || /\d[²³¹⁰⁴-⁹]/.test(typed)) return { problem: UNREADABLE };
  const text = typed
    .replace(/([¼-¾⅐-⅞])/g, " $1") // Or 1½ would become 11/2.
    .normalize("NFKC")
    .replace(/[−–—‐]/g, "-")
    .replace(/⁄/g, "/")
    .trim()
    .replace(LEAD_IN, "")
    .replace(/(?<=\D|[.,]\d+)\.$/, "")
    .replace(PER_CENT, "%")
    .replace(UNIT, (words) => (NO_UNIT.test(words) ? words : ""))
    .replace(/\s*([-+/%])\s*/g, "$1")
    .trim();
  const parts = text.replace(/%$/, "").split("/").map(readDecimal);
  const failed = parts.find((part) => part.problem);
  if (failed) return failed;
  const [top = NaN, bottom = 1] = parts.map((part) => part.value);
  if (parts.length > 2 || !Number.isFinite(top / bottom)) return { problem: UNREADABLE };
  const unit = parts.length === 1 ? parts[0].unit : 0;
  return { value: top / bottom, percent: text.endsWith("%"), unit, text: text.replace(/^-/, "−") };
}
