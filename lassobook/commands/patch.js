// Brings a page up to date in place, which is far quicker than a reload, if only its prose changed.

// No script of the site has to know of these elements, so they can come and go.
const PROSE = `:is(p, ul, ol, li, dl, dt, dd, blockquote, hr, br, h3, h4, a, em, strong, del, code, span, sup, sub, dfn,
  math, math *):not(.scroller, [href*="?"], [href^="labs/"], [style]:not(math *))`;
// What these hold has been read or run already.
const CLOSED = "head, script, style, template, textarea, [data-lab], [data-part]";

/** @param {Node} node */
const markup = (node) => node.outerHTML ?? `${node.nodeType}${node.nodeValue}`;

/** @param {Node} node */
function isProse(node) {
  return !(node instanceof Element) || [node, ...node.querySelectorAll("*")].every((each) => each.matches(PROSE));
}

/**
 * The changes that turn `live`, which began as `before`, into `after`. Null means that it cannot be done safely.
 * @param {Node} before @param {Node} after @param {Node | undefined} live
 * @returns {(() => void)[] | null}
 */
export function changes(before, after, live) {
  if (markup(before) === markup(after)) return [];
  if (live?.nodeName !== before.nodeName) return null;
  if (isProse(before) && isProse(after) && live.isEqualNode(before)) {
    return [() => live.replaceWith(document.importNode(after, true))];
  }
  const isOpen = before instanceof Element && !before.matches(CLOSED);
  if (!isOpen || !before.cloneNode().isEqualNode(after.cloneNode())) return null;
  const [old, fresh, shown] = [before, after, live].map((node) => [...node.childNodes]);
  if (old.length !== fresh.length) return shown.length === old.length ? splice(old, fresh, shown, live) : null;
  const each = old.map((node, index) => changes(node, fresh[index], shown[index]));
  return each.includes(null) ? null : each.flat();
}

/** Replace the one run of children that differs. @param {Node[]} old @param {Node[]} fresh @param {Node[]} shown @param {Node} parent */
function splice(old, fresh, shown, parent) {
  const most = Math.min(old.length, fresh.length);
  let [start, end] = [0, 0];
  while (start < most && markup(old[start]) === markup(fresh[start])) start++;
  while (start + end < most && markup(old.at(-1 - end)) === markup(fresh.at(-1 - end))) end++;
  const [gone, come, stale] = [old, fresh, shown].map((nodes) => nodes.slice(start, nodes.length - end));
  if (![...gone, ...come].every(isProse) || !gone.every((node, index) => node.isEqualNode(stale[index]))) return null;
  const change = () => {
    for (const node of come) parent.insertBefore(document.importNode(node, true), shown[shown.length - end] ?? null);
    for (const node of stale) node.remove();
  };
  return [change];
}
