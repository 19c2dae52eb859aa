"""Formulas add at most half the blocking time that KaTeX in the browser adds.

The lecture page with the most formulas is visited in three forms, in turns: with its TeX left as
text, as we publish it, and with its TeX set by KaTeX's auto-render script, as Material advises.
"""

import re
import shutil
from html import escape
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from markdown import Markdown

from bayesnotes.publish.assets.libraries import library_file
from bayesnotes.publish.checks.project import Project
from bayesnotes.publish.markdown import source, values
from bayesnotes.publish.markdown.formula_sources import FormulaSources
from bayesnotes.publish.site.page import parse
from tests.benchmarks import sites
from tests.benchmarks.phone import phone
from tests.browser.server import serve

ROUNDS = 9
_MATH = re.compile(r"<math\b.*?</math>", re.DOTALL)
_KATEX = """<link rel="stylesheet" href="katex/katex.min.css">
<script defer src="katex/katex.min.js"></script>
<script defer src="katex/contrib/auto-render.min.js"
    onload="renderMathInElement(document.querySelector('article'))"></script></head>"""


def as_tex(page, site):
    """The built page with TeX in the place of each formula, and without our font for them."""
    project = Project(sites.ROOT / "mkdocs.yml")
    file = project.docs / page.parent.relative_to(site).with_suffix(".md")
    text = "\n\n".join(values.expand(source.tidy(part.body)) for part in project.parts(file))
    sources = FormulaSources()
    Markdown(extensions=[sources]).preprocessors["formula_sources"].run(text.split("\n"))
    html = _MATH.sub(
        lambda math: escape(sources.tex[parse(math[0]).inner_html]), page.read_text("utf-8")
    )
    html = html.replace('document.fonts.load("1em STIX2")', "Promise.resolve()")
    return re.sub(r'<link rel="preload" href="[^"]*math\.woff2[^>]*>', "", html)


def fetch_katex(folder):
    fonts = re.findall(rb"fonts/[\w-]+\.woff2", library_file("katex", "dist/katex.min.css"))
    for name in ("katex.min.css", "katex.min.js", "contrib/auto-render.min.js", *fonts):
        name = name.decode() if isinstance(name, bytes) else name
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(library_file("katex", f"dist/{name}"))


def run():
    with TemporaryDirectory() as folder:
        site = Path(shutil.copytree(sites.built(), Path(folder, "site")))
        counts = {p: p.read_text("utf-8").count("<math") for p in site.glob("lectures/**/*.html")}
        page = max(counts, key=counts.get)
        plain = as_tex(page, site)
        page.with_name("plain.html").write_text(plain, "utf-8")
        page.with_name("katex.html").write_text(plain.replace("</head>", _KATEX), "utf-8")
        fetch_katex(page.with_name("katex"))
        address = page.parent.relative_to(site).as_posix()
        times = {"plain": [], "index": [], "katex": []}
        with serve(site, compressed=True) as url, phone() as visit:
            for _ in range(ROUNDS):
                for form, taken in times.items():
                    visited = visit(f"{url}{address}/{form}.html")
                    assert visited.found == (0 if form == "plain" else counts[page]), visited
                    taken.append(visited.blocking_ms)
    print(f"  {address}, {counts[page]} formulas: blocking time, median (least to most)")
    labels = ("baseline: TeX left as text", "ours, MathML", "KaTeX in the browser")
    for label, taken in zip(labels, times.values(), strict=True):
        print(f"  {label:28}{median(taken):6.0f} ms ({min(taken):.0f} to {max(taken):.0f})")
    none, ours, katex = map(median, times.values())
    print(f"  ours adds {(ours - none) / (katex - none):.0%} of what KaTeX adds")
    return ours - none <= (katex - none) / 2
