// Reads a published state, as codec/reading.py does. codec/writing.py describes the format.

/** @typedef {import("./format.js").Row} Row */
/** @typedef {{shape: string, streams: Uint8Array[]}} Encoded */
/** @typedef {{name: string, exp?: string, values: number[], points: number[]}} Axis */
/** @typedef {{fixed: Row, points: Record<string, any[]>}} Curve What stays along it, and what varies. */

// A drawn curve may stray from its track by twice this share of the track's largest value.
const FLATNESS = 0.0005;
const [LINES, STEPS, ROUNDED] = [0, 2, 4]; // The first stream of each.
const TENS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** A function that gives the next number each time it is called. @param {Uint8Array} bytes */
function varints(bytes) {
  let at = 0;
  return () => {
    let folded = 0;
    // Arithmetic, because JavaScript's bit operators stop at 32 bits.
    for (let weight = 1, more = true; more; weight *= 128) {
      folded += (bytes[at] & 127) * weight;
      more = bytes[at++] > 127;
    }
    return folded % 2 ? -(folded + 1) / 2 : folded / 2;
  };
}

/** @param {number[]} rising @param {number} wanted */
function lastAtOrBefore(rising, wanted) {
  let low = 0;
  for (let high = rising.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (rising[middle] <= wanted) low = middle;
    else high = middle;
  }
  return low;
}

/** The double nearest to whole × 10^power. One division gives it, while both are exact. */
function scaled(whole, power) {
  const exact = -power in TENS && Number.isSafeInteger(whole);
  return exact ? whole / TENS[-power] : Number(`${whole}e${power}`);
}

/** @param {any} shape */
function plain(shape) {
  return shape?.whole ? BigInt(shape.whole) : shape;
}

/** One function of the cursor's position: straight between its breakpoints, or in steps. */
class Series {
  /**
   * @param {{power?: number, error?: number, labels?: any[]}} shape
   * @param {(() => number)[]} streams @param {number[]} points
   */
  constructor({ power, error, labels }, streams, points) {
    this.linear = power !== undefined;
    this.floats = error !== undefined;
    const [nextGap, nextChange] = streams.slice(this.linear ? LINES : STEPS);
    const [positions, levels, powers] = [[0], [nextChange()], [power]];
    for (let gap = nextGap(); gap; gap = nextGap()) {
      if (gap < 0) {
        powers[powers.length - 1] += nextChange();
      } else {
        positions.push(positions.at(-1) + gap);
        levels.push(levels.at(-1) + nextChange());
        powers.push(powers.at(-1));
      }
    }
    this.values = levels.map((level, i) => {
      if (this.linear) return scaled(2 * level, powers[i]);
      return labels ? plain(labels[level]) : level;
    });
    this.positions = positions;
    this.points = points;
  }

  /** @param {number} position */
  value(position) {
    const { positions, values, points } = this;
    const i = lastAtOrBefore(positions, position);
    if (!this.linear || i + 1 === positions.length) return values[i];
    const left = points[positions[i]];
    const slope = (values[i + 1] - values[i]) / (points[positions[i + 1]] - left);
    return slope * (points[position] - left) + values[i];
  }

  /**
   * The positions to draw. On a log axis a straight piece is a curve, so it gets more.
   * @param {number} tolerance
   */
  outline(tolerance) {
    const drawn = [0];
    const waiting = [...new Set([...this.positions.slice(1), this.points.length - 1])].reverse();
    while (waiting.length) {
      const left = drawn[drawn.length - 1];
      const right = waiting[waiting.length - 1];
      const middle = (left + right) >> 1;
      if (this.linear && middle > left) {
        const a = this.value(left);
        const straight = a + ((this.value(right) - a) * (middle - left)) / (right - left);
        if (Math.abs(straight - this.value(middle)) > tolerance) {
          waiting.push(middle);
          continue;
        }
      }
      drawn.push(waiting.pop());
    }
    return this.floats ? this.thinned(drawn, tolerance) : drawn;
  }

  /**
   * Without those that a straight line passes anyway: a digit needs far more than a pixel.
   * @param {number[]} positions @param {number} tolerance
   */
  thinned(positions, tolerance) {
    const values = positions.map((position) => this.value(position));
    const kept = [0];
    let [from, least, most] = [0, -Infinity, Infinity];
    for (let i = 1; i < positions.length; i++) {
      const slope = (values[i] - values[from]) / (positions[i] - positions[from]);
      if (slope < least || slope > most) {
        [from, least, most] = [i - 1, -Infinity, Infinity];
        kept.push(positions[from]);
      }
      const [rise, run] = [values[i] - values[from], positions[i] - positions[from]];
      least = Math.max(least, (rise - tolerance) / run);
      most = Math.min(most, (rise + tolerance) / run);
    }
    return [...kept, positions.at(-1)];
  }
}

export class State {
  /** @param {Encoded} encoded @param {Axis | undefined} cursor */
  constructor(encoded, cursor) {
    this.cursor = cursor;
    /** @type {Record<string, any>} */
    this.fields = {};
    /** @type {Record<string, Record<string, any[]>>} */
    this.tables = {};
    /** @type {Map<string, Curve[]>} */
    this.outlined = new Map();
    this.shapes = JSON.parse(encoded.shape);
    const streams = encoded.streams.map(varints);
    for (const [name, field] of Object.entries(this.shapes)) {
      if (field === null || typeof field !== "object" || field.whole) {
        this.fields[name] = plain(field);
      } else if (field.columns) {
        const decode = ([key, shape]) => [key, this.column(shape, field.rows, streams)];
        this.tables[name] = Object.fromEntries(Object.entries(field.columns).map(decode));
      } else {
        this.fields[name] = new Series(field, streams, cursor.points);
      }
    }
  }

  /** @param {any} shape @param {number} length @param {(() => number)[]} streams */
  column(shape, length, streams) {
    if (Array.isArray(shape)) return shape.map(plain);
    let level = 0;
    const rounded = () => {
      level += streams[ROUNDED]();
      return scaled(level, -shape.decimals);
    };
    const series = () => new Series(shape, streams, this.cursor.points);
    return Array.from({ length }, "decimals" in shape ? rounded : series);
  }

  /** Every value and single track. @param {number} position @returns {Row} */
  values(position) {
    const fields = Object.entries(this.fields);
    return Object.fromEntries(fields.map(([name, field]) => [name, read(field, position)]));
  }

  /** @param {string} table @param {number} position @returns {Row[]} */
  rows(table, position) {
    const rows = [];
    for (const [name, cells] of Object.entries(this.tables[table])) {
      cells.forEach((cell, i) => {
        rows[i] ??= {};
        rows[i][name] = read(cell, position);
      });
    }
    return rows;
  }

  /**
   * The format for a field that the lab prints nowhere. A track of floats is then fit only to draw.
   * @param {string} table Empty for a single value. @param {string} name
   * @returns {string | undefined}
   */
  heldIn(table, name) {
    const shape = table ? this.shapes[table].columns[name] : this.shapes[name];
    if (shape?.decimals !== undefined) return `.${Math.max(shape.decimals, 0)}f`;
    return shape?.error === undefined ? "" : undefined;
  }

  /** Whether a table's rows depend on the cursor. @param {string} table */
  moves(table) {
    return Object.values(this.tables[table]).some(([cell]) => cell instanceof Series);
  }

  /** A track along the whole cursor, for each row that has it. @param {string} track @returns {Curve[]} */
  curves(track) {
    if (!this.outlined.has(track)) this.outlined.set(track, this.outline(track));
    return this.outlined.get(track);
  }

  /** @param {string} track @returns {Curve[]} */
  outline(track) {
    const [table, name] = splitTrack(track);
    const columns = table ? this.tables[table] : { [name]: [this.fields[name]] };
    const plainColumns = Object.entries(columns).filter(([, [cell]]) => !(cell instanceof Series));
    const sizes = columns[name].map((s) => (s.floats ? Math.max(...s.values.map(Math.abs)) : 0));
    const tolerance = FLATNESS * Math.max(0, ...sizes);
    const { cursor } = this;
    return columns[name].map((series, i) => {
      const positions = series.outline(tolerance);
      const fixed = {};
      for (const [key, cells] of plainColumns) fixed[key] = cells[i];
      const points = { [cursor.name]: positions.map((position) => cursor.values[position]) };
      if (cursor.exp) points[cursor.exp] = positions.map((position) => cursor.points[position]);
      points[name] = positions.map((position) => series.value(position));
      return { fixed, points };
    });
  }

  /**
   * The nearest position, down (−1) or up (1), at which a column of step tracks differs.
   * @param {string} table @param {string} column @param {number} position @param {number} way
   * @returns {number | undefined}
   */
  nextChange(table, column, position, way) {
    const changes = this.tables[table][column].flatMap((series) => series.positions.slice(1));
    const ahead = changes.filter((change) => change > position === way > 0);
    if (!ahead.length) return undefined;
    return way > 0 ? Math.min(...ahead) : Math.max(...ahead) - 1;
  }
}

/** A row for each point. @param {Curve} curve @returns {Row[]} */
export function rowsAlong({ fixed, points }) {
  const rows = [];
  for (const [name, values] of Object.entries(points)) {
    values.forEach((value, i) => ((rows[i] ??= { ...fixed })[name] = value));
  }
  return rows;
}

/** "table.column" as its two parts; a single track has no table. @param {string} track */
export function splitTrack(track) {
  const dot = track.lastIndexOf(".");
  return [track.slice(0, Math.max(dot, 0)), track.slice(dot + 1)];
}

/** @param {any} cell @param {number} position */
function read(cell, position) {
  return cell instanceof Series ? cell.value(position) : cell;
}
