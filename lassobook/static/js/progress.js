/** How many questions are done, in the contents and under the text; and clearing the answers. */

import { say } from "./language.js";
import { forget, isSaved, itemName, itemNames, recall, watch } from "./memory.js";
import { loadScript } from "./scripts.js";

const CONTENTS = "nav li > a[href]:not(.stand-in)";

/** @param {string[][]} questions  The keys of each one's versions. Any version will do. */
function countDone(questions) {
  return questions.filter((keys) => keys.some((key) => recall("reply", key)?.done === true)).length;
}

/** @param {Element} link @param {string[][]} questions */
function showInContents(link, questions) {
  const badge = Object.assign(document.createElement("span"), { className: "progress", role: "img" });
  link.append(badge);
  watch(() => {
    const [done, all] = [countDone(questions), questions.length];
    badge.hidden = !done;
    badge.textContent = !done ? "" : done === all ? "✓" : `${done}/${all}`;
    badge.title = badge.ariaLabel = say("done", { done, total: all });
    badge.classList.toggle("complete", done === all);
  });
}

/** The names of the items that this page's questions may have written. */
function namesOnPage() {
  return [...document.querySelectorAll("[data-question]")].flatMap((root) => {
    const { key, id } = JSON.parse(root.dataset.question);
    const answered = id && recall("reply", key);
    return [itemName("reply", key), itemName("shown", key), ...(answered ? [itemName("guess", id)] : [])];
  });
}

/** @param {HTMLElement} panel @param {string[][] | undefined} inBook */
function startPanel(panel, inBook) {
  const [page, book, undo] = panel.querySelectorAll("button");
  const status = panel.querySelector("p");
  /** While it is set, the last change was a clearing. @type {(() => void) | undefined} */
  let bringBack;
  const show = () => {
    const kept = new Set(itemNames());
    page.hidden = !namesOnPage().some((name) => kept.has(name));
    book.hidden = !kept.size;
    undo.hidden = !bringBack;
    panel.hidden = !kept.size && !bringBack;
    const where = isSaved()
      ? say("answers_kept")
      : say("answers_not_kept");
    const count = inBook ? `${say("done_in_book", { done: countDone(inBook), total: inBook.length })} ` : "";
    const text = bringBack ? say("answers_cleared") : isSaved() ? count + where : where;
    if (status.textContent !== text) status.textContent = text;
  };
  const clear = (names) => {
    bringBack = forget(names);
    show();
    undo.focus();
  };
  page.addEventListener("click", () => clear(namesOnPage()));
  book.addEventListener("click", () => clear(itemNames()));
  undo.addEventListener("click", () => {
    bringBack();
    book.focus();
  });
  watch(() => {
    bringBack = undefined;
    show();
  });
}

export async function startProgress() {
  const panel = document.querySelector(".memory");
  if (!panel) return;
  document.querySelector("main")?.append(panel); // After the opening page's contents.
  /** Without them, answers can still be cleared. @type {Record<string, string[][]> | undefined} */
  const pages = await loadScript(panel.dataset.index, (script) => script.pages).catch(() => {});
  for (const link of document.querySelectorAll(CONTENTS)) {
    const address = link.getAttribute("href");
    if (pages && Object.hasOwn(pages, address)) showInContents(link, pages[address]);
  }
  startPanel(panel, pages && Object.values(pages).flat());
}
