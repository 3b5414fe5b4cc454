// Keeps a still copy of what a lab shows, beside each live sentence, chart, number and table.

import { say } from "./language.js";

/** @param {import("./lab.js").Lab} lab */
export function pin(lab) {
  const { root } = lab;
  unpin(root);
  root.classList.add("comparing");
  const copies = lab.charts.flatMap(pinChart);
  for (const table of root.querySelectorAll(".lab-values[open] table")) {
    const copy = table.cloneNode(true);
    copy.className = "pinned";
    copy.caption.textContent = `${say("pinned_table")} ${copy.caption.hidden ? "" : copy.caption.textContent}`;
    copy.caption.hidden = false;
    copies.push(table.parentElement.appendChild(copy));
  }
  for (const readout of root.querySelectorAll("[data-readout]")) {
    const copy = still("span", `${say("pinned_value")} `, readout);
    const note = readout.dataset.value && readout.parentElement.querySelector("small");
    if (note) copy.append(still("span", " · ", note, ""));
    readout.parentElement.append(copy);
  }
  const heading = still("p", say("pinned_settings", { settings: lab.settingsText() }));
  const sentence = root.querySelector("[data-when]:not([hidden])");
  if (sentence) copies.push(heading.appendChild(still("span", "", sentence, "pinned-sentence")));
  root.querySelector(".lab-notice").after(heading);

  // What a switch such as "Show the truth" let the reader see must go when it is turned off.
  const needs = [...root.querySelectorAll("[data-needs]:not([data-withheld])")].map((part) => part.dataset.needs);
  const switches = [...new Set(needs)].filter((name) => lab.controls.get(name));
  for (const copy of copies) copy.dataset.pinnedWith = switches.join(" ");
  if (switches.length) heading.append(still("span", say("pinned_withheld"), null, "pinned-withheld"));
}

/** @param {HTMLElement} root @param {import("./format.js").Row} values */
export function withholdPinned(root, values) {
  if (!root.classList.contains("comparing")) return;
  for (const copy of root.querySelectorAll("[data-pinned-with]")) {
    const withheld = copy.dataset.pinnedWith.split(" ").some((name) => name && !values[name]);
    copy.toggleAttribute("data-withheld", withheld);
    root.classList.toggle("withholding", withheld);
  }
}

/** @param {HTMLElement} root */
export function unpin(root) {
  root.classList.remove("comparing", "withholding");
  for (const copy of root.querySelectorAll(".pinned")) copy.remove();
}

/** @param {import("./chart.js").Chart} chart */
function pinChart({ canvas, panel }) {
  const copy = canvas.cloneNode(true);
  copy.className = "pinned pinned-chart";
  copy.setAttribute("aria-label", say("pinned_chart", { description: canvas.getAttribute("aria-label") }));
  // The copy needs clip paths of its own, or it would follow the live chart's.
  for (const clip of copy.querySelectorAll("clipPath")) clip.id += "-pinned";
  for (const clipped of copy.querySelectorAll("[clip-path]")) {
    clipped.setAttribute("clip-path", clipped.getAttribute("clip-path").replace(")", "-pinned)"));
  }
  const misfit = panel.querySelector(".chart-misfit:not([hidden])");
  if (misfit) copy.textContent = misfit.textContent;
  // Another state may give the same colours to other names.
  const legends = [...panel.querySelectorAll(".legend.encoded")].map((legend) => legend.cloneNode(true));
  for (const legend of legends) {
    legend.classList.add("pinned");
    for (const button of legend.querySelectorAll("button")) button.disabled = true;
  }
  canvas.after(copy, ...legends);
  return [copy, ...legends];
}

/**
 * Some words, and then what `source` shows now, with its maths but without its slots.
 * @param {string} tag @param {string} words @param {Element | null} [source]
 */
function still(tag, words, source, className = "pinned") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(words, ...(source?.cloneNode(true).childNodes ?? []));
  for (const slot of made.querySelectorAll("[data-field]")) slot.removeAttribute("data-field");
  return made;
}
