"""TeX to MathML at build time, with Temml running in dukpy."""

import re
from functools import cache
from textwrap import shorten

import dukpy
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from bayesnotes.publish.assets.libraries import WEB, integrity, library_file
from bayesnotes.publish.cache import cached, digest
from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.markdown import scan

# The browser's own module, made a plain script.
_TYPESET = (WEB / "js" / "typeset.js").read_text("utf-8").replace("export function", "function")
# Temml drops these without a word.
_SILENTLY_LOST = {
    r"(?<!\\)%": r"a bare % hides the rest of the formula; write \%",
    r"\\(?:eq)?ref\b": r"\ref and \eqref are not supported; use a Markdown link",
}
_UNCLOSED = r"a $ is never closed; close the formula, or write \$ for a dollar, as in \$5"
_UNCLOSED_DISPLAY = "this $$ is never closed; close it with $$, with no blank line in between"
_PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
_DISPLAYED = re.compile(r'(<div class="formula">.*?</div>)', re.DOTALL)


@cache
def _temml() -> dukpy.JSInterpreter:
    interpreter = dukpy.JSInterpreter()
    interpreter.evaljs(library_file("temml", "dist/temml.min.js").decode() + f";{_TYPESET};0")
    return interpreter


def _render(tex: str, display: bool) -> str:
    try:
        call = "typeset(temml, dukpy.tex, dukpy.display)"
        return str(_temml().evaljs(call, tex=tex, display=display))
    except dukpy.JSRuntimeError as error:
        kind, _, reason = str(error).splitlines()[0].partition(":")
        reason = re.sub(r" at (position|end of input).*", "", reason).strip()
        as_typed = re.sub(r" \\text\{\W+\}$", "", tex)  # without the punctuation that we add
        raise ContentError(
            f"the formula {shorten(as_typed, 80, placeholder=' …')} cannot be set "
            f"({reason if kind == 'ParseError' else 'it is incomplete'}); correct the TeX"
        ) from None


def mathml(tex: str, *, display: bool = False) -> str:
    """One formula as HTML."""
    for pattern, message in _SILENTLY_LOST.items():
        if re.search(pattern, tex):
            raise ContentError(message)
    tex = " ".join(tex.split())
    key = digest(integrity("temml"), _TYPESET, tex, str(display))
    return cached(
        "formulas", key, lambda: _render(tex, display).encode(), by_package=False
    ).decode()


def render(formula: scan.Formula) -> str:
    """A formula found on a page, as HTML."""
    if formula.tex is None:
        raise ContentError(_UNCLOSED_DISPLAY if formula.display else _UNCLOSED)
    # Left outside, a full stop could wrap onto a line of its own.
    tex = formula.tex + (rf" \text{{{formula.punctuation}}}" if formula.punctuation else "")
    return mathml(tex, display=formula.display)


class Formulas(Preprocessor):
    """Sets the formulas aside as MathML before Markdown can misread their `_`, `*` and `|`."""

    def run(self, lines: list[str]) -> list[str]:
        text = "\n".join(lines)
        for formula in reversed(list(scan.formulas(text))):
            placeholder = self.md.htmlStash.store(render(formula))
            text = text[: formula.start] + placeholder + text[formula.end :]
        return text.split("\n")


class SplitParagraphs(Postprocessor):
    """Ends a paragraph at a displayed formula, which so needs no blank lines around it."""

    def run(self, text: str) -> str:
        return _PARAGRAPH.sub(self._split, text)

    @staticmethod
    def _split(paragraph: re.Match[str]) -> str:
        parts = [part.strip() for part in _DISPLAYED.split(paragraph[1])]
        if len(parts) == 1:
            return paragraph[0]
        return "\n".join(
            part if index % 2 else f"<p>{part}</p>" for index, part in enumerate(parts) if part
        )
