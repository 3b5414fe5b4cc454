// Vega can fit a single plot to a width, but not several. So they are stretched until they fit.

// The signals by which Vega-Lite sizes them, as in exhibit/pictures.py.
const WIDTH = /(^|_)(width|childWidth|x_step)$/;
const LEAST_STRETCH = 0.3;
const SLACK_PX = 3;
const TRIES = 4;

export class Fit {
  /** @param {any} view @param {any} compiled @param {string[]} params The author's own signals. */
  constructor(view, compiled, params) {
    this.view = view;
    this.stretch = 1;
    this.signals = (compiled.signals ?? []).filter((each) => "value" in each && WIDTH.test(each.name) && !params.includes(each.name));
    if (compiled.width) this.signals.push({ name: "width", value: compiled.width });
    this.picture = view.container().querySelector("svg");
    this.picture.setAttribute("preserveAspectRatio", "xMinYMin");
  }

  /** @param {{width: number, height: number}} box @returns {Promise<number>} The height that it needs. */
  async to(box) {
    let before = { width: 0, stretch: 0 };
    for (let i = 0; i < TRIES; i++) {
      const [{ width }, { stretch }] = [this.picture.viewBox.baseVal, this];
      const slope = (width - before.width) / (stretch - before.stretch);
      if (Math.abs(width - box.width) <= SLACK_PX || !(slope > 0)) break;
      this.stretch = Math.max(stretch + (box.width - width) / slope, LEAST_STRETCH);
      if (this.stretch === stretch) break;
      before = { width, stretch };
      for (const { name, value } of this.signals) this.view.signal(name, value * this.stretch);
      await this.view.runAsync();
    }
    const { height } = this.picture.viewBox.baseVal;
    return height > box.height + 2 * SLACK_PX ? height : box.height;
  }
}
