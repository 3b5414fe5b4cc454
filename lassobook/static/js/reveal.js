// What the reader can see of a lab. A link brings it into view, and on a small screen the chart that changed.

/** @typedef {import("./lab.js").Lab} Lab */

/** @param {Lab} lab */
export function bringIntoView({ root }) {
  root.closest("details:not([open])")?.setAttribute("open", "");
  root.scrollIntoView({ block: "start" });
  root.focus({ preventScroll: true });
}

/** Call this as a change begins. Once it is drawn, the first chart that differs is in view. @param {Lab} lab */
export async function revealChange(lab) {
  // In a wider window the charts stand beside the controls and the scenarios.
  if (matchMedia("(width >= 1000px)").matches) return;
  const before = lab.charts.map(({ canvas }) => canvas.innerHTML);
  const { turn, root } = lab;
  const stage = root.querySelector(".lab-stage");
  reveal(lab.charts[0]?.panel ?? stage, stage, root);
  const top = scrollY;
  await lab.settled();
  if (turn !== lab.turn || top !== scrollY) return; // The reader has moved on.
  const changed = lab.charts.find(({ canvas }, i) => canvas.innerHTML !== before[i]);
  if (changed) reveal(changed.panel, stage, root);
}

/** The panels that are out of sight, kept up to date. @param {HTMLElement} root @returns {Set<Element>} */
export function unseenCharts(root) {
  const unseen = new Set();
  const note = (entries) => entries.forEach(({ target, isIntersecting }) => unseen[isIntersecting ? "delete" : "add"](target));
  let observer;
  new ResizeObserver(() => {
    observer?.disconnect();
    observer = new IntersectionObserver(note, { rootMargin: `0px 0px ${room(root) - innerHeight}px` });
    for (const panel of root.querySelectorAll(".chart")) observer.observe(panel);
  }).observe(root);
  return unseen;
}

/** Show it, with as much of what stands above it as fits. @param {HTMLElement} wanted */
function reveal(wanted, stage, root) {
  const { top, bottom } = wanted.getBoundingClientRect();
  if (top >= 0 && bottom <= room(root)) return;
  const fits = (above) => bottom - above.getBoundingClientRect().top <= room(root);
  scrollBy({ top: ([root, stage].find(fits) ?? wanted).getBoundingClientRect().top, behavior: "instant" });
}

/** The window's height, less any controls that float over the charts. @param {HTMLElement} root */
function room(root) {
  const controls = root.querySelector(".lab-controls");
  return innerHeight - (controls?.offsetWidth >= root.offsetWidth ? controls.offsetHeight : 0);
}
