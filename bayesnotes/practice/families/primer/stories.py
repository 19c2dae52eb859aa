"""The invented settings of the tasks on Bayes' theorem."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Story:
    """Hypotheses, and a check with two outcomes that can be repeated.

    Of two hypotheses, the first is the rarer, and the one that the first outcome speaks for.
    """

    title: str
    opening: str
    hypotheses: tuple[str, ...]
    outcomes: tuple[str, str]
    check: str


STORIES = {
    "welds": Story(
        "The weld scanner",
        "A weld (a joint in metal) is either cracked or sound (not cracked). "
        "The result of a scan is alarm or pass.",
        ("cracked", "sound"),
        ("alarm", "pass"),
        "scan",
    ),
    "vines": Story(
        "The vineyard",
        "A vine is either infected or healthy. A test of one leaf is positive or negative.",
        ("infected", "healthy"),
        ("positive", "negative"),
        "test",
    ),
    "luggage": Story(
        "The sniffer dog",
        "A suitcase either holds fruit or is clean. After a sniff, the dog barks or stays quiet.",
        ("fruit", "clean"),
        ("bark", "quiet"),
        "sniff",
    ),
    "stamps": Story(
        "The stamp dealer",
        "A stamp is either forged or genuine. An inspection ends in doubt or in approval.",
        ("forged", "genuine"),
        ("doubt", "approval"),
        "inspection",
    ),
    "marbles": Story(
        "Three bags of marbles",
        "You get bag A, B or C, and do not know which. In a draw you take out a marble, "
        "see whether it is red or blue, and put it back.",
        ("A", "B", "C"),
        ("red", "blue"),
        "draw",
    ),
    "archers": Story(
        "The hooded archer",
        "The archer under the hood is Ada, Ben or Cleo. "
        "Each shot hits the target or goes wide (does not hit it).",
        ("Ada", "Ben", "Cleo"),
        ("hit", "wide"),
        "shot",
    ),
    "seeds": Story(
        "The unlabelled seeds",
        "A large sack of seeds is fresh, stored or old. In a trial you sow one seed, "
        "and get a sprout or nothing.",
        ("fresh", "stored", "old"),
        ("sprout", "nothing"),
        "trial",
    ),
}
