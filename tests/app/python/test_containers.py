"""MATLAB, HDF5, .npz and raw files, as SciPy, h5py and NumPy write them."""

import resource
import subprocess
import time
import zipfile
from pathlib import Path

import h5py
import hololoupe
import numpy as np
import pytest
import scipy.io
from conftest import BUILD, frames_of


def save_mat(name, arrays, compressed=False):
    arrays = {key: np.moveaxis(value, 0, -1) if np.ndim(value) == 3 else value for key, value in arrays.items()}
    scipy.io.savemat(name, arrays, do_compression=compressed, appendmat=False)


def save_mat73(name, arrays):
    with h5py.File(name, "w", userblock_size=512) as file:
        for key, value in arrays.items():
            stored = np.ascontiguousarray(np.atleast_2d(value).swapaxes(-1, -2))
            parts = [("real", stored.real.dtype), ("imag", stored.real.dtype)]
            file[key] = stored.view(parts) if np.iscomplexobj(stored) else stored
    with open(name, "r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")


def save_hdf5(name, arrays):
    with h5py.File(name, "w") as file:
        for key, value in arrays.items():
            file.create_dataset(key, data=value, compression="gzip" if np.ndim(value) else None)


def save_npz(name, arrays, save=np.savez):
    with open(name, "wb") as file:
        save(file, **arrays)


WRITERS = {
    "mat": save_mat,
    "compressed mat": lambda name, arrays: save_mat(name, arrays, compressed=True),
    "mat 7.3": save_mat73,
    "hdf5": save_hdf5,
    "npz": save_npz,
    "compressed npz": lambda name, arrays: save_npz(name, arrays, np.savez_compressed),
}


@pytest.fixture(params=WRITERS)
def save(request, cli):
    """It writes the file "in", whose format only its content tells."""
    return lambda **arrays: WRITERS[request.param]("in", arrays)


def run_capped(*words):
    """The outcome and the seconds of hololoupe-cli in 4 GB of address space."""
    start = time.monotonic()
    done = subprocess.run(
        [BUILD / "bin/hololoupe-cli", *words],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30)),
    )
    return done, time.monotonic() - start


@pytest.mark.parametrize("kind", ["uint8", "int16", "uint16", "int64", "float32", "float64"])
def test_reads_the_frames_in_any_order(save, kind):
    film = np.random.default_rng(3).integers(1, 250, (5, 17, 23)).astype(kind)
    save(film=film, times=np.arange(5.0))
    opened = hololoupe.Hologram("in", backend="cpu")
    assert len(opened) == 5
    for frame in [0, 4, 3, 1, 2]:
        np.testing.assert_array_equal(opened[frame].render("raw"), film[frame])


def test_reads_a_complex_wave(save):
    wave = np.exp(1j * np.random.default_rng(4).uniform(-3, 3, (17, 23)))
    save(wave=wave)
    read = hololoupe.Hologram(
        "in", backend="cpu", pad="none", flatten="none", wavelength="500nm", pixel="5um"
    ).propagate(0)
    np.testing.assert_allclose(read, wave, atol=1e-5)


def test_asks_which_of_several_images_is_meant(save, cli, refusal, image):
    save(holo=image, empty=np.full_like(image, 50))
    assert all(part in refusal("info", "in") for part in ["--dataset", "holo  (96 x 128, uint8)", "empty"])
    assert "holo" in refusal("info", "in", "--dataset=halo")
    with pytest.raises(ValueError, match="dataset="):
        hololoupe.Hologram("in")
    chosen = ["--dataset=holo", "--background-dataset=empty", "--flicker=off", "--save-recipe=r.hololoupe"]
    cli("render", "in", *chosen, "--view=hologram", "-o", "out.npy")
    np.testing.assert_allclose(np.load("out.npy"), image / 50, rtol=1e-6)
    np.testing.assert_array_equal(
        hololoupe.open_recipe("r.hololoupe", backend="cpu").render("hologram"), np.load("out.npy")
    )


@pytest.mark.parametrize(
    "stored", [{"wavelength": 532e-9, "dx": 2.2e-6}, {"lambda": 0.532, "pixel_size": 2.2}, {"wl_nm": 532, "dx_um": 2.2}]
)
def test_uses_the_optics_beside_the_image(save, cli, image, stored):
    save(holo=image, **stored)
    info = cli("info", "in")
    assert (info["wavelength"], info["pixel"]) == (532e-9, 2.2e-6)


def test_a_cut_file_is_refused_by_name(save, refusal, film):
    save(film=film)
    whole = Path("in").read_bytes()
    for length in [200, len(whole) // 2, len(whole) - 9]:
        Path("cut").write_bytes(whole[:length])
        assert "cut: " in refusal("render", "cut", "--view=raw", "-o", "out.npy")


def test_reads_a_field_of_a_matlab_struct(cli, image):
    scipy.io.savemat("in.mat", {"shot": {"note": "text", "pixels": image, "wavelength": 405e-9}})
    np.testing.assert_array_equal(frames_of("in.mat", dataset="shot.pixels"), [image])
    assert cli("info", "in.mat")["wavelength"] == 405e-9


def test_takes_axes_and_optics_from_dimension_scales(cli, film):
    with h5py.File("in.h5", "w") as file:
        data = file.create_dataset("data", data=np.moveaxis(film, 0, -1))
        data.attrs.update(illum_wavelen="0.66\n...\n", medium_index="1.33\n...\n")
        for axis, (name, step) in enumerate([("x", 0.085), ("y", 0.085), ("time", 20)]):
            file[name] = step * np.arange(data.shape[axis])
            file[name].make_scale()
            data.dims[axis].attach_scale(file[name])
        file["time"].attrs["units"] = "ms"
    np.testing.assert_array_equal(frames_of("in.h5"), film)
    info = cli("info", "in.h5")
    assert [info[key] for key in ["wavelength", "pixel", "index", "frame_rate"]] == pytest.approx(
        [660e-9, 85e-9, 1.33, 50]
    )


@pytest.mark.parametrize("way", ["link", "storage", "virtual"])
def test_nothing_outside_an_hdf5_file_is_read(refusal, image, way):
    save_hdf5("other.h5", {"secret": image})
    image.tofile("other.bin")
    with h5py.File("in.h5", "w") as file:
        if way == "link":
            file["holo"] = h5py.ExternalLink("other.h5", "secret")
        elif way == "storage":
            file.create_dataset("holo", image.shape, image.dtype, external=[("other.bin", 0, image.size)])
        else:
            layout = h5py.VirtualLayout(image.shape, image.dtype)
            layout[:] = h5py.VirtualSource("other.h5", "secret", image.shape)
            file.create_virtual_dataset("holo", layout)
    for choice in [[], ["--dataset=holo"]]:
        assert "in.h5: " in refusal("render", "in.h5", *choice, "--view=raw", "-o", "out.npy")


def test_a_pickle_is_never_loaded(refusal, image):
    np.savez("in.npz", holo=image, notes=np.array([{"a": 1}]))
    np.testing.assert_array_equal(frames_of("in.npz"), [image])
    assert "pickled" in refusal("info", "in.npz", "--dataset=notes")


def test_a_film_of_20_gb_is_read_on_demand(cli):
    with h5py.File("in.h5", "w") as file:
        file.create_dataset("film", (10_000, 1024, 1024), "uint16", chunks=(1, 256, 1024))[9_000] = 7
    done, seconds = run_capped("render", "in.h5", "--frames=9000", "--view=raw", "--backend=cpu", "-o", "out.npy")
    assert done.returncode == 0, done.stderr
    assert seconds < 5
    assert (np.load("out.npy") == 7).all()


def test_the_limits_count_after_unpacking(cli):
    with h5py.File("in.h5", "w") as file:
        file.create_dataset("holo", (30_000, 30_000), "float64", compression="gzip")
    with zipfile.ZipFile("in.npz", "w", zipfile.ZIP_DEFLATED) as file, file.open("holo.npy", "w") as member:
        np.lib.format.write_array(member, np.zeros((16, 40_000), np.uint8))
    save_mat("in.mat", {"holo": np.zeros((40_000, 16))}, compressed=True)
    for name in ["in.h5", "in.npz", "in.mat"]:
        done, seconds = run_capped("render", name, "--view=raw", "--backend=cpu", "-o", "out.npy")
        assert done.returncode == 1
        assert "over the limit" in done.stderr
        assert seconds < 1


@pytest.mark.parametrize(
    ("layout", "kind"), [("uint8", "u1"), ("uint16be:100", ">u2"), ("int32", "<i4"), ("float32:7", "<f4")]
)
def test_reads_bare_pixels(refusal, film, layout, kind):
    header = b"{" * int(layout.partition(":")[2] or 0)
    Path("in.raw").write_bytes(header + film.astype(kind).tobytes())
    np.testing.assert_array_equal(frames_of("in.raw", raw=f"128x96:{layout}"), film)
    assert "--raw" in refusal("info", "in.raw")
    message = refusal("info", "in.raw", f"--raw=128x95:{layout}")
    assert f"{film.astype(kind).nbytes} bytes" in message
    assert f"{128 * 95 * np.dtype(kind).itemsize} bytes" in message


def test_a_changed_byte_in_a_compressed_mat_is_noticed(refusal, film):
    save_mat("in.mat", {"note": "first", "film": film}, compressed=True)
    damaged = bytearray(Path("in.mat").read_bytes())
    damaged[-2000] ^= 1
    Path("in.mat").write_bytes(damaged)
    assert "damaged" in refusal("render", "in.mat", "--view=raw", "-o", "out.npy")


def test_damage_that_crashes_the_hdf5_library_is_an_error(refusal, image):
    with h5py.File("in.h5", "w") as file:
        file.create_dataset("holo", data=image).attrs["note"] = "some text"
    damaged = bytearray(Path("in.h5").read_bytes())
    damaged[damaged.index(b"some text") - 4] = 0x7F  # It is a high byte of the text's length.
    Path("in.h5").write_bytes(damaged)
    message = refusal("info", "in.h5")
    assert "in.h5: " in message
    assert "damaged" in message


def test_optics_are_those_nearest_to_the_image(cli, image):
    shots = {"green": {"holo": image, "wavelength": 532e-9}, "red": {"holo": image, "wavelength": 633e-9}}
    scipy.io.savemat("in.mat", {**shots, "blue": {"holo": image}, "camera": {"pixel_size": 3e-6, "dy": 7e-6}})
    info = cli("info", "in.mat", "--dataset=red.holo")
    assert (info["wavelength"], info["pixel"], info.get("pixel_y")) == (633e-9, 3e-6, None)
    assert "wavelength" not in cli("info", "in.mat", "--dataset=blue.holo")


def test_a_number_in_hdf5_has_the_unit_of_its_attribute(cli, image):
    with h5py.File("in.h5", "w") as file:
        file["entry/data"] = image
        for name, value, unit in [("beam/wavelength", 0.532, "um"), ("entry/pixel_size", 85, "nm")]:
            file.create_dataset(name, data=value).attrs["units"] = unit
    info = cli("info", "in.h5")
    assert (info["wavelength"], info["pixel"]) == (532e-9, 85e-9)


def test_the_backgrounds_of_several_files_are_not_averaged_unasked(refusal, image):
    Path("run").mkdir()
    for number in range(3):
        np.savez(f"run/shot{number}.npz", holo=image, empty=image)
    assert "--each" in refusal("render", "run", "--dataset=holo", "--background-dataset=empty", "-o", "out.npy")


def test_a_few_frames_may_be_the_last_axis(cli, film):
    np.savez("in.npz", film=np.moveaxis(film, 0, -1))
    np.testing.assert_array_equal(frames_of("in.npz"), film)
