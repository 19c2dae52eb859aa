r"""Follows the formulas of a page in order, and finds each one's fault.

A link passes if it is true arithmetic, if it holds in every case, or if it holds in the same cases
as the condition before it or as one of the notation's rules.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.markdown import marks, values
from bayesnotes.publish.relations import arithmetic
from bayesnotes.publish.relations.claims import Setting, Trial
from bayesnotes.publish.relations.evaluation import Definition
from bayesnotes.publish.relations.grammar import (
    Bracket,
    Operation,
    Symbol,
    UnreadableError,
    read,
)
from bayesnotes.publish.relations.notation import Notation
from bayesnotes.publish.relations.tex import UNTESTABLE, Link, Statement, statements
from bayesnotes.publish.relations.world import World

_HOW_TO_MARK = (
    r"Correct it, or write in the formula \assume{…} if it needs an assumption, "
    r"\define{what the symbol is} if it defines one, or \untested{the reason}"
)


@dataclass(frozen=True)
class Claim:
    """A formula, with its values written out and its marks read."""

    statements: list[Statement]
    setting: Setting
    kinds: set[str]
    """Of its marks."""
    is_of_example: bool
    has_results: bool
    r"""Whether it has a `\val` or a `\typed`."""


@dataclass
class Reading:
    """One section's formulas so far: the symbols that they define, and the last condition."""

    notation: Notation
    definitions: dict[str, Definition] = field(default_factory=dict)
    previous: Link | None = None
    previous_worlds: Sequence[World] = ()
    """What held under one assumption vouches for nothing under another."""

    def fault(self, tex: str, *, display: bool, following: str = "") -> str | None:
        """What is wrong with a formula. `following` is the next displayed one."""
        try:
            claim = self.claim(tex)
            if wrong := next(_wrong_arithmetic(claim.statements), None):
                return f"{wrong}; correct the number"
            wrong = next(self._wrong_links(claim, display or bool(claim.kinds), following), None)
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
        kinds = {mark["kind"] for mark in found}
        tex = "".join(f"{m['argument']} = " for m in found if m["kind"] == "equals") + tex
        return Claim(_statements(tex), setting, kinds, bool(examples), bool(results))

    def _examples(self, paths: Sequence[str]) -> list[World]:
        """For each value, the innermost problem that it belongs to."""
        worlds = []
        for path in paths:
            steps = path.strip().split(".")
            with suppress(ContentError):
                parts = (values.resolve(".".join(steps[:n])) for n in range(len(steps), 0, -1))
                worlds.append(next(filter(None, map(self.notation.example, parts)), None))
        return [world for world in dict.fromkeys(worlds) if world]

    def _wrong_links(self, claim: Claim, is_strict: bool, following: str) -> Iterator[str]:
        """An unmarked formula in a sentence is often a mere condition, so it is not `is_strict`."""
        if "untested" in claim.kinds:
            self.previous = next((link for s in claim.statements[::-1] for link in s.links), None)
            self.previous_worlds = claim.setting.worlds
            return
        lost = [s for s in claim.statements if s.relations and not s.links]
        if lost and is_strict:
            raise UnreadableError("a relation has nothing on one side")
        lone = (s.sides[0] for s in claim.statements if not s.relations)
        if is_strict and (hidden := next(filter(UNTESTABLE.search, lone), None)):
            raise UnreadableError(f"the checks do not understand the relation in {hidden}")
        defined = self._define(claim) if "define" in claim.kinds else []
        setting = replace(
            claim.setting, definitions={**self.definitions, **claim.setting.definitions}
        )
        claim = replace(claim, setting=setting)
        for statement, after in pairwise([*claim.statements, Statement((), ())]):
            next_line = after.links[0].tex if after.links else following
            for link in statement.links:
                if link in defined or all(_numbers(link)):
                    continue
                try:
                    if after.logic and not statement.logic:
                        self.previous = link
                    elif statement.logic and self.previous:
                        one_way = statement.logic == r"\implies"
                        if wrong := setting.disagreement(link, self.previous, one_way=one_way):
                            yield f"{link} does not follow: {wrong}"
                        self.previous = link
                    elif wrong := self._wrong(link, claim, is_strict, next_line):
                        yield wrong
                except UnreadableError:
                    if is_strict:
                        raise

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

    def _wrong(self, link: Link, claim: Claim, is_strict: bool, following: str) -> str | None:
        setting, numbers = claim.setting, _numbers(link)
        if link.left == link.right:
            return f"{link} has the same on both sides"
        names_value = link.is_equation and any(numbers)
        if names_value and not claim.is_of_example and _is_plain_result(link, claim):
            return None
        if not is_strict and not _is_worth_testing(link, claim):
            return None
        if not (counterexample := setting.counterexample(link)):
            return None
        if names_value and claim.is_of_example:  # at the one input that the example is about
            if any(trial.is_true for trial in setting.trials(link)):
                return None
            return f"{link} is false: {counterexample}"
        is_in_list = link.is_equation and len(claim.statements) > 1 and _is_term(link.left)
        if is_in_list or "equals" in claim.kinds:  # it gives a symbol's value, and is no condition
            return f"{link} is false: {counterexample}"
        before = self.previous if self.previous_worlds == setting.worlds else None
        self.previous, self.previous_worlds = link, setting.worlds
        rules = [rule for tex in self.notation.rules for rule in statements(tex)[0].links]
        if following and _is_own_equation(counterexample):
            rules += [later for s in _statements(following)[:1] for later in s.links]
        reasons = []
        for other in filter(None, (before, *rules)):
            with suppress(UnreadableError):
                if not (reason := setting.disagreement(link, other)):
                    return None
                reasons.append(reason)
        if reasons and link.is_inequality:
            return f"{link} holds neither always nor in the right cases; {reasons[0]}"
        return f"{link} is false: {counterexample}"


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
    """Whether it names a number of some problem that only the text describes."""
    sides = link.left, link.right
    if claim.kinds or (not claim.has_results and {"0", "1"} & set(sides)):
        return False
    return any(_is_term(side) for side, n in zip(sides, _numbers(link), strict=True) if not n)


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


def _is_own_equation(trial: Trial) -> bool:
    """Whether the author's own numbers set it up, so that only the next line can confirm it."""
    seen = trial.case.seen
    return len(seen) == 1 or seen.keys() == trial.case.unknowns.keys()
