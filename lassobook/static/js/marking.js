/** What a reply means, and the one thing to say about it. */

import { localNumber, show } from "./format.js";
import { anyOf, say } from "./language.js";
import { readNumber } from "./replies.js";

/** @typedef {{answer?: number | string, tolerance?: number}} Key  A right answer, or a known slip. */

/**
 * @typedef {object} Settings  What text/blocks/questions.py says of a question, besides its Key.
 * @property {string} key  The name under which its reply is kept.
 * @property {"number" | "choice" | "several" | "yes/no"} kind
 * @property {string} [printed]  The right answer.
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} [sets]  The lab control that receives a guess.
 * @property {string} [id]  The name under which a guess reaches later predictions.
 * @property {Key[]} slips  One for each `wrong` block.
 * @property {string} text  What it asks.
 */

/** @typedef {{value: number | string, shown: string, unit?: number}} Reply */

const NEAR = 4; // Tolerances.
const OUT_OF_100 = new RegExp(`(?<!\\p{L})${anyOf("asks_out_of_100")}(?!\\d)`, "iu");

/** @param {number} number */
function inFull(number) {
  return localNumber(String(number)).replace("-", "−");
}

/** @param {number | string} given @param {Key} key */
function matches(given, { answer, tolerance = 0 }) {
  if (typeof given !== "number" || typeof answer !== "number") return given === answer;
  // The slack lets in a reply at the very edge, such as 0.215 for 0.21 ± 0.005.
  return Math.abs(given - answer) <= tolerance + 1e-12 * Math.abs(answer);
}

/** Whether a reply is the answer, rounded to one significant digit or more. @param {Reply} reply @param {Key} key */
function isRounded({ value, unit = 0 }, { answer }) {
  return Math.abs(answer) >= 0.95 * unit && matches(value, { answer, tolerance: unit / 2 });
}

/**
 * @param {string} typed @param {Settings & Key} question
 * @returns {Reply | string}  The reply, or why there is none.
 */
export function understand(typed, question) {
  if (question.kind !== "number") {
    const shown = question.kind === "yes/no" ? show(typed === "yes") : `(${typed.replaceAll(",", "), (")})`;
    return typed ? { value: typed, shown } : say("choose_first");
  }
  const reading = readNumber(typed);
  const reply = reading.problem ?? onItsScale(reading, question);
  const { min = -Infinity, max = Infinity } = question;
  if (reply.value < min) return say("at_least", { number: inFull(min) });
  if (reply.value > max) return say("at_most", { number: inFull(max) });
  return reply;
}

/**
 * 40 may mean 40%, and 40% may mean 40 out of 100. Where the question does not say, ask.
 * @param {import("./replies.js").Reading} reading @param {Settings & Key} question
 * @returns {Reply | string}
 */
function onItsScale({ value, percent, unit, text }, question) {
  const { answer, printed = "", slips } = question;
  const digits = text.replace("%", "");
  const plain = { value, unit, shown: text };
  const share = { value: value / 100, unit: unit / 100, shown: say("percent", { number: digits }) };
  const written = percent ? share : plain;
  if ([question, ...slips].some((key) => matches(written.value, key))) return written;
  const fits = (reply) => matches(reply.value, question) || isRounded(reply, question);
  if (printed.includes("%")) return fits(share) || (Math.abs(value) > 1 && !fits(plain)) ? share : written;
  const isShare = Math.abs(answer) < 1;
  if (!percent) return isShare && fits(share) ? say("add_percent_sign", { number: share.shown }) : plain;
  const outOf100 = question.max === 100 || OUT_OF_100.test(question.text);
  if (outOf100 && !isShare && question.max !== 1) return plain;
  return fits(plain) ? say("drop_percent_sign", { number: digits }) : share;
}

/**
 * One diagnosis. A slip that the author foresaw comes first, even if it is also near the answer.
 * @param {Reply} reply @param {Settings & Key} question
 * @returns {{verdict: "right" | "close" | "wrong", text: string, slip?: number}}
 */
export function diagnose(reply, question) {
  const { answer, tolerance = 0, slips } = question;
  if (matches(reply.value, question)) return { verdict: "right", text: say("correct") };
  const wrong = { verdict: "wrong", text: say("not_quite") };
  if (question.kind === "several") return diagnoseSeveral(reply.value, question);
  const foreseen = slips.findIndex((key) => matches(reply.value, key));
  if (foreseen >= 0) return { ...wrong, slip: foreseen };
  if (isRounded(reply, question)) return { verdict: "close", text: say("needs_digits") };
  const general = slips.findIndex((key) => key.answer === undefined);
  if (general >= 0) return { ...wrong, slip: general };
  const near = matches(reply.value, { answer, tolerance: NEAR * tolerance });
  return near ? { verdict: "close", text: say("close") } : wrong;
}

/**
 * A slip names a whole reply, or one choice that was ticked wrongly or missed.
 * @param {string} reply  Letters, as "a,c". @param {Settings & Key} question
 */
function diagnoseSeveral(reply, { answer, slips }) {
  const [ticked, right] = [reply.split(","), answer.split(",")];
  const extra = ticked.filter((letter) => !right.includes(letter));
  const missed = right.filter((letter) => !ticked.includes(letter));
  const names = [...(ticked.length > 1 ? [reply] : []), ...extra, ...missed, undefined];
  const slip = names.map((name) => slips.findIndex((key) => key.answer === name)).find((index) => index >= 0);
  if (!extra.length) return { verdict: "close", text: say("needs_more_choices"), slip };
  const text = ticked.length > 1 ? say("has_wrong_choice") : say("not_quite");
  return { verdict: "wrong", text, slip };
}
