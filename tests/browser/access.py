"""What would hinder someone on a page, anywhere but on a game's own board."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.layout import SMALLEST_TO_CLICK, SMALLEST_TO_TAP

_FLAWS = r"""smallest => {
    const flaws = new Set();
    const root = document.querySelector("dialog[open]") ?? document.body;
    const apart = ".spoken, [inert], .gallery-frame, #board > :not(.lobby, .plain-board)";
    const seen = e => e.checkVisibility({ visibilityProperty: true }) && !e.closest(apart);
    const all = selector => [...root.querySelectorAll(selector)].filter(seen);
    const name = e => `${e.tagName} ${(e.id || e.ariaLabel || e.textContent).trim().slice(0, 30)}`;
    const isInSentence = e => getComputedStyle(e).display === "inline" && (e.matches("p a")
        || e.matches("li > a") && e.parentElement.textContent.trim() !== e.textContent.trim());

    const controls = all("a[href], button, input, select, summary").filter(e => !isInSentence(e));
    const targets = [...new Set(controls.map(e => e.closest("label") ?? e))];
    for (const target of targets) {
        const box = target.getBoundingClientRect();
        if (Math.min(box.width, box.height) < smallest - 0.5)
            flaws.add(`too small to tap: ${name(target)}, ${box.width | 0} by ${box.height | 0}`);
        if (box.left < -1 || box.right > innerWidth + 1)
            flaws.add(`off the screen: ${name(target)}`);
        for (const other of targets) {
            if (other === target || other.parentElement !== target.parentElement) continue;
            const { left, right, top, bottom } = other.getBoundingClientRect();
            const across = Math.min(right, box.right) - Math.max(left, box.left);
            if (Math.min(across, Math.min(bottom, box.bottom) - Math.max(top, box.top)) > 1)
                flaws.add(`overlaps its neighbour: ${name(target)}`);
        }
    }
    for (const box of [document.documentElement, root])
        if (box.scrollWidth > box.clientWidth + 1) flaws.add("scrolls sideways");
    for (const box of all("h1, h2, h3, p, a, button, li, td, th, label"))
        if (box.clientWidth && box.scrollWidth > box.clientWidth + 1)
            flaws.add(`cut off or spilling: ${name(box)}`);

    const notation = /\b[a-z]+-\d+[a-z]?\b|\b[a-z]+_[a-z]+\b|undefined|NaN|\[object|[{}]/;
    const raw = root.innerText.match(notation);
    if (raw) flaws.add(`notation shows: ${raw[0]}`);
    return [...flaws];
}"""

_AXE = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `axe, ${id}: ${nodes.slice(0, 4).map(node => node.target)}`);
}"""


def page_flaws(page):
    is_phone = page.viewport_size["width"] < 700
    return page.evaluate(_FLAWS, SMALLEST_TO_TAP if is_phone else SMALLEST_TO_CLICK)


def axe_faults(page):
    """The serious and critical ones, on the board too."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_AXE)
