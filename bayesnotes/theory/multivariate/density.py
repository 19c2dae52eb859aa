"""What every density of several inputs offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar

from bayesnotes.theory.densities.keys import Key

Height = tuple[Fraction, Fraction]
"""(c, r) for the height c·e^r, which neither a far tail nor many factors round to zero."""


class JointDensity(ABC):
    """The distribution of all inputs together, within one class."""

    name: ClassVar[str]
    """The kind's name in a problem file."""
    other_names: ClassVar[tuple[str, ...]] = ()
    keys: ClassVar[tuple[Key, ...]]

    @property
    @abstractmethod
    def size(self) -> int:
        """The number of inputs."""

    @abstractmethod
    def split(self, point: Sequence[Any]) -> Height:
        """The height at a point that has been read."""
