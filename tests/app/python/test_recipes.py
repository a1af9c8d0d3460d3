import json
from pathlib import Path

import numpy as np
import pytest
import tifffile
from conftest import BUILD, MICROSCOPE, options_for
from hololoupe import open_recipe
from PIL import Image


def saved_by_cli(cli, source, *options):
    words = [*options_for(MICROSCOPE), "--z=12um", "--backend=cpu", *options]
    cli("render", source, *words, "-o", "out.npy", "--save-recipe", "r.hololoupe")
    return np.load("out.npy")


@pytest.mark.parametrize("name", ["inline", "off-axis"])
def test_opens_the_samples(cli, name):
    recipe = BUILD / f"share/hololoupe/samples/{name}.hololoupe"
    cli("render", recipe, "--backend=cpu", "--view=field", "-o", "out.npy")
    np.testing.assert_array_equal(open_recipe(recipe, backend="cpu").propagate(), np.load("out.npy"))


@pytest.mark.parametrize("form", ["grey.bmp", "deep.png", "colour.png", "palette.png", "grey.jpg", "colour.tif"])
def test_reads_an_image_as_the_command_line_does(cli, image, form):
    colour = np.dstack([image, image[::-1], image[:, ::-1]])
    picture = Image.fromarray(image if "grey" in form else image * np.uint16(200) if "deep" in form else colour)
    (picture.quantize() if "palette" in form else picture).save(form)
    expected = saved_by_cli(cli, form, "--clean=40,50,12um,9")
    np.testing.assert_array_equal(open_recipe("r.hololoupe", backend="cpu").modulus(), expected)


@pytest.mark.parametrize("source", ["film.tif", "zipped.tif", "appended.tif", "film.npy", "frames", "frames/img*.png"])
@pytest.mark.filterwarnings("ignore:The background is an average of only")
def test_reads_a_film_with_its_background_and_its_frames_cleans(cli, film, source):
    tifffile.imwrite("film.tif", film.astype(">i2"), imagej=False, photometric="minisblack")
    tifffile.imwrite("zipped.tif", film, compression="zlib", photometric="minisblack")
    np.save("film.npy", film)
    np.save("dark.npy", np.full(film.shape[1:], 3.5))
    Path("frames").mkdir()
    for number, frame in enumerate(film, 5):
        Image.fromarray(frame).save(f"frames/img{number}.png")
        tifffile.imwrite("appended.tif", frame, append=True)
    for export in ("figure.png", "values.tif", "values.npy"):
        cli("render", "frames/img5.png", "--view=raw", "-o", f"frames/{export}")
    background = "median" if source == "film.npy" else "frames"
    expected = saved_by_cli(cli, source, f"--background={background}", "--dark=dark.npy", "--clean=36,50,12um,9@3")
    np.testing.assert_array_equal([one.modulus() for one in open_recipe("r.hololoupe", backend="cpu")], expected)


@pytest.mark.parametrize("suffix", ["npy", "tif"])
def test_a_recipe_saved_beside_a_frame_does_not_make_it_an_export(cli, film, suffix):
    Path("frames").mkdir()
    for name, frame in zip(("a1", "a2", "a3", "a4"), film, strict=False):
        (np.save if suffix == "npy" else tifffile.imwrite)(f"frames/{name}.{suffix}", frame)
    cli("render", f"frames/a1.{suffix}", "--view=raw", "-o", "a.npy", f"--save-recipe=frames/a1.{suffix}.hololoupe")
    expected = saved_by_cli(cli, "frames")
    assert len(expected) == 4
    np.testing.assert_array_equal([one.modulus() for one in open_recipe("r.hololoupe", backend="cpu")], expected)


def test_arrays_and_settings_override_the_recipe(cli, image):
    np.save("first.npy", image)
    np.save("other.npy", image[::-1])
    saved_by_cli(cli, "first.npy", "--clean=40,50,12um,9")
    cli("render", "other.npy", "--recipe=r.hololoupe", "--z=20um", "--backend=cpu", "-o", "out.npy")
    Path("first.npy").unlink()
    other = open_recipe("r.hololoupe", image[::-1], z="20um", backend="cpu")
    np.testing.assert_array_equal(other.modulus(), np.load("out.npy"))
    np.testing.assert_array_equal(open_recipe("out.npy.hololoupe", backend="cpu").modulus(), np.load("out.npy"))
    with pytest.raises(FileNotFoundError, match=r"first\.npy"):
        open_recipe("r.hololoupe")


@pytest.mark.parametrize("source", ["frames/img1.npy", "frames/img*.npy", "frames"])
@pytest.mark.parametrize("row", [0, 144, -1])
def test_warns_of_a_changed_recording(cli, image, source, row):
    Path("frames").mkdir()
    large = np.tile(image, (3, 3)).astype(np.float32)
    for number in (1, 2):
        np.save(f"frames/img{number}.npy", large)
    saved_by_cli(cli, source)
    cli("render", "frames/img1.npy", "--view=raw", "-o", "frames/figure.png")
    open_recipe("r.hololoupe")  # Any warning would fail the test.
    large[row, 0] += 1
    np.save("frames/img1.npy", large)
    with pytest.warns(UserWarning, match="has changed"):
        open_recipe("r.hololoupe")
    open_recipe("r.hololoupe", large)


@pytest.mark.parametrize("name", ["frames/img2.npy", "empty/img2.npy", "dark.npy"])
def test_warns_of_a_lost_frame_or_a_changed_correction(cli, image, name):
    for folder in ("frames", "empty"):
        Path(folder).mkdir()
        for number in (1, 2, 3):
            np.save(f"{folder}/img{number}.npy", image)
    np.save("dark.npy", np.full_like(image, 2))
    saved_by_cli(cli, "frames", "--background=empty", "--dark=dark.npy")
    open_recipe("r.hololoupe")
    if "/" in name:
        Path(name).unlink()
    else:
        np.save(name, np.load(name) + 1)
    with pytest.warns(UserWarning, match=f"{Path(name).parts[0]} has changed"):
        open_recipe("r.hololoupe")


def test_moved_files_can_be_pointed_to(cli, image):
    np.save("first.npy", image)
    np.save("empty.npy", np.full_like(image, 100))
    saved_by_cli(cli, "first.npy", "--background=empty.npy")
    expected = open_recipe("r.hololoupe", backend="cpu").modulus()
    moved = {"frames": Path("first.npy").rename("moved.npy"), "background": str(Path("empty.npy").rename("e.npy"))}
    with pytest.raises(FileNotFoundError, match=r"empty\.npy.*background="):
        open_recipe("r.hololoupe", moved["frames"])
    np.testing.assert_array_equal(open_recipe("r.hololoupe", **moved, backend="cpu").modulus(), expected)
    assert len(open_recipe("r.hololoupe", ["moved.npy", "e.npy"], background="none")) == 2
    with pytest.raises(ValueError, match="median"):
        open_recipe("r.hololoupe", "moved.npy", background="medain")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["recipe-v1.hololoupe", "recipe-v1-phase.hololoupe", "recipe-v2.hololoupe"])
def test_opens_every_released_format(image, name):
    hologram = open_recipe(Path(__file__).parents[2] / "fixtures" / name, image, background="none", dark="none")
    assert hologram.shape == image.shape


def test_says_what_it_cannot_read(cli, image):
    Image.fromarray(image).save("in.pgm")
    saved_by_cli(cli, "in.pgm")
    Path("in.pgm").write_bytes(b"no picture")
    with pytest.raises(FileNotFoundError, match=r"format is not known.*frames="):
        open_recipe("r.hololoupe")
    Path("new.hololoupe").write_text(json.dumps({"format": "hololoupe-recipe", "version": 99}))
    with pytest.raises(ValueError, match=r"new\.hololoupe.*99"):
        open_recipe("new.hololoupe", image)
