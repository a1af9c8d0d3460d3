from __future__ import annotations

import contextlib
import json
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._arrays import Array
from ._doubts import warn
from ._film import Film, Frames
from ._fingerprint import correction_has_changed, fingerprint_of, recording_has_changed
from ._hologram import Backend, Hologram, hologram_of
from ._image_files import folder_of, frames_in, images_named_by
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
        recipe = _recipe_in(path)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    stored = recipe.pop("background")
    inputs = [ROOT / name for name in (recipe.pop("input"), *recipe.pop("more_inputs")) if name]
    dark_file, more = recipe.pop("dark"), recipe.pop("more_fingerprints", {})
    fingerprint = recipe["fingerprint"]

    def own(keyword: str, sources: list[Path]) -> Frames:
        try:
            found = frames_in(sources)
        except FileNotFoundError as error:
            raise FileNotFoundError(f"{error}. If it has moved, give its new path as {keyword}=") from None
        if fingerprint and _has_changed(keyword, sources, fingerprint, more):
            code = "recording-changed" if keyword == "frames" else "correction-changed"
            warn(code, f"{sources[0]} has changed since the recipe was saved")
        return found

    _require_one_sequence(frames)
    if frames is None:
        if not inputs:
            raise ValueError(f"{path} names no input: give the frames")
        frames = own("frames", inputs)
    if dark is None and dark_file:
        dark = own("dark", [ROOT / dark_file])
    if background is None and stored:
        if stored["kind"] == "file":
            background = own("background", [ROOT / stored["file"]])
        else:
            background = stored["kind"] + (f":{stored['window']}" if "window" in stored else "")
    if not _names_an_average(background):
        background = _read_if_path(background)
    film = Film(_read_if_path(frames), background, _read_if_path(dark), backend)
    return hologram_of(film, with_settings(recipe, settings))


def _recipe_in(file: Path) -> Any:
    """As the JSON of the present version."""
    text = file.read_text("utf-8")
    recipe = _native.Recipe.from_json(text, file.parent)
    if _native.recipe_version_of(text) < 3 and (name := json.loads(recipe.to_json(ROOT))["input"]):
        with contextlib.suppress(OSError):  # Opening the input tells the cause.
            _native.migrate_folder(recipe, images_named_by(ROOT / name), folder_of(ROOT / name), fingerprint_of)
    return json.loads(recipe.to_json(ROOT))


def _require_one_sequence(frames: object) -> None:
    if isinstance(frames, str | os.PathLike) and (sequences := folder_of(Path(frames)).sequences):
        raise ValueError(f"{frames} holds several sequences of frames: give one of {', '.join(sequences)}")


def _has_changed(keyword: str, sources: list[Path], fingerprint: str, more: dict[str, Any]) -> bool:
    if keyword == "frames":
        return recording_has_changed(sources, fingerprint, more.get("files") or 0)
    return bool(more.get(keyword)) and correction_has_changed(sources[0], more[keyword])


def _names_an_average(background: object) -> bool:
    """Any bare word does, so that a misspelt one is told the choices. A folder is written as ./empty."""
    return isinstance(background, str) and background != "none" and bool(re.fullmatch(r"[A-Za-z]+(:.*)?", background))


def _read_if_path(source: Array | str | os.PathLike[str] | None) -> Array | Frames | None:
    """A path or a list of paths gives its frames, and "none" nothing."""
    if isinstance(source, str) and source == "none":
        return None
    items = source if isinstance(source, list | tuple) else [source]
    paths = [Path(item) for item in items if isinstance(item, str | os.PathLike)]
    if paths and len(paths) == len(items):
        return frames_in(_native.in_intended_order(paths))
    return source
