// Whether what a lab shows is what its controls say, and what the reader sees while it is not.

import { say } from "./language.js";

// A wait that the reader would notice dims the old numbers, and a longer one hides them.
const WAITS_MS = { waiting: 150, stalled: 600 };

export class Status {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.error = root.querySelector(".lab-error");
    this.message = Object.assign(document.createElement("p"), { className: "lab-loading" });
    this.message.setAttribute("role", "status");
    this.error.after(this.message);
    /** @type {number[]} */
    this.timers = [];
  }

  /** @returns {"loading" | "ready" | "error"} */
  get value() {
    return this.root.dataset.status;
  }

  /** @param {boolean} stale Whether the controls have left what is shown. */
  loading(stale) {
    this.root.dataset.status = "loading";
    if (!stale || this.timers.length) return;
    this.timers = Object.entries(WAITS_MS).map(([name, wait]) => setTimeout(() => this.wait(name), wait));
  }

  /** @param {string} name */
  wait(name) {
    this.root.classList.add(name);
    if (name !== "stalled") return;
    this.showError(false);
    this.message.textContent = say("loading");
  }

  /** The reader's wait is over, though charts out of sight may still be "loading". @param {Status["value"]} value */
  end(value) {
    const { root } = this;
    root.dataset.status = value;
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    for (const name in WAITS_MS) root.classList.toggle(name, false);
    this.message.textContent = "";
    // Kept through a retry, so that old numbers do not flash back under the new controls.
    root.classList.toggle("failed", value === "error");
    this.showError(value === "error");
    if (value !== "error") return;
    for (const readout of root.querySelectorAll("[data-readout]")) readout.dataset.value = "";
  }

  /** @param {boolean} shown */
  showError(shown) {
    if (!shown && this.error.contains(document.activeElement)) this.root.focus({ preventScroll: true });
    this.error.toggleAttribute("hidden", !shown);
  }
}
