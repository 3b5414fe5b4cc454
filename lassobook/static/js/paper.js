/** Paper cannot be clicked. So derivations print open, and predictions' answers print at the end. */

import { say } from "./language.js";

/** @param {string} tag @param {string} className @param {string} [textContent] */
function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

/** @param {Element} details @returns {() => void}  Puts it back as it was. */
function open(details) {
  const was = details.hasAttribute("open");
  details.setAttribute("open", "");
  return () => details.toggleAttribute("open", was);
}

/** The answers move, and are not copied, because one may hold a live lab. */
function gatherAnswers() {
  const answers = [...document.querySelectorAll(".predict > .question > .answer")];
  if (!answers.length) return [];
  const section = element("section", "printed-answers");
  section.append(element("h2", "", say("printed_answers")));
  (document.querySelector("article") ?? document.body).append(section);
  const steps = answers.flatMap((answer, index) => {
    const pointer = element("p", "answer-pointer", say("see_printed_answer", { number: index + 1, heading: say("printed_answers") }));
    answer.replaceWith(pointer);
    section.append(element("p", "block-heading", say("printed_answer", { number: index + 1 })), answer);
    return [open(answer), () => pointer.replaceWith(answer)];
  });
  return [...steps, () => section.remove()];
}

export function startPaper() {
  for (const link of document.querySelectorAll("article a[href^='labs/']:not(.lab a)")) link.dataset.address = link.href;
  /** @type {(() => unknown)[] | undefined} */
  let undoing;
  const prepare = () => {
    if (undoing) return;
    const [{ activeElement }, top] = [document, scrollY];
    const derivations = [...document.querySelectorAll("details.derivation")];
    const keepPlace = () => {
      activeElement?.focus({ preventScroll: true });
      scrollTo({ top, behavior: "instant" });
    };
    undoing = [...derivations.map(open), ...gatherAnswers(), keepPlace];
  };
  const restore = () => {
    for (const undo of undoing ?? []) undo();
    undoing = undefined;
  };
  // Not the media query: it changes while Chromium lays the sheets out, and the last ones are then lost.
  addEventListener("beforeprint", prepare);
  addEventListener("afterprint", restore);
}
