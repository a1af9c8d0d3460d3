import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

BUILD = Path(os.environ.get("HOLOLOUPE_BUILD", Path(__file__).parents[3] / "build")).resolve()
MICROSCOPE = {"wavelength": 660e-9, "pixel": 5.5e-6, "magnification": 40, "index": 1.33}


def skip_unless_required(name, reason):
    if name in os.environ.get("HOLOLOUPE_REQUIRE", "").split(","):
        pytest.fail(reason)
    pytest.skip(reason)


def propagated(field, z, optics=MICROSCOPE):
    """The periodic angular spectrum in double precision, upstream by z, less the carrier."""
    wavelength, pitch = optics["wavelength"] / optics["index"], optics["pixel"] / optics["magnification"]
    fy, fx = np.meshgrid(*(np.fft.fftfreq(n, pitch) * wavelength for n in field.shape), indexing="ij")
    cosine_squared = 1 - fx**2 - fy**2
    turn = np.exp(-2j * np.pi * z / wavelength * (np.sqrt(np.maximum(cosine_squared, 0)) - 1))
    return np.fft.ifft2(np.fft.fft2(field) * turn * (cosine_squared > 0))


def record(specks, seed=0, shape=(96, 128)):
    """An 8-bit hologram of dark specks, each as x, y and z."""
    y, x = np.indices(shape)
    wave = np.ones(shape, complex)
    for speck_x, speck_y, z in specks:
        wave -= propagated(0.8 * np.exp(-((x - speck_x) ** 2 + (y - speck_y) ** 2) / 14), -z)
    return (100 * abs(wave) ** 2 + np.random.default_rng(seed).normal(0, 0.5, shape)).round().astype(np.uint8)


def options_for(settings):
    """The command line's spelling of keywords."""

    def spelt(name, value):
        if name in ("wavelength", "pixel", "z", "source_distance"):
            return f"{value}m"
        if name == "z_range":
            return f"{value[0]}m:{value[1]}m"
        if isinstance(value, bool):
            return "on" if value else "off"
        return (":" if name == "band" else ",").join(map(str, value)) if isinstance(value, tuple) else value

    return [f"--{name.replace('_', '-')}={spelt(name, value)}" for name, value in settings.items()]


def frames_of(file, **settings):
    """The stored values of a file, as HoloLoupe reads them."""
    import hololoupe

    return np.stack([frame.render("raw") for frame in hololoupe.Hologram(file, backend="cpu", **settings)])


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("settings")))


@pytest.fixture
def image():
    return record([(40, 50, 12e-6), (90, 40, 20e-6)])


@pytest.fixture
def film():
    """Its first frame is blank, and so sets no threshold."""
    frames = [record([(30 + 3 * n, 50, 12e-6), (100 - 2 * n, 30 + n, 20e-6)], n) for n in range(8)]
    return np.stack([np.full_like(frames[0], 100), *frames])


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs hololoupe-cli in an empty folder, which is the test's own too, and gives its JSON."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        done = subprocess.run([BUILD / "bin/hololoupe-cli", *words, "--json"], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture
def refusal(cli):
    """Runs hololoupe-cli in the same folder, and gives the message with which it fails."""

    def run(*words):
        done = subprocess.run([BUILD / "bin/hololoupe-cli", *words], capture_output=True, text=True)
        assert done.returncode in (1, 2), done.stderr
        return done.stderr

    return run


@pytest.fixture(params=["cpu", "opencl", "cuda"])
def backend(request):
    import hololoupe

    if request.param not in dict(hololoupe.devices()):
        skip_unless_required(request.param, f"there is no {request.param} device")
    return request.param
