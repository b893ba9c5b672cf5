"""What a player would find wrong with a page's layout, as far as a script can tell."""

_FLAWS = r"""smallest => {
    const flaws = new Set();
    const seen = element => element.checkVisibility({ visibilityProperty: true });
    const all = selector => [...document.querySelectorAll(selector)].filter(seen);
    const name = element => `${element.tagName}.${element.getAttribute("class")}`;
    const board = document.getElementById("board");

    for (const target of all("#board :is(.lit, summary, label), #promptbar button")) {
        const { left, right, top, height } = target.getBoundingClientRect();
        const next = target.nextElementSibling?.getBoundingClientRect();
        const isFanned = next && next.left > left && Math.abs(next.top - top) < height / 2;
        const width = Math.min(right, isFanned ? next.left : right) - left;
        if (Math.min(width, height) < smallest - 0.5)
            flaws.add(`too small to tap: ${name(target)}, ${width | 0} by ${height | 0}`);
    }
    for (const box of [document.documentElement, board])
        if (box.scrollWidth > box.clientWidth + 1) flaws.add("scrolls sideways");
    if (innerWidth > 1000 && board.scrollHeight > board.clientHeight + 1)
        flaws.add("the board does not fit the desktop");

    for (const box of all("#board *, #promptbar *")) {
        const hasText = [...box.childNodes].some(node => node.nodeType === 3 && node.data.trim());
        const clips = getComputedStyle(box).overflowX === "hidden";
        if (!hasText || !clips || box.clientWidth < 2) continue;
        if (box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 3)
            flaws.add(`cut off: ${name(box)}`);
    }

    const words = all("#stage, #log").map(part => part.innerText);
    for (const told of all("#board [aria-label], #board [data-tip]"))
        words.push(told.ariaLabel, told.dataset.tip);
    const notation = /\b[a-z]+[-:]\d+[a-z]?\b|\b[a-z]+[_:][a-z]+\b|\bNone\b(?! o)|undefined|NaN/;
    const raw = words.join("\n").match(notation);
    if (raw) flaws.add(`notation shows: ${raw[0]}`);
    return [...flaws];
}"""

SMALLEST_TO_TAP = 44
SMALLEST_TO_CLICK = 24


def flaws(page):
    is_phone = page.viewport_size["width"] < 700
    return page.evaluate(_FLAWS, SMALLEST_TO_TAP if is_phone else SMALLEST_TO_CLICK)
