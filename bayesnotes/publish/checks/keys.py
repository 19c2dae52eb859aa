r"""Holds a question's ticked option to its `\key`, where the options are numbers or formulas."""

import re
from collections.abc import Iterator

from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.markdown import marks, questions, values
from bayesnotes.publish.relations import arithmetic
from bayesnotes.publish.relations.grammar import UnreadableError
from bayesnotes.publish.relations.notation import Notation
from bayesnotes.publish.relations.reading import Claim, Reading
from bayesnotes.publish.relations.tex import Link, Statement

_VALUE = re.compile(rf"\$(?P<tex>[^$]+)\$|{values.VALUE.pattern}|[-−]?\d+(?:[./]\d+)?(?: ?%)?")
_NO_KEY = (
    r"the options are numbers or formulas, so the question needs a key; above them write "
    r"\key{\val{example.answer}}, or a calculation such as \key{0.2 \cdot 3}"
)
_NO_DIRECTION = (
    r"an option is an inequality, whose direction a number cannot test; make the key a "
    r"condition too, such as \key{4 \eta(x) \ge 1 - \eta(x)}"
)


def faults(question: str, notation: Notation) -> Iterator[str]:
    """Why a question's tick is not where its key says."""
    options, key = questions.options(question), marks.key(question)
    if sum(option.is_right for option in options) != 1:
        return  # the check of the structure counts the ticks
    try:
        if key is not None:
            yield from _against_key(key, options, notation)
        elif _differ_in_values(options):
            yield _NO_KEY
    except (ContentError, UnreadableError) as error:
        yield f"the key cannot be compared with the options: {error}"


def _split(option: questions.Option) -> tuple[str, str | None]:
    """An option's words, and its last number or formula in TeX."""
    if not (found := list(_VALUE.finditer(option.text))):
        return option.text, None
    last = found[-1]
    words = option.text[: last.start()] + "…" + option.text[last.end() :]
    return words.rstrip("."), last["tex"] or last[0].replace("%", r"\%").replace("−", "-")


def _differ_in_values(options: list[questions.Option]) -> bool:
    (right,) = (_split(option) for option in options if option.is_right)
    others = (_split(option) for option in options if not option.is_right)
    return right[1] is not None and any(words == right[0] for words, _ in others)


def _against_key(key: str, options: list[questions.Option], notation: Notation) -> Iterator[str]:
    reading = Reading(notation)
    claim = reading.claim(key)
    if len(claim.statements) != 1:
        raise ContentError("it must be one number, name, expression or condition")
    shown = values.expand(f"${key.strip()}$")
    (ticked,) = (_split(option)[0] for option in options if option.is_right)
    for option in options:
        words, tex = _split(option)
        about = r"\approx " if re.search("(?i)about|roughly|≈", words) else ""
        # "Class 1 never wins" is no rival of "Class 1", though it has the same number.
        difference = (
            _difference(claim, reading.claim(about + tex)) if tex and words == ticked else "words"
        )
        label = values.expand(option.text)
        if option.is_right and difference:
            yield f"the ticked {label} differs from the key {shown} ({difference}); move the [x]"
        elif not option.is_right and not difference:
            yield f"the option {label} agrees with the key {shown} too; change it, or move the [x]"


def _conditions(statement: Statement) -> list[Link]:
    """Both ends of `a < x < b`, and the last step of `a = b = c`."""
    return [link for link in statement.links if not link.is_equation] or statement.links[-1:]


def _difference(key: Claim, option: Claim) -> str | None:
    wanted, offered = key.statements[0], option.statements[-1]
    if wanted.links:
        mine, theirs = _conditions(offered), _conditions(wanted)
        if len(mine) != len(theirs):
            return "it is no such condition"
        return next(filter(None, map(key.setting.disagreement, mine, theirs)), None)
    if set(offered.relations) - {"=", r"\approx", r"\in"}:
        raise ContentError(_NO_DIRECTION)
    link = Link(
        offered.sides[-1], r"\approx" if r"\approx" in offered.relations else "=", wanted.sides[0]
    )
    if link.left == link.right:
        return None
    left, right = (arithmetic.number(side, link.is_rounded) for side in (link.left, link.right))
    if left and right:
        return arithmetic.mismatch(link, left, right)
    if re.fullmatch("[A-Za-z ]{2,}|[A-Z]", link.right):  # the name of a class
        return "another name"
    counterexample = key.setting.counterexample(link)
    return str(counterexample) if counterexample else None
