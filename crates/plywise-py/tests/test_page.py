"""The page and the pictures of `explain`, in a real browser."""

import json
import subprocess
import sys

import pytest

import plywise

NINE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
RAGGED = """Opening
  Attack the centre: 4
    Trade queens
      Endgame: -1.5
      Perpetual check: 0
    Decline: 12.25
  Resign: −100
  Wait: 2
    Counterattack
      Sacrifice
        Accepted: -3
        Refused: 7
      Retreat: -2
    Wait too: 1 8 3
"""
PI = "314159265358979323846264338327950288419716939937510582097494459230781640628620899"

# The pairs of labels and shapes that overlap, and those that stick out of the picture.
OVERLAPS = """() => {
    const box = (it) => it.getBoundingClientRect();
    const parts = [...document.querySelectorAll('text, .shape, .mark:not([stroke=none])')]
        .filter((it) => box(it).width > 0);
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
    const isLeafAndScore = (a, b) =>
        a.matches('.shape') && a.nextElementSibling === b && b.matches('.value');
    const whole = box(document.querySelector('svg'));
    return parts.flatMap((a, index) => [
        ...parts.slice(index + 1).filter((b) => meet(box(a), box(b)) && !isLeafAndScore(a, b))
            .map((b) => a.outerHTML + b.outerHTML),
        ...(box(a).left < whole.left || box(a).right > whole.right ? [a.outerHTML] : []),
    ]);
}"""


@pytest.fixture
def show(page, tmp_path):
    def show(content, ending="html"):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.{ending}"
        path.write_text(content)
        page.goto(path.as_uri())

    return show


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def drag(page, selector, by=0):
    box = page.locator(selector).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + by, y)
    page.mouse.up()


def test_the_page_steps_forward_and_back_and_zooms(page, show):
    trace, alphas, betas = plywise.explain(NINE), [], []
    show(trace.html)
    for step in trace.steps:
        page.keyboard.press("ArrowRight")
        assert texts(page, "#sentence") == [step]
        alphas += texts(page, "#n0 .alpha")
    assert list(dict.fromkeys(alphas)) == ["α −∞", "α 3"]

    drag(page, "#next")
    assert (texts(page, ".best .name"), texts(page, ".cut .name")) == (list("ABE"), list("IJ"))
    for _ in range(5):
        page.click("#back")
        betas += texts(page, "#n3 .beta")
    assert betas == ["β 2", "β 2", "β 2", "β 5", "β 14"]
    page.keyboard.press("Home")
    assert (len(texts(page, ".cut")), len(texts(page, ".unseen"))) == (0, 13)

    root = page.locator("#n0 .shape").bounding_box
    start = root()
    drag(page, "#n0 .shape", 50)
    assert root()["x"] == pytest.approx(start["x"] + 50, abs=1)
    page.click("#zoom-in")
    assert root()["width"] > 1.3 * start["width"]
    page.keyboard.press("0")
    assert root() == start


def test_practice_mode_tells_the_student_what_was_wrong(page, show):
    show(plywise.explain(NINE).html)
    for selector in ("#last", "#practice", "#n8 .shape", "#n12 .shape", "#check"):
        drag(page, selector)
    assert texts(page, "#n0 .value, #sentence") == ["", "2 of 9 are wrong."]
    assert texts(page, ".wrong .name") == ["J", "M"]
    assert texts(page, "#mistakes li") == [
        "J is pruned: C is at most 2, and A already has 3, so C's other children are skipped: I, J.",
        "M is read: the search reaches it with α = 3 and β = 5, which is no cutoff.",
    ]
    drag(page, "#n12 .shape")
    page.locator("#n9 .shape").press("Enter")
    page.click("#check")
    assert texts(page, "#sentence, #mistakes li") == ["Correct: 2 of 9 are pruned."]

    blank = [sys.executable, "-m", "plywise", "explain", json.dumps(NINE), "--blank", "--html", "-"]
    show(subprocess.check_output(blank, text=True))
    drag(page, "#n2 .shape")
    assert texts(page, ".cut .name") == ["H", "I", "J"]


def test_a_name_stays_text_in_the_browser(page, show):
    name = '</script><!-- "a" & \\N {style} \x1b[31m'
    shown = name.replace("\x1b", "\\u{1b}")
    trace = plywise.explain({"name": name, "children": [3, [2, {"name": name, "value": 5}]]})
    show(trace.svg, "svg")
    assert texts(page, "#n0 .name, parsererror") == [shown]
    show(trace.html)
    page.keyboard.press("ArrowRight")
    assert texts(page, "#n0 .name, #sentence") == [shown, trace.steps[0]]


@pytest.mark.parametrize(
    ("tree", "options"),
    [
        (NINE, {}),
        (RAGGED, {}),
        (RAGGED, {"algorithm": "negac"}),
        (" ".join(PI), {"branching": 3}),
        (plywise.Position("othello"), {"depth": 5, "draw": 100}),
    ],
    ids=range(5),
)
def test_nothing_overlaps_in_the_pictures(page, show, tree, options):
    trace = plywise.explain(tree, **options)
    show(trace.svg, "svg")
    assert len(texts(page, ".node")) >= 13
    assert page.evaluate(OVERLAPS) == []
