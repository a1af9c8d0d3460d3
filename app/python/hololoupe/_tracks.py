"""Tables of results, and linking particles."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._doubts import warn_of
from ._settings import Length, metres, whole

_POSITION = ("x_um", "y_um", "z_um")


def array_of(columns: Sequence[tuple[str, Any, bool]]) -> NDArray[np.void]:
    """A structured array of headings, their cells, and whether those are counts."""
    arrays = {heading: np.asarray(cells, np.int64 if are_counts else None) for heading, cells, are_counts in columns}
    table = np.empty(len(columns[0][1]), [(heading, cells.dtype) for heading, cells in arrays.items()])
    for heading, cells in arrays.items():
        table[heading] = cells
    return table


def link(
    table: Any,
    search: Length | None = None,
    *,
    search_depth: Length | None = None,
    memory: int = 0,
    min_length: int = 1,
) -> NDArray[np.void]:
    """The table's rows with a `track` column, less those of tracks shorter than `min_length`.

    `table` comes from `Hologram.locate` or `.objects`,
    or is a DataFrame or a dict with the columns frame, x_um, y_um and z_um.
    A particle may move by `search` from frame to frame, by `search_depth` in depth if that is given, and go
    missing for `memory` frames. Without `search`, the ranges are taken from the table.
    """
    if not (isinstance(table, np.ndarray) or hasattr(table, "keys")):
        raise TypeError(
            "link takes one table: read a file with pandas.read_csv, or join several with numpy.concatenate"
        )
    names = (table.dtype.names or ()) if isinstance(table, np.ndarray) else table.keys()
    columns = {name: np.asarray(table[name]) for name in names if name != "track"}
    if missing := [name for name in ("frame", *_POSITION) if name not in columns]:
        raise ValueError(f"the table has no column {missing[0]}")
    frames = columns["frame"].astype(np.float64)
    if not np.all((frames == np.floor(frames)) & (frames >= 0) & (frames < 2**31)):
        raise ValueError("frames must be whole numbers, counted from 0")
    rows = np.column_stack([frames, *(columns[name].astype(np.float64) * 1e-6 for name in _POSITION)])
    sideways, depth = (0 if length is None else metres(length) for length in (search, search_depth))
    tracks, doubts = _native.link(rows, sideways, depth, whole("memory", memory), whole("min_length", min_length))
    warn_of(doubts)
    columns["track"] = np.array(tracks, np.int64)
    if "particle" in columns:  # trackpy's name for it, in a table that was linked before.
        columns["particle"] = columns["track"]

    return array_of([(str(name), column, False) for name, column in columns.items()])[columns["track"] >= 0]
