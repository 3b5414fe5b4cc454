// Vega's expressions as closures. Its own compiler needs eval(), which a host may forbid, and its
// interpreter walks the syntax again for each row. What is rare is left to that interpreter.

/** @typedef {(datum: any, signals: any, item: any, functions: any) => any} Closure */

const UNARY = { "!": (a) => !a, "+": (a) => +a, "-": (a) => -a };
const BINARY = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a == b, // eslint-disable-line eqeqeq
  "!=": (a, b) => a != b, // eslint-disable-line eqeqeq
  "===": (a, b) => a === b,
  "!==": (a, b) => a !== b,
};
const MATHS = {
  ...Object.fromEntries(["abs", "ceil", "exp", "floor", "log", "max", "min", "pow", "round", "sqrt"].map((name) => [name, Math[name]])),
  isFinite: Number.isFinite,
  clamp: (value, low, high) => Math.max(low, Math.min(high, value)),
};
const SIDES = [
  ["x", "x2", "xc", "width"],
  ["y", "y2", "yc", "height"],
];
/** Each curve and facet asks again for the same expressions. @type {WeakMap<object, Closure | undefined>} */
const closures = new WeakMap();

/** What a view takes as its `expr`. @param {any} interpreter Vega's. */
export function withClosures(interpreter) {
  return {
    ...interpreter,
    operator(context, expression) {
      const [value, { functions }] = [closure(expression.ast, context.functions), context];
      return value ? (signals) => value(undefined, signals, undefined, functions) : interpreter.operator(context, expression);
    },
    parameter(context, expression) {
      const [value, { functions }] = [closure(expression.ast, context.functions), context];
      return value ? (datum, signals) => value(datum, signals, undefined, functions) : interpreter.parameter(context, expression);
    },
    encode: (context, encoding) => encoder(encoding, context.functions) ?? interpreter.encode(context, encoding),
  };
}

/** A function that sets an item's channels, and says whether any has changed. */
function encoder({ marktype, channels }, functions) {
  const names = Object.keys(channels);
  const values = names.map((name) => closure(channels[name].ast, functions));
  if (values.includes(undefined)) return undefined;
  const spanned = SIDES.filter(([, end, middle]) => marktype !== "rule" && (end in channels || middle in channels));
  const boxed = ["group", "image", "rect"].includes(marktype);
  return (item, signals) => {
    let changed = false;
    for (let i = 0; i < names.length; i++) {
      const value = values[i](item.datum, signals, item, functions);
      if (item[names[i]] === value) continue;
      item[names[i]] = value;
      changed = true;
    }
    for (const side of spanned) span(item, side, channels, boxed);
    return changed;
  };
}

/** Vega draws from a start and a size, which may have been given by an end or a middle. */
function span(item, [start, end, middle, size], channels, boxed) {
  if (end in channels && start in channels) {
    if (boxed && item[start] > item[end]) [item[start], item[end]] = [item[end], item[start]];
    item[size] = item[end] - item[start];
  } else if (end in channels) item[start] = item[end] - (item[size] || 0);
  if (middle in channels) item[start] = item[middle] - (item[size] || 0) / 2;
}

/** @param {any} node @returns {Closure | undefined} Nothing, if any part of it is rare. */
function closure(node, known) {
  if (!closures.has(node)) {
    const parts = (PARTS[node.type]?.(node) ?? []).map((part) => closure(part, known));
    closures.set(node, parts.includes(undefined) ? undefined : NODES[node.type]?.(node, parts, known));
  }
  return closures.get(node);
}

const PARTS = {
  MemberExpression: ({ object, property, computed }) => (computed ? [object, property] : [object]),
  CallExpression: (node) => node.arguments,
  ArrayExpression: ({ elements }) => elements,
  ObjectExpression: ({ properties }) => properties.map(({ value }) => value),
  UnaryExpression: ({ argument }) => [argument],
  BinaryExpression: ({ left, right }) => [left, right],
  LogicalExpression: ({ left, right }) => [left, right],
  ConditionalExpression: ({ test, consequent, alternate }) => [test, consequent, alternate],
};

/** @type {Record<string, (node: any, parts: Closure[], known: object) => Closure | undefined>} */
const NODES = {
  Literal: ({ value, regex }) => (regex ? undefined : () => value),
  Identifier({ name }) {
    if (name === "datum") return (datum) => datum;
    if (name === "item") return (_datum, _signals, item) => item;
    // Constants, such as PI, start with a capital.
    const key = `$${name}`;
    return /^[A-Z]|^event$/.test(name) ? undefined : (_datum, signals) => signals[key];
  },
  MemberExpression({ property: { name } }, [object, key]) {
    return key ? (d, s, i, f) => object(d, s, i, f)[key(d, s, i, f)] : (d, s, i, f) => object(d, s, i, f)[name];
  },
  CallExpression({ callee }, parts, known) {
    const name = callee.name.replace(/^_/, "");
    const [a, b] = parts;
    if (name === "if") return NODES.ConditionalExpression({}, parts);
    const own = known[name] ?? MATHS[name];
    if (!own) return undefined;
    // Vega's functions find the scales of a facet through `this`.
    if (parts.length === 1) return (d, s, i, f) => own.call(f, a(d, s, i, f));
    if (parts.length === 2) return (d, s, i, f) => own.call(f, a(d, s, i, f), b(d, s, i, f));
    return (d, s, i, f) => own.apply(f, parts.map((part) => part(d, s, i, f)));
  },
  ArrayExpression: (_, parts) => (d, s, i, f) => parts.map((part) => part(d, s, i, f)),
  ObjectExpression({ properties }, parts) {
    const keys = properties.map(({ key }) => key.name ?? key.value);
    return (d, s, i, f) => Object.fromEntries(parts.map((part, n) => [keys[n], part(d, s, i, f)]));
  },
  UnaryExpression({ operator }, [a]) {
    const apply = UNARY[operator];
    return apply && ((d, s, i, f) => apply(a(d, s, i, f)));
  },
  BinaryExpression({ operator }, [a, b]) {
    const apply = BINARY[operator];
    return apply && ((d, s, i, f) => apply(a(d, s, i, f), b(d, s, i, f)));
  },
  LogicalExpression({ operator }, [a, b]) {
    return operator === "&&" ? (d, s, i, f) => a(d, s, i, f) && b(d, s, i, f) : (d, s, i, f) => a(d, s, i, f) || b(d, s, i, f);
  },
  ConditionalExpression: (_, [test, yes, no]) => (d, s, i, f) => (test(d, s, i, f) ? yes : no)(d, s, i, f),
};
