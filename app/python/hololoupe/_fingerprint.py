"""Tells a changed recording as the programs do, in core/io/fingerprint.cpp."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from ._image_files import file_count_of, first_files_of


def recording_has_changed(inputs: Sequence[Path], fingerprint: str, files: int) -> bool:
    if fingerprint not in map(_fingerprint_of, first_files_of(inputs[0])):
        return True
    return files > 0 and file_count_of(inputs[0]) + sum(map(Path.exists, inputs[1:])) < files


def correction_has_changed(source: Path, fingerprint: str) -> bool:
    count = file_count_of(source)
    ending = f"-{count}" if count > 1 else ""
    return all(_fingerprint_of(file) + ending != fingerprint for file in first_files_of(source))


def _fingerprint_of(file: Path) -> str:
    size = file.stat().st_size
    piece = min(size, 64 << 10)
    digest = hashlib.sha1(usedforsecurity=False)
    with file.open("rb") as stream:
        for start in (0, (size - piece) // 2, size - piece):
            stream.seek(start)
            digest.update(stream.read(piece))
    return f"{size}-{digest.hexdigest()[:16]}"
