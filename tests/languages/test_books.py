"""Books in other languages, as their readers get them."""

import json
import re
from string import ascii_letters

import pytest
from playwright.sync_api import expect

from lassobook.config import read_book
from lassobook.languages.catalogue import shipped
from lassobook.pipeline import Options, build
from tests.browser.reader import Lab
from tests.conftest import write_book
from tests.running import succeed

# Its author writes Cyrillic, so a word in Latin letters can only be the engine's.
LAB = """
    import altair as alt
    from lassobook.lab import *

    FIXED = {"gap": None, "at": 0.5, "day": "2024-03-01"}

    def compute(n, seed):
        rows = Table(name=["ж", "з"], y=[0.25 * n, 1500.5], on=Track.steps([1], [[0, 1], [1, 1]]))
        return State(rows=rows, h=Track.linear([0, 2], [0, n]), odd=n == 1, **FIXED)

    def draw():
        x = alt.X("y:Q", title="ы", scale=alt.Scale(domain=[0, 2000]))
        dots = alt.Chart(data("rows")).encode(x=x, y=alt.Y("name:N", title="ю"))
        return dots.mark_point() + dots.mark_text().encode(text=alt.Text("y:Q", format=".2f"))

    def days():
        rows = [{"d": "2024-01-01", "r": 0.7, "s": 0.8}, {"d": "2024-12-01", "r": 0.9, "s": 0.6}]
        x, y = alt.X("d:T", title="д"), alt.Y("r:O", title="р")
        chart = alt.Chart(alt.Data(values=rows)).mark_point()
        return chart.encode(x, y, alt.Color("s:N", title="с"))

    lab = Lab(
        title="Лаб",
        compute=compute,
        cursor=Cursor("t", "т", 0, 2, default=0.5, step=0.25),
        controls=[Choice("n", "н", [1, 2.5], hint="ц"), Toggle("w", "в")],
        seeds=2,
        charts=[
            Chart(draw, "Рис", "Опис", name="dots", columns=[Column("y", "ы", ",.2f")]),
            Chart(days, "Дни", "Опис"),
        ],
        readouts=[
            Readout("h", "Выс", ".2f"),
            Readout("odd", "Неч"),
            Readout("gap", "Нет"),
            Readout("at", "Тут", ".1f", go=True),
        ],
        sentence="Это {h:.0%}, {day}.",
        scenarios=[Scenario("Сцен", {"n": 2.5}, "Под")],
        events=Events("rows.on"),
        snippet="н = $n",
        answers=[Answer("Отв", "h", ".2f", {"t": 1}), Answer("Неч", "odd", "", {})],
        model_answers=[ModelAnswer("Воп", "Отв")],
        reference=lambda published, n, seed: published.expect("h", n / 4, at=0.5),
    )
"""
STATEMENTS = "theorem lemma proposition corollary conjecture definition result algorithm example"
UNTITLED = f"aims summary note warning proof remark details {STATEMENTS}"
PAGE = r"""
# Глава \label{p}

\val{x:.2f}; $\val{big:,.1f}$; \val{xs}; $\val{xs}$; \val{names}; \val{day}; \val{yes};
$\val{x:.0%}$.

Abbildung \ref{f}, Abb. \ref{f}, die Abbildungen \ref{f} und \ref{g}; \ref{f}.

"Цит" \ref{e} \ref{t} \ref{s} \ref{r} \ref{q} \pageref{p} \define{слово}[^1] [ссыл](?l.t=\val{x})
\cite{a} \citet{b} \cite{c} \cite{d}

[^1]: Снос.

$$ж = 1 \label{e}$$

## Раз
## Два
## Три

```
ж
```

```{python}
#| echo: false
import pandas
pandas.DataFrame({"ж": [0.125]})
```

> [!TIP]
> Т

::: theorem \label{s}
Т
:::
::: proof of \ref{s}
Т
:::
::: remark \label{r}
Т
:::
::: mistake Ош
Т
:::
::: table \label{t}
| ж |
|---|
| з |

Под.
:::
::: lab l \label{f}
Под.
:::
::: lab l \label{g}
chart: dots
controls: t

Под.
:::
::: exercise \label{q}
answer: \val{x:.2f}

Воп
  ::: hint
  П
  :::
  ::: hint
  П
  :::
  ::: solution
  Р
  :::
:::
::: exercise
  ::: version
  answer: yes
  Воп
  :::
  ::: version
  - [x] ж
  - [x] з
  :::
:::
::: predict
min: 0.5

Воп
  ::: answer
  Отв
  :::
:::

Т

::: solution to \ref{q}
Р
:::
::: glossary
слово
: Знач.
:::
""" + "".join(f"::: {kind}\nТ\n:::\n" for kind in UNTITLED.split())
BIB = """
    @incollection{a, author={Аз and Бук}, title={Заг}, booktitle={Кн}, editor={Вед}, year=2020,
        pages={1--2}, edition={2}, chapter={3}, volume={4}}
    @phdthesis{b, author={Аз and Бук and Вед}, title={Заг}, school={Шк}, year=2020}
    @techreport{c, editor={Аз}, title={Заг}, institution={Шк}, number={7}}
    @mastersthesis{d, author={Гл}, title={Заг}, school={Шк}, year=2021}
"""
BOOK = {
    "labs/l.py": LAB,
    "pages/index.md": "# Книга",
    "pages/1-часть/index.md": "# Часть",
    "pages/1-часть/a.md": PAGE,
    "pages/2-ещё/a.md": "# Ещё",
    "references.bib": BIB,
    "facts.py": """
        import datetime
        x, big, xs, yes = 0.25, 1234.5, [0.5, 1.5, 2], True
        names, day = ["Ширь", "Даль", "Высь"], datetime.date(2024, 3, 1)
    """,
}
CHAPTER = "часть-a.html"
ALL_THAT_IS_READ = """() => {
    const spoken = ["aria-label", "aria-valuetext", "title", "placeholder", "alt"];
    const within = root => [...root.querySelectorAll(":not(script, style)")].flatMap(element => [
        ...[...element.childNodes].filter(node => node.nodeType == 3).map(node =>
            element.localName == "noscript" ? node.data.replace(/&lt;hr|&gt;/g, "") : node.data),
        ...spoken.map(name => element.getAttribute(name)),
        ...["::before", "::after"].flatMap(part =>
            getComputedStyle(element, part).content.match(/".*"/) ?? []),
        ...(element.localName == "template" ? within(element.content) : []),
    ]);
    return within(document).join(" ").replace(/<[^>]*>/g, " ");
}"""


def built(folder, language, more):
    config = f'title = "Книга"\nauthor = ["Аз", "Бук"]\nlanguage = "{language}"'
    content = write_book(folder / "content", BOOK | {"book.toml": config} | more)
    build(read_book(content), folder / "site", Options(jobs=1))
    succeed("key", content, "--out", folder / "key", cwd=folder)


def pseudo(word):
    """In other letters, and with markup that must stay text."""
    if isinstance(word, dict):
        return pseudo(word["other"])
    if isinstance(word, list):
        return [pseudo(each) for each in word]
    letters = str.maketrans(ascii_letters, "".join(map(chr, range(0x430, 0x430 + 52))))
    text = re.sub(
        r"\{\w+\}|[^{]+", lambda m: m[0] if "{" in m[0] else m[0].translate(letters), word
    )
    return f'{text}"><hr>' if re.search("[A-Za-z]{2}", re.sub(r"\{\w+\}", "", word)) else text


@pytest.fixture(scope="module")
def german(once):
    return once("german", lambda folder: built(folder, "de", {}))


@pytest.fixture(scope="module")
def foreign(once):
    words = {key: pseudo(word) for key, word in shipped("en").items() if key != "language"}
    text = "\n".join(f"{key} = {json.dumps(word)}" for key, word in words.items())
    more = {"words.toml": text, "pages/1-часть/a.md": re.sub(r"Abb\w*|die|und", "", PAGE)}
    return once("foreign", lambda folder: built(folder, "ru", more))


def english_in(page):
    assert page.locator("hr").count() == 0
    text = page.evaluate(ALL_THAT_IS_READ)
    return set(re.findall("[A-Za-z]{2,}", text)) - {"II", "SVG", "PNG", "CSV"}


def test_no_english_reaches_the_reader_of_a_book_with_its_own_words(foreign, new_page):
    page, found = new_page(), set()
    for file in [
        *foreign.glob("site/*.html"),
        foreign / "site/labs/l.html",
        *foreign.glob("key/*l"),
    ]:
        page.goto(file.as_uri())
        found |= english_in(page)
    lab = Lab.open(page, (foreign / "site" / CHAPTER).as_uri(), "l", n=2, t="?", z=1)
    found |= english_in(page)
    lab.find(".lab-values summary").click()
    for action in ("pin", "step", "step", "copy", "copyCode"):
        lab.find(f"[data-action={action}]").last.dispatch_event("click")
    lab.ready()
    for typed in ("", "?", "1,234", "0.1", "25", "0.25", "0.75"):
        for reply in page.locator(".reply:visible").all():
            for box in reply.locator("input[type=text]:not([readonly])").all():
                box.fill(typed)
            reply.locator(".check").dispatch_event("click")
        page.locator("input[type=radio]").first.check()
        found |= english_in(page)
    for query, results in ("слово", 1), ("щщщ", 0):
        page.fill("[type=search]", query)
        expect(page.locator("[data-search-results]:not([hidden])")).to_have_count(results)
        found |= english_in(page)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert {word for word in found | english_in(page) if word not in page.url + "file"} == set()


def test_prose_and_maths_are_written_the_german_way(german, page):
    page.goto((german / "site" / CHAPTER).as_uri())
    values, references = page.locator("article > p").all_text_contents()[:2]
    assert re.sub(r"\s", "", values) == (
        "0,25;1.234,5;0,5;1,5und2;0,5;1,5;2;Ширь,ДальundВысь;01.03.2024;ja;25%."
    )
    assert references.replace("\u00a0", " ") == (
        "Abbildung 1.1, Abb. 1.1, die Abbildungen 1.1 und 1.2; Abbildung 1.1."
    )
    expect(page.get_by_role("link", name="ссыл")).to_have_attribute("href", "?l.t=0.25")
    expect(page.locator(".frame tbody td")).to_have_text("0,125")


def test_a_readers_answers_outlast_a_change_of_language(german, foreign):
    asked = [(book / "site/question-index.js").read_text() for book in (german, foreign)]
    assert asked[0] == asked[1]


@pytest.mark.parametrize("scripts", [True, False])
def test_a_lab_prints_a_comma_with_scripts_and_without(german, new_page, scripts):
    page = new_page(java_script_enabled=scripts)
    page.goto((german / "site/labs/l.html").as_uri())
    if scripts:
        Lab(page, "l").wake().press("t", "ArrowRight").press("t", "ArrowLeft")
    expect(page.locator("[data-readout]")).to_have_text(["0,25", "ja", "keine", "0,5"])
    expect(page.locator("[data-control=t]")).to_have_attribute("aria-valuetext", "0,50")
    expect(page.locator("[data-when]")).to_have_text("Это 25 %, 01.03.2024.")
    drawn = set(page.locator(".chart-canvas text").all_text_contents())
    assert {"2.000", "0,25", "1500,50", "Juli", "0,7"} <= drawn
    expect(page.locator(".legend li")).to_have_text(["0,6", "0,8"])


def test_what_programs_read_keeps_the_point(german, page):
    lab = Lab.open(page, (german / "site/labs/l.html").as_uri(), "l", n=2.5)
    lab.press("t", "ArrowRight").find(".lab-values summary").click()
    expect(page).to_have_url(re.compile(r"l\.t=0\.75"))
    expect(lab.find("td")).to_have_text(["0,63", "1.500,50"])
    expect(lab.find(".lab-snippet code")).to_have_text("н = 2.5")
    with page.expect_download() as saved:
        lab.find("[data-type=csv]").first.click()
    assert saved.value.path().read_text("utf-8-sig") == "ы\n0.63\n1500.50\n"
    assert "\n1,0.5,yes\n" in (german / "key/l-key.csv").read_text("utf-8")
    assert "<td>0,50</td><td>ja</td>" in (german / "key/l-key.html").read_text("utf-8")
    succeed("verify", german / "content", "--jobs", "1", cwd=german)


def test_a_reply_is_read_the_german_way(german, page):
    page.goto((german / "site" / CHAPTER).as_uri())
    for typed, verdict in {
        "0,25": "Richtig.",
        "etwa 0.25": "Richtig. Die Antwort ist 0,25.",
        "25 Prozent": "Richtig. Die Antwort ist 0,25.",
        "1,250": "Nicht ganz.",
        "1.250": "1.250 kann 1,250 oder 1250 bedeuten. Geben Sie ein, was Sie meinen.",
        "0,25 Millionen": re.compile("^Das ist nicht als Zahl lesbar. Geben Sie etwa 0,25,"),
    }.items():
        page.locator("#q input").fill(typed)
        page.locator("#q .check").click()
        expect(page.locator("#q .verdict")).to_have_text(verdict)


def test_an_edit_to_the_words_reaches_a_lab_and_a_page_that_are_cached(build_site):
    lab = (
        "from lassobook.lab import *\nlab = Lab(title='T', compute=lambda seed: {'a': 1}, seeds=2)"
    )
    build_site({"labs/l.py": lab, "pages/index.md": "::: aims\nA\n:::"})
    site = build_site({"words.toml": 'seed = "Sample"\naims = "Goals"'})
    assert ">Goals<" in (site / "index.html").read_text("utf-8")
    assert ">Sample</label>" in (site / "labs/l.html").read_text("utf-8")
