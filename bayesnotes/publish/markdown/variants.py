"""A question with fresh numbers: the same Markdown, about its example with other arguments."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import dedent

from markdown import Markdown
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor

from bayesnotes.publish.markdown import scan, values

ID_MARK = "--variant-"
"""Stands between the id of a question and the name of a variant."""


@dataclass(frozen=True)
class Variant:
    """`text` takes the place of the block, line for line."""

    block: scan.Block
    name: str
    arguments: dict[str, object]
    text: str


def found(text: str) -> Iterator[Variant]:
    """The variants of each question. They are those of its first example that lists any."""
    lines = text.split("\n")
    for block in scan.blocks(text):
        if block.kind == "question" and block.id:
            written = "\n".join(lines[block.line - 1 : block.end])
            example = next(filter(values.variants, scan.EXAMPLE.findall(written)), "")
            for name, arguments in values.variants(example).items():
                yield Variant(block, name, arguments, _about(written, example, name))


def _about(text: str, example: str, name: str) -> str:
    return scan.EXAMPLE.sub(
        lambda use: f"{use[0]}@{name}" if use["name"] == example else use[0], text
    )


class Variants(Extension):
    """Writes the variants after a page's text, where they share its links and its cache.

    The deck takes them out again.
    """

    def extendMarkdown(self, md: Markdown) -> None:
        # After the snippets are included, and before the values are filled in.
        md.preprocessors.register(_Append(md), "variants", 24.5)


class _Append(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        for variant in list(found("\n".join(lines))):
            head, *body = dedent(variant.text).split("\n")
            lines = [*lines, "", head.rstrip(" }") + f"{ID_MARK}{variant.name}}}", *body]
        return lines
