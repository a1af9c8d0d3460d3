"""SciPy, h5py and tifffile open what is exported, with its values, its scale and its recipe."""

import json

import h5py
import numpy as np
import pytest
import scipy.io
import tifffile
from conftest import MICROSCOPE, frames_of, options_for

OPTIONS = [*options_for(MICROSCOPE), "--backend=cpu"]
STACK = ["--stack", "--z-range=20um:26um", "--planes=4"]


def load_mat(name):
    about = scipy.io.loadmat(name, squeeze_me=True)
    return np.moveaxis(about["values"], -1, 0) if about["values"].ndim == 3 else about["values"], about


def load_hdf5(name):
    with h5py.File(name) as file:
        return file["values"][()], dict(file["values"].attrs)


@pytest.mark.parametrize(("name", "load"), [("out.mat", load_mat), ("out.h5", load_hdf5)])
@pytest.mark.parametrize("what", [["--view=field", "--z=20um"], ["--view=field", *STACK], ["--view=phase", *STACK]])
def test_a_container_holds_the_values_and_makes_them_again(cli, image, name, load, what):
    np.save("in.npy", image)
    cli("render", "in.npy", *OPTIONS, *what, "-o", "plain.npy")
    cli("render", "in.npy", *OPTIONS, *what, "-o", name)
    values, about = load(name)
    np.testing.assert_array_equal(values, np.load("plain.npy"))
    assert about["pixel_size_m"] == pytest.approx(5.5e-6 / 40)
    if "--stack" in what:
        assert (about["z_m"], about["z_step_m"]) == pytest.approx((20e-6, 2e-6))
    assert json.loads(about["recipe"])["optics"]["wavelength"] == 660e-9
    cli("render", f"--recipe={name}", *what, "--backend=cpu", "-o", "again.npy")
    np.testing.assert_array_equal(np.load("again.npy"), values)
    cli("render", "in.npy", *OPTIONS, "-o", name)
    assert load(name)[0].dtype == np.float32


@pytest.mark.filterwarnings("ignore::hololoupe.HoloLoupeWarning")
@pytest.mark.parametrize("name", ["out.mat", "out.h5"])
def test_an_exported_film_opens_again(cli, film, name):
    np.save("in.npy", film)
    cli("render", "in.npy", *OPTIONS, "--view=raw", "-o", name)
    np.testing.assert_array_equal(frames_of(name), film)


@pytest.mark.parametrize("place", [lambda file: file, lambda file: file.attrs, lambda file: file["values"].attrs])
def test_an_export_that_the_user_added_to_is_kept(cli, refusal, image, place):
    np.save("in.npy", image)
    cli("render", "in.npy", *OPTIONS, "-o", "out.h5")
    with h5py.File("out.h5", "a") as file:
        place(file)["mine"] = 7
    assert "--overwrite" in refusal("render", "in.npy", *OPTIONS, "-o", "out.h5")


def test_a_tiff_tells_imagej_its_depths_and_its_unit(cli, image):
    np.save("in.npy", image)
    cli("render", "in.npy", *OPTIONS, *STACK, "--view=optical-path", "-o", "out.tif")
    with tifffile.TiffFile("out.tif") as file:
        about = file.imagej_metadata
    assert (about["slices"], about["vunit"]) == (4, "nm")
    assert (0 - about["zorigin"]) * about["spacing"] == pytest.approx(20)
    assert "frame_rate" not in cli("info", "out.tif")
