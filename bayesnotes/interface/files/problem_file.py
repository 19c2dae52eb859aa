"""Problem files, for the command and the browser. Each fault names its line and its cause."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bayesnotes.interface.files import entries
from bayesnotes.interface.files.densities import read_class_density, read_density, read_pieces
from bayesnotes.interface.files.entries import Fields
from bayesnotes.interface.files.open_entries import OPEN, sought_costs, sought_priors
from bayesnotes.interface.files.regression import read_regression
from bayesnotes.interface.files.yaml_tree import Node, read_document
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.letters.every_value import RuleFamily, rules_for_every
from bayesnotes.theory.letters.reading import LetteredProblem, has_letter, read_lettered
from bayesnotes.theory.multivariate.density import JointDensity
from bayesnotes.theory.multivariate.problem import MultivariateProblem
from bayesnotes.theory.numbers import quoted
from bayesnotes.theory.posteriors.joint import from_joint
from bayesnotes.theory.posteriors.marginal import from_posteriors
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.problem_parts import MAX_CLASSES
from bayesnotes.theory.regression import Regression

Task = Problem | MultivariateProblem | RuleFamily | LetteredProblem | Regression
"""What a file can state: a problem, with several inputs or with a letter, or a regression."""

_COSTS = ("actions", "loss", "miss", "false_alarm")
# The keys of a class that each form needs, and those that it may have.
_FORMS = {
    "density": (["name", "density"], ["prior"]),
    "joint": (["name", "joint"], []),
    "posterior": (["name"], ["posterior"]),
}


def read_task(source: str | bytes, unknown: str | None = None) -> Task:
    """The task that the content of a YAML or JSON file describes.

    The `unknown` of a backward question, "prior" or "costs", may be blank, `?` or a letter.
    Raises `ProblemError`, which has the attribute `line` if the fault lies on one.
    """
    document = read_document(source)
    if "regression" in entries.keyed(document, "the problem", "classes: ..."):
        return read_regression(document)
    top = entries.fields(document, "the problem", ["classes"], ["priors", "marginal", *_COSTS])
    form, classes = _classes(top)
    arguments = _costs(top, is_unknown=unknown == "costs")
    if form == "density":
        arguments["priors"] = _priors(top, classes, is_unknown=unknown == "prior")
    elif unknown == "prior" or "priors" in top:
        stated = "a joint table" if form == "joint" else "a marginal with posteriors"
        raise top.get("priors", document).fault(f"{stated} already fixes the priors")
    given = {name: _statement(form, name, fields.get(form)) for name, fields in classes.items()}
    make: Callable[..., Problem] = Problem if form == "density" else from_joint
    if form == "posterior":
        make = partial(from_posteriors, read_density(top["marginal"], "the marginal"))
    stated_at = {name: fields.get(form, fields["name"]) for name, fields in classes.items()}
    places = {
        "priors": [fields.get("prior", fields["name"]) for fields in classes.values()],
        **dict.fromkeys(["densities", "joint", "posteriors"], stated_at),
        **top,
    }
    with entries.place(top["classes"], "", places):
        if any(isinstance(density, JointDensity) for density in given.values()):
            if unknown or has_letter(**arguments):
                raise ProblemError("a letter or a backward question needs one input, not several")
            return MultivariateProblem(given, **arguments)
        if unknown == "prior":
            arguments["priors"] = sought_priors(arguments["priors"], len(classes))
        elif unknown == "costs":
            arguments = sought_costs(arguments)
        if not has_letter(**arguments):
            return make(given, **arguments)
        base = given if form == "density" else make(given)
        if unknown and has_letter(priors=arguments.get("priors")) == (unknown == "prior"):
            return read_lettered(base, arguments)
        return rules_for_every(base, **arguments)


def _classes(top: Fields) -> tuple[str, dict[str, Fields]]:
    """The form in which the classes are stated, and the keys of each by its name."""
    listed = entries.items(top["classes"], "classes")
    if not 2 <= len(listed) <= MAX_CLASSES:
        raise top["classes"].fault(f"classes needs 2 to {MAX_CLASSES} entries, not {len(listed)}")
    keys = {key for entry in listed for key in entries.keyed(entry, "a class", "name: ...")}
    if "posterior" in keys and "marginal" not in top:
        raise top["classes"].fault("posteriors need the key marginal, the density of x")
    form = "posterior" if "marginal" in top else "joint" if "joint" in keys else "density"
    classes: dict[str, Fields] = {}
    for entry in listed:
        fields = entries.fields(entry, "a class", *_FORMS[form])
        if (name := entries.text(fields["name"], "name")) in classes:
            raise fields["name"].fault(f"two classes have the name {quoted(name)}")
        classes[name] = fields
    return form, classes


def _statement(form: str, name: str, node: Node | None) -> object:
    """What the file says about x in one class."""
    what = f"the {form} of class {name}"
    if node is None:
        return None
    if form == "density":
        return read_class_density(node, what)
    if form == "joint" or isinstance(node.value, dict):
        return entries.table(node, what)
    if isinstance(node.value, list):
        return read_pieces(node, what)
    return entries.text(node, what, "a number, a formula or a table")


def _priors(top: Fields, classes: dict[str, Fields], is_unknown: bool) -> object:
    own = {name: fields["prior"] for name, fields in classes.items() if "prior" in fields}
    if (together := top.get("priors")) and own:
        raise together.fault("give either priors, or a prior in each class, not both")
    entry = partial(_entry, is_unknown)
    if together and is_unknown and together.value in OPEN:
        return together.value
    if together and isinstance(together.value, dict):
        return {name: entry(p, f"the prior of class {name}") for name, p in together.value.items()}
    if together and isinstance(together.value, list):
        return [entry(item, "a prior") for item in together.value]
    if together:
        return entries.text(together, "priors", "odds such as 2:1, or a list")
    read = {name: entry(node, f"the prior of class {name}") for name, node in own.items()}
    return [read.get(name) for name in classes]


def _costs(top: Fields, is_unknown: bool) -> dict[str, Any]:
    cost = partial(_entry, is_unknown)
    costs: dict[str, Any] = {k: cost(top[k], k) for k in ("miss", "false_alarm") if k in top}
    if node := top.get("actions"):
        costs["actions"] = [entries.text(n, "an action") for n in entries.items(node, "actions")]
        if not costs["actions"]:
            raise node.fault("actions is empty; name some, or leave the key out")
    if (node := top.get("loss")) and not (is_unknown and isinstance(node.value, str)):
        costs["loss"] = entries.rows(node, "loss", cost)
    return costs


def _entry(is_unknown: bool, node: Node, what: str) -> str:
    """A number or an expression in a letter. In what is sought, it may be left open too."""
    if is_unknown and node.value in OPEN:
        return str(node.value)
    if node.value == "?":
        raise node.fault(
            "a question mark needs a backward question; for the rule at every value, write a letter"
        )
    if isinstance(node.value, str) and has_letter(miss=node.value):
        return node.value
    return entries.number(node, what)
