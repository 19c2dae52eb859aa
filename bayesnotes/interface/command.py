"""The `bayesnotes` command."""

import argparse
import codecs
import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from bayesnotes.interface.backward import UNKNOWNS, ask_backward, ask_threshold
from bayesnotes.interface.files.densities import class_kinds
from bayesnotes.interface.files.problem_file import Task, read_task
from bayesnotes.interface.files.yaml_tree import MAX_BYTES
from bayesnotes.interface.questions import ask_forward
from bayesnotes.interface.reply import Reply
from bayesnotes.interface.without_prior import TESTS, ask_test
from bayesnotes.theory.criteria import CRITERIA
from bayesnotes.theory.errors import ProblemError

EXAMPLE = """\
classes:
  - name: healthy
    prior: 2/3
    density: {kind: triangular, low: 0, mode: 2, high: 4}
  - name: ill
    prior: 1/3
    density: {kind: triangular, low: 2, mode: 4, high: 6}
loss: [[0, 1], [4, 0]]  # optional; row = truth, column = action
"""

_KINDS = "\n".join(
    f"  {name} ({', '.join(key.name for key in kind.keys)})" for name, kind in class_kinds().items()
)

_GUIDE = f"""\
example: save this as task.yaml

{EXAMPLE}
and then try

  bayesnotes solve task.yaml
  bayesnotes solve task.yaml --compare --at 3 --plot task.png
  bayesnotes solve task.yaml --rule "healthy < 3 < ill" --json
  bayesnotes solve task.yaml --find prior --boundary 5/2
  bayesnotes solve task.yaml --find costs --action ill --on 3 4
  bayesnotes solve task.yaml --level 0.05

kinds of density, with their keys:
{_KINDS}
"""

_PLOT_FORMATS = (".svg", ".png", ".pdf")
_ASCII = {
    **{"−": "-", "–": "-", "×": "*", "·": "*", "≈": "~", "≤": "<=", "≥": ">=", "≠": "!="},
    **{"∞": "inf", "√": "sqrt", "∫": "integral", "∈": "in", "⇔": "<=>", "⇒": "=>", "±": "+-"},
    **{"“": '"', "”": '"', "‘": "'", "’": "'", "∣": "|", "Φ": "Phi", "²": "^2", "³": "^3"},
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status: 0, 1 for a faulty page, 2 for bad input."""
    codecs.register_error("spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell")
    words = sys.argv[1:] if arguments is None else arguments
    # argparse would take -1/2 or -inf for an option, unless a space comes first.
    options = _parser().parse_args([re.sub(r"^(?=-([\d.,∞]|inf))", " ", word) for word in words])
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (ProblemError, OSError) as error:
        print(f"bayesnotes: {error}", file=sys.stderr)
        return 2
    except Exception as error:
        print(f"bayesnotes: a bug stopped the work, not your input: {error!r}", file=sys.stderr)
        return 1
    return status


def _parser() -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        prog="bayesnotes",
        description="Bayes decision tasks, solved step by step.",
        epilog=_GUIDE,
        formatter_class=layout,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    solve = commands.add_parser(
        "solve",
        help="solve the task in a problem file",
        usage="%(prog)s FILE [options]",
        description="Solve the task in a problem file, and show the steps.",
        epilog=_GUIDE,
        formatter_class=layout,
        allow_abbrev=False,
    )
    solve.set_defaults(run=_solve)
    _add_solve_options(solve)
    check = commands.add_parser(
        "check",
        help="check pages without building the site",
        description="Check Markdown pages, and print each fault with its file, line and repair.",
    )
    check.set_defaults(run=_check)
    about = "a page or a folder of pages (default: every page and snippet of this project)"
    check.add_argument("files", metavar="FILE", nargs="*", type=Path, help=about)
    return parser


def _check(options: argparse.Namespace) -> int:
    try:
        from bayesnotes.publish import checks
        from bayesnotes.publish.assets.libraries import DownloadError
        from bayesnotes.publish.faults import ContentError
    except ModuleNotFoundError as error:
        repair = 'run pip install ".[site]" in the project\'s folder'
        raise ProblemError(f"check needs the site extra ({error}), so {repair}") from None
    try:
        pages = checks.pages_in(options.files)
        faults = checks.check_files(pages, Path.cwd())
    except (ContentError, DownloadError) as error:
        raise ProblemError(str(error)) from None
    for fault in faults:
        print(fault)
        if os.environ.get("GITHUB_ACTIONS"):
            print(fault.annotation())
    if not faults:
        print(f"No faults in {len(pages)} file{'s' * (len(pages) != 1)}.")
    return 1 if faults else 0


def _add_solve_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="YAML or JSON; - reads the input")

    output = parser.add_argument_group("output")
    add = output.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one JSON object instead of the steps")
    add("--markdown", action="store_true", help="print the steps as Markdown with TeX")
    output.add_argument("--plot", metavar="FILE", help="save the diagram as .svg, .png or .pdf")

    add = parser.add_argument_group("forward questions").add_argument
    add("--approach", type=str.lower, choices=CRITERIA, help="the rule to find (default: bayes)")
    add("--compare", action="store_true", help="the prior-only, ML, MAP and Bayes rule together")
    add(
        "--at",
        metavar="X",
        action="append",
        default=[],
        help='posterior and risks at X, or at "X1; X2"',
    )
    add("--rule", help='the risk of your own rule: "A < 3 < B", or "red = A, green = B"')

    group = parser.add_argument_group("two classes without a prior")
    add = group.add_mutually_exclusive_group().add_argument
    add("--roc", action="store_const", const="", help="the ROC curve and its area")
    add("--level", metavar="A", help="the most powerful test with a false-alarm rate of at most A")
    add("--minimax", action="store_const", const="", help="the rule whose largest risk is least")

    about = "Give --find and one target: --boundary, --action, --rule or --threshold."
    add = parser.add_argument_group("backward questions", about).add_argument
    add("--find", type=str.lower, choices=UNKNOWNS, help="what is unknown")
    add("--boundary", metavar="X", help="the decision must change at X")
    add("--action", metavar="NAME", help="this must be the decision --at X, or --on an interval")
    add("--on", metavar=("LOW", "HIGH"), nargs=2, help="the interval; -inf and inf are allowed")
    add(
        "--threshold",
        metavar="T",
        help="predict 1 iff the posterior is T or more; needs no FILE",
    )


def _solve(options: argparse.Namespace) -> int:
    if options.plot is not None and Path(options.plot).suffix.lower() not in _PLOT_FORMATS:
        raise ProblemError(f"--plot needs a name ending in .svg, .png or .pdf, not {options.plot}")
    reply = _ask(options)
    if options.json:
        output = json.dumps(reply.data, indent=2, allow_nan=False)
    else:
        output = reply.steps().markdown() if options.markdown else reply.steps().text()
    try:
        if options.plot is not None:
            _plot(reply, options.plot)
    finally:
        print(output)  # A plot that fails must not cost the answer.
    return 0


def _ask(options: argparse.Namespace) -> Reply:
    targets = [f"--{name}" for name in ("boundary", "action", "on", "threshold", "rule")]
    given = [flag for flag in targets if getattr(options, flag[2:]) is not None]
    given += ["--at"] * len(options.at)
    for test in (name for name in TESTS if getattr(options, name) is not None):
        others = [f"--{name}" for name in ("find", "approach", "compare") if getattr(options, name)]
        if stray := others + given:
            raise ProblemError(f"--{test} is a question of its own, so leave out {stray[0]}")
        return ask_test(_load(options.file), test, getattr(options, test).strip())
    if options.find is None:
        if stray := [flag for flag in given if flag not in ("--at", "--rule")]:
            raise ProblemError(f"{stray[0]} asks backwards: add --find prior or --find costs")
        return ask_forward(
            _load(options.file),
            approach=options.approach or "bayes",
            compare=options.compare,
            at=options.at,
            rule=options.rule,
        )
    if options.compare or options.approach not in (None, "bayes"):
        raise ProblemError("--find is about the Bayes rule, so leave out --approach and --compare")
    if given == ["--threshold"] and options.find == "costs":
        return ask_threshold(options.threshold)
    if given not in (["--boundary"], ["--action", "--at"], ["--action", "--on"], ["--rule"]):
        raise ProblemError(
            "--find needs one target: --boundary X, --action NAME --at X, "
            "--action NAME --on LOW HIGH, --rule RULE or, for costs, --threshold T"
        )
    return ask_backward(
        _load(options.file, options.find),
        options.find,
        boundary=options.boundary,
        action=options.action,
        at=next(iter(options.at), None),
        on=options.on,
        rule=options.rule,
    )


def _load(name: str | None, unknown: str | None = None) -> Task:
    if name is None:
        raise ProblemError("name a problem file; bayesnotes solve --help shows an example")
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return read_task(file.read(MAX_BYTES + 1), unknown)
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(name) else _cause(error)  # noqa: PTH112
        raise ProblemError(f"cannot read {name}: {cause}") from None
    except ProblemError as error:
        raise ProblemError(f"{'input' if name == '-' else name}: {error}") from None


def _plot(reply: Reply, name: str) -> None:
    if (figure := reply.figure()) is None:
        raise ProblemError("this answer has no single rule to draw, so no plot was saved")
    # Importing matplotlib takes longer than all the rest, so only a plot pays for it.
    from bayesnotes.plots import save

    try:
        save(figure, name)
    except OSError as error:
        raise ProblemError(f"cannot write the plot to {name}: {_cause(error)}") from None


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def _spell(error: UnicodeError) -> tuple[str, int]:
    """Stand-ins for the symbols that a terminal lacks: pi for π, and <= for ≤."""
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    plain = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    greek = re.fullmatch(r"GREEK \w+ LETTER (\w+)", unicodedata.name(letter, ""))
    spelt = greek[1].lower() if greek else plain or ascii(letter)[1:-1]
    return _ASCII.get(letter, spelt), error.start + 1
