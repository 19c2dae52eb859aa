"""The font of the formulas, cut down to the symbols of this subject."""

import io
from importlib.metadata import version

from bayesnotes.publish.assets.libraries import integrity, library_file
from bayesnotes.publish.cache import cached, digest

_PACKAGE = "@fontsource/stix-two-math"
_RANGES = (
    (0x20, 0x7E),  # ASCII
    (0x391, 0x3F5),  # upright Greek, which Chromium looks up before it slants a letter
    (0x1D434, 0x1D467),  # italic Latin
    (0x1D6FC, 0x1D71B),  # italic Greek
)
_SYMBOLS = (
    "\N{NO-BREAK SPACE}\N{THIN SPACE}\u2061\u0302\u0303\u0304"
    "¯°±²·×ˆ˜‖‾′″…ℎℓℕℝℒ𝔼ℙ𝟙𝟏𝒞𝒩𝒳𝒴ΔΣΦΩ←→↔↦⇐⇒⇔⟹⟺∀∂∃∅∈∉∏∑−∖∗∘√∝∞∣∧∨∩∪∫∼≈≔≠≡≤≥≷⊂⊆⊤⋅⋯⟨⟩□"
    "⏞⏟"  # WebKit stretches only what the first font has
)


def whole_font() -> bytes:
    """Every symbol. A browser fetches it only for one that the subset lacks."""
    return library_file(_PACKAGE, "files/stix-two-math-latin-400-normal.woff2")


def subset_font() -> bytes:
    """The symbols that the pages use, a tenth of the size."""
    symbols = _SYMBOLS + "".join(
        chr(code) for low, high in _RANGES for code in range(low, high + 1)
    )
    key = digest(integrity(_PACKAGE), version("fonttools"), symbols)
    return cached("fonts", key, lambda: _subset(symbols))


def _subset(symbols: str) -> bytes:
    from fontTools import subset, ttLib  # slow to import

    font = ttLib.TTFont(io.BytesIO(whole_font()), recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(hinting=False))
    subsetter.populate(text=symbols)
    subsetter.subset(font)
    font.save(file := io.BytesIO())
    return file.getvalue()
