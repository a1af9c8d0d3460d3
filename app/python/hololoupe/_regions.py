"""Named regions, and ImageJ's files of them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from . import _native


class Region(NamedTuple):
    """An area or a line, in pixels. One with no name gets a number when it is measured or saved."""

    name: str
    shape: str
    """It is rectangle, ellipse, polygon, freehand, line or polyline."""
    points: Sequence[Sequence[float]]
    """Rows of x and y. A rectangle or an ellipse has two opposite corners of its box."""

    @staticmethod
    def rectangle(x: float, y: float, width: float, height: float, name: str = "") -> Region:
        """The pixels from the column x and the row y on."""
        if not (width > 0 and height > 0):
            raise ValueError(f"a region of {width} x {height} pixels holds nothing to measure")
        return Region(name, "rectangle", [[x - 0.5, y - 0.5], [x + width - 0.5, y + height - 0.5]])

    @staticmethod
    def ellipse(x: float, y: float, width: float, height: float, name: str = "") -> Region:
        """The ellipse within that rectangle."""
        return Region.rectangle(x, y, width, height, name)._replace(shape="ellipse")

    @staticmethod
    def polygon(corners: Iterable[Sequence[float]], name: str = "") -> Region:
        return Region(name, "polygon", [[float(x), float(y)] for x, y in corners])

    @staticmethod
    def line(points: Iterable[Sequence[float]], name: str = "") -> Region:
        """A line through two points or more."""
        path = Region.polygon(points, name)
        return path._replace(shape="line" if len(path.points) == 2 else "polyline")


def read_regions(file: str | os.PathLike[str]) -> list[Region]:
    """The regions of ImageJ's .roi or .zip."""
    return [Region(*region) for region in _native.read_regions(Path(file))]


def save_regions(file: str | os.PathLike[str], regions: Sequence[Region], *, overwrite: bool = False) -> None:
    """Writes a .zip for ImageJ's ROI Manager, or a single region as .roi. Only an earlier one is replaced unasked."""
    _native.save_regions(Path(file), regions, bool(overwrite))
