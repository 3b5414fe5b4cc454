// What a lab's buttons do. Each is named by its `data-action`.

import { linkTo, writeAddress } from "./address.js";
import { toCsv } from "./csv.js";
import { show } from "./format.js";
import { say } from "./language.js";
import { pin, unpin } from "./pin.js";
import { download, fileName, save } from "./save.js";

/** @type {Record<string, (lab: import("./lab.js").Lab, button: HTMLElement) => unknown>} */
export const actions = {
  reset(lab) {
    for (const chart of lab.charts) chart.reset();
    return lab.open(lab.start);
  },
  back({ cameFrom }, button) {
    cameFrom.focus({ preventScroll: true });
    button.hidden = true;
    cameFrom.scrollIntoView({ block: "center" });
  },
  retry: (lab) => lab.refresh(),
  reload() {
    writeAddress(); // So that the controls come back as they are.
    location.reload();
  },
  go: (lab, button) => lab.change({ [lab.controls.cursor.name]: button.dataset.go }),

  async step(lab, button) {
    if (!(await lab.settled())) return;
    const { table, column, label, words } = lab.model.events;
    const { state, position } = lab.moment;
    const { cursor } = lab.controls;
    const next = state.nextChange(table, column, position, Number(button.dataset.way));
    const report = lab.root.querySelector(".lab-event");
    if (next === undefined) {
      report.textContent = say("no_more_changes");
      return;
    }
    const before = state.rows(table, position);
    const changed = state.rows(table, next).filter((row, i) => row[column] !== before[i][column]);
    lab.change({ [cursor.name]: cursor.values[next] });
    report.textContent = changed.map((row) => `${show(row[label])} ${words[+!!row[column]]}`).join(", ");
  },

  async copy(lab) {
    await lab.settled();
    const link = linkTo(location.href, lab.name, lab.controls.values);
    link.hash = lab.root.id;
    await copy(lab, link.href, say("link_copied"), say("copy_this_link", { link: link.href }));
  },

  async copyCode(lab, button) {
    const code = button.parentElement.querySelector("code");
    getSelection().selectAllChildren(code);
    await copy(lab, code.textContent, say("code_copied"), say("code_selected"));
  },

  async pin(lab, button) {
    const pinning = button.getAttribute("aria-pressed") !== "true";
    if (pinning && !(await lab.settled())) return;
    if (pinning) pin(lab);
    else unpin(lab.root);
    button.setAttribute("aria-pressed", String(pinning));
  },

  async save(lab, button) {
    if (!(await lab.settled())) return;
    const number = Number(button.dataset.chart);
    const [chart, { type }] = [lab.charts[number], button.dataset];
    const file = fileName(`${lab.name}-${number + 1}`, lab.controls.values, type);
    if (type === "csv") return download(toCsv(chart.table, chart.rows()), file);
    await save(chart.panel, lab.settingsText(), file).catch(() =>
      lab.notify(say("no_png"), { briefly: true }),
    );
  },
};

/** The clipboard is closed to most frames, and to pages served over plain HTTP. */
async function copy(lab, text, done, otherwise) {
  try {
    await navigator.clipboard.writeText(text);
    lab.notify(done, { briefly: true });
  } catch {
    lab.notify(otherwise);
  }
}
