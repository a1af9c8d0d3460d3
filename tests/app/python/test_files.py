"""Python opens files and measures through the same code as the command line."""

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
