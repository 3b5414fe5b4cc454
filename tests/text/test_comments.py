"""An HTML comment is never published, and one inside code is only code."""

import random

import pytest

PAGE = """\
# Title

Some *words*, `code` and $x + y$.
More words.

## Heading

- one
  - inner
- two

> quoted

| a | b |
|---|---|
| 1 | 2 |

::: exercise Named
answer: 3
tolerance: 1

What is it?

  ::: hint
  Think.
  :::
:::

<div>
raw
</div>

<pre>
kept
</pre>
"""
SPANS = ["", "\n\n", "\n- item\n", "\n```\n", "\n:::\n", "\n\n    ", "\n# ", " $$ \\val{ ", "\n\n`"]


def test_a_comment_anywhere_and_across_anything_leaves_the_page_as_it_was(read):
    rng, expected = random.Random(1), read(PAGE).html().split()
    code = range(PAGE.index("`") + 1, PAGE.rindex("`") + 1)
    places = [i for i, c in enumerate(PAGE) if c in " \n" and i not in code]
    for place in (i for i in places if not PAGE[i - 1].isspace()):
        comment = f" <!-- secret{rng.choice(SPANS)}secret{rng.choice(SPANS)}secret -->"
        page = PAGE[:place] + comment + PAGE[place:]
        assert read(page).html().split() == expected, page


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a\n<!-- x\n\ny -->\nb", "<p>a b</p>"),
        ("a <!-- x\n\ny -->. b", "<p>a. b</p>"),
        ("<!-- x --> a <!-->b", "<p>a b</p>"),
        ("a ` b <!-- x\n\n` -->", "<p>a ` b</p>"),
        ("- a\n<!-- - x -->\n- b", "<ul><li>a</li><li>b</li></ul>"),
        ("- a\n\n<!-- -->\n\n- b", "<ul><li>a</li></ul><ul><li>b</li></ul>"),
        ("<script>a</script> <!-- x\n\ny -->", "<script>a</script>"),
        ("<pre>`<!-- x -->`</pre>", "<pre>``</pre>"),
        ("`<!--` a `-->`", "<p><code>&lt;!--</code> a <code>--&gt;</code></p>"),
        ("`a\nb <!-- c` -->", "<p><code>a b &lt;!-- c</code> --&gt;</p>"),
        ("\\<!-- a -->", "<p>&lt;!-- a --&gt;</p>"),
        ("```\n<!-- a\n```\nb <!-- x -->", "<pre><code>&lt;!-- a</code></pre><p>b</p>"),
        (
            "> > a <!-- x\n> >\n> > y -->",
            "<blockquote><blockquote><p>a</p></blockquote></blockquote>",
        ),
        ("1.  a\n\n    <!-- x\n\ny -->", "<ol><li>a</li></ol>"),
        ("    <!-- a -->", "<pre><code>&lt;!-- a --&gt;</code></pre>"),
    ],
)
def test_what_is_a_comment(read, source, expected):
    assert read(source).sketch() == expected


def test_a_comment_may_stand_among_options_and_rows(read):
    page = PAGE.replace("answer:", "<!-- x -->\nanswer:").replace("| 1", "<!-- x -->\n| 1")
    assert read(page.replace("toler", "<!-- x\n\ny -->\ntoler")).html() == read(PAGE).html()


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("a\nb <!-- x\n\ny", 2, "never closed"),
        ("a <!-- x\n<!-- y -->\nz -->", 1, "do not nest"),
        ("a <!-- x\n\ny --> b \\val{c}", 3, "unknown value"),
        ("a <!-- x\n\ny -->\n<!-- z -->\n\\val{c}", 5, "unknown value"),
    ],
)
def test_mistakes_keep_their_lines(read, source, line, message):
    (problem,) = read(source).problems
    assert problem.startswith(f"01-a.md:{line}: ")
    assert message in problem
