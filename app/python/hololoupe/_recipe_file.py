import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ._hologram import Backend, Hologram, hologram_of
from ._inputs import Source, open_input


def open_recipe(
    file: str | os.PathLike[str],
    frames: Source | None = None,
    *,
    background: Source | None = None,
    dark: Source | None = None,
    backend: Backend = "auto",
    devices: Sequence[int] = (),
    **settings: Any,
) -> Hologram:
    """The hologram of a recipe that the window or the command line saved or exported, with its plane and its cleans.

    Arrays, paths and settings that are given take the place of the recipe's own, and "none" drops its background
    or its dark frame. One of the recipe's own files that has changed since it was saved gives a warning.
    """
    return hologram_of(
        open_input(frames, Path(file), {"background": background, "dark": dark}, backend, devices, settings)
    )
