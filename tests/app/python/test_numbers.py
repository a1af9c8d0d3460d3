"""The module gives the command line's numbers, and the physics' own."""

import hololoupe
import numpy as np
import pytest
from conftest import MICROSCOPE, options_for, propagated, record
from hololoupe import Hologram

RANGE = {"z_range": (5e-6, 30e-6)}
ON_CPU = {**MICROSCOPE, "backend": "cpu"}


def fringes(step=0.0, carrier=(0.25, 0.125)):
    y, x = np.indices((96, 128))
    bump = 7 * np.exp(-((x - 64) ** 2 + (y - 48) ** 2) / 500)
    return bump, 2 + 2 * np.cos(2 * np.pi * (carrier[0] * x + carrier[1] * y) + bump + step)


def rendered(cli, frames, view, settings, *more):
    np.save("in.npy", frames)
    cli("render", "in.npy", *options_for(settings), "--view", view, "-o", "out.npy", *more)
    return np.load("out.npy")


@pytest.mark.filterwarnings("ignore:Without padding")
def test_propagates_as_the_double_precision_reference(image, backend):
    hologram = Hologram(image, **MICROSCOPE, pad="none", backend=backend)
    expected = propagated(image / image.mean(), 12e-6)
    assert hologram.backend == backend
    np.testing.assert_allclose(hologram.propagate("12um"), expected, atol=1e-5)
    np.testing.assert_allclose(hologram.modulus(12e-6), abs(expected), atol=1e-5)
    np.testing.assert_allclose(hologram.replace(z="12um").phase(), np.angle(expected), atol=1e-4)


@pytest.mark.parametrize(
    ("view", "settings"),
    [
        ("field", {"z": 12e-6, "band": (2, 40), "crop": (10, 20, 70, 50)}),
        ("modulus", {"z": 12e-6, "twin_rounds": 5}),
        ("modulus", {"z": 12e-6, "source_distance": 1e-3}),
        ("intensity", {"z": 1e-3, "propagator": "fresnel"}),
        ("height", {"z": 12e-6, "flatten": 2, "unwrap": "quality", "index_step": 0.04}),
        ("dry-mass", {"z": 12e-6, "increment": 0.2, "mode": "field"}),
        ("xz", {**RANGE, "planes": 9, "slice": (40, 50)}),
    ],
)
def test_every_kind_of_view_equals_the_command_lines(cli, image, view, settings):
    settings = {**ON_CPU, **settings}
    np.testing.assert_array_equal(Hologram(image, **settings).render(view), rendered(cli, image, view, settings))


@pytest.mark.parametrize("background", ["mean", "median", "moving:3"])
@pytest.mark.filterwarnings("ignore:The background is an average of only")
def test_a_films_backgrounds_equal_the_command_lines(cli, film, background):
    settings = {**ON_CPU, "z": 12e-6, "background": background, "flicker": True}
    frames = [frame.modulus() for frame in Hologram(film, **settings)]
    np.testing.assert_array_equal(frames, rendered(cli, film, "modulus", settings))


def test_a_clean_takes_out_its_object_and_leaves_the_original(cli, image):
    hologram = Hologram(image, **ON_CPU, **RANGE)
    cleaned = hologram.clean(40, 50, "12um", 9)
    expected = rendered(cli, image, "modulus", {**ON_CPU, "z": 12e-6}, "--clean=40,50,12um,9")
    np.testing.assert_array_equal(cleaned.modulus(12e-6), expected)
    assert hologram.modulus(12e-6)[50, 40] < 0.6 < 0.9 < hologram.clean(43, 48).modulus(12e-6)[50, 40]
    assert hologram.clean(40, 50, "12um", 9, "zero").modulus(12e-6)[50, 40] < 0.05


def test_autofocus_equals_the_command_lines(cli):
    image = record([(100, 100, 12e-6), (150, 90, 20e-6)], shape=(192, 256))
    np.save("in.npy", image)
    hologram = Hologram(image, **ON_CPU)
    command = ["focus", "in.npy", *options_for({**ON_CPU, **RANGE})]

    found, told = hologram.autofocus(("5um", "30um"), at=(148, 92)), cli(*command, "--at=148,92")
    assert (found.z, found.x, found.y, found.radius) == (told["z"], told["x"], told["y"], told["radius"])
    assert found.z == pytest.approx(20e-6, abs=1.5e-6)

    found = hologram.autofocus(**RANGE, roi=(85, 85, 30, 30), metric="tenengrad")
    told = cli(*command, "--roi=85,85,30,30", "--metric=tenengrad")
    assert (found.z, found.at_edge) == (told["z"], told["at_edge"])
    assert found.curve.tolist() == [[point["z"], point["score"]] for point in told["curve"]]


def test_demodulates_and_unwraps(cli):
    bump, hologram = fringes()
    wave = Hologram(hologram, **ON_CPU).demodulate()
    np.testing.assert_array_equal(wave.unwrap(), rendered(cli, hologram, "unwrapped", {**ON_CPU, "mode": "off-axis"}))
    assert np.abs(wave.sideband[:2]) == pytest.approx((0.25, 0.125), abs=0.01)
    assert Hologram(hologram, **ON_CPU, mode="inline").sideband is None
    assert Hologram(hologram, mode="off-axis", carrier=(0.2, 0.1)).demodulate(radius=0.05).sideband == (0.2, 0.1, 0.05)

    phase = Hologram(np.exp(1j * bump), **ON_CPU, pad="none").unwrap()
    np.testing.assert_allclose(phase, bump, atol=0.05)


def test_a_set_of_shifted_frames_is_one_picture(cli):
    frames = np.stack([fringes(np.pi / 2 * n, (0.02, 0))[1] for n in range(8)])
    settings = {**ON_CPU, "mode": "phase-shifting", "steps": (0, 90, 180, 270)}
    sets = Hologram(frames, **settings)
    np.testing.assert_array_equal([one.phase() for one in sets], rendered(cli, frames, "phase", settings))
    assert (len(sets), len(sets[1:].replace(mode="inline", steps=None))) == (2, 4)


@pytest.mark.parametrize("method", ["clean", "threshold"])
def test_locates_and_links_as_the_command_line_does(cli, film, method):
    np.save("in.npy", film)
    words = [*options_for({**ON_CPU, **RANGE}), "--planes=30", f"--method={method}"]
    cli("locate", "in.npy", *words, "--sigmas=5", "--fixed-threshold", "-o", "found.csv")
    cli("link", "found.csv", "--search=2um", "--search-depth=6um", "--min-length=4", "-o", "tracks.csv")
    expected = np.genfromtxt("tracks.csv", delimiter=",", names=True)

    found = Hologram(film, **ON_CPU).locate(**RANGE, planes=30, method=method, sigmas=5, fixed_threshold=True)
    tracks = hololoupe.link(found, "2um", search_depth="6um", min_length=4)
    assert np.bincount(tracks["track"]).tolist() == [8, 8]
    for name in tracks.dtype.names:
        np.testing.assert_allclose(tracks[name], expected[name], rtol=1e-8)


def test_links_any_table_and_keeps_its_columns():
    table = {"frame": [0, 1, 2], "x_um": [1, 50, 2], "y_um": [0, 0, 0], "z_um": [5, 5, 5], "name": list("abc")}
    with pytest.warns(hololoupe.HoloLoupeWarning) as told:
        assert hololoupe.link(table, "5um")["track"].tolist() == [0, 1, 2]
    assert told[0].message.code == "nothing-linked"
    assert hololoupe.link({**table, "particle": [7, 7, 7]}, "5um", memory=1)["particle"].tolist() == [0, 1, 0]
    assert hololoupe.link(table, "5um", memory=1, min_length=2)["name"].tolist() == ["a", "c"]
    assert len(hololoupe.link(Hologram(record([]), **ON_CPU).locate(**RANGE, planes=10))) == 0
