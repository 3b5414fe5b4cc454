import { isSingular, say } from "./language.js";

/** @typedef {number | bigint | string | boolean | null} Value */
/** @typedef {Record<string, Value>} Row */

const SPEC = new RegExp(
  "^(?:(?<fill>.)?(?<align>[<>^]))?(?<sign>[-+ ]?)z?(?<zeros>#?)(?<pad>0?)(?<width>\\d*)" +
    "(?<group>[,_]?)(?:\\.(?<digits>\\d+))?(?<type>[a-zA-Z%]?)(?<tell>!?)$",
  "u",
);
const DATE = /^(\d{4})-(\d\d)-(\d\d)(?:T([\d:.+Z-]+))?$/;
const RADIX = { b: 2, o: 8, x: 16 };

/**
 * A value as the reader sees it. `show` in formats.py is the same function, and checks `spec`.
 * @param {Value} value @param {string} [spec] @param {string} [missing]
 * @returns {string}
 */
export function show(value, spec = "", missing = "none") {
  if (value === null) return missing === "none" ? say("none") : missing;
  if (typeof value === "string") return localDate(value);
  if (typeof value === "boolean") return say(value ? "yes" : "no");
  if (!spec.includes("|")) return localNumber(plainNumber(value, spec));
  const singular = isSingular(Number(plainNumber(value, "").replace("−", "-")));
  return `${show(value)} ${spec.split("|")[singular ? 0 : 1]}`;
}

/** A number as Python writes it, with the marks of the book's language. @param {string} text */
export function localNumber(text) {
  return text
    .replace(/(?<=\d)[.,](?=\d)/g, (mark) => say(mark === "." ? "decimal_mark" : "group_mark"))
    .replace(/(\S*\d)%/, (_, number) => say("percent", { number }));
}

/** @param {string} text */
function localDate(text) {
  const [, year, month, day, time] = DATE.exec(text) ?? [];
  const date = year ? say("date", { year, month, day }) : text;
  return time ? say("date_and_time", { date, time }) : date;
}

/** A number in the same marks for any book. @param {number | bigint} value @param {string} spec */
export function plainNumber(value, spec) {
  const parts = SPEC.exec(spec).groups;
  const size = written(value < 0 ? -value : value, parts);
  const vanished = value && !/[1-9a-f]/.test(size);
  if (vanished && parts.tell) {
    const half = size.replace(/^0(?!\.)/, "0.").replace(/%?$/, "5$&");
    return value > 0 ? `<${half}` : `>−${half}`;
  }
  const sign = value < 0 && !vanished ? "−" : parts.sign.replace("-", "");
  const { align, pad, width, fill = pad || " " } = parts;
  const room = Math.max(0, width - sign.length - size.length);
  if (pad && !align) return sign + pad.repeat(room) + size;
  const after = { "<": room, "^": Math.ceil(room / 2) }[align] ?? 0;
  return fill.repeat(room - after) + sign + size + fill.repeat(after);
}

/** @param {number} size @param {Record<string, string>} parts */
function written(size, { type, digits, zeros, group }) {
  const point = (count, decimals) => {
    const text = String(count).padStart(decimals + 1, "0");
    const whole = text.slice(0, text.length - decimals).replace(/\B(?=(\d{3})+$)/g, group);
    return decimals ? `${whole}.${text.slice(-decimals)}` : whole;
  };
  const [kind, asked] = [type.toLowerCase(), Number(digits ?? 6)];
  if (kind in RADIX) return rounded(size, 0).toString(RADIX[kind]);
  if (kind === "f") return point(rounded(size, -asked), asked);
  if (kind === "%") return `${point(rounded(size, -asked - 2), asked)}%`;
  const plain = !digits && kind !== "e" && kind !== "g";
  const long = typeof size === "bigint" || (size >= 1e5 && size < 1e15);
  if (kind === "d" || (plain && long)) return point(rounded(size, 0), 0);
  const figures = kind === "e" ? asked + 1 : Math.max(asked, 1);
  const [all, last] = decimal(size, 100);
  const place = (size ? String(all).length + last : 1) - figures;
  const count = String(rounded(size, place));
  const power = size ? place + count.length - 1 : 0;
  const trim = (text) => (zeros || kind === "e" ? text : text.replace(/\.0*$|(\.\d*?)0+$/, "$1"));
  const kept = count.slice(0, figures);
  if (kind !== "e" && power >= -4 && power < figures) return trim(point(kept, figures - 1 - power));
  const exponent = `${power < 0 ? "−" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
  return `${trim(point(kept, figures - 1))}${type === kind ? "e" : "E"}${exponent}`;
}

/** Its digits, and the power of ten of the last: all of them, or the fewest that name it. */
function decimal(size, all) {
  if (typeof size === "bigint" || (all && Number.isInteger(size))) return [BigInt(size), 0];
  const [, first, rest, power] = /(\d)\.?(\d*)e(.*)/.exec(size.toExponential(all));
  return [BigInt(first + rest), power - rest.length];
}

/** How many times 10^place it is, to the nearest. @param {number} size @param {number} place */
function rounded(size, place) {
  const [digits, last] = decimal(size)[1] < place ? decimal(size) : decimal(size, 100);
  const ten = 10n ** BigInt(Math.abs(place - last));
  return last < place ? (digits + ten / 2n) / ten : digits * ten;
}

/**
 * A value as a program would take it.
 * @param {Value} value
 */
export function literal(value) {
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "bigint") return String(value);
  return value === null ? "None" : JSON.stringify(value);
}
