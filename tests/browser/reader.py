"""A lab in a browser tab, handled as its reader would handle it."""

import json
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlencode

import numpy as np

# Generous, because a passing test never waits for it.
PATIENCE = 30_000
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# What each chart draws, in any order, to a tenth of a pixel.
PICTURES = r"""lab => [...lab.querySelectorAll(".chart-canvas")].map(canvas =>
    [...canvas.querySelectorAll("g.role-mark > *, g.role-axis-label > :not([opacity='0'])")]
        .map(mark => ["d", "transform", "x2", "y2", "fill", "stroke"]
            .map(name => mark.getAttribute(name)).join(" ") + " " + mark.textContent)
        .map(text => text.replace(/-?\d+\.?\d*(e-\d+)?/g, n => Math.round(n * 10 + 0.013) / 10))
        .sort())"""
# Playwright's own waits poll, and sleep for up to half a second between looks.
REACHES = """(lab, [status, patience]) => new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(`the lab is still ${lab.dataset.status}`), patience);
    const observer = new MutationObserver(look);
    function look() {
        if (lab.dataset.status !== status) return;
        observer.disconnect();
        resolve(clearTimeout(timer));
    }
    observer.observe(lab, { attributeFilter: ["data-status"] });
    look();
})"""


def measure(locator, function):
    """As `locator.evaluate`, which is slow to hand over a large value unless it is a string."""
    return json.loads(locator.evaluate(f"element => JSON.stringify(({function})(element))"))


def query(lab, **values):
    def spell(value):
        return int(value) if isinstance(value, bool) else value

    return "?" + urlencode({f"{lab}.{name}": spell(value) for name, value in values.items()})


class Lab:
    def __init__(self, page, name):
        self.page, self.name = page, name
        self.root = page.locator(f'[data-lab="{name}"]').first
        self.find = self.root.locator
        self.model = json.loads(self.find(".lab-model").text_content())
        self.controls = {control["name"]: control for control in self.model["controls"]}

    @classmethod
    def open(cls, page, url, name, **values):
        page.goto(url + (query(name, **values) if values else ""))
        return cls(page, name).wake()

    def wake(self):
        self.root.evaluate("lab => lab.scrollIntoView()")
        return self.ready()

    def ready(self, status="ready"):
        self.root.evaluate(REACHES, [status, PATIENCE])
        return self

    def control(self, name):
        return self.find(f'[data-control="{name}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name)

    def press(self, name, key):
        self.control(name).press(key)
        return self.ready()

    def move(self, name, value):
        """Set a control, and do not wait for the lab."""
        about, control = self.controls[name], self.control(name)
        if about["kind"] == "toggle":
            control.set_checked(value)
        elif about["kind"] == "menu":
            control.select_option(index=about["values"].index(value))
        else:
            control.fill(f"{about['values'].index(value) if 'values' in about else value:g}")
        return self

    @property
    def values(self):
        """What the controls say."""
        inputs = self.find(".lab-controls :is(input, select)").evaluate_all(
            """inputs => inputs.map(input => [input.dataset.control,
                input.type === "checkbox" ? input.checked : input.selectedIndex ?? +input.value])"""
        )
        lists = {name: c["values"] for name, c in self.controls.items() if "values" in c}
        return {name: lists[name][held] if name in lists else held for name, held in inputs}

    @property
    def defaults(self):
        return {name: control["default"] for name, control in self.controls.items()}

    @property
    def readouts(self):
        pairs = self.find("[data-readout]").evaluate_all(
            "all => all.map(readout => [readout.dataset.readout, readout.dataset.value])"
        )
        return {name: _number_or_words(text) for name, text in pairs}

    @property
    def sentence(self):
        return self.find("[data-when]:not([hidden])").text_content()

    def table(self, number):
        """The text of each cell of a chart's values."""
        return (
            self.find(".lab-values tbody")
            .nth(number)
            .evaluate(
                "body => [...body.rows].map(row => [...row.cells].map(cell => cell.textContent))"
            )
        )

    @property
    def pictures(self):
        return measure(self.root, PICTURES)


def _number_or_words(text):
    try:
        return float(text)
    except ValueError:
        return text or None


class _Host(SimpleHTTPRequestHandler):
    def __init__(self, *arguments, extra_headers, **options):
        self.extra_headers = extra_headers
        super().__init__(*arguments, **options)

    def end_headers(self):
        for header in self.extra_headers.items():
            self.send_header(*header)
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosting(site, headers=None):
    """Serve a site under a sub-path, and give its address."""
    handler = partial(_Host, directory=site.parents[1], extra_headers=headers or {})
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.parent.name}/{site.name}/"
        finally:
            server.shutdown()


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for i, (x, y) in enumerate(np.linspace(start, end, 8).tolist()):
        touch = {"type": "touchMove" if i else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
