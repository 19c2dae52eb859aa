"""Of one-symbol changes to the displayed formulas, the checks catch at least 9 in 10.

Each change flips a sign, an index, an exponent, a relation or a min. A formula that is marked as a
definition or as untested counts as missed. The baseline is the check that the TeX can be set.
Formulas in sentences are measured too: most of them are conditions, such as "if t = 1".
"""

import random
import re
from dataclasses import replace
from pathlib import Path

from bayesnotes.publish.checks import computed, formulas
from bayesnotes.publish.checks.project import Project
from bayesnotes.publish.markdown import marks, values
from bayesnotes.publish.relations import notation, tex
from bayesnotes.publish.relations.reading import Reading

ROOT = Path(__file__).parents[2]
TARGET, SAMPLE = 0.9, 500
INDEX = r"(?<=_)[01]|(?<=_\{)(?:01|10)|(?<=\\mid )[01]|(?<=\()[01](?= \\mid)"
LABEL = r"(?<=[Y)] = )[01](?=[,)}]| \\mid)"
ORDER = {r"\ge": r"\le", r"\le": r"\ge", "<": ">", ">": "<"}
EQUALITY = {"=": r"\ne ", r"\approx": r"\ne", r"\ne": "="}
SWAPS = {
    "sign": (r"[-+]", {"+": "-", "-": "+"}),
    "index": (f"{INDEX}|{LABEL}", {"0": "1", "1": "0", "01": "10", "10": "01"}),
    "exponent": (r"(?<=\^)2|(?<=\^\{)2", {"2": "3"}),
    "relation": (r"\\(?:ge|le|ne|approx)\b|[<>=]", ORDER | EQUALITY),
    "min": (r"(?:min|max|inf)(?![a-z])", {"min": "max", "max": "min", "inf": "sup"}),
}


def mutants(written):
    hidden = re.compile(rf"{marks.MARK.pattern}|\\val\{{.*?\}}|\\text\{{.*?\}}")
    visible = hidden.sub(lambda match: " " * len(match[0]), written)
    for kind, (pattern, swaps) in SWAPS.items():
        for match in re.finditer(pattern, visible):
            before, after = written[: match.start()], written[match.end() :]
            near = f"{before[-25:]}⟦{match[0]} → {swaps[match[0]]}⟧{after[:15]}"
            yield kind, before + swaps[match[0]] + after, " ".join(near.split())


def published():
    """Each formula that states something, once, with the reading of its section up to it."""
    project, found = Project(ROOT / "mkdocs.yml"), {}
    for page in filter(project.is_page, project.files):
        meanings = notation.load(*notation.files_for(page, project.docs))
        for section in formulas.sections(project.parts(page)):
            reading = Reading(meanings)
            for written in section:
                stated = tex.statements(values.VALUE.sub("1", marks.removed(written.tex)))
                if r"\equals" in written.tex or any(statement.links for statement in stated):
                    found.setdefault(written, replace(reading, definitions={**reading.definitions}))
                reading.fault(written.tex, display=written.display)
    return found


def is_caught(reading, written, mutant):
    if re.search(r"\\(define|untested)\{", mutant):
        return False
    return bool(replace(reading).fault(mutant, display=written.display))


def score(title, changes, *, listed):
    sample = random.Random(0).sample(changes, min(SAMPLE, len(changes)))
    missed = [c for c in sample if not is_caught(c[0], c[1], c[3])]
    unset = sum(any(computed.findings(f"${marks.removed(c[3]).strip()}$")) for c in sample)
    share = 1 - len(missed) / len(sample)
    print(f"  {title}: {len(sample) - len(missed)} of {len(sample)} caught ({share:.1%}),", end=" ")
    print(f"drawn from {len(changes)}; baseline {unset}")
    for kind in SWAPS:
        count = sum(change[2] == kind for change in sample)
        print(f"    {kind:9} {count - sum(change[2] == kind for change in missed):4} of {count}")
    for _, written, _, _, near in sorted(missed, key=lambda c: (c[1].path, c[1].line)) * listed:
        print(f"    survives: {written.path.relative_to(ROOT)}:{written.line}: {near}")
    return share


def run():
    changes = [(r, w, *mutant) for w, r in published().items() for mutant in mutants(w.tex)]
    share = score("displayed", [c for c in changes if c[1].display], listed=True)
    score("in sentences", [c for c in changes if not c[1].display], listed=False)
    return share >= TARGET
