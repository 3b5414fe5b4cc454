// Saves a chart as a file that stands alone: real colours, a title, its legend and its settings.

import { show } from "./format.js";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 16;
const LINE = 18;
const LETTER = 6.5;
const SWATCH = 26;
const PNG_SCALE = 3;
const LONGEST_NAME = 180;

/** @param {string} name @param {Record<string, string | number>} attributes */
function element(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

/** @param {string} text @param {number} width In pixels. */
function wrap(text, width) {
  const lines = new RegExp(`\\S.{0,${Math.floor(width / LETTER)}}(?= |$)|\\S+`, "g");
  return text.replace(/\s+/g, " ").match(lines) ?? [];
}

/** @param {HTMLElement} panel @param {string} settings */
function compose(panel, settings) {
  const chart = panel.querySelector(".chart-canvas svg").cloneNode(true);
  chart.setAttribute("overflow", "visible");
  const { width, height } = chart.viewBox.baseVal;
  const svg = element("svg", { "font-family": "'Source Sans 3', Arial, sans-serif", "font-size": 12 });
  svg.append(element("rect", { width: "100%", height: "100%", fill: "var(--paper)" }));
  let y = MARGIN;
  const write = (text, attributes, indent = 0) => {
    for (const line of wrap(text, width - indent)) {
      y += LINE;
      const made = element("text", { x: MARGIN + indent, y: y - 5, ...attributes });
      svg.appendChild(made).textContent = line;
    }
  };
  const put = (picture, size, indent = 0) => {
    svg.appendChild(element("g", { transform: `translate(${MARGIN + indent} ${y})` })).append(picture);
    y += size;
  };
  write(panel.dataset.title, { fill: "var(--ink)", "font-weight": 600 });
  put(chart, height);
  for (const legend of panel.querySelectorAll(".chart-head .legend")) {
    write(legend.dataset.title ?? "", { fill: "var(--muted)" });
    const keys = [...legend.querySelectorAll("li:not([data-withheld])")];
    const widest = Math.max(...keys.map((key) => key.dataset.text.length * LETTER + 2 * SWATCH));
    const columns = Math.max(1, Math.floor(width / widest));
    keys.forEach((key, i) => {
      const indent = (i % columns) * widest;
      if (indent) y -= LINE;
      put(key.querySelector("svg").cloneNode(true), 0, indent);
      write(key.dataset.text || "\u200b", { fill: "var(--ink)" }, indent + SWATCH);
    });
  }
  y += LINE / 3;
  const inputs = [...panel.querySelectorAll(".chart-inputs [data-control]")].map(inputText);
  write([settings, ...inputs].filter(Boolean).join("; "), { fill: "var(--muted)" });
  const size = { width: width + 2 * MARGIN, height: y + MARGIN };
  for (const [key, value] of Object.entries(size)) svg.setAttribute(key, String(value));
  return { ...size, text: inLightColours(new XMLSerializer().serializeToString(svg), panel) };
}

/** @param {HTMLInputElement | HTMLSelectElement} input */
function inputText(input) {
  const value = input.type === "checkbox" ? show(input.checked) : (input.getAttribute("aria-valuetext") ?? input.value);
  return `${input.getAttribute("aria-label")} = ${value}`;
}

/** A figure goes onto slides and paper, whatever the page's look. @param {string} text */
function inLightColours(text, panel) {
  const { dataset } = document.documentElement;
  const { theme } = dataset;
  dataset.theme = "light";
  const style = getComputedStyle(panel);
  const colour = (_, name) => (name === "--paper" ? "#fff" : style.getPropertyValue(name));
  const coloured = text.replace(/var\((--[\w-]+)\)/g, colour);
  if (theme) dataset.theme = theme;
  else delete dataset.theme;
  return coloured;
}

/** @param {{text: string, width: number, height: number}} picture @returns {Promise<Blob>} */
async function toPng({ text, width, height }) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = width * PNG_SCALE;
  canvas.height = height * PNG_SCALE;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @param {HTMLElement} panel @param {string} settings @param {string} file Ends .svg or .png. */
export async function save(panel, settings, file) {
  const picture = compose(panel, settings);
  const blob = file.endsWith(".png")
    ? await toPng(picture)
    : new Blob([picture.text], { type: "image/svg+xml" });
  download(blob, file);
}

/**
 * A name that says which state the file holds, in letters that every system takes.
 * @param {string} stem @param {import("./format.js").Row} values @param {string} type
 */
export function fileName(stem, values, type) {
  const setting = ([name, value]) => `${name}=${typeof value === "boolean" ? +value : value}`;
  const name = [stem, ...Object.entries(values).map(setting)].join("_");
  return `${name.replace(/[^\p{L}\p{N}_=.+-]+/gu, "-").slice(0, LONGEST_NAME)}.${type}`;
}

/** @param {Blob} blob @param {string} file */
export function download(blob, file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = file;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
