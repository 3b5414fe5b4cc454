// What Altair's selections need beyond what Vega does for them.

const SIDES = { x: "width", y: "height" };

/**
 * Note what the reader has selected.
 * @param {import("./chart.js").Chart} chart
 * @returns {() => void} Selects the same in the chart's next view.
 */
export function noteSelections(chart) {
  const { selections } = chart.model;
  // A brush is held in its plot's pixels, and all else in a store of values.
  const brushes = () =>
    chart.plots().flatMap(({ item }) =>
      selections.flatMap((name) =>
        Object.entries(SIDES).map(([axis, side]) => ({ signal: item.context.signals[`${name}_${axis}`], size: item[side] })),
      ),
    );
  const shares = brushes().map(({ signal, size }) => Array.isArray(signal?.value) && signal.value.map((pixel) => pixel / size));
  const stores = selections.map((name) => chart.view.data(`${name}_store`).map((row) => Object.fromEntries(Object.entries(row))));
  return () => {
    const { view } = chart;
    selections.forEach((name, i) => view.data(`${name}_store`, stores[i]));
    brushes().forEach(({ signal, size }, i) => {
      if (signal && shares[i]?.length) view.update(signal, shares[i].map((share) => share * size));
    });
  };
}

/**
 * Vega takes a pixel of the screen for one of its own, which on a projector it is not. It believes
 * an event's `changedTouches` before the event itself.
 * @param {import("./chart.js").Chart} chart
 */
export function unmagnifyEvents(chart) {
  let held = false;
  const correct = (event) => {
    const over = event.target instanceof Node && chart.canvas.contains(event.target);
    if (event.type === "pointerdown") held = over;
    if (!chart.moment || !(event.buttons || event.type === "pointerup" ? held : over)) return;
    const { x, y } = chart.inPicture(event);
    const { left, top } = chart.canvas.querySelector("svg").getBoundingClientRect();
    event.changedTouches = [{ clientX: left + x, clientY: top + y }];
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "wheel"]) {
    addEventListener(type, correct, { capture: true, passive: true });
  }
}
