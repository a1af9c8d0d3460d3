from __future__ import annotations

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

from . import _native
from ._arrays import Array
from ._doubts import warn_of
from ._film import Film
from ._fingerprint import has_changed_since
from ._hologram import Backend, Hologram, hologram_of
from ._image_files import frames_in
from ._settings import ROOT, Settings, with_settings

if TYPE_CHECKING:
    from typing_extensions import Unpack


def open_recipe(
    file: str | os.PathLike[str],
    frames: Array | None = None,
    *,
    background: Array | str | None = None,
    dark: Array | str | None = None,
    backend: Backend = "auto",
    **settings: Unpack[Settings],
) -> Hologram:
    """The hologram of a recipe that the window or the command line saved, with its plane and its cleans.

    Arrays and settings that are given take the place of the recipe's own, and "none" drops its background or its
    dark frame. Its files are read if they are .npy, TIFF, PNG, BMP or JPEG, or folders or sequences of those. A
    recording that has changed since the recipe was saved gives a warning.
    """
    path = Path(file)
    try:
        recipe = json.loads(_native.Recipe.from_json(path.read_text("utf-8"), path.parent).to_json(ROOT))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    channel, stored = recipe["channel"], recipe.pop("background")
    inputs = [ROOT / name for name in (recipe.pop("input"), *recipe.pop("more_inputs")) if name]
    dark_file = recipe.pop("dark")

    if frames is None:
        if not inputs:
            raise ValueError(f"{path} names no input: give the frames")
        frames = frames_in(inputs, channel)
        if has_changed_since(recipe["fingerprint"], inputs[0]):
            warn_of([f"{inputs[0]} is not the recording that the recipe was saved with: it has changed since"])
    if dark is None and dark_file:
        dark = frames_in([ROOT / dark_file], channel)
    if background is None and stored:
        if stored["kind"] == "file":
            background = frames_in([ROOT / stored["file"]], channel)
        else:
            background = stored["kind"] + (f":{stored['window']}" if "window" in stored else "")
    film = Film(frames, _unless_none(background), _unless_none(dark), backend)
    return hologram_of(film, with_settings(recipe, settings))


def _unless_none(source: Array | str | None) -> Array | str | None:
    return None if isinstance(source, str) and source == "none" else source
