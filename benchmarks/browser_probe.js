// Runs before a page's own scripts, and times it. The page is either a lab or a plain Altair page.

// Looked up once, or searching the page would be timed too.
let lab, controls;
function findLab() {
  lab = document.querySelector('[data-lab="paths"], .lab-page [data-lab]');
  controls = lab ? JSON.parse(lab.querySelector(".lab-model").textContent).controls : [];
}

const frame = () => new Promise(requestAnimationFrame);
/** Called in a frame's callback, this resolves once that frame has been painted. */
const painted = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

/** Resolves when the charts match the controls. */
async function drawn() {
  if (!lab) return (await window.embedded).view.runAsync();
  while (lab.dataset.status !== "ready") {
    if (lab.dataset.status === "error") throw new Error("the lab could not load a state");
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(lab, { attributeFilter: ["data-status"] });
    });
  }
}

const control = (name) =>
  lab?.querySelector(`[data-control="${name}"]`) ?? document.getElementsByName(name)[0];

/** A function that sets a control as its reader would. */
function mover(name, value) {
  const input = control(name);
  const values = controls.find((about) => about.name === name)?.values;
  if (values && !values.includes(value)) throw new Error(`the site has no ${name} = ${value}`);
  return () => {
    if (input.type === "checkbox") input.checked = value;
    else if (values && input.matches("select")) input.selectedIndex = values.indexOf(value);
    else input.value = values ? values.indexOf(value) : value;
    const type = input.matches("select") ? "change" : "input";
    input.dispatchEvent(new Event(type, { bubbles: true }));
  };
}

/**
 * Milliseconds from the input, which browsers deliver as a frame starts, to the painted result.
 * The pointer reaches the control `hoverMs` before that.
 */
window.timeMove = async (name, value, hoverMs = 0) => {
  const move = mover(name, value);
  if (hoverMs) {
    control(name).dispatchEvent(new PointerEvent("pointerenter"));
    await new Promise((resolve) => setTimeout(resolve, hoverMs));
  }
  await frame();
  const start = performance.now();
  move();
  let done = false;
  const drawing = drawn().then(() => (done = true));
  await painted();
  if (!done) await drawing.then(frame).then(painted);
  return performance.now() - start;
};

/** The same until the first chart is painted. On a phone, those out of sight follow later. */
window.timeFirstChart = async (name, value) => {
  const [move, chart] = [mover(name, value), lab.querySelector(".chart-canvas")];
  let changed = false;
  const observer = new MutationObserver(() => (changed = true));
  observer.observe(chart, { subtree: true, attributes: true });
  await frame();
  const start = performance.now();
  move();
  await painted();
  while (!changed) await frame().then(painted);
  observer.disconnect();
  return performance.now() - start;
};

/** For each control, the times of `count` moves between its default and a value near that. */
window.timeControls = async (count) => {
  const times = {};
  for (const { name, kind, default: home, values, low, high, step } of controls) {
    const stride = step * Math.ceil((high - low) / step / 50);
    const near = values && [values[values.indexOf(home) + 1], values[values.indexOf(home) - 1]];
    const away = kind === "toggle" ? !home : near ? (near[0] ?? near[1]) : home + (home + stride <= high ? stride : -stride);
    if (away === undefined) continue;
    await window.timeMove(name, away);
    times[name] = [];
    for (let i = 0; i < count; i++) times[name].push(await window.timeMove(name, i % 2 ? away : home));
  }
  return times;
};

/** Milliseconds from the start of navigation until a first step of λ has been painted. */
window.timeOpening = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve))
  .then(findLab)
  .then(drawn)
  .then(() => !document.querySelector(".lab-page") && window.timeMove("log_lambda", -2.1))
  .then(() => performance.now());
