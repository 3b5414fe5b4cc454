/** Exercises that check a reply, and predictions that keep their answer until one is given. */

import { say } from "./language.js";
import { diagnose, understand } from "./marking.js";
import { keep, recall, watch } from "./memory.js";
import { Question } from "./question.js";
import { started } from "./started.js";

/** @typedef {import("./marking.js").Reply} Reply */

/** @param {Question} question */
function startVersion(question) {
  const { key, answer, printed } = question.settings;
  const mark = (reply) => {
    const { verdict, text, slip } = diagnose(reply, question.settings);
    const rounded = verdict === "right" && typeof answer === "number" && reply.shown !== printed;
    question.say(verdict, rounded ? say("correct_answer_is", { answer: printed }) : text, slip);
    return verdict;
  };
  question.onRecall((reply) => reply && mark(reply));
  question.onReply((reply) => {
    // Trying the other choices afterwards, to read their notes, does not undo it.
    const done = mark(reply) === "right" || recall("reply", key)?.done === true;
    keep("reply", key, { typed: question.typed, done });
  });
}

/** @param {Element} exercise */
function startExercise(exercise) {
  const versions = [...exercise.querySelectorAll(":scope > .question")];
  for (const root of exercise.querySelectorAll(":scope > .question:has(> .reply)")) startVersion(new Question(root));
  const keys = versions.map((root) => JSON.parse(root.dataset.question).key);
  const current = () => Math.max(0, keys.findIndex((key) => recall("shown", key)));
  watch(() => {
    const shown = versions[current()];
    for (const version of versions) version.dataset.shown = String(version === shown);
  });
  exercise.querySelector(":scope > .another > button")?.addEventListener("click", () => {
    const next = (current() + 1) % versions.length;
    keys.forEach((key, index) => keep("shown", key, index === next || undefined));
    // On the text, so that a screen reader says what has changed.
    const text = versions[next].querySelector(".question-text");
    text.tabIndex = -1;
    text.focus();
  });
}

/** @param {Element} answer */
function revealAnswer(answer, revealed = true) {
  answer.toggleAttribute("open", revealed);
  answer.parentElement.toggleAttribute("data-revealed", revealed);
}

/** @param {Question} question @param {Reply | undefined} reply  Without one, it asks again. */
function showGuess(question, reply) {
  const committed = reply !== undefined;
  // Read-only and aria-disabled, not disabled, so that the keyboard's focus stays where it is.
  question.root.toggleAttribute("data-committed", committed);
  question.part(".reply > .check").setAttribute("aria-disabled", String(committed));
  for (const input of question.inputs) {
    if (input.type === "radio") input.disabled = committed && !input.checked;
    else if (input.type === "checkbox") input.ariaDisabled = String(committed);
    else input.readOnly = committed;
  }
  if (!committed) return;
  const { verdict, text, slip } =
    question.settings.answer === undefined
      ? { verdict: "recorded", text: say("answer_follows") }
      : diagnose(reply, question.settings);
  question.say(verdict, `${say("you_said", { reply: reply.shown })} ${text}`, slip);
}

/** @param {HTMLElement} root */
function startPrediction(root) {
  const question = new Question(root);
  const answer = question.part(".answer");
  const { key, id, sets } = question.settings;
  let restoring = true;
  question.onRecall((reply) => {
    showGuess(question, reply);
    revealAnswer(answer, reply !== undefined);
    if (!sets) return;
    const detail = { name: sets, value: reply?.value, restoring };
    document.dispatchEvent(new CustomEvent("lassobook:guess", { detail }));
  });
  restoring = false;
  // A checkbox has no read-only state.
  question.part(".reply").addEventListener("click", (event) => event.target.ariaDisabled === "true" && event.preventDefault());
  question.onReply(() => {
    if (root.hasAttribute("data-committed")) return;
    const { typed } = question;
    keep("reply", key, { typed, done: true });
    if (id) keep("guess", id, { typed });
  });
  let offered = "";
  watch(() => {
    const earlier = (id && recall("guess", id)?.typed) || "";
    const untouched = !root.hasAttribute("data-committed") && [offered, ""].includes(question.typed);
    const usable = typeof understand(earlier, question.settings) !== "string";
    if (untouched) question.typed = offered = usable ? earlier : "";
  });
}

/**
 * A link must not lead to something that cannot be seen.
 * @param {{hash: string, search: string}} link
 */
function revealLinked({ hash, search }) {
  const names = [...new URLSearchParams(search).keys()].map((key) => key.split(".")[0]);
  const labs = [...document.querySelectorAll("[data-lab]")];
  const anchor = document.getElementById(new URLSearchParams(`id=${hash.slice(1)}`).get("id") ?? "");
  const linked = labs.filter((lab) => names.includes(lab.getAttribute("data-lab") ?? ""));
  for (const target of [anchor, ...linked]) {
    const hidden = ".question:not([data-revealed]) > .answer";
    for (let answer; (answer = target?.closest(hidden)); ) {
      revealAnswer(answer);
      anchor?.scrollIntoView();
    }
  }
}

export function startQuestions() {
  document.querySelectorAll(".exercise").forEach(startExercise);
  document.querySelectorAll(".predict > .question").forEach(startPrediction);
  // Not the whole block: a lab inside an answer waits for a script of its own.
  document.querySelectorAll(".question > :is(.reply, .feedback), .exercise > .another").forEach(started);
  revealLinked(location);
  addEventListener("hashchange", () => revealLinked({ hash: location.hash, search: "" }));
  document.addEventListener(
    "click",
    (event) => {
      const link = event.target instanceof Element && event.target.closest("a[href]");
      if (!(link instanceof HTMLAnchorElement) || link.pathname !== location.pathname) return;
      // A bare #anchor inherits the page's query, which says nothing of where it leads.
      const setsControls = link.getAttribute("href")?.includes("?");
      revealLinked({ hash: link.hash, search: setsControls ? link.search : "" });
    },
    { capture: true },
  );
}
