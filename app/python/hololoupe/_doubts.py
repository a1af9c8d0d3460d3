import sys
import warnings
from collections.abc import Iterable

from . import _native


class HoloLoupeWarning(UserWarning):
    """A doubt about a result. Its `code` is stable, and the same as in the window and on the command line."""

    def __init__(self, text: str, code: str = "") -> None:
        super().__init__(text)
        self.code = code


def warn(code: str, text: str) -> None:
    """Points the warning at the first caller outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(HoloLoupeWarning(text, code), stacklevel=level)


def warn_of(doubts: Iterable[_native.Warning]) -> None:
    for doubt in doubts:
        warn(doubt.code, doubt.text)
