"""Tells a changed recording as the programs do, in core/io/fingerprint.cpp."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from ._image_files import file_count_of, first_files_of


def has_changed_since(fingerprint: str | None, source: Path) -> bool:
    return bool(fingerprint) and all(_fingerprint_of(file) != fingerprint for file in first_files_of(source))


def has_lost_files(count: int, inputs: Sequence[Path]) -> bool:
    return count > 0 and file_count_of(inputs[0]) + len(inputs) - 1 < count


def _fingerprint_of(file: Path) -> str:
    size = file.stat().st_size
    piece = min(size, 64 << 10)
    digest = hashlib.sha1(usedforsecurity=False)
    with file.open("rb") as stream:
        for start in (0, (size - piece) // 2, size - piece):
            stream.seek(start)
            digest.update(stream.read(piece))
    return f"{size}-{digest.hexdigest()[:16]}"
