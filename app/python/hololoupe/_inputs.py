"""Turns the arrays and the paths that a user gives into an open input."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from . import _native
from ._arrays import Array, Library, library_of
from ._settings import texts_of

Source: TypeAlias = Array | str | os.PathLike[str]
"""An array, a path, or a list of either."""


class Opened(NamedTuple):
    input: _native.Input
    session: _native.Session
    library: Library
    """Results come back in the same kind of array as the frames."""


def open_input(
    frames: Source | None,
    recipe_file: Path | None,
    corrections: Mapping[str, Source | None],
    backend: str,
    devices: Sequence[int],
    settings: Mapping[str, Any],
) -> Opened:
    """`corrections` has the background and the dark frame, where None keeps what a recipe says."""
    library = library_of(_first_of(frames))
    session = _native.Session("cuda" if library.is_on_gpu and backend == "auto" else backend, list(devices))
    texts = texts_of(settings)
    source = None if frames is None and recipe_file else _source_of(frames, session, "hologram")
    opened = _native.Input.open(source, recipe_file, texts)
    for option, given in corrections.items():
        role = "dark frame" if option == "dark" else option
        if isinstance(given, str) and _is_word(given, option):
            texts.append((option, given))
        elif given is not None:
            texts.append((option, opened.supply(role, _source_of(given, session, role))))
    return Opened(opened.with_settings(texts), session, library)


def _is_word(text: str, option: str) -> bool:
    """A misspelt word is told the choices, so a folder that serves as the background is written as ./empty."""
    if option != "background" or not re.fullmatch(r"[A-Za-z]+(:.*)?", text):
        return text == "none"
    if not re.fullmatch(r"none|mean|median|moving:\d+", text):
        raise ValueError(f'the background "{text}" is not an array, a path, mean, median or moving:N, from 2 up')
    return True


def _first_of(frames: Source | None) -> Array:
    return frames[0] if isinstance(frames, list | tuple) and frames else frames


def _source_of(source: Array, session: _native.Session, role: str) -> _native.Frames | list[Path]:
    if isinstance(_first_of(source), str | os.PathLike):
        return [Path(item) for item in (source if isinstance(source, list | tuple) else [source])]
    return _frames_of(source, session, role)


def _image_of(frame: Array, channel: str, session: _native.Session) -> _native.Image:
    """Takes (rows, columns), or (rows, columns, colours)."""
    planes = [frame] if np.ndim(frame) == 2 else [frame[..., n] for n in range(3 if frame.shape[2] >= 3 else 1)]
    return _native.Image.of_colours([library_of(plane).image(plane, session) for plane in planes], channel)


def _frames_of(frames: Array, session: _native.Session, role: str) -> _native.Frames:
    """Takes one image, a stack of them, or a list of them. A last axis of up to four holds colours."""
    if not (isinstance(frames, list | tuple) and np.ndim(_first_of(frames)) in (2, 3)):
        frames = frames if hasattr(frames, "ndim") else np.asarray(frames)
        if frames.ndim == 2:
            image = _image_of(frames, "luma", session)
            return _native.Frames(1, False, lambda _index, _channel: image)
        if frames.ndim == 0 and not np.issubdtype(np.asarray(frames).dtype, np.number):
            raise TypeError(f"the {role} must be an array or a path")
        if frames.ndim == 3 and frames.shape[2] <= 4:
            frames = frames[np.newaxis]
        if frames.ndim not in (3, 4) or len(frames) == 0:
            raise ValueError(f"the {role} must be (rows, columns) or (frames, rows, columns), not {frames.shape}")
    shape = np.shape(frames[0])
    if len(shape) == 3 and shape[2] not in (1, 3, 4):
        raise ValueError(f"a frame of the {role} has the shape {tuple(shape)}, which is neither grey nor colour")
    is_colour = len(shape) == 3 and shape[2] > 1
    return _native.Frames(len(frames), is_colour, lambda index, channel: _image_of(frames[index], channel, session))
