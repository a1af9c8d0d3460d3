"""The frames of a recording, and the backgrounds that are made of them."""

import functools
import json
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from . import _native
from ._arrays import Array, Library, library_of
from ._settings import Json

_CACHED_FRAMES = 8
_PLACING_KEYS = ("cleans", "z", "z_range", "planes", "slice", "crop")
"""The keys of a recipe that have no bearing on how its recording is recognised."""


@dataclass(frozen=True)
class Frames:
    """Frames that are read on demand."""

    count: int
    read: Callable[[int, str], _native.Image]
    """Takes the frame's index and a colour channel."""
    is_colour: bool = False
    numbers: _native.FrameNumbers = field(default_factory=lambda: _native.FrameNumbers([]))


def first_array_of(frames: Array) -> Array:
    return frames[0] if isinstance(frames, list | tuple) and frames else frames


def image_of(frame: Array, channel: str, session: _native.Session) -> _native.Image:
    """Of (rows, columns), or of (rows, columns, colours)."""
    planes = [frame] if np.ndim(frame) == 2 else [frame[..., n] for n in range(3 if frame.shape[2] >= 3 else 1)]
    return _native.Image.of_colours([library_of(plane).image(plane, session) for plane in planes], channel)


def frames_of(frames: Array | Frames, session: _native.Session, role: str) -> Frames:
    """Takes one image, a stack of them, or a list of them. A last axis of up to four holds colours."""
    if isinstance(frames, Frames):
        return frames
    if not (isinstance(frames, list | tuple) and np.ndim(first_array_of(frames)) in (2, 3)):
        frames = frames if hasattr(frames, "ndim") else np.asarray(frames)
        if frames.ndim == 2:
            image = image_of(frames, "luma", session)
            return Frames(1, lambda _index, _channel: image)
        if frames.ndim == 0 and not np.issubdtype(np.asarray(frames).dtype, np.number):
            raise TypeError(f"the {role} must be an array: read a file first, or use open_recipe")
        if frames.ndim == 3 and frames.shape[2] <= 4:
            frames = frames[np.newaxis]
        if frames.ndim not in (3, 4) or len(frames) == 0:
            raise ValueError(f"the {role} must be (rows, columns) or (frames, rows, columns), not {frames.shape}")
    shape = np.shape(frames[0])
    if len(shape) == 3 and shape[2] not in (1, 3, 4):
        raise ValueError(f"a frame of the {role} has the shape {tuple(shape)}, which is neither grey nor colour")
    is_colour = len(shape) == 3 and shape[2] > 1
    return Frames(len(frames), lambda index, channel: image_of(frames[index], channel, session), is_colour)


def _mean_of(frames: Frames, channel: str) -> _native.Image:
    if frames.count == 1 and not frames.read(0, channel).is_complex:
        return frames.read(0, channel)
    return _native.SlidingMean().around(lambda index: frames.read(index, channel), frames.count, 0, frames.count)


def _window_of(average: str, frames: int) -> int | None:
    """The number of frames in a moving background, and None for a mean or a median."""
    moving = re.fullmatch(r"moving:(\d{1,6})", average)
    if average not in ("mean", "median") and not (moving and int(moving[1]) >= 2):
        raise ValueError(f'the background "{average}" is not an array, mean, median or moving:N, from 2 up')
    if frames < 2:
        raise ValueError(f"a {average} background needs a film, since one frame divided by itself shows nothing")
    return int(moving[1]) if moving else None


class _Channel:
    """One colour of a film. It hands out the same images, since the engine tells them apart by identity."""

    def __init__(self, name: str, frames: Frames, background: Frames | str | None, dark: Frames | None) -> None:
        self._name, self._source, self._background, self._dark = name, frames, background, dark
        self.first = frames.read(0, name)
        self.frame = functools.lru_cache(_CACHED_FRAMES)(self._read)

    @functools.cached_property
    def dark(self) -> _native.Image | None:
        return None if self._dark is None else _mean_of(self._dark, self._name)

    @functools.cached_property
    def telling(self) -> tuple[int, _native.Image]:
        index = _native.telling_frame(self.frame, self._source.count)
        return index, self.frame(index)

    @functools.cached_property
    def background_at(self) -> Callable[[int], _native.Image | None]:
        source, count = self._background, self._source.count
        if not isinstance(source, str):
            image = None if source is None else _mean_of(source, self._name)
            return lambda _: image
        mean, one_at_a_time, window = _native.SlidingMean(), threading.Lock(), _window_of(source, count)
        if window is None:
            average = (
                mean.around(self.frame, count, 0, count) if source == "mean" else _native.median(self.frame, count)
            )
            return lambda _: average

        def slide_to(index: int) -> _native.Image:
            with one_at_a_time:
                return mean.around(self.frame, count, index, window)

        return slide_to

    def _read(self, index: int) -> _native.Image:
        image = self._source.read(index, self._name) if index > 0 else self.first
        if image.shape != self.first.shape:
            raise ValueError(f"frame {index} has the shape {image.shape}, and the first {self.first.shape}")
        return image


class Film:
    """A recording with its background and dark frame, and what was recognised of it."""

    def __init__(
        self,
        frames: Array | Frames,
        background: Array | Frames | str | None,
        dark: Array | Frames | None,
        backend: str,
    ) -> None:
        self.library: Library = library_of(first_array_of(frames))
        self.session = _native.Session("cuda" if self.library.is_on_gpu and backend == "auto" else backend)
        self._source = source = frames_of(frames, self.session, "hologram")
        self.count, self.numbers = source.count, source.numbers
        self.background_json = self._json_of(background)
        self._averaged_frames = 0
        if isinstance(background, str):
            self._averaged_frames = min(_window_of(background, self.count) or self.count, self.count)
        elif background is not None:
            background = frames_of(background, self.session, "background")
        dark = None if dark is None else frames_of(dark, self.session, "dark frame")
        self._has_colour = any(isinstance(part, Frames) and part.is_colour for part in (source, background, dark))
        self._channel_named = functools.cache(lambda name: _Channel(name, source, background, dark))
        self._recognised: dict[str, tuple[_native.Recipe, _native.Recording]] = {}
        self.first = self._channel("luma").first

    def recording(self, index: int, recipe: _native.Recipe) -> _native.Recording:
        channel = self._channel(recipe.channel)
        return _native.Recording(
            frame=channel.frame(index),
            background=channel.background_at(index) if recipe.uses_background() else None,
            dark=channel.dark,
            index=index,
            shifted=[channel.frame(other) for other in recipe.shifted_set(index, self.count)],
            first=channel.telling[1],
            averaged_frames=self._averaged_frames,
        )

    def recognise(self, recipe: _native.Recipe, text: Json) -> tuple[_native.Recipe, _native.Recording]:
        """The recipe with what it leaves open decided, and the frame that speaks for the film."""
        key = json.dumps({name: value for name, value in text.items() if name not in _PLACING_KEYS})
        if (known := self._recognised.get(key)) is None:
            found = _native.recognise(recipe, self.count, self._source.is_colour, self._read, self.recording)
            known = found, self.recording(self._channel(found.channel).telling[0], found)
            self._recognised = {key: known}
        return recipe.with_choices_of(known[0]), known[1]

    def _read(self, index: int, channel: str) -> _native.Image:
        return self._channel(channel).frame(index)

    def _channel(self, name: str) -> _Channel:
        return self._channel_named(name if self._has_colour else "luma")

    def _json_of(self, background: Array | Frames | str | None) -> Json | None:
        """The background as a recipe names it. An array stands there as a file."""
        if not isinstance(background, str):
            return None if background is None else {"kind": "file", "file": "array"}
        window = _window_of(background, self.count)
        return {"kind": background} if window is None else {"kind": "moving", "window": window}
