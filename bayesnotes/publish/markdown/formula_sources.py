"""Remembers the TeX behind each formula of the site, because Anki sets formulas from TeX."""

from markdown import Markdown
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor
from turbohtml import parse_fragment

from bayesnotes.publish.markdown import formulas, scan


class FormulaSources(Extension):
    """`tex` has each formula as Anki takes it, by its MathML."""

    def __init__(self) -> None:
        super().__init__()
        self.tex: dict[str, str] = {}

    def extendMarkdown(self, md: Markdown) -> None:
        # After the values are filled in, and before the formulas are set.
        md.preprocessors.register(_Remember(self.tex), "formula_sources", 23.5)


class _Remember(Preprocessor):
    def __init__(self, tex: dict[str, str]) -> None:
        super().__init__()
        self.tex = tex

    def run(self, lines: list[str]) -> list[str]:
        for formula in scan.formulas("\n".join(lines)):
            (math,) = parse_fragment(formulas.render(formula)).select("math")
            tex, stop = " ".join(str(formula.tex).split()), formula.punctuation
            self.tex[math.html] = (
                rf"\[{tex} \text{{{stop}}}\]" if formula.display else rf"\({tex}\){stop}"
            ).replace(r" \text{}", "")
        return lines
