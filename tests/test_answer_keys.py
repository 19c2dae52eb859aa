r"""Where the options are words, the [x] is held to an answer given apart from the page.

The other questions have a `\key`, which `bayesnotes check` compares with their options.

An answer need only be nearest to the right option, so that a typo can be mended freely. A new
question needs no entry to be merged, and is protected once its reviewer has added one.
"""

from difflib import SequenceMatcher
from pathlib import Path

import pytest

from bayesnotes.publish.markdown import questions, scan, source, values

DOCS = Path(__file__).parents[1] / "docs"
ANSWERS = {
    "mc-area-is-map-error": "The maximum a posteriori rule",
    "mc-bayes-risk-depends": "The distribution and the loss",
    "mc-calibration": "The sign of their Bayes predictors is the more probable label.",
    "mc-head-counts": "Compare the two counts as they are.",
    "mc-ml-equals-map": "Both classes have the same prior",
    "mc-prior-shift": "It can grow, but never shrink",
    "mc-pure-noise": "No predictor is better than the best constant.",
    "mc-risk-or-error": "No rule has a smaller average loss.",
    "mc-squared-loss": "The Bayes risk is the average conditional variance.",
    "mc-unequal-variance": "Two or none",
    "mc-weights-cancel": "Predict the class with the larger density.",
    "mc-zero-bayes-risk": "When the input determines the label",
}


@pytest.fixture(scope="module")
def bodies():
    texts = [source.read(page) for page in DOCS.rglob("*.md")]
    return {block.id: body for text in texts for block, body in scan.bodies(text)}


@pytest.mark.parametrize(("question", "answer"), ANSWERS.items(), ids=ANSWERS)
def test_the_right_option_is_ticked(bodies, question, answer):
    options = questions.options(values.expand(bodies[question]))
    nearest = max(options, key=lambda option: SequenceMatcher(None, option.text, answer).ratio())
    assert nearest.is_right, f"Move the [x] back, or correct {question} in test_answer_keys.py."
