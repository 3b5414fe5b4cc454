// The plots of a Vega view: one for a single chart, and one for each facet or view of a compound one.

const ALONG = { x: ["x", "xc", "x2"], y: ["y", "yc", "y2"] };

/** A compiled chart, and each mark within it. */
export function everyMark(group) {
  return [group, ...(group.marks ?? []).flatMap(everyMark)];
}

/** How a compiled mark is placed along an axis. @param {"x" | "y"} axis */
export function placings(mark, axis) {
  return ALONG[axis].flatMap((channel) => mark.encode?.update?.[channel] ?? []);
}

class Plot {
  /** @param {any} item Its group in Vega's scene. @param {any} group The same, as compiled. */
  constructor(item, group, left, top) {
    Object.assign(this, { item, group, left, top });
  }

  /** @param {"x" | "y"} axis */
  uses(axis) {
    return everyMark(this.group).flatMap((mark) => placings(mark, axis).filter((use) => use.scale));
  }

  /** Whether a mark has this field along an axis. @param {"x" | "y"} axis @param {string} field */
  has(axis, field) {
    return this.uses(axis).some((use) => use.field === field);
  }

  /**
   * A function from a value to its pixel in the view.
   * @param {"x" | "y"} axis @param {string} [field] Chooses between two scales of one axis.
   */
  scale(axis, field) {
    const uses = this.uses(axis);
    const { scale: name } = uses.find((use) => use.field === field) ?? uses[0] ?? {};
    const scale = this.item.context.scales[name]?.value;
    const start = (axis === "x" ? this.left : this.top) + (scale?.bandwidth?.() ?? 0) / 2;
    return (value) => start + scale?.(value);
  }

  /** How far a point of the view is outside it. @param {{x: number, y: number}} point */
  distance({ x, y }) {
    const { left, top, item } = this;
    return Math.hypot(Math.max(left - x, 0, x - left - item.width), Math.max(top - y, 0, y - top - item.height));
  }

  /** Whether a row belongs in it, if it is a facet. @param {import("./format.js").Row} row */
  holds(row) {
    const fields = [this.group.from?.facet?.groupby ?? []].flat();
    return fields.every((field) => !(field in row) || row[field] === this.item.datum[field]);
  }
}

/** @param {any} view @param {any} compiled @returns {Plot[]} */
export function plotsOf(view, compiled) {
  const within = (item, group, left, top) => {
    if (!group.layout) return [new Plot(item, group, left, top)];
    const cells = item.items.filter((mark) => mark.marktype === "group" && mark.role === "scope");
    return cells.flatMap((mark) => {
      const inner = group.marks.find(({ name }) => name === mark.name);
      return mark.items.flatMap((cell) => within(cell, inner, left + cell.x, top + cell.y));
    });
  };
  return within(view.scenegraph().root.items[0], compiled, 0, 0);
}

/** The item with the least measure, if any has one. @template T @param {T[]} items @param {(item: T) => number} measure */
export function least(items, measure) {
  let [best, smallest] = [undefined, Infinity];
  for (const item of items) {
    const size = measure(item);
    if (size < smallest) [best, smallest] = [item, size];
  }
  return best;
}
