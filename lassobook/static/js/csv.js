// A chart's table as a file: every row, and the digits that the page prints, which are the exact ones.
// Programs read it, so it is the same in every language.

import { plainNumber } from "./format.js";

/** @typedef {import("./format.js").Row} Row */

const NUMBER = /^-?[\d.]+(e[-+]\d+)?%?$/i;

/** @param {HTMLTableElement} table Its head names the columns. @param {Row[]} rows */
export function toCsv(table, rows) {
  const heads = [...table.querySelectorAll("th[data-column]:not([data-withheld])")];
  const title = (head) => words(head.querySelector(".unseen")?.textContent || head.textContent);
  const line = (row) => heads.map(({ dataset }) => cell(row[dataset.column] ?? null, dataset.format));
  const text = [heads.map(title), ...rows.map(line)].map((cells) => `${cells.join() || '""'}\n`).join("");
  // Excel reads anything but ASCII wrongly without the mark, and some programs stumble on it.
  return new Blob([/[^ -~\s]/.test(text) ? "\ufeff" : "", text], { type: "text/csv" });
}

/** @param {import("./format.js").Value} value @param {string} format */
function cell(value, format) {
  if (value === null || typeof value === "string") return words(value ?? "");
  if (typeof value === "boolean") return value ? "yes" : "no";
  const shown = plainNumber(value, format.includes("|") ? "" : format);
  const plain = shown.trim().replaceAll("−", "-").replace(/(\d)[,_](?=\d)/g, "$1").replace(/^\+/, "");
  return NUMBER.test(plain) ? plain : words(plain);
}

/** Text that a spreadsheet will not run, as in exhibit/spreadsheet.py. @param {string} text */
function words(text) {
  const safe = /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
