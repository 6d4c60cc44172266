"""Find the phrases in Python code. The code needs no marks, so its English stays as plain as it was written."""

import ast
import io
import json
import re
import tokenize
from collections.abc import Container, Iterator
from functools import partial
from itertools import accumulate
from string import Formatter

from .phrases import Phrase, has_a_word, reads_as_words

# At the end of a line, these overrule the usual test for the strings that start on it.
WORDS, NOT_WORDS = "# words", "# not words"
# Even a lone word is shown, if it is given to one of these calls or keywords.
LABELLED_BY = {
    "Axis",
    "Mark",
    "Slider",
    "ChoiceSlider",
    "print",
    "label",
    "xlabel",
    "ylabel",
    "axes",
    "title",
}
TAKE_NO_WORDS = {"select", "select_one", "TypeVar", "ParamSpec"}
Literal = ast.Constant | ast.JoinedStr


def literals(source: str, lone_words: Container[str] = (), docstrings: bool = False) -> Iterator[Phrase]:
    lines = source.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]

    def offset(line: int | None, utf8_column: int | None) -> int:
        assert line
        return starts[line - 1] + len(lines[line - 1].encode()[:utf8_column].decode())

    for node, is_label in _strings(ast.parse(source), docstrings):
        message, blanks = _with_named_blanks(node)
        line = lines[node.lineno - 1]
        is_shown = is_label or message in lone_words or line.endswith(WORDS)
        if line.endswith(NOT_WORDS) or not (reads_as_words(message) or (is_shown and has_a_word(message))):
            continue
        start, end = offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)
        if not source.startswith(("r", "fr"), start):  # a raw string is a regular expression
            quote = '"""' if source.startswith('"""', start) else '"'
            yield Phrase(start, end, message, partial(_as_literal, blanks, quote))


def comments(source: str) -> Iterator[Phrase]:
    """Lines of comment that follow each other are one phrase."""
    starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    runs: list[list[tokenize.TokenInfo]] = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type != tokenize.COMMENT or token.string in (WORDS, NOT_WORDS):
            continue
        line, column = token.start
        if runs and runs[-1][-1].start == (line - 1, column) and token.line.lstrip().startswith("#"):
            runs[-1].append(token)
        else:
            runs.append([token])
    for run in runs:
        (first, column), (last, end) = run[0].start, run[-1].end
        message = "\n".join(token.string for token in run)
        if has_a_word(message):
            yield Phrase(
                starts[first - 1] + column, starts[last - 1] + end, message, partial(_indent, column)
            )


def _indent(column: int, comment: str) -> str:
    return comment.replace("\n", "\n" + " " * column)


def _strings(node: ast.AST, docstrings: bool, is_label: bool = False) -> Iterator[tuple[Literal, bool]]:
    if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        yield node, is_label
        return
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and not docstrings:
        return
    if isinstance(node, ast.Call):
        called = getattr(node.func, "id", getattr(node.func, "attr", ""))
        if called in TAKE_NO_WORDS:
            return
        is_label = called.removeprefix("set_") in LABELLED_BY
    elif isinstance(node, ast.keyword):
        is_label = node.arg in LABELLED_BY
    elif not isinstance(node, ast.Tuple | ast.List | ast.IfExp):
        is_label = False
    annotations = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _strings(child, docstrings, is_label)


def _with_named_blanks(node: Literal) -> tuple[str, dict[str, str]]:
    """f"{len(x):,} rows" gives "{len_x} rows", and the code of each blank."""
    if isinstance(node, ast.Constant):
        return str(node.value), {}
    message = ""
    blanks: dict[str, str] = {}
    for part in node.values:
        if isinstance(part, ast.FormattedValue):
            code = _as_field(part)
            name = "_".join(re.findall(r"[A-Za-z]\w*|\d+", ast.unparse(part.value))[:4])
            name = name if name.isidentifier() else f"value_{name}"
            while blanks.setdefault(name, code) != code:
                name += "_"
            message += f"{{{name}}}"
        elif isinstance(part, ast.Constant):
            message += _doubled_braces(str(part.value))
    return message, blanks


def _as_field(part: ast.expr) -> str:
    if not isinstance(part, ast.FormattedValue):
        return str(ast.literal_eval(part))
    conversion = "" if part.conversion < 0 else f"!{chr(part.conversion)}"
    layout = ""
    if isinstance(part.format_spec, ast.JoinedStr):
        layout = ":" + "".join(map(_as_field, part.format_spec.values))
    return f"{{{ast.unparse(part.value)}{conversion}{layout}}}"


def _doubled_braces(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _as_literal(blanks: dict[str, str], quote: str, translation: str) -> str:
    """A translation stays text: the only code in the result is that of the English blanks."""
    if not blanks:
        line_break = "\n" if quote == '"""' else "\\n"
        return quote + line_break.join(map(_escaped, translation.split("\n"))) + quote
    text = ""
    for words, name, _, _ in Formatter().parse(translation):
        text += _doubled_braces(_escaped(words)) + (blanks[name] if name else "")
    return f'f"{text}"'
