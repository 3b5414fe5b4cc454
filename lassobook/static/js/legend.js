// A legend of names, which wraps as text does. exhibit/legends.py has Vega list its entries.

const ATTRIBUTES = { d: "path", fill: "fill", stroke: "stroke", "stroke-dasharray": "dash", opacity: "opacity" };

export class Legend {
  /**
   * @param {any} model A LegendModel of exhibit/model.py.
   * @param {HTMLElement} list @param {import("./chart.js").Chart} chart
   */
  constructor(model, list, chart) {
    this.model = model;
    this.list = list;
    this.chart = chart;
    this.template = list.querySelector("template");
    list.addEventListener("click", ({ target }) => {
      const entry = target.closest("button")?.parentElement;
      if (entry) chart.update(() => this.toggle([...list.children].indexOf(entry)));
    });
  }

  get entries() {
    return this.chart.view.data(this.model.data.name);
  }

  /** The rows of Vega's store for the selection that this legend sets. */
  get chosen() {
    return this.chart.view.data(`${this.model.selection}_store`);
  }

  /** A finger has no Shift key, so each press adds a name or takes it away. @param {number} index */
  toggle(index) {
    const { view } = this.chart;
    const { selection } = this.model;
    const { value } = this.entries[index];
    const held = this.chosen.map(({ values }) => values[0]);
    const wanted = held.includes(value) ? held.filter((other) => other !== value) : [...held, value];
    const fields = view.signal(`${selection}_tuple_fields`);
    view.data(`${selection}_store`, wanted.map((each) => ({ unit: "", fields, values: [each] })));
  }

  draw() {
    const { list, entries, template } = this;
    const look = JSON.stringify(entries);
    if (look !== this.look) {
      // It keeps the room that it has had, so that the chart under it does not bob.
      if (this.look) list.style.minHeight = `${list.offsetHeight}px`;
      list.replaceChildren(...entries.map((entry) => this.item(entry)), template);
      this.look = look;
    }
    if (!this.model.selection) return;
    const held = this.chosen.map(({ values }) => values[0]);
    list.querySelectorAll("button").forEach((button, i) => {
      button.disabled = false;
      button.setAttribute("aria-pressed", String(held.includes(entries[i].value)));
    });
  }

  item(entry) {
    const item = this.template.content.firstElementChild.cloneNode(true);
    item.querySelector("span").textContent = item.dataset.text = entry.label;
    item.querySelector("button")?.removeAttribute("data-unstarted");
    for (const [name, column] of Object.entries(ATTRIBUTES)) item.querySelector("path").setAttribute(name, entry[column]);
    return item;
  }
}
