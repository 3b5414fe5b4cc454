"""Exercises and predictions, as a reader meets them."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

EXERCISES = r"""
# Exercises

::: exercise \label{number}
answer: 3/14
tolerance: 0.005
What is the value?
  ::: hint
  Invert the matrix.
  :::
  ::: wrong -0.3
  You left out $\Sigma^{-1}$.
  :::
  ::: solution
  Divide by 1.4.
  :::
:::

::: exercise \label{choice}
Which gives zeros?
- [ ] Ridge
- [x] Lasso
- [ ] Neither
::: wrong a
Its slope vanishes.
:::
::: wrong
One of them does.
:::
:::

::: exercise \label{versions}
  ::: version
  answer: yes
  Is 1 odd?
  :::
  ::: version
  answer: no
  Is 2 odd?
  :::
:::

::: details Why
Because of the corners.
:::
"""
PREDICTION = r"""
::: predict
id: kept
min: 0
max: 26
How many are kept?
  ::: answer
  ## The surprise
  About ten.
  :::
:::
"""
UNREADABLE = "That does not read as a number. Type one such as 0.25, −3 or 3/14."
LAB = """
from lassobook.lab import Choice, Lab, Readout, State


def compute(guess):
    return State(double=2 * guess)


lab = Lab(
    title="Doubling",
    controls=[Choice("guess", "Guess", [1, 7, 9])],
    compute=compute,
    readouts=[Readout("double", "Double")],
)
"""


@pytest.fixture
def visit(build_site, page):
    def visit(text, others=(), on=page, suffix=""):
        site = build_site({"book.toml": 'title = "T"', "pages/index.md": text, **dict(others)})
        on.goto((site / "index.html").as_uri() + suffix)
        return site

    return visit


def reply(question, text):
    question.get_by_role("textbox").fill(text)
    question.get_by_role("textbox").press("Enter")
    return question.get_by_role("status")


def test_a_number_is_read_however_it_is_typed(visit, page):
    visit(EXERCISES)
    verdicts = {
        "Correct": [
            "0.21",
            "0,21",
            " .214 ",
            "3/14",
            "3 / 14",
            "21 %",
            "2.1e-1",
            "0,214",
            "−3/−14",
        ],
        "Not quite": ["-0.21", "12", "1,250.5", "1.250,5", "1 250", "½"],
        "Close": ["0.2"],
        "left out": ["−0.3", "-0,3", "–3/10"],
        "could mean 1.250 or 1250": ["1,250"],
        "does not read as a number": ["<b>", "0.2.1", "1/0", "1/2/3", "0x10", "2 1/3", "1½", "2 1"],
        "Type a number": [""],
    }
    for verdict, replies in verdicts.items():
        for typed in replies:
            assert verdict in reply(page.locator("#number"), typed).inner_text(), typed


MARKING = {
    "answer: 138\nHow large must n be?": {
        "Correct. The answer is 138.": ["138.0", "138."],
        "Correct.": ["n = 138", "138 rows", "n≈138", "about 138 false positives."],
        "Not quite.": ["n = 140", "13800"],
        "Do you mean 138? Then leave out the % sign.": ["138%"],
        UNREADABLE: ["138 thousand", "138k", "138 or 139", "n > 138", "13²", "rows", "1 = 138"],
    },
    "answer: 40%\nWhat share?\n::: wrong 60%\nThe rest.\n:::": {
        "Correct.": ["40", "40%", "40 percent", "40 per cent of them"],
        "Correct. The answer is 40%.": ["0.4", "2/5"],
        "Not quite. The rest.": ["60", "0.6"],
        "Not quite.": ["0.4%", "4"],
    },
    "answer: 0.4\nWhat share?": {
        "Do you mean 40%? Then type the % sign too.": ["40"],
        "Correct. The answer is 0.4.": ["40 percent"],
    },
    "answer: 50\nWhat percentage?": {"Correct. The answer is 50.": ["50%"], "Not quite.": ["5%"]},
    "answer: 0.2143\nIC?\n::: wrong 0.2\nOne correlation.\n:::\n::: wrong\nInvert it.\n:::": {
        "Not quite. One correlation.": ["0.2"],
        "Close: it only needs more digits.": ["0.21", "21%", "2.1e-1"],
        "Not quite. Invert it.": ["0.2100", "0.22", "0"],
    },
    "answer: 0.149\nWhat?": {
        "Close: it only needs more digits.": ["0.1"],
        "Close, but not close enough.": ["0.1531"],
    },
}


def test_each_reply_gets_one_diagnosis(visit, page):
    visit("".join(f"::: exercise\n{exercise}\n:::\n" for exercise in MARKING))
    for exercise, verdicts in zip(page.locator(".exercise").all(), MARKING.values(), strict=True):
        for verdict, replies in verdicts.items():
            for typed in replies:
                assert " ".join(reply(exercise, typed).inner_text().split()) == verdict, typed


def test_a_verdict_goes_when_the_reply_changes(visit, page):
    visit(EXERCISES)
    status = reply(page.locator("#number"), "0.21")
    page.keyboard.type("9")
    expect(status).to_be_empty()


def test_a_choice_is_made_by_keyboard_and_gets_its_own_feedback(visit, page):
    visit(EXERCISES)
    page.locator("#choice").get_by_role("radio").first.focus()
    for key, feedback in [
        ("Shift", "Choose an answer"),
        ("Space", "Its slope vanishes"),
        ("ArrowDown", "Correct"),
        ("ArrowDown", "One of them does"),
    ]:
        page.keyboard.press(key)
        page.keyboard.press("Enter")
        expect(page.locator("#choice").get_by_role("status")).to_contain_text(feedback)


def test_each_version_has_its_own_answer(visit, page):
    visit(EXERCISES)
    exercise = page.locator("#versions")
    for shown, verdict in [("Is 1 odd?", "Correct."), ("Is 2 odd?", "Not quite.")] * 2:
        expect(exercise.locator(".question-text:visible")).to_have_text(shown)
        exercise.get_by_role("radio", name="Yes").check()
        exercise.get_by_role("button", name="Check").click()
        expect(exercise.locator(".verdict:visible")).to_have_text(verdict)
        exercise.get_by_role("button", name="Another version").click()
        expect(exercise.locator(".question-text:visible")).to_be_focused()


def test_an_answer_stays_hidden_until_a_guess_is_committed(visit, page):
    visit(PREDICTION)
    question = page.locator(".predict")
    expect(reply(question, "27")).to_contain_text("at most 26")
    expect(page.get_by_text("About ten.")).to_be_hidden()
    expect(question.locator("summary")).to_be_hidden()
    expect(reply(question, "3")).to_contain_text("You said 3.")
    expect(page.get_by_text("About ten.")).to_be_visible()
    expect(question.get_by_role("textbox")).not_to_be_editable()
    expect(question.get_by_role("textbox")).to_be_focused()


def test_a_link_into_a_hidden_answer_opens_it(visit, page):
    visit(PREDICTION, suffix="#the-surprise")
    expect(page.get_by_text("About ten.")).to_be_visible()


def test_a_guess_reaches_the_lab_that_its_answer_hides(visit, page):
    text = "::: predict\nsets: twice.guess\nGuess.\n::: answer\n::: lab twice\n:::\n:::\n:::"
    visit(text, {"labs/twice.py": LAB})
    expect(page.locator("[data-lab]")).to_be_hidden()
    reply(page.locator(".predict"), "7,0")
    expect(page.locator('[data-readout="double"]')).to_have_attribute("data-value", "14")


def test_a_later_page_starts_from_the_guess(visit, page):
    site = visit(PREDICTION, {"pages/later.md": PREDICTION})
    reply(page.locator(".predict"), "7")
    page.goto((site / "later.html").as_uri())
    expect(page.get_by_role("textbox")).to_have_value("7")
    expect(page.get_by_text("About ten.")).to_be_hidden()


def test_if_the_script_fails_the_reader_is_told_and_can_open_every_answer(visit, page):
    page.route("**/page.*.js", lambda route: route.abort())
    visit(EXERCISES + PREDICTION)
    prediction = page.locator(".predict")
    expect(prediction.get_by_text("their script has not loaded")).to_be_visible()
    expect(page.locator(".block :is(input, button):enabled")).to_have_count(0)
    expect(page.get_by_text("Is 2 odd?")).to_be_visible()
    expect(page.get_by_text("About ten.")).to_be_hidden()
    prediction.locator("summary").click()
    expect(page.get_by_text("About ten.")).to_be_visible()


def test_every_answer_can_be_read_without_javascript(visit, new_page):
    page = new_page(java_script_enabled=False)
    visit(EXERCISES + PREDICTION, on=page)
    for summary in page.locator(".question summary").all():
        summary.click()
    text = page.locator("main").inner_text()
    for expected in ["Invert", "Divide by", "(b) Lasso", "Is 2 odd", "Answer: no", "About ten."]:
        assert expected in text
    assert "Check" not in text


def test_print_opens_derivations_and_gathers_the_predictions_answers(visit, page):
    visit(PREDICTION + PREDICTION.replace("ten", "six") + EXERCISES)
    reply(page.locator(".predict").first, "3")
    on_screen = page.locator("main").inner_text()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    text, _, answers = page.locator("main").inner_text().rpartition("Answers to the predictions")
    for expected in ["What is the value?", "Because of the corners.", "See answer 2"]:
        assert expected in text
    assert not [word for word in ("Solution", "Divide by", "About", "Check") if word in text]
    assert " ".join(answers.split()) == (
        "Answer 1 The surprise About ten. Answer 2 The surprise About six."
    )
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator("main").inner_text() == on_screen


def test_the_answers_get_a_sheet_of_their_own_and_the_reader_keeps_their_place(visit, new_page):
    page = new_page(viewport={"width": 1280, "height": 150})
    visit(PREDICTION, on=page)
    reply(page.locator(".predict"), "3")
    place = page.evaluate("scrollY")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 2
    assert page.evaluate("scrollY") == place > 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_answered_questions_have_no_accessibility_violation(visit, page, scheme):
    page.emulate_media(color_scheme=scheme)
    visit(EXERCISES + PREDICTION)
    reply(page.locator("#number"), "-0.3")
    reply(page.locator(".predict"), "3")
    page.locator("#choice").get_by_role("radio", name="Lasso").check()
    page.keyboard.press("Enter")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


SEVERAL = """
Which are convex?
- [x] Lasso
- [ ] Best subset
- [x] Ridge
- [ ] SCAD
"""


def test_several_choices_are_marked_together_and_kept(visit, page):
    notes = {"b": "It counts.", "c": "Look at ridge.", "b, d": "The other two.", "": "Draw them."}
    wrongs = "".join(f"::: wrong {name}\n{note}\n:::\n" for name, note in notes.items())
    visit(f"::: exercise{SEVERAL}{wrongs}:::\n::: exercise\nProve it.\n:::")
    wrong = "Not quite: at least one of these does not apply."
    verdicts = {
        "": "Choose an answer first.",
        "a": "Right so far, but that is not all.Look at ridge.",
        "c": "Right so far, but that is not all.Draw them.",
        "b": "Not quite.It counts.",
        "ab": f"{wrong}It counts.",
        "bd": f"{wrong}The other two.",
        "acd": f"{wrong}Draw them.",
        "ac": "Correct.",
    }
    for ticked, verdict in verdicts.items():
        for letter in "abcd":
            page.get_by_label(f"({letter})").set_checked(letter in ticked)
        page.get_by_role("button", name="Check").click()
        expect(page.locator(".feedback")).to_have_text(verdict)
    page.reload()
    expect(page.locator(".feedback")).to_have_text("Correct.")
    expect(page.locator("label:has(:checked)")).to_have_text(["(a) Lasso", "(c) Ridge"])
    expect(page.locator(".memory")).to_contain_text("1 of 1 done")
    assert Axe().run(page).violations_count == 0


def test_a_committed_guess_of_several_choices_cannot_be_changed(visit, page):
    visit(f"::: predict{SEVERAL}::: answer\nTwo are.\n:::\n:::")
    page.get_by_label("Lasso").check()
    page.get_by_label("SCAD").check()
    page.get_by_role("button", name="Commit").click()
    page.get_by_text("SCAD").click(force=True)
    page.get_by_label("Ridge").press("Space")
    expect(page.locator("label:has(:checked)")).to_have_text(["(a) Lasso", "(d) SCAD"])
    expect(page.locator(".feedback")).to_contain_text("You said (a), (d). Not quite")


def test_a_version_with_nothing_to_check_takes_its_turn(visit, page):
    visit("::: exercise\n::: version\nProve it.\n:::\n::: version\nanswer: 2\nHow many?\n:::\n:::")
    expect(page.get_by_role("textbox")).to_be_hidden()
    page.get_by_role("button", name="Another version").click()
    expect(page.get_by_text("Prove it.")).to_be_hidden()
    expect(reply(page.locator(".exercise"), "2")).to_have_text("Correct.")


def test_a_proofs_square_stays_in_its_last_line(visit, page):
    endings = ["So.", "$$a = b$$", "1. A\n2. B", "```\na\n```"]
    visit("".join(f"::: proof\n{ending}\n:::\n" for ending in endings))
    for proof in page.locator(".proof").all():
        box, mark = proof.bounding_box(), proof.locator(".end-mark").bounding_box()
        assert 0 <= box["y"] + box["height"] - mark["y"] - mark["height"] < 16
