"""Reads the common files that a recipe may name. The programs' own readers need Qt, which must stay out."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Library
from ._doubts import warn_of
from ._film import Frames

_IMAGE_SUFFIXES = {
    ".tif",
    ".tiff",
    ".btf",
    ".tf8",
    ".png",
    ".bmp",
    ".jpg",
    ".jpeg",
    ".pgm",
    ".ppm",
    ".pnm",
    ".npy",
}


def frames_in(inputs: Sequence[Path], channel: str) -> Frames:
    """Files are joined if the first has several frames, and otherwise give one each."""
    files = [file for source in inputs for file in _members_of(source)]
    first = _stack_in(files[0])
    if len(first) == 1:
        return Frames(len(files), lambda index: _image_of(_stack_in(files[index])[0], channel))
    frames = [frame for stack in (first, *map(_stack_in, files[1:])) for frame in stack]
    return Frames(len(frames), lambda index: _image_of(frames[index], channel))


def first_files_of(source: Path) -> set[Path]:
    """Each file that a fingerprint may be of: the first one, and in a folder the first that is no export."""
    files = _files_named_by(source)
    return {files[0], _recording_groups(files)[0][0]} if source.is_dir() else {files[0]}


def file_count_of(source: Path) -> int:
    return sum(map(len, _recording_groups(_files_named_by(source))))


def _members_of(source: Path) -> list[Path]:
    files = _files_named_by(source)
    return _recordings_among(files) if source.is_dir() else files


def _files_named_by(source: Path) -> list[Path]:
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
    files.sort(key=lambda file: (re.sub("[0-9]+", lambda n: n[0].zfill(40), file.name.casefold()), file))
    return files


def _recording_groups(files: list[Path]) -> list[list[Path]]:
    """Exports that were saved beside the frames are none. One file speaks for all that are numbered like it."""
    groups: dict[str, list[Path]] = {}
    for file in files:
        groups.setdefault(re.sub("[0-9]+", "0", file.name.casefold()), []).append(file)
    return [group for group in groups.values() if not _is_export(group[0])] or list(groups.values())


def _recordings_among(files: list[Path]) -> list[Path]:
    kept = _recording_groups(files)
    recordings = {file for group in kept for file in group}
    if len(kept) > 1 and 2 * max(map(len, kept)) > len(recordings):
        warn_of([f"{min(kept, key=len)[0]} is taken for a frame, though it is not numbered like the others"])
    return [file for file in files if file in recordings]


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
