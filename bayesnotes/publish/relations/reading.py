r"""Follows the formulas of a section in order, and finds each one's fault.

A link is an identity or a bound, which holds in every case, or a condition, which holds in the same
cases as another. The way it is written says which, so that a false one cannot pass as another kind.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.markdown import marks, values
from bayesnotes.publish.relations import arithmetic
from bayesnotes.publish.relations.claims import Setting
from bayesnotes.publish.relations.grammar import (
    Bracket,
    Operation,
    Symbol,
    UnreadableError,
    read,
)
from bayesnotes.publish.relations.notation import Notation
from bayesnotes.publish.relations.scope import Definition
from bayesnotes.publish.relations.tex import UNTESTABLE, Link, Statement, statements
from bayesnotes.publish.relations.world import World

_HOW_TO_MARK = (
    r"Correct it, or write in the formula \assume{…} if it needs an assumption, "
    r"\holds{iff …} if it is a condition, \define{what the symbol is} if it defines one, "
    r"or \untested{the reason}"
)


@dataclass(frozen=True)
class Claim:
    """A formula, with its values written out and its marks read."""

    statements: list[Statement]
    setting: Setting
    marks: dict[str, str]
    """The argument of each kind."""
    options: dict[str, object] | None
    """Those of its seeded worlds. None if it is about an example's problem."""
    has_results: bool
    r"""Whether it has a `\val` or a `\typed`."""
    computed: list[Link]
    r"""The links of the statements that have a `\val`."""

    @property
    def is_of_example(self) -> bool:
        return self.options is None


@dataclass
class Reading:
    """One section's formulas so far, of which only the symbols that they define matter."""

    notation: Notation
    definitions: dict[str, Definition] = field(default_factory=dict)

    def fault(self, tex: str, *, display: bool) -> str | None:
        """What is wrong with a formula."""
        try:
            claim = self.claim(tex)
            if wrong := next(_wrong_arithmetic(claim.statements), None):
                return f"{wrong}; correct the number"
            wrong = next(self._wrong_links(claim, display or bool(claim.marks)), None)
        except ContentError as error:
            return str(error)
        except UnreadableError as error:
            wrong = f"this formula cannot be tested: {error}"
        return wrong and f"{wrong}. {_HOW_TO_MARK}"

    def claim(self, tex: str) -> Claim:
        """What a formula states, and where."""
        found = list(marks.MARK.finditer(tex))
        for mark in found:
            if not mark["argument"].strip():
                raise ContentError(f"{mark[0]} is empty; say in a few words what it marks")
        assumed = [part for m in found if m["kind"] == "assume" for part in _parts(m["argument"])]
        results = list(values.VALUE.finditer(marks.removed(tex)))
        paths = [m["argument"].partition(":")[0] for m in results if m["command"] == "val"]
        options: dict[str, object] = {}
        definitions, conditions = dict(self.definitions), []
        for assumption in assumed:
            if assumption in self.notation.assumptions:
                options |= self.notation.assumptions[assumption]
            elif re.fullmatch(r"[a-z_]\w+(\.\w+)*", assumption) and self._examples([assumption]):
                paths = [assumption]
            elif links := [link for s in _statements(assumption) for link in s.links]:
                for link in links:
                    if link.is_equation and isinstance(symbol := read(link.left), Symbol):
                        definitions[symbol.spelling] = (), read(link.right)
                    else:
                        conditions.append(link)
            else:
                names = ", ".join(self.notation.assumptions)
                raise ContentError(
                    f"'{assumption}' is no assumption; write a condition in TeX, the name of an "
                    f"example's problem, or one of: {names}"
                )
        examples = [] if options else self._examples(paths)
        setting = Setting(examples or self.notation.worlds(**options), definitions, conditions)
        marked = {mark["kind"]: mark["argument"].strip() for mark in found}
        tex = f"{marked['equals']} = {tex}" if "equals" in marked else tex
        stated = _statements(tex)
        uncomputed = _statements(tex.replace(r"\val{", r"\hidden{")) if paths else stated
        computed = [link for s in stated if s not in uncomputed for link in s.links]
        own = None if examples else options
        return Claim(stated, setting, marked, own, bool(results), computed)

    def _examples(self, paths: Sequence[str]) -> list[World]:
        """For each value, the innermost problem that it belongs to."""
        worlds = []
        for path in paths:
            steps = path.strip().split(".")
            with suppress(ContentError):
                parts = (values.resolve(".".join(steps[:n])) for n in range(len(steps), 0, -1))
                worlds.append(next(filter(None, map(self.notation.example, parts)), None))
        return [world for world in dict.fromkeys(worlds) if world]

    def _wrong_links(self, claim: Claim, is_strict: bool) -> Iterator[str]:
        """An unmarked formula in a sentence is often a mere condition, so it is not `is_strict`."""
        if "untested" in claim.marks:
            return
        lost = [s for s in claim.statements if s.relations and not s.links]
        if lost and is_strict:
            raise UnreadableError("a relation has nothing on one side")
        lone = (s.sides[0] for s in claim.statements if not s.relations)
        if is_strict and (hidden := next(filter(UNTESTABLE.search, lone), None)):
            raise UnreadableError(f"the checks do not understand the relation in {hidden}")
        defined = self._define(claim) if "define" in claim.marks else []
        setting = replace(
            claim.setting, definitions={**self.definitions, **claim.setting.definitions}
        )
        claim = replace(claim, setting=setting)
        premise = None
        for statement, after in pairwise([*claim.statements, Statement((), ())]):
            for link in statement.links:
                if link in defined or all(_numbers(link)):
                    continue
                try:
                    if statement.logic and premise:
                        one_way = statement.logic == r"\implies"
                        if wrong := setting.disagreement(link, premise, one_way=one_way):
                            yield f"{link} does not follow: {wrong}"
                    elif not after.logic and (wrong := self._wrong(link, claim, is_strict)):
                        yield wrong
                except UnreadableError:
                    if is_strict:
                        raise
                premise = link

    def _define(self, claim: Claim) -> list[Link]:
        """Takes the first new symbol of each statement, and gives the links that define them."""
        defining = []
        for statement in claim.statements:
            ends = [(k, k.left, k.right) for k in statement.links if k.is_equation]
            ends += [(k, right, left) for k, left, right in ends[::-1]]
            for link, new, meaning in ends:
                with suppress(UnreadableError):
                    if head := _head(new):
                        defining.append(link)
                        self.definitions[head[0]] = head[1], read(meaning)
                        break
        if not defining:
            raise ContentError(r"\define needs a symbol alone on one side of =; or use \untested")
        return defining

    def _wrong(self, link: Link, claim: Claim, is_strict: bool) -> str | None:
        if link.left == link.right:
            return f"{link} has the same on both sides"
        if not is_strict and not _is_worth_testing(link, claim):
            return None
        if (holds := claim.marks.get("holds", "always")) != "always":
            return _wrong_condition(link, _condition(holds), claim.setting)
        if link.is_inequality:
            return self._wrong_inequality(link, claim)
        return _wrong_identity(link, claim)

    def _wrong_inequality(self, link: Link, claim: Claim) -> str | None:
        """One about the input must be the rule, since a wrong rule may be true everywhere."""
        setting = claim.setting
        rule = "holds" not in claim.marks and self.notation.rule and f"iff {self.notation.rule}"
        if not (counterexample := setting.counterexample(link)):
            if rule and any("x" in trial.case.unknowns for trial in setting.trials(link)):
                return (
                    rf"{link} is true for every x, so it is no rule; "
                    r"a bound needs \holds{always}"
                )
            options = claim.options
            extremes = () if options is None else self.notation.worlds(**options, extreme=True)
            counterexample = replace(setting, worlds=[*setting.worlds, *extremes]).breach(link)
        elif rule:
            with suppress(UnreadableError):
                reason = setting.disagreement(link, _condition(rule))
                return reason and f"{link} holds neither always nor in the right cases; {reason}"
        return f"{link} is false: {counterexample}" if counterexample else None


def _wrong_identity(link: Link, claim: Claim) -> str | None:
    names_value = link.is_equation and any(_numbers(link))
    if names_value and not claim.is_of_example and _is_plain_result(link, claim):
        return None
    if not (counterexample := claim.setting.counterexample(link)):
        return None
    # An example's formula may be about one input, which only the text names.
    if names_value and claim.is_of_example and any(t.is_true for t in claim.setting.trials(link)):
        return None
    return f"{link} is false: {counterexample}"


def _wrong_condition(link: Link, meant: Link, setting: Setting) -> str | None:
    if link.is_equation and not setting.counterexample(link):  # a result beside the condition
        return None
    reason = setting.disagreement(link, meant)
    return reason and f"{link} does not hold in the right cases: {reason}"


def _condition(holds: str) -> Link:
    before, _, tex = holds.partition("iff")
    links = [link for statement in _statements(tex) for link in statement.links]
    if before.strip("\\") or len(links) != 1:
        raise ContentError(r"write \holds{always}, or one condition, as in \holds{iff z = 2}")
    return links[0]


def _parts(assumptions: str) -> list[str]:
    return [part.strip() for part in re.split(r"(?<!\\),(?![^()]*\))", assumptions)]


def _statements(tex: str) -> list[Statement]:
    return statements(values.expand(f"$${tex.strip()} $$")[2:-2])


def _numbers(link: Link) -> list[arithmetic.Shown | None]:
    return [arithmetic.number(side, link.is_rounded) for side in (link.left, link.right)]


def _wrong_arithmetic(found: Sequence[Statement]) -> Iterator[str]:
    """Numbers must also agree across sides that have symbols, as in 0.3 = R(f) = 0.1 + 0.2."""
    for statement in found:
        last: Link | None = None
        for link in statement.links:
            if last and link.is_equation and not _numbers(link)[0]:
                link = Link(last.left, r"\approx" if last.is_rounded else link.relation, link.right)
            left, right = _numbers(link)
            if left and right and (wrong := arithmetic.mismatch(link, left, right)):
                yield wrong
            last = link if left and link.is_equation else None


def _head(side: str) -> tuple[str, tuple[str, ...]] | None:
    """The key and the arguments of `c` or `r(q)`. Anything else defines nothing."""
    match read(side):
        case Symbol(spelling=name):
            return name, ()
        case Operation("factors", (Symbol(spelling=name), Bracket(items, given))):
            names = tuple(item.spelling for item in (*items, *given) if isinstance(item, Symbol))
            if len(names) == len(items) + len(given):
                shape = "|".join(",".join("·" * len(part)) for part in (items, given) if part)
                return f"{name}({'x' if names == ('x',) else shape})", names
    return None


def _is_term(side: str) -> bool:
    r"""Whether it is one symbol, such as `\pi_1` or `P(Y = 1)`."""
    match read(side):
        case Symbol() | Operation("factors", (Symbol(), Bracket())):
            return True
    return False


def _is_plain_result(link: Link, claim: Claim) -> bool:
    """Whether it only gives a name to a computed number, whose example has no problem."""
    sides = zip((link.left, link.right), _numbers(link), strict=True)
    return (
        not claim.marks and link in claim.computed and any(_is_term(s) for s, n in sides if not n)
    )


def _is_worth_testing(link: Link, claim: Claim) -> bool:
    """Whether a link in a sentence claims more than "if t = 1" or "where μ₁ > μ₀" does."""
    sides = read(link.left), read(link.right)
    trial = next(claim.setting.trials(link), None)
    if not trial or any(name not in trial.case.world.variables for name in trial.case.unknowns):
        return False
    if any(isinstance(side, Symbol) and side.spelling in trial.case.unknowns for side in sides):
        return False
    if claim.has_results:
        return claim.is_of_example and link.is_equation
    return not any(_numbers(link)) and not all(isinstance(side, Symbol) for side in sides)
