"""A new board changes the old one in place."""

import pytest

from tests.browser.driving import DESKTOP, MOTION

# Draws one board, lets the reader `act`, draws another, and then answers `ask`.
_REDRAW = """async ([first, second]) => {
    const { morph } = await import("/static/board/morph.js");
    const root = document.body.appendChild(document.createElement("div"));
    const one = selector => root.querySelector(selector);
    morph(root, first);
    let kept;
    ACT;
    morph(root, second);
    return ASK;
}"""


@pytest.fixture
def redraw(server, visit):
    page = visit()
    page.goto(f"{server.url}/mine")

    def redraw(first, act, second, ask):
        return page.evaluate(_REDRAW.replace("ACT", act).replace("ASK", ask), [first, second])

    return redraw


def test_a_keyed_card_keeps_its_element_and_the_focus_in_another_parent(redraw):
    card = '<button data-key="card 1">Zap</button>'

    assert redraw(
        f'<div class="hand">{card}<button data-key="2">Hex</button></div><div class="pile"></div>',
        "(kept = one('button')).focus()",
        f'<div class="hand"><button data-key="2">Hex</button></div><div class="pile">{card}</div>',
        "[one('.pile button') === kept, document.activeElement === kept, root.textContent]",
    ) == [True, True, "HexZap"]


def test_what_the_reader_opened_typed_and_chose_stays(redraw):
    form = """<details><summary>{}</summary></details><input><input type="checkbox">
        <select><option selected>a</option><option>b</option><option>{}</option></select>"""
    fields = "one('details').open", "one('input').value", "one('[type]').checked"
    fields += ("one('select').value",)
    entered = True, "Ada", True, "b"

    assert redraw(
        form.format(1, 1),
        f"[{', '.join(fields)}] = [true, 'Ada', true, 'b']",
        "<h2>New</h2>" + form.format(2, 2),
        f"[{', '.join(fields)}, one('summary').textContent]",
    ) == [*entered, "2"]


def test_properties_follow_data_vars_under_the_content_security_policy(redraw):
    assert redraw(
        '<p data-vars="n:1 i:2"></p><b data-vars="n:1"></b><progress value="0.2"></progress>',
        "",
        '<p data-vars="n:3"></p><b></b><progress value="0.5"></progress>',
        "[one('p').style.cssText, one('b').style.cssText, one('progress').value]",
    ) == ["--n: 3;", "", 0.5]


def test_a_card_that_is_flying_away_outlasts_the_next_board(server, visit):
    page = visit(DESKTOP | MOTION)
    page.goto(f"{server.url}/mine")

    left = page.evaluate("""async () => {
        const { morph } = await import("/static/board/morph.js");
        const { withMotion } = await import("/static/board/motion.js");
        const root = document.body.appendChild(document.createElement("div"));
        const pile = '<p data-key="pile">Pile</p>';
        morph(root, `${pile}<p data-key="card" data-to="pile">Zap</p>`);
        withMotion(root, 60000, () => morph(root, pile));
        morph(root, `${pile}<p>Next</p>`);
        return [...root.children].map(child => `${child.className} ${child.textContent}`.trim());
    }""")

    assert left == ["Pile", "Next", "ghost Zap"]
