"""Python opens files and measures through the same code as the command line."""

import json
import subprocess
from pathlib import Path
from shutil import which

import hololoupe
import numpy as np
import pytest
from conftest import MICROSCOPE, options_for, skip_unless_required
from hololoupe import Hologram, open_recipe
from PIL import Image

ON_CPU = {**MICROSCOPE, "backend": "cpu"}
OPTIONS = [*options_for(MICROSCOPE), "--backend=cpu", "--z=12um"]


@pytest.mark.parametrize("name", ["one.pgm", "lzw.tif"])
def test_opens_a_picture_by_its_path(cli, image, name):
    Image.fromarray(image).save(name, **({"compression": "tiff_lzw"} if "lzw" in name else {}))
    np.testing.assert_array_equal(
        Hologram(Path(name), **ON_CPU).modulus("12um"), Hologram(image, **ON_CPU).modulus("12um")
    )


def test_opens_a_video(cli, film):
    if not which("ffmpeg"):
        skip_unless_required("ffmpeg", "ffmpeg is not installed")
    encode = "ffmpeg -v error -f rawvideo -s 128x96 -pix_fmt gray -i - -c:v ffv1 film.mkv"
    subprocess.run(encode.split(), input=film.tobytes(), check=True)
    opened = Hologram("film.mkv", **ON_CPU)
    assert len(opened) == len(film)
    np.testing.assert_array_equal(opened[5].render("raw"), film[5])


def test_uses_a_files_optics_and_refuses_a_recipe_that_contradicts_them(cli, image):
    np.save("in.npy", image)
    cli("render", "in.npy", *OPTIONS, "--view=hologram", "-o", "calibrated.tif")
    cli("render", "calibrated.tif", "--z=12um", "--backend=cpu", "-o", "out.npy")
    with pytest.warns(hololoupe.HoloLoupeWarning, match="not a recording"):
        np.testing.assert_array_equal(Hologram("calibrated.tif", backend="cpu").modulus("12um"), np.load("out.npy"))
    cli("render", "in.npy", "--wavelength=660nm", "--pixel=2um", "-o", "other.npy", "--save-recipe=other.hololoupe")
    with pytest.raises(ValueError, match="pixel"):
        open_recipe("other.hololoupe", "calibrated.tif")


@pytest.mark.parametrize(
    ("keyword", "places"), [("roi", [(30, 40, 20, 20), (0, 0, 9, 9)]), ("line", [(5, 50, 80, 52)])]
)
def test_measures_as_the_command_line_does(cli, film, keyword, places):
    np.save("film.npy", film[1:])
    cli("measure", "film.npy", *OPTIONS, *(f"--{keyword}={','.join(map(str, one))}" for one in places), "-o", "m.csv")
    expected = np.genfromtxt("m.csv", delimiter=",", names=True, dtype=None, encoding="utf-8")
    measured = Hologram(film[1:], **ON_CPU).measure("modulus", "12um", **{keyword: places})
    assert measured.dtype.names == expected.dtype.names
    for name in expected.dtype.names:
        cells = expected[name].tolist()
        assert measured[name].tolist() == (cells if isinstance(cells[0], str) else pytest.approx(cells, rel=1e-8))


def test_linking_carries_further_columns_along(cli):
    Path("found.csv").write_text("frame,x_um,y_um,z_um,volume_um3,species\n1,1.1,1,1,7,b\n0,1,1,1,5,a\n")
    cli("link", "found.csv", "--search=1um", "--min-length=1", "-o", "tracks.csv")
    linked = np.genfromtxt("tracks.csv", delimiter=",", names=True, dtype=None, encoding="utf-8")
    assert sorted(zip(linked["frame"], linked["volume_um3"], linked["species"], strict=True)) == [
        (0, 5, "a"),
        (1, 7, "b"),
    ]


@pytest.mark.parametrize("name", ["caf\udce9.png", "-dash.png"])
def test_a_file_with_an_odd_name_opens_and_reopens(cli, image, name):
    Image.fromarray(image).save(name)
    cli("render", name, "--view=raw", "-o", "first.npy", "--save-recipe=r.hololoupe")
    cli("render", "r.hololoupe", "--view=raw", "-o", "again.npy")
    np.testing.assert_array_equal(np.load("again.npy"), image)


def test_a_linked_table_with_no_rows_has_its_track_column(cli):
    Path("found.csv").write_text("frame,x_um,y_um,z_um\n")
    cli("link", "found.csv", "-o", "tracks.csv")
    assert "track" in Path("tracks.csv").read_text().split(",")


def test_a_limit_is_told_in_numbers_that_differ(refusal, film):
    np.save("in.npy", film)
    assert "give a rate from" in refusal("render", "in.npy", "--view=raw", "--rate=0.00001", "-o", "out.mp4")
    Path("big.hololoupe").write_text("{" + " " * (16 << 20))
    assert "16777217 bytes are over the limit of 16777216" in refusal("info", "big.hololoupe")


def test_holotrackers_settings_are_applied(cli, film):
    """Its crop, its mean and its one threshold are spelt out as options, and z counts from its first plane."""
    np.save("in.npy", film[1:])
    np.save("middle.npy", film[1:, 8:88, 8:120])
    theirs = {
        "wavelength": 660e-9,
        "pixel_size": 5.5e-6,
        "objective_magnification": 40,
        "medium_optical_index": 1.33,
        "holo_size_x": 112,
        "holo_size_y": 80,
        "remove_mean": True,
        "distance_ini": 8e-6,
        "step": 1e-6,
        "number_of_planes": 17,
        "nb_StdVar_threshold": 4,
    }
    Path("last_param.json").write_text(json.dumps(theirs))
    cli("locate", "in.npy", "--settings=last_param.json", "--table=holotracker", "-o", "theirs.csv")
    spelt = "--background=mean --background-method=soften --flicker=off --pad=none --z-range=8um:24um --planes=17"
    search = "--method=threshold --sigmas=4 --fixed-threshold"
    cli("locate", "middle.npy", *options_for(MICROSCOPE), *spelt.split(), *search.split(), "-o", "ours.csv")
    ours = np.loadtxt("ours.csv", delimiter=",", skiprows=1)
    assert len(ours) >= len(film)
    positions = np.loadtxt("theirs.csv", delimiter=",", skiprows=1)[:, 2:5]
    np.testing.assert_allclose(positions * 1e6, ours[:, 1:4] - [0, 0, 8], atol=1e-5)
