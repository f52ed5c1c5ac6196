"""No source file gives a person English that is not a message. This covers the errors that no test provokes."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = [ROOT / "framework/src/affray", *sorted(ROOT.glob("plugins/*/src/affray_*"))]
# These speak to a programmer, in a traceback or a failed test.
FOR_PROGRAMMERS = ("TypeError", "AttributeError", "AssertionError", "LookupError", "RuntimeError")
TEXT_AT = {"modifier": 1, "Modifier": 1, "roll": 1, "check": 1, "throw": 1, "choose": 1, "successes": 2}
TEXT_AT |= {"print": 0, "print_text": 0, "print_warning": 0, "safe": 0, "OutputLine": 1, "match": 2}
WORD, WORDS = "[A-Za-z]{2}", r"[A-Za-z]{2}[,:]? [A-Za-z0]|0 [A-Za-z]{2}"


def called(node):
    return getattr(node.func, "attr", getattr(node.func, "id", "")) if isinstance(node, ast.Call) else ""


def texts(node):
    """Yield the literal texts that an expression may come to, with a 0 for each value in an f-string."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else "0" for part in parts)
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(left=one, right=other):
            yield from (*texts(one), *texts(other))
        case ast.BoolOp(values=parts):
            yield from (text for part in parts for text in texts(part))


def shown_by(node):
    """Yield the expressions in a node that a person will read, each with what would make it English."""
    name = called(node)
    if isinstance(node, ast.JoinedStr):
        yield node, WORDS
    elif isinstance(node, ast.Return):
        yield node.value, WORDS
    elif name in ("say", "message"):
        yield from ((keyword.value, WORD) for keyword in node.keywords)
    elif name.endswith("Error"):
        yield from ((argument, WORD) for argument in node.args[:1])
    elif name == "look_up":
        yield from ((argument, WORD) for argument in node.args[1:3])
    elif name in TEXT_AT:
        yield from ((argument, WORD) for argument in node.args[TEXT_AT[name] :][:1])


def english_in(node, lines):
    if called(node) in FOR_PROGRAMMERS or isinstance(node, ast.Assert):
        return
    if called(node) == "message" and isinstance(node.args[0], ast.JoinedStr):
        yield node.lineno, "an f-string cannot be found in a catalogue"
    for shown, pattern in shown_by(node):
        for text in texts(shown):
            own = "".join(lines[shown.lineno - 1 : shown.end_lineno])
            is_pattern = re.search(r"\(\?|\\[bdsw]|\w\|\w", text)
            if re.search(pattern, text) and not is_pattern and "# not shown" not in own:
                yield shown.lineno, text
    for child in ast.iter_child_nodes(node):
        yield from english_in(child, lines)


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)
def test_all_that_is_shown_is_a_message(package):
    found = set()
    for file in package.rglob("*.py"):
        if file.parent.name != "testing" or file.name == "sparring.py":
            source = file.read_text(encoding="utf-8")
            place = file.relative_to(ROOT).as_posix()
            found |= {(place, *each) for each in english_in(ast.parse(source), source.split("\n"))}
    assert not found, "\n".join(f"{place}:{line}: {text}" for place, line, text in sorted(found))


def test_english_is_found_wherever_it_is_put():
    source = """
def rule(ctx):
    ctx.say(HITS, using="with the sword")
    ctx.roll("d6", "damage")
    if ctx.far:
        raise AffrayError(f"{ctx.name}: too far")
    ctx.roll("d6", message("damage"))
    return "the target is down"
"""
    assert {line for line, _ in english_in(ast.parse(source), source.split("\n"))} == {3, 4, 6, 8}
