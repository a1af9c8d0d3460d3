"""Tells a changed recording as the programs do, in core/io/fingerprint.cpp."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from ._image_files import folder_of


def recording_has_changed(inputs: Sequence[Path], fingerprint: str, files: int) -> bool:
    frames = folder_of(inputs[0]).frames
    return fingerprint != fingerprint_of(frames[0]) or len(frames) + sum(map(Path.exists, inputs[1:])) < files


def correction_has_changed(source: Path, fingerprint: str) -> bool:
    frames = folder_of(source).frames
    return fingerprint != fingerprint_of(frames[0]) + (f"-{len(frames)}" if len(frames) > 1 else "")


def fingerprint_of(file: Path) -> str:
    size = file.stat().st_size
    piece = min(size, 64 << 10)
    digest = hashlib.sha1(usedforsecurity=False)
    with file.open("rb") as stream:
        for start in (0, (size - piece) // 2, size - piece):
            stream.seek(start)
            digest.update(stream.read(piece))
    return f"{size}-{digest.hexdigest()[:16]}"
