/** The search box. Its results are ordinary links, and the arrow keys move the focus among them. */

import { say } from "./language.js";
import { passagesOf, rank } from "./ranking.js";
import { loadScript } from "./scripts.js";
import { resultItem } from "./snippets.js";
import { started } from "./started.js";

const BATCH = 20;

class Search {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.input = root.querySelector("input");
    this.status = root.querySelector("[role=status]");
    this.list = root.querySelector("[data-search-results]");
    this.more = root.querySelector("button");
    this.address = new URL(root.dataset.search, location.href);
    /** @type {Promise<import("./ranking.js").Passage[] | null> | null} */
    this.index = null;
    /** @type {import("./ranking.js").Passage[]} */
    this.found = [];
    /** Where the focus was before a shortcut took it. @type {HTMLElement | null} */
    this.origin = null;
  }

  /** The passages, or null if they did not load. Then the next call tries again. */
  load() {
    this.index ??= loadScript(this.address.href, (script) => script.pages).then(
      passagesOf,
      () => (this.index = null),
    );
    return this.index;
  }

  async answer() {
    const query = this.input.value.trim();
    const loading = this.load();
    this.root.toggleAttribute("data-open", Boolean(query));
    if (!query) return this.show([], "");
    if (!this.found.length) this.show([], say("searching"));
    const passages = await loading;
    if (query !== this.input.value.trim()) return;
    if (!passages) return this.show([], say("search_failed"));
    const found = rank(passages, query);
    const count = say("result_count", { count: found.length });
    this.show(found, found.length ? count : say("nothing_found", { query }));
  }

  /** @param {import("./ranking.js").Passage[]} found @param {string} status */
  show(found, status) {
    // First, since it has the browser lay out whatever has changed.
    this.list.parentElement.scrollTop = 0;
    this.found = found;
    this.status.textContent = status;
    this.list.replaceChildren();
    this.list.hidden = !found.length;
    this.showMore();
  }

  /** Adds the next results to the list, and gives the first of their links. */
  showMore() {
    const shown = this.list.children.length;
    const next = this.found.slice(shown, shown + BATCH);
    const items = next.map((passage) => resultItem(passage, this.input.value, this.address));
    this.list.append(...items);
    this.more.hidden = shown + BATCH >= this.found.length;
    return items[0]?.querySelector("a");
  }

  /** Brings the box to the reader, who keeps their place on the page. */
  summon() {
    if (!this.root.contains(document.activeElement)) {
      this.origin = document.activeElement;
      this.root.toggleAttribute("data-summoned", this.root.getBoundingClientRect().top < 0);
    }
    this.input.focus({ preventScroll: true });
    this.input.select();
  }

  close() {
    this.root.removeAttribute("data-open");
    this.root.removeAttribute("data-summoned");
    this.origin = null;
  }

  /** Closes the results, and puts the focus back where the search began. */
  dismiss() {
    const back = this.origin ?? this.input;
    document.activeElement.blur();
    back.focus({ preventScroll: true });
    this.close();
  }

  /** @param {KeyboardEvent} event */
  async press(event) {
    if (event.isComposing || event.ctrlKey || event.metaKey) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const open = this.root.hasAttribute("data-open");
    if (event.key === "Escape" && (open || this.origin)) {
      event.preventDefault(); // It would empty the box.
      this.dismiss();
    } else if (step) {
      event.preventDefault();
      if (!open) await this.answer();
      const stops = [...this.root.querySelectorAll("input, a, button:not([hidden])")];
      stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    } else if (event.target === this.input) {
      if (event.key !== "Enter") return;
      await this.answer();
      this.list.querySelector("a")?.click();
    } else if (/^(\S|Backspace)$/u.test(event.key)) {
      this.input.focus(); // The key then lands in the box.
    }
  }

  listen() {
    const { root, input } = this;
    input.addEventListener("input", () => this.answer());
    input.addEventListener("focus", ({ relatedTarget }) => {
      if (!root.contains(relatedTarget)) this.answer();
    });
    input.addEventListener("click", () => this.answer());
    root.addEventListener("keydown", (event) => this.press(event));
    this.more.addEventListener("click", () => this.showMore().focus());
    this.list.addEventListener("click", ({ ctrlKey, metaKey }) => {
      if (ctrlKey || metaKey) return;
      input.blur();
      this.close();
    });
    for (const type of ["focusin", "pointerdown"]) {
      document.addEventListener(type, ({ target }) => root.contains(target) || this.close());
    }
    document.addEventListener("keydown", (event) => {
      if (!asksForSearch(event)) return;
      event.preventDefault();
      this.summon();
    });
    started(root);
  }
}

/** @param {KeyboardEvent} event */
function asksForSearch({ key, ctrlKey, metaKey, target }) {
  if (ctrlKey || metaKey) return key === "k";
  const typed = "textarea, select, input:not([type=range], [type=radio], [type=checkbox])";
  return key === "/" && !target.closest(typed) && !target.isContentEditable;
}

/** A result may lie in a derivation, which is closed at first. */
function openLinkedDerivation() {
  const id = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id");
  document.getElementById(id)?.closest("details.derivation")?.setAttribute("open", "");
}

export function startSearch() {
  const root = document.querySelector("[data-search]");
  if (root) new Search(root).listen();
  openLinkedDerivation();
  addEventListener("hashchange", openLinkedDerivation);
}
