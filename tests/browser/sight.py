"""What a player can see and read, as far as a script can tell."""

SMALLEST_TEXT = 11

_SMALL_TEXT = """smallest => {
    const found = new Set();
    for (const element of document.querySelectorAll("body *")) {
        if (!element.checkVisibility({ visibilityProperty: true })) continue;
        const hasText = element.matches("input:read-write, select, textarea")
            || [...element.childNodes].some(node => node.nodeType === 3 && node.data.trim());
        const added = element instanceof SVGElement ? [] : ["::before", "::after"];
        for (const part of hasText ? ["", ...added] : added) {
            const style = getComputedStyle(element, part);
            const adds = () => /"[^"]*[^"\\s]/.test(style.content) && style.display !== "none";
            if (part && !adds()) continue;
            const box = element.getBoundingClientRect();
            if (Math.min(box.width, box.height) < 2) continue;  // it is only spoken
            const drawing = element.getScreenCTM?.();
            const scale = drawing ? Math.hypot(drawing.a, drawing.b)
                : Math.min(1, (box.width + 1) / element.offsetWidth);
            const size = parseFloat(style.fontSize) * scale;
            const owner = element.closest("[class]")?.classList[0];
            if (size > 0 && size < smallest - 0.05)
                found.add(`${element.tagName}${part} in .${owner}: ${Math.floor(size)} px`);
        }
    }
    return [...found];
}"""

_OUT_OF_VIEW = """subject => {
    const board = document.getElementById("board"), frame = board.getBoundingClientRect();
    const all = query => [...document.querySelectorAll(query)].filter(e => e.checkVisibility());
    const fits = ({ top, bottom, left, right }) => top >= frame.top - 1
        && bottom <= frame.bottom + 1 && left >= frame.left - 1 && right <= frame.right + 1;
    const floats = element => element !== board && (!board.contains(element)
        || /sticky|fixed/.test(getComputedStyle(element).position) && element
        || floats(element.parentElement));
    const inView = element => {
        const box = element.getBoundingClientRect();
        if (!fits(box)) return false;
        return [0.15, 0.5, 0.85].every(down => {
            const [x, y] = [box.x + box.width / 2, box.y + box.height * down];
            const front = document.elementFromPoint(x, y);
            const cover = front && floats(front);
            return !cover || cover.contains?.(element) || element.contains(front);
        });
    };
    const flaws = all(`#board :is([data-about], ${subject})`).filter(e => !inView(e))
        .map(element => `out of view: .${element.classList[0]}`);
    if (!all("#board [data-about]").length) flaws.push("nothing is marked data-about");
    const lit = all("#board .lit");
    if (!(lit.length ? lit.some(inView) : all("#actions button").length))
        flaws.push("no way to move is in view");
    return flaws;
}"""


def small_text(page):
    return page.evaluate(_SMALL_TEXT, SMALLEST_TEXT)


def out_of_view(page, subject=None):
    """What a decision needs and does not show. `subject` selects more than the board has marked."""
    return page.evaluate(_OUT_OF_VIEW, subject or "[data-about]")
