"""Finding the words in code and prose, and what a translation may not change."""

import ast

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from translation.faults import differences
from translation.prose import paragraphs

from linreg_course.checker.keyboard import advice_on_signs
from linreg_course.exercises import check
from linreg_course.languages import in_python, in_scripts
from linreg_course.languages.phrases import translated


def messages(phrases):
    return [phrase.message for phrase in phrases]


def test_words_are_found_and_keys_are_not():
    source = '''"""A docstring."""
rows = table["train"]
Axis("steps", scale="log")
pattern = r"a pattern"
key = "project 1"  # not words
colour = "blue"  # words
said = ("λ is small, " f"at {rate:.2f} or {rate:.0%}, for {len(rows):,} {{rows}}.")
'''
    assert messages(in_python.literals(source)) == [
        "steps",
        "blue",
        "λ is small, at {rate} or {rate_}, for {len_rows} {{rows}}.",
    ]


def test_blanks_keep_their_code_and_format_in_any_order():
    source = """é = 1; said = f"From {row['low']:.{digits}f} to {high!r:>6}" """
    result = translated(source, in_python.literals(source), {"From {row_low} to {high}": "{high}←{row_low}"})
    names = {"row": {"low": 1.234}, "digits": 1, "high": "a"}
    exec(result, names)
    assert names["said"] == "   'a'←1.2"


@example("\\nabla\n", '"""Two words"""')
@given(st.text(min_size=1), st.sampled_from(['"Two words"', '"""Two words"""', 'f"Two words{1}"']))
def test_any_translation_stays_text(text, literal):
    source = f"said = {literal}"
    (phrase,) = in_python.literals(source)
    words = text.replace("{", "{{").replace("}", "}}") if literal.startswith("f") else text
    names = {}
    exec(translated(source, [phrase], {phrase.message: words}), names)
    assert names["said"] == text


def test_comments_on_following_lines_are_one_message():
    source = 'def f():\n    # One sentence,\n    # two lines.\n    return "#no"  # at the end\n'
    words = {"# One sentence,\n# two lines.": "# 一句话，\n# 两行。", "# at the end": "# 行末"}
    result = translated(source, in_python.comments(source), words)
    assert result == 'def f():\n    # 一句话，\n    # 两行。\n    return "#no"  # 行末\n'
    assert ast.dump(ast.parse(result)) == ast.dump(ast.parse(source))


def test_scripts_and_templates():
    script = (
        'on("key down", ".a .b", "Escape"); say("Try again", `Found ${list.length} rows.`) // "A comment"'
    )
    words = {"Try again": '"重试"', "Found {list_length} rows.": "`${list_length}` 行"}
    assert messages(in_scripts.in_javascript(script)) == list(words)
    assert r'say("\"重试\"", `\`\$${list.length}\` 行`)' in translated(
        script, in_scripts.in_javascript(script), words
    )
    template = (
        '<p{% if a %} class="b c"{% endif %} title="A tip">{{ name }}</p><li><a href="x">Read</a> it</li>'
    )
    assert messages(in_scripts.in_template(template)) == ["A tip", '<a href="x">Read</a> it']


def test_a_formula_or_a_listing_alone_is_no_paragraph_to_translate():
    text = "# Title\n\n$$\\hat y = wx$$\n\n```sh\nrun this\n\nand this\n```\n\nOne line,\nand another."
    assert messages(paragraphs(text)) == ["# Title", "One line,\nand another."]


ENGLISH = r"The **rate** $\eta = \text{step}$ of [chapter 3](03.ipynb) is `rate`, for 1.7 million."
CHINESE = r"[第 3 章](03.ipynb)的**学习率**（rate）$\eta = \text{步长}$ 是 `rate`，共 170 万。"


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        (r"\eta", r"\lambda", "formula"),
        ("第 3", "第 4", "number"),
        ("170", "−170", "number"),
        ("170 万", "1.7 万", "number"),
        ("03.ipynb", "03.html", "link"),
        ("`rate`", "`速率`", "code"),
        ("**（rate）", "（rate）**是", "bold"),
    ],
)
def test_a_translation_that_drifts_is_caught(right, wrong, fault):
    assert list(differences(ENGLISH, CHINESE, is_prose=True)) == []
    assert fault in " ".join(differences(ENGLISH, CHINESE.replace(right, wrong), is_prose=True))


def test_a_blank_that_is_lost_or_new_is_caught():
    assert list(differences("{n} of {total}", "{total} 中的 {n}", is_prose=False)) == []
    assert list(differences("{n} of {total}", "{m} / {total}", is_prose=False)) == [
        "the blank {n} is missing",
        "the blank {m} is not in the English",
    ]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("f(a，b)", "`，` is a full-width sign, and Python needs the half-width `,`"),
        ("print（1)", "`（` is a full-width sign, and Python needs the half-width `(`"),
        ("def f(x)：pass", "half-width `:`"),
        ("np。mean(x)", "half-width `.`"),
        ("x【0】", "half-width `[`"),
        ("answer = “a”", "`“` only looks like Python's `\"`"),
        ('answer = "a”', "`”` only looks like Python's `\"`"),
        ("a =\u30001", "full-width space"),
        ("x = 3 − 1", "`−` only looks like Python's `-`"),
        ('print("你好，世界"', None),
        ("x = €", None),
        ("x……2", "no sign `…`"),
        ("x、2", "no sign `、`"),
    ],
)
def test_a_sign_from_an_input_method_is_named(code, words):
    with pytest.raises(SyntaxError) as raised:
        ast.parse(code)
    advice = advice_on_signs(raised.value)
    assert words in advice if words else advice is None


@pytest.mark.parametrize("letter", ["ｂ", "Ｂ。", "（b）"])
def test_a_full_width_letter_is_that_letter(letter):
    assert check("ready_1", letter).passed
