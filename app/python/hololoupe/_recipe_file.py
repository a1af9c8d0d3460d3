from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from . import _native
from ._arrays import Array
from ._doubts import warn_of
from ._film import Film, Frames
from ._fingerprint import has_changed_since, has_lost_files
from ._hologram import Backend, Hologram, hologram_of
from ._image_files import frames_in
from ._settings import ROOT, Settings, with_settings

if TYPE_CHECKING:
    from typing_extensions import Unpack


def open_recipe(
    file: str | os.PathLike[str],
    frames: Array | str | os.PathLike[str] | None = None,
    *,
    background: Array | str | os.PathLike[str] | None = None,
    dark: Array | str | os.PathLike[str] | None = None,
    backend: Backend = "auto",
    **settings: Unpack[Settings],
) -> Hologram:
    """The hologram of a recipe that the window or the command line saved, with its plane and its cleans.

    Arrays, paths and settings that are given take the place of the recipe's own, and "none" drops its background
    or its dark frame. Files are read if they are .npy, TIFF, PNG, BMP or JPEG, or folders or sequences of those.
    One of the recipe's own that has changed since it was saved gives a warning.
    """
    path = Path(file)
    try:
        recipe = json.loads(_native.Recipe.from_json(path.read_text("utf-8"), path.parent).to_json(ROOT))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    channel, stored = recipe["channel"], recipe.pop("background")
    inputs = [ROOT / name for name in (recipe.pop("input"), *recipe.pop("more_inputs")) if name]
    dark_file, more = recipe.pop("dark"), recipe.pop("more_fingerprints", {})

    def own(keyword: str, sources: list[Path], fingerprint: str | None, files: int = 0) -> Frames:
        try:
            found = frames_in(sources, channel)
        except FileNotFoundError as error:
            raise FileNotFoundError(f"{error}. If it has moved, give its new path as {keyword}=") from None
        if has_changed_since(fingerprint, sources[0]) or has_lost_files(files, sources):
            warn_of([f"{sources[0]} has changed since the recipe was saved"])
        return found

    if frames is None:
        if not inputs:
            raise ValueError(f"{path} names no input: give the frames")
        frames = own("frames", inputs, recipe["fingerprint"], more.get("files", 0))
    if dark is None and dark_file:
        dark = own("dark", [ROOT / dark_file], more.get("dark"))
    if background is None and stored:
        if stored["kind"] == "file":
            background = own("background", [ROOT / stored["file"]], more.get("background"))
        else:
            background = stored["kind"] + (f":{stored['window']}" if "window" in stored else "")
    film = Film(_resolved(frames, channel), _resolved(background, channel), _resolved(dark, channel), backend)
    return hologram_of(film, with_settings(recipe, settings))


def _resolved(source: Array | str | os.PathLike[str] | None, channel: str) -> Array | Frames | str | None:
    """A path gives its frames and "none" nothing. Arrays and the names of averages stay as they are."""
    if isinstance(source, str) and re.fullmatch(r"none|mean|median|moving(:.*)?", source):
        return None if source == "none" else source
    return frames_in([Path(source)], channel) if isinstance(source, str | os.PathLike) else source
