"""Reads the common files that a recipe may name. The programs' own readers need Qt, which must stay out."""

import functools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Library
from ._doubts import warn_of
from ._film import Frames

_SINGLE_SUFFIXES = {".png", ".bmp", ".jpg", ".jpeg", ".pgm", ".ppm", ".pnm"}
_IMAGE_SUFFIXES = _SINGLE_SUFFIXES | {".tif", ".tiff", ".btf", ".tf8", ".npy"}


def frames_in(inputs: Sequence[Path]) -> Frames:
    """The frames of these files or folders, one after the other."""
    folders = [folder_of(source) for source in inputs]
    files = [file for folder in folders for file in folder.frames]
    places = list(_pages_of(files))
    numbers = _native.FrameNumbers(files if len(places) == len(files) else [])
    warn_of([*(doubt for folder in folders for doubt in folder.warnings()), *numbers.warnings()])
    stamps, stack_in = {file: _stamp_of(file) for file in files}, functools.lru_cache(1)(_stack_in)

    def read(index: int, channel: str) -> _native.Image:
        file, page = places[index]
        image = _image_of(stack_in(file)[page], channel)
        if _stamp_of(file) != stamps[file]:
            raise ValueError(f"{file} has changed since it was opened")
        return image

    return Frames(len(places), read, stack_in(files[0]).ndim == 4, numbers)


def folder_of(source: Path) -> _native.FolderFrames:
    files = images_named_by(source)
    return _native.frames_among(files, not source.is_dir(), _is_export if len(files) > 1 else lambda _: False)


def images_named_by(source: Path) -> list[Path]:
    if source.is_dir():
        files = [file for file in source.iterdir() if file.suffix.lower() in _IMAGE_SUFFIXES]
    elif "*" in source.name and not source.exists():
        pattern = re.compile(re.escape(source.name).replace(r"\*", "[0-9]+"), re.IGNORECASE)
        files = [file for file in source.parent.iterdir() if pattern.fullmatch(file.name)]
    else:
        return [source]
    files = [file for file in files if file.is_file() and not file.name.startswith(".")]
    if not files:
        raise FileNotFoundError(f"{source} holds no images")
    return files


def _stamp_of(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_size, status.st_mtime_ns


def _pages_of(files: Sequence[Path]) -> Iterator[tuple[Path, int]]:
    """A camera's files all have one length, which spares opening thousands of them."""
    bytes_of_one_frame = -1
    for file in files:
        is_single = file.suffix.lower() in _SINGLE_SUFFIXES or file.stat().st_size == bytes_of_one_frame
        pages = 1 if is_single else len(_stack_in(file))
        if pages == 1:
            bytes_of_one_frame = file.stat().st_size
        yield from ((file, page) for page in range(pages))


def _is_export(file: Path) -> bool:
    """By the marks that a record leaves: beside a .npy, early in a PNG, and in a TIFF's ImageJ text."""
    with file.open("rb") as stream:
        start = stream.read(4096)
    if start.startswith(b"\x93NUMPY"):
        record = file.with_name(file.name + ".hololoupe")
        return record.is_file() and re.search(rb'"export"\s*:', record.read_bytes()) is not None
    if not start.startswith(b"II"):
        return start.startswith(b"\x89PNG") and b"Xthololoupe-recipe" in start
    import tifffile

    with tifffile.TiffFile(file) as tiff:
        return "hololoupe-recipe" in (tiff.imagej_metadata or {}).get("Info", "")


def _stack_in(file: Path) -> NDArray[Any]:
    """As (frames, rows, columns), with a last axis of colours if there are any."""
    with file.open("rb") as stream:
        start = stream.read(32)
    stack: NDArray[Any] | None = None
    if start.startswith(b"\x93NUMPY"):
        values = np.load(file, mmap_mode="r")
        stack = {2: values[np.newaxis], 3: values}.get(values.ndim)
    elif start.startswith((b"II*", b"MM\0", b"II+")):
        stack = _tiff_stack(file)
    elif start.startswith((b"\x89PNG", b"BM", b"\xff\xd8\xff")):
        stack = _picture_stack(file, is_deep=start.startswith(b"\x89PNG") and start[24:25] == b"\x10")
    if stack is None:
        raise ValueError(
            f"{file} is in a form that only the programs read (for a compressed TIFF, imagecodecs may do). "
            'Convert it with "hololoupe-cli render FILE --view raw -o frames.npy", and give that array to open_recipe'
        )
    return stack


def _tiff_stack(file: Path) -> NDArray[Any] | None:
    import tifffile

    with tifffile.TiffFile(file) as tiff:
        series = tiff.series[0]
        plain = (tifffile.PHOTOMETRIC.MINISBLACK, tifffile.PHOTOMETRIC.RGB)
        if series.keyframe.photometric not in plain or len({other.shape for other in tiff.series}) > 1:
            return None
        if series.keyframe.compression not in tifffile.TIFF.DECOMPRESSORS:
            return None
        values: NDArray[Any]
        if len(tiff.series) > 1 or series.dataoffset is None:
            values = np.stack([part.asarray() for part in tiff.series])
        else:
            values = np.memmap(file, tiff.byteorder + series.dtype.char, "r", series.dataoffset, series.shape)
        if "S" not in series.axes:
            return values.reshape(-1, *values.shape[-2:])
        values = np.moveaxis(values, series.axes.index("S") - len(series.axes), -1)
        return values.reshape(-1, *values.shape[-3:])


def _picture_stack(file: Path, is_deep: bool) -> NDArray[Any] | None:
    from PIL import Image

    with Image.open(file) as picture:
        if picture.mode == "L" or picture.mode.startswith("I"):
            return np.asarray(picture)[np.newaxis]
        # Pillow would cut 16-bit colour down to 8.
        return None if is_deep else np.asarray(picture.convert("RGBA"))[np.newaxis]


def _image_of(frame: NDArray[Any], channel: str) -> _native.Image:
    planes = [frame] if frame.ndim == 2 else [frame[..., n] for n in range(3 if frame.shape[2] >= 3 else 1)]
    return _native.Image.of_colours([_native.Image.of_host(Library().packed(plane)) for plane in planes], channel)
