"""What a caller gets who passes nothing but the optics."""

import json
import re
from pathlib import Path

import hololoupe
import numpy as np
import pytest
from conftest import MICROSCOPE, options_for, record
from PIL import Image

ROOT = Path(__file__).parents[3]
Y, X = np.indices((128, 160))
CELL = 2 * np.exp(-((X - 80) ** 2 + (Y - 60) ** 2) / 300)


def codes_of(told):
    return {warning.message.code for warning in told}


@pytest.mark.parametrize("carrier", [(0.22, 0.25), (-0.22, 0.25)])
def test_fringes_are_recognised_as_on_the_command_line(cli, carrier):
    fringes = (abs(np.exp(1j * CELL) + np.exp(2j * np.pi * (carrier[0] * X + carrier[1] * Y))) ** 2).astype("f4")
    np.save("cell.npy", fringes)
    answer = cli("render", "cell.npy", "--view=unwrapped", "--backend=cpu", "-o", "out.npy")
    hologram = hololoupe.Hologram(fringes, backend="cpu")
    assert hologram.chosen == answer["chosen"]
    assert hologram.chosen["mode"] == "off-axis"
    assert np.array_equal(hologram.unwrap(), np.load("out.npy"))
    assert hologram.unwrap()[60, 80] == pytest.approx(2, abs=0.1)
    assert hologram.replace(mode="inline").chosen == {}


def test_the_lit_channel_of_a_colour_image_is_used(image):
    colour = np.dstack([np.full_like(image, 5), image // 8, image])
    hologram = hololoupe.Hologram(colour, backend="cpu", **MICROSCOPE)
    assert hologram.chosen == {"channel": "blue"}
    assert np.array_equal(
        hologram.modulus(12e-6), hololoupe.Hologram(image, backend="cpu", **MICROSCOPE).modulus(12e-6)
    )


def test_the_camera_is_recognised_on_every_back_end(image, backend):
    def likeness(frame, **more):
        plain, other = (
            hololoupe.Hologram(f, backend=backend, **MICROSCOPE, **m) for f, m in [(image, {}), (frame, more)]
        )
        return np.corrcoef(plain.modulus(12e-6).ravel(), other.modulus(12e-6).ravel())[0, 1]

    mosaic = image * np.tile([[0.15, 1], [1, 0.3]], (48, 64))
    assert 1 - likeness(mosaic) < (1 - likeness(mosaic, bayer="none")) / 2
    assert likeness(image - image.mean()) > 0.95
    bright = hololoupe.Hologram(image, background=np.full(image.shape, 1600), backend=backend, **MICROSCOPE)
    assert bright.modulus().mean() == pytest.approx(1, abs=0.01)


def test_a_folder_is_read_as_the_programs_read_it(cli):
    Path("run").mkdir()
    for number in (1, 2, 3, 6):
        Image.fromarray(record([(30 + 5 * number, 50, 12e-6)], number)).save(f"run/img{number}.png")
    Image.fromarray(record([])).save("run/dark.png")
    options = [*options_for(MICROSCOPE), "--z-range=5um:30um", "--backend=cpu"]
    answer = cli("locate", "run", *options, "-o", "found.csv", "--save-recipe", "run.hololoupe")
    with pytest.warns(hololoupe.HoloLoupeWarning) as told:
        film = hololoupe.open_recipe("run.hololoupe", backend="cpu")
    assert codes_of(told) == {warning["code"] for warning in answer["warnings"]} == {"files-left-out", "missing-frames"}
    assert (
        list(film.locate()["frame"]) == list(np.loadtxt("found.csv", delimiter=",", skiprows=1)[:, 0]) == [0, 1, 2, 5]
    )


@pytest.mark.filterwarnings("ignore::hololoupe.HoloLoupeWarning")
def test_an_older_recipes_clean_stays_on_its_file(cli, image):
    Path("run").mkdir()
    for name in ("background", "img0", "img1"):
        Image.fromarray(image).save(f"run/{name}.png")
    clean = {"x": 40, "y": 50, "z": 12e-6, "radius": 12, "frame": 1}
    older = {"format": "hololoupe-recipe", "version": 1, "input": "run", "optics": MICROSCOPE, "cleans": [clean]}
    Path("old.hololoupe").write_text(json.dumps(older))
    cli("render", "old.hololoupe", "--view=hologram", "--backend=cpu", "-o", "out.npy")
    film = np.array([frame.render("hologram") for frame in hololoupe.open_recipe("old.hololoupe", backend="cpu")])
    assert np.array_equal(film, np.load("out.npy"))
    assert film[0].std() < 0.9 * film[1].std()


def test_noise_has_no_clear_focus():
    noise = hololoupe.Hologram(np.random.default_rng(1).normal(100, 2, (128, 128)), backend="cpu", **MICROSCOPE)
    with pytest.warns(hololoupe.HoloLoupeWarning) as told:
        assert noise.autofocus().confidence < 0.5
    assert "no-clear-focus" in codes_of(told)


def test_a_wavelength_in_the_wrong_unit_is_refused(image):
    with pytest.raises(ValueError, match="wrong unit"):
        hololoupe.Hologram(image, wavelength="532um", pixel="2.2um")


def test_every_documented_warning_is_in_the_source():
    files = [
        file
        for folder in ("app", "core")
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".cpp", ".h", ".py")
    ]
    source = "".join(file.read_text() for file in files)
    codes = re.findall(r"^\| `([a-z-]+)`", (ROOT / "docs/warnings.md").read_text(), re.MULTILINE)
    assert len(codes) > 20
    assert [code for code in codes if f'"{code}"' not in source] == []
