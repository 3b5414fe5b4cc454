/** One version of an exercise, or a prediction: its fields and its verdict. */

import { understand } from "./marking.js";
import { recall, watch } from "./memory.js";

/** @typedef {import("./marking.js").Reply} Reply */

export class Question {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.feedback = this.part(".feedback");
    this.inputs = [...this.part(".reply").querySelectorAll("input")];
    this.notes = [...root.querySelectorAll(":scope > template[data-wrong]")];
    /** @type {import("./marking.js").Settings & import("./marking.js").Key} */
    this.settings = {
      ...JSON.parse(root.dataset.question),
      slips: this.notes.map((note) => JSON.parse(note.dataset.wrong)),
      text: this.part(".question-text").textContent,
    };
    // A verdict must never stand beside a reply that it was not about.
    this.part(".reply").addEventListener("input", () => this.say("", ""));
  }

  /** @param {string} selector  A child: an answer may hold questions of its own. */
  part(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(`:scope > ${selector}`));
  }

  get typed() {
    if (this.settings.kind === "number") return this.inputs[0].value.trim();
    return this.inputs.flatMap((input) => (input.checked ? [input.value] : [])).join(",");
  }

  set typed(text) {
    const chosen = this.settings.kind === "several" ? text.split(",") : [text];
    if (this.settings.kind === "number") this.inputs[0].value = text;
    else for (const input of this.inputs) input.checked = chosen.includes(input.value);
  }

  /** @param {(reply: Reply) => void} handle  Gets each reply that the reader gives here. */
  onReply(handle) {
    const submit = () => {
      const reply = understand(this.typed, this.settings);
      if (typeof reply === "string") this.say("unread", reply);
      else handle(reply);
    };
    this.part(".reply > .check").addEventListener("click", submit);
    for (const input of this.inputs) {
      input.addEventListener("keydown", (event) => {
        if (event.key === "Enter" && !event.isComposing) submit();
      });
    }
  }

  /** @param {(reply?: Reply) => void} show  Gets the kept reply, and none once it is cleared. */
  onRecall(show) {
    let shown;
    watch(() => {
      const typed = recall("reply", this.settings.key)?.typed;
      if (typed === shown) return; // What the reader is typing stays.
      shown = typed;
      this.typed = typed ?? "";
      this.say("", "");
      const reply = understand(this.typed, this.settings);
      const usable = typeof reply !== "string";
      if (!usable) this.typed = "";
      show(usable ? reply : undefined);
    });
  }

  /**
   * @param {"" | "right" | "close" | "wrong" | "unread" | "recorded"} verdict
   * @param {string} text
   * @param {number} [slip]  Which of the author's notes to add.
   */
  say(verdict, text, slip) {
    const line = Object.assign(document.createElement("p"), { className: "verdict" });
    line.textContent = text;
    this.feedback.dataset.verdict = verdict;
    this.feedback.replaceChildren(...(text ? [line] : []));
    if (slip !== undefined) this.feedback.append(this.notes[slip].content.cloneNode(true));
    if (this.settings.kind === "number") {
      this.inputs[0].setAttribute("aria-invalid", String(verdict === "unread"));
    }
  }
}
