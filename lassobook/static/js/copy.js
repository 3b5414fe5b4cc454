/** A button on each block of code, which copies it. */

import { say } from "./language.js";

const SHOWN_MS = 2000;

/** @param {HTMLElement} code */
function addButton(code) {
  const listing = Object.assign(document.createElement("div"), { className: "listing" });
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: say("copy") });
  button.setAttribute("aria-live", "polite");
  code.replaceWith(listing);
  listing.append(code, button);
  let timer;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = say("copied");
    } catch {
      // The clipboard is closed to most frames, and to pages served over plain HTTP.
      getSelection().selectAllChildren(code);
      button.textContent = say("copy_it_yourself");
    }
    clearTimeout(timer);
    timer = setTimeout(() => (button.textContent = say("copy")), SHOWN_MS);
  });
}

export function startCopying() {
  // A lab's snippet has a button of its own.
  document.querySelectorAll("main pre:not(.lab-snippet pre, .output)").forEach(addButton);
}
