import csv
import zipfile
from pathlib import Path

import hololoupe
import numpy as np
import pytest
from conftest import MICROSCOPE, options_for

SETTINGS = MICROSCOPE | {"z_range": (2e-6, 30e-6)}
PITCH = MICROSCOPE["pixel"] / MICROSCOPE["magnification"] * 1e6


def rows_of(file):
    with open(file) as text:
        return list(csv.DictReader(text))


def test_python_and_the_command_line_find_the_same_objects_and_link_keeps_their_columns(cli, film):
    np.save("film.npy", film)
    files = ["--labels=labels.tif", "--outlines=rois.zip", "--sheet=sheet.png", "--thumbnails=each"]
    report = cli("objects", "film.npy", *options_for(SETTINGS), "--backend=cpu", "-o", "objects.csv", *files)
    found = hololoupe.Hologram(film, backend="cpu", **SETTINGS).objects(pictures=True)
    rows = rows_of("objects.csv")
    assert len(rows) == len(found.table) == len(found.outlines) == len(found.thumbnails) == 16
    for name in found.table.dtype.names:
        assert [float(row[name]) for row in rows] == pytest.approx(found.table[name], rel=1e-7)
    assert report["volume_ml"] == pytest.approx(found.volume_ml) == pytest.approx(96 * 128 * PITCH**2 * 28e-12)
    assert report["objects_per_ml"] == pytest.approx(16 / 9 / found.volume_ml)

    assert len(zipfile.ZipFile("rois.zip").namelist()) == len(list(Path("each").iterdir())) == 16
    with pytest.warns(hololoupe.HoloLoupeWarning, match="not a recording"):
        labels = hololoupe.Hologram("labels.tif", mode="field")[1].render("raw")
    assert (labels[30, 100], labels[50, 30], labels[5, 5]) == (1, 2, 0)

    again = ["--frames=1", "--backend=cpu", "-o", "one.csv", *files]
    cli("objects", "film.npy", *options_for(SETTINGS), *again)
    assert len(zipfile.ZipFile("rois.zip").namelist()) == len(list(Path("each").iterdir())) == 2

    cli("link", "objects.csv", "-o", "tracks.csv")
    tracks = rows_of("tracks.csv")
    assert {row["track"] for row in tracks} == {"0", "1"}
    assert [row["area_um2"] for row in tracks] == [row["area_um2"] for row in rows]
    cli("objects", "film.npy", *options_for(SETTINGS), "--frames=0:1", "-o", "objects.csv")
    assert rows_of("objects.csv") == []


def test_a_followed_object_leaves_every_frame(cli, film):
    moving = hololoupe.Hologram(film[1:], backend="cpu", z=12e-6, **SETTINGS)
    followed = moving.follow(30, 50)
    for frame in (0, 7):
        assert moving[frame].modulus()[50, 30 + 3 * frame] < 0.6
        assert followed[frame].modulus()[50, 30 + 3 * frame] == pytest.approx(1, abs=0.12)
    assert followed.objects(of_cleans=True).table["x_um"] / PITCH == pytest.approx(30 + 3 * np.arange(8), abs=0.7)

    np.save("film.npy", film[1:])
    options = [*options_for(SETTINGS), "--backend=cpu"]
    assert cli("follow", "film.npy", *options, "--at=30,50", "-o", "cleans.csv")["frames"] == 8
    cli("render", "film.npy", *options, "--z=12um", "--cleans=cleans.csv", "--frames=7:8", "-o", "last.npy")
    assert np.load("last.npy") == pytest.approx(followed[7].modulus(), abs=0.01)


def test_an_outline_is_found_at_a_given_depth_or_missed_with_a_warning(image):
    hologram = hololoupe.Hologram(image, z=12e-6, **MICROSCOPE)
    assert hologram.clean(41, 49, "13um", "outline").modulus()[50, 40] == pytest.approx(1, abs=0.12)
    with pytest.warns(hololoupe.HoloLoupeWarning, match="hardly anything"):
        hologram.clean(110, 85, "5um", "outline").modulus()
