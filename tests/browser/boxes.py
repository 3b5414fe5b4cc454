"""Checks on where things are in a lab, for any lab."""

# The first is 1024 × 768 at 125% zoom.
PROJECTORS = [(819, 614), (1024, 768), (1280, 720), (1920, 1080), (3840, 2160)]

# Each chart has been redrawn for its box, magnified as its font says.
FITTED = """() => [...document.querySelectorAll("[data-status=ready] .chart-canvas")].every(box => {
    const style = getComputedStyle(box), width = box.clientWidth * 11 / parseFloat(style.fontSize);
    return !box.checkVisibility()
        || Math.abs(box.querySelector("svg").viewBox.baseVal.width - width) <= 1
        && Math.abs(parseFloat(style.getPropertyValue("--fitted")) - box.clientHeight) <= 1;
})"""
_BOXES = """lab => [...lab.querySelectorAll(".lab-body :is(input, select, button, .chart-canvas)")]
    .map(part => {
        const [box, all] = [part.getBoundingClientRect(), lab.getBoundingClientRect()];
        // Controls that float over the charts have no fixed place in the lab.
        const from = part.closest(".lab-controls")?.getBoundingClientRect() ?? all;
        return [part.ariaLabel ?? part.textContent, box.left - from.left, box.top - from.top];
    })"""
_FAULTS = """lab => {
    const faults = [], { scrollWidth, scrollHeight } = document.documentElement;
    const draft = document.querySelector(".draft")?.offsetHeight ?? 0;
    const over = Math.max(scrollWidth - innerWidth, scrollHeight - draft - innerHeight);
    if (over > 1) faults.push(`${over} px do not fit`);
    const texts = document.createTreeWalker(lab, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const { data, parentElement: part } = texts.currentNode;
        if (!data.trim() || part.closest("math, .unseen") || !part.checkVisibility()) continue;
        const size = parseFloat(getComputedStyle(part).fontSize) * (part.getScreenCTM?.().a ?? 1);
        if (size && size < 0.0199 * innerHeight && !part.closest("[transform*=rotate]")) {
            faults.push(`“${data}” is small`);
        }
    }
    for (const canvas of lab.querySelectorAll(".chart-canvas")) {
        const labels = [...canvas.querySelectorAll("text:not([opacity='0'])")]
            .map(text => [text.textContent, text.getBoundingClientRect()]);
        // A line's box is nearly twice as tall as its letters.
        const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)
                > 0.45 * Math.min(a.height, b.height);
        labels.forEach(([one, a], i) => labels.slice(0, i).forEach(([other, b]) => {
            if (one !== other && meet(a, b)) faults.push(`“${one}” overprints “${other}”`);
        }));
    }
    return faults;
}"""


def moved_by_a_sweep(lab, names):
    """The inputs, buttons and charts that move as each of these controls goes to its ends."""
    lab.page.wait_for_function(FITTED)
    before, moved = lab.root.evaluate(_BOXES), []
    for name in names:
        about = lab.controls[name]
        ends = about.get("values") or [about.get("low", False), about.get("high", True)]
        for value in (ends[0], ends[-1], about["default"]):
            after = lab.move(name, value).ready().root.evaluate(_BOXES)
            moved += [
                f"{part} at {name} = {value}"
                for (part, *was), (_, *now) in zip(before, after, strict=True)
                if max(abs(a - b) for a, b in zip(was, now, strict=True)) > 1
            ]
    return moved


def faults_on_a_projector(lab, every_size=False):
    """What is cut off, too small or overprinted on a lab's own page."""
    faults = []
    for width, height in PROJECTORS if every_size else PROJECTORS[:1]:
        lab.page.set_viewport_size({"width": width, "height": height})
        lab.page.wait_for_function(FITTED)
        faults += [f"{fault} at {width} × {height}" for fault in lab.root.evaluate(_FAULTS)]
    return faults
