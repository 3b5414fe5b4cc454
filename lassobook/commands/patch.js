// Brings a page up to date in place, which is far quicker than a reload, if only its prose
// or the drawing of its charts changed.

// No script of the site has to know of these elements, so they can come and go.
const PROSE = `:is(p, ul, ol, li, dl, dt, dd, blockquote, hr, br, h3, h4, a, em, strong, del, code, span, sup, sub, dfn,
  math, math *):not(.scroller, .scroller > *, [href*="?"], [href^="labs/"], [style]:not(math *))`;
// What these hold has been read or run already.
const CLOSED = "head, script, style, template, textarea, nav, .question-text";
const LAB = "[data-lab], [data-part]";
const SITE_SCRIPT = /^(\.\.\/)?assets\/\w+\.[\da-f]{12}\.js$/;

/** Nothing tells what a script of the author's has read. @param {HTMLScriptElement} script */
const isAuthors = (script) => !script.type.endsWith("json") && !SITE_SCRIPT.test(script.getAttribute("src") ?? "");

/** @param {Node} node */
function isProse(node) {
  return !(node instanceof Element) || [node, ...node.querySelectorAll("*")].every((each) => each.matches(PROSE));
}

/** @param {Element} root */
const templatesIn = (root) => [...root.querySelectorAll("template")].map((each) => each.innerHTML).join("\0");

/**
 * Change this page, which began as `before`, into `after`, unless that cannot be done safely.
 * @param {Element} before @param {Element} after @returns {boolean} Whether it was done.
 */
export function patch(before, after) {
  if ([...before.querySelectorAll("script")].some(isAuthors)) return false;
  // Nodes count as equal whatever their templates hold.
  const needed = templatesIn(before) === templatesIn(after) && changes(before, after, document.documentElement);
  for (const change of needed || []) change();
  return Boolean(needed);
}

/** @param {Node} before @param {Node} after @param {Node | undefined} live @returns {(() => void)[] | null} */
function changes(before, after, live) {
  if (before.isEqualNode(after)) return [];
  if (live?.nodeName !== before.nodeName) return null;
  if (isProse(before) && isProse(after) && live.isEqualNode(before)) {
    return [() => live.replaceWith(document.importNode(after, true))];
  }
  if (before instanceof Element && before.matches(LAB)) return restyled(before, after, live);
  const isOpen = before instanceof Element && !before.matches(CLOSED);
  if (!isOpen || !before.cloneNode().isEqualNode(after.cloneNode())) return null;
  const [old, fresh, shown] = [before, after, live].map((node) => [...node.childNodes]);
  if (old.length !== fresh.length) return splice(old, fresh, shown, live);
  const each = old.map((node, index) => changes(node, fresh[index], shown[index]));
  return each.includes(null) ? null : each.flat();
}

/** A lab that differs only in its charts' specs and pictures. @param {Element} before @param {Element} after @param {Element} live */
function restyled(before, after, live) {
  if (!after.matches(LAB) || live.id !== before.id || !live.matches(LAB) || live.matches(".comparing")) return null;
  const [old, fresh] = [before, after].map(takeApart);
  if (!old.rest.isEqualNode(fresh.rest)) return null;
  const change = () => {
    live.querySelectorAll(".chart-canvas").forEach((canvas, index) => {
      const isAsleep = canvas.querySelector(":scope > [class^=picture-]");
      if (isAsleep) canvas.replaceChildren(...fresh.pictures[index].map((node) => document.importNode(node, true)));
    });
    const differs = (drawing, index) => JSON.stringify(drawing) !== JSON.stringify(old.drawings[index]);
    const detail = fresh.drawings.map((drawing, index) => (differs(drawing, index) ? drawing : null));
    live.dispatchEvent(new CustomEvent("lassobook:restyle", { detail }));
  };
  return [change];
}

/** @param {Element} lab */
function takeApart(lab) {
  const rest = lab.cloneNode(true);
  const script = rest.querySelector(".lab-model");
  const model = JSON.parse(script.textContent);
  const drawings = model.charts.map(({ spec, layouts }) => ({ spec, layouts }));
  script.textContent = JSON.stringify({ ...model, charts: model.charts.map((chart) => ({ ...chart, spec: null, layouts: null })) });
  const canvases = [...rest.querySelectorAll(".chart-canvas")];
  const pictures = canvases.map((canvas) => [...canvas.childNodes]);
  for (const canvas of canvases) canvas.replaceChildren();
  return { rest, drawings, pictures };
}

/** Replace the one run of children that differs. @param {Node[]} old @param {Node[]} fresh @param {Node[]} shown @param {Node} parent */
function splice(old, fresh, shown, parent) {
  const most = Math.min(old.length, fresh.length);
  let [start, end] = [0, 0];
  while (start < most && old[start].isEqualNode(fresh[start])) start++;
  while (start + end < most && old.at(-1 - end).isEqualNode(fresh.at(-1 - end))) end++;
  const [gone, come] = [old, fresh].map((nodes) => nodes.slice(start, nodes.length - end));
  const stale = shown.slice(start, start + gone.length);
  // A script may have moved some children, which does no harm after the run.
  const isInPlace = old.slice(0, start).every((node, index) => node.nodeName === shown[index]?.nodeName);
  if (!isInPlace || ![...gone, ...come].every(isProse) || !gone.every((node, index) => node.isEqualNode(stale[index]))) return null;
  const change = () => {
    for (const node of come) parent.insertBefore(document.importNode(node, true), shown[start + gone.length] ?? null);
    for (const node of stale) node.remove();
  };
  return [change];
}
