"""A worked solution as data: steps made of sentences, displayed formulas and tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Protocol

from bayesnotes.explain.writing.plain_text import plain_formula, plain_sentence


@dataclass(frozen=True)
class Sentence:
    """One paragraph of Markdown with inline formulas."""

    source: str

    def markdown(self) -> str:
        """The sentence as Markdown."""
        return self.source

    def clause(self) -> str:
        """The sentence as Markdown that starts in lower case, to follow other words."""
        return self.source[0].lower() + self.source[1:]

    def text(self) -> str:
        """The sentence as plain text."""
        return plain_sentence(self.source)

    def __str__(self) -> str:
        return self.text()

    def _repr_markdown_(self) -> str:
        return self.markdown()


@dataclass(frozen=True)
class Display:
    """Displayed lines of TeX: what stands left of the alignment, what right, and maybe a remark."""

    rows: Sequence[tuple[str, ...]]

    def ends(self, first: int = 0) -> "Display":
        """One equation and the result, without the lines between them."""
        starts = [n for n, row in enumerate(self.rows) if row[0] and n > first]
        if not starts:
            return Display(self.rows[first:])
        return Display([*self.rows[first : starts[0]], *self.rows[starts[-1] :]])

    def markdown(self) -> str:
        """The lines between double dollar signs."""
        if len(self.rows) == 1:
            left, right, *remark = self.rows[0]
            return "\n".join(["$$", r" \quad ".join([f"{left} {right}".strip(), *remark]), "$$"])
        lines = (
            " && ".join([f"{left} &{right}".strip(), *rest]) for left, right, *rest in self.rows
        )
        return "\n".join(["$$", r"\begin{aligned}", " \\\\\n".join(lines), r"\end{aligned}", "$$"])

    def text(self) -> str:
        """The lines as indented plain text, aligned in the same way."""
        rows = [[plain_formula(cell) for cell in row] for row in self.rows]
        widths = column_widths(rows)
        return "\n".join(
            f"    {left:>{widths[0]}} {right:<{widths[1]}}   {' '.join(rest)}".rstrip()
            for left, right, *rest in rows
        )


class Layout(Protocol):
    """What stands between paragraphs: a `Display`, or a `Grid`."""

    def markdown(self) -> str: ...

    def text(self) -> str: ...


Block = str | Layout
"""A paragraph of Markdown, displayed formulas, or a table."""


@dataclass(frozen=True)
class Key:
    """A block that earns points in an exam, so the solution opens with it, or with its `short`."""

    block: Block
    short: Block | None = None


Working = Block | Key
"""What a step is written from."""


@dataclass(frozen=True)
class Step:
    """One step of a worked solution. Its `key` is what it gives to the opening."""

    name: str
    title: str
    blocks: tuple[Block, ...]
    key: tuple[Block, ...] = ()

    def markdown(self) -> str:
        """The step as Markdown with TeX, opening with its title in bold."""
        return self._titled(f"**{self.title}.**")

    def text(self) -> str:
        """The step as plain text, under its title."""
        return "\n\n".join([self.title, *map(_block_text, self.blocks)])

    def _titled(self, title: str) -> str:
        body = "\n\n".join(b if isinstance(b, str) else b.markdown() for b in self.blocks)
        return f"{title} {body}" if isinstance(self.blocks[0], str) else f"{title}\n\n{body}"

    def __str__(self) -> str:
        return self.text()

    def _repr_markdown_(self) -> str:
        return self.markdown()


@dataclass(frozen=True)
class WorkedSolution:
    """The steps that a student would write. Each is also an attribute, under its name."""

    steps: tuple[Step, ...]

    @property
    def opening(self) -> Step:
        """The few lines that earn the points in an exam: the key lines of the steps."""
        return step("opening", "In short", (block for each in self.steps for block in each.key))

    def markdown(self) -> str:
        """The opening and all steps, numbered, as Markdown with `$..$` and `$$..$$`."""
        steps = [step._titled(f"**{n}. {step.title}.**") for n, step in enumerate(self.steps, 1)]
        return "\n\n".join([self.opening.markdown(), *steps] if self.opening.blocks else steps)

    def text(self) -> str:
        """The opening and all steps, numbered, as plain text."""
        steps = [f"{n}. {step.text()}" for n, step in enumerate(self.steps, 1)]
        return "\n\n".join([self.opening.text(), *steps] if self.opening.blocks else steps)

    def __getattr__(self, name: str) -> Step:
        # Copying and unpickling ask for attributes before `steps` is set.
        steps: tuple[Step, ...] = self.__dict__.get("steps", ())
        for step in steps:
            if step.name == name:
                return step
        names = ", ".join(step.name for step in steps)
        raise AttributeError(f"This worked solution has no step {name!r}; it has {names}.")

    def __str__(self) -> str:
        return self.text()

    def _repr_markdown_(self) -> str:
        return self.markdown()


def step(name: str, title: str, lines: Iterable[Working]) -> Step:
    """A step made of those lines that are not empty."""
    written = list(lines)
    blocks = (line.block if isinstance(line, Key) else line for line in written)
    key = (line.short or line.block for line in written if isinstance(line, Key))
    return Step(name, title, tuple(filter(None, blocks)), tuple(filter(None, key)))


def _block_text(block: Block) -> str:
    if isinstance(block, str):
        return "\n".join(map(plain_sentence, block.split("\n")))
    return block.text()


def column_widths(rows: list[list[str]]) -> list[int]:
    """The length of the longest cell in each column."""
    return [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
