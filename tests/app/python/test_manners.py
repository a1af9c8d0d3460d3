"""How the module gets on with arrays, mistakes, threads and the rest of the process."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import hololoupe
import numpy as np
import pytest
from conftest import MICROSCOPE
from hololoupe import Hologram

ON_CPU = {**MICROSCOPE, "backend": "cpu"}


def sharp(image):
    return Hologram(image, **ON_CPU).modulus("12um")


def long_job(image):
    return lambda: Hologram(image, **ON_CPU, twin_rounds=10_000).modulus("12um")


@pytest.mark.parametrize("kind", ["u2", ">u2", "i2", "u4", "i8", "f2", ">f4", "f8", "g"])
def test_takes_any_numeric_type(image, kind):
    np.testing.assert_array_equal(sharp(image.astype(kind)), sharp(image))


def test_takes_any_layout(image):
    frozen = image.copy()
    frozen.flags.writeable = False
    unaligned = np.zeros(2 * image.size + 1, np.uint8)[1:].view("u2").reshape(image.shape)
    unaligned[:] = image
    spaced = np.repeat(image, 2, 1)[:, ::2]
    for same in (np.asfortranarray(image), spaced, image[::-1].copy()[::-1], frozen, unaligned, image.tolist()):
        np.testing.assert_array_equal(sharp(same), sharp(image))
    np.testing.assert_array_equal(sharp(image > 100), sharp((image > 100).astype("f4")))


def test_results_are_the_callers_own(image):
    hologram = Hologram(image, **ON_CPU)
    first = hologram.modulus("12um")
    kept = first.copy()
    image[:] = 0
    hologram.modulus("20um")[:] = 7
    np.testing.assert_array_equal(hologram.modulus("12um"), kept)
    del hologram
    gc.collect()
    np.testing.assert_array_equal(first, kept)
    assert first.dtype == np.float32


def test_a_film_is_a_sequence(film):
    whole = Hologram(list(film), **ON_CPU)
    assert (len(whole), len(whole[2::3]), whole.shape) == (9, 3, (96, 128))
    np.testing.assert_array_equal(whole[2::3][-1].modulus("12um"), sharp(film[8]))
    assert set(whole[4:6].locate(("5um", "30um"), 20)["frame"]) == {4, 5}


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda image: Hologram(image, backend="cpu").modulus(), ValueError, "wavelength"),
        (lambda image: Hologram(image, wavelenght=1), TypeError, "did you mean wavelength"),
        (lambda image: Hologram(image, wavelength="532"), ValueError, "needs a unit"),
        (lambda image: Hologram(image, z=np.nan), ValueError, "finite"),
        (lambda image: Hologram(image, band=3), TypeError, "band"),
        (lambda image: Hologram(image, backend="metal"), ValueError, "cuda, opencl or cpu"),
        (lambda image: Hologram(image, background="mean"), ValueError, "needs a film"),
        (lambda image: Hologram(image, background="empty.tif"), FileNotFoundError, "empty.tif"),
        (lambda image: Hologram(image[0]), ValueError, "rows, columns"),
        (lambda image: Hologram(image[:0]), ValueError, "empty"),
        (lambda image: Hologram("hologram.png"), FileNotFoundError, "hologram.png"),
        (lambda image: Hologram(image.astype(str)), TypeError, "numbers"),
        (lambda image: Hologram(image, wavelength="532um", pixel="2um"), ValueError, "wrong unit"),
        (lambda image: Hologram([image, image], **ON_CPU).modulus(), ValueError, "choose one"),
        (lambda image: Hologram([image, image.T], **ON_CPU)[1].modulus(), ValueError, "frame 1"),
        (lambda image: Hologram(image, **ON_CPU, background=image.T).modulus(), ValueError, "96 x 128"),
        (lambda image: Hologram(image, **ON_CPU).modulus(np.inf), ValueError, "z"),
        (lambda image: Hologram(image, **ON_CPU).render("sharp"), ValueError, "modulus"),
        (lambda image: Hologram(image, **ON_CPU).clean(1, 2, 0, -3), ValueError, "radius"),
        (lambda image: Hologram(0 * image + 9, **ON_CPU).demodulate().phase(), ValueError, "carrier"),
        (lambda image: Hologram(image)[:9, :9], TypeError, "crop"),
        (lambda image: Hologram(image).replace(backend="cpu"), TypeError, "when a Hologram is made"),
        (lambda image: Hologram(image, **ON_CPU).locate(window=1.5), ValueError, "window must be a whole"),
        (lambda image: hololoupe.link("found.csv"), TypeError, "read_csv"),
        (lambda image: hololoupe.link({"frame": [0]}), ValueError, "x_um"),
    ],
)
def test_a_mistake_raises_an_ordinary_error(image, mistake, error, words):
    with pytest.raises(error, match=words):
        mistake(image)


@pytest.mark.parametrize(
    ("slip", "code"),
    [
        (lambda image: Hologram(image, wavelength="30um", pixel="2um"), "unusual-wavelength"),
        (lambda image: Hologram(image).clean(640, 64, "28um", 10), "idle-clean"),
        (lambda image: Hologram(image, invert_phase=True), "idle-setting"),
        (lambda image: Hologram(image, **ON_CPU).clean(64, 64, 28, 10), "bare-length"),
        (lambda image: sharp(np.where(image > 105, 255, image)), "saturated"),
        (lambda image: sharp(np.ma.masked_greater(image, 105)), "pixels-replaced"),
        (lambda image: Hologram(np.where(image > 105, np.nan, image), **ON_CPU).autofocus(), "pixels-replaced"),
        (lambda image: Hologram(image, **ON_CPU, background=0 * image).locate(planes=5), "pixels-replaced"),
    ],
)
def test_warns_at_the_callers_line(image, slip, code):
    with pytest.warns(hololoupe.HoloLoupeWarning) as told:
        slip(image)
    assert code in [warning.message.code for warning in told]
    assert told[0].filename == __file__


def test_a_daemon_thread_does_not_spoil_the_exit():
    script = """
import hololoupe, numpy, threading, time
hologram = hololoupe.Hologram(numpy.ones((256, 256)), wavelength="532nm", pixel="2um", backend="cpu")
def work():
    while True:
        hologram.modulus("1mm")
threading.Thread(target=work, daemon=True).start()
time.sleep(0.2)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_threads_share_a_hologram(image):
    hologram, depths = Hologram(image, **ON_CPU), np.linspace(0, 30e-6, 60)
    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal(list(pool.map(hologram.modulus, depths)), [hologram.modulus(z) for z in depths])


def test_lets_other_threads_run_and_yields_to_ctrl_c(image):
    """The timer's thread can only send the signal while the GIL is free."""
    job = long_job(np.tile(image, (4, 4)))
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        job()
    assert time.monotonic() - start < 5
    assert sharp(image).shape == image.shape


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_works_in_a_forked_process(image):
    if "cuda" in dict(hololoupe.devices()):
        pytest.skip("CUDA does not survive a fork")
    expected = sharp(image)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        np.testing.assert_array_equal(pool.apply_async(sharp, [image]).get(60), expected)


def test_loads_no_qt_and_names_a_missing_back_end(tmp_path):
    script = """
import hololoupe
hololoupe.Hologram([[1, 2], [3, 4]], wavelength="532nm", pixel="2um").modulus()
print(open("/proc/self/maps").read())
hololoupe.Hologram([[1, 2], [3, 4]], backend="cuda")
"""
    bare = {**os.environ, "CUDA_VISIBLE_DEVICES": "", "OCL_ICD_VENDORS": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], env=bare, capture_output=True, text=True)
    assert "cpu.so" in done.stdout
    assert "libQt" not in done.stdout
    assert "RuntimeError: the cuda back end is not available" in done.stderr


def test_an_empty_slice_and_places_outside_the_picture_are_refused():
    film = hololoupe.Hologram(np.ones((3, 32, 32), "f4"), wavelength="532nm", pixel="2um")
    with pytest.raises(ValueError, match="holds no frames"):
        _ = film[10:20].sideband
    with pytest.raises(ValueError, match="holds no frames"):
        film[10:20].measure()
    with pytest.raises(ValueError, match="outside the picture"):
        film.measure(line=(20, 5, 40, 5))
    with pytest.raises(ValueError, match="holds nothing"):
        film.measure(roi=(5, 5, 0, 0))
