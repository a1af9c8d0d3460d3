"""Our layers and our files, in the real napari and the real ImageJ."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import hololoupe
import numpy as np
import pytest
import tifffile
from conftest import BUILD, MICROSCOPE, options_for, skip_unless_required

HERE = Path(__file__).parent
IMAGEJ = Path("/usr/share/java/ij.jar")
PITCH = 1e6 * MICROSCOPE["pixel"] / MICROSCOPE["magnification"]


def test_the_layers_have_the_planes_and_the_scale_of_the_hologram(film):
    hologram = hololoupe.Hologram(film, z_range=(4e-6, 24e-6), planes=11, crop=(10, 20, 64, 48), **MICROSCOPE)
    _, (planes, keywords, _) = hololoupe.napari_layers(hologram)
    assert planes.shape == (9, 11, 48, 64)
    assert keywords["scale"] == pytest.approx([1, 2, PITCH, PITCH])
    assert keywords["translate"] == pytest.approx([0, 4, 20 * PITCH, 10 * PITCH])
    np.testing.assert_allclose(planes[3, 4], hologram[3].modulus(12e-6), atol=1e-5)
    np.testing.assert_array_equal(planes[2:4, 4, 5:9, 7][1], planes[3, 4][5:9, 7])

    _, (_, keywords, _) = hololoupe.napari_layers(hologram.replace(z=12.5e-6))
    assert keywords["translate"][1] == pytest.approx(4.5)

    ((frames, _, _),) = hololoupe.napari_layers(hololoupe.Hologram(film))
    np.testing.assert_array_equal(frames, film)


def test_napari_opens_a_document_through_the_plugin(tmp_path):
    if not importlib.util.find_spec("napari"):
        skip_unless_required("napari", "napari is not installed")
    shutil.copytree(BUILD / "share/hololoupe/samples/beads", tmp_path / "beads")
    shutil.copy(HERE.parents[1] / "fixtures/recipe-v3-spheres.hololoupe", tmp_path / "beads.hololoupe")
    command = [
        HERE.parents[1] / "support/with-display",
        sys.executable,
        HERE / "in_napari.py",
        tmp_path / "beads.hololoupe",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_imagej_reads_a_stack_and_measures_our_regions_alike(cli, image):
    if not IMAGEJ.exists():
        skip_unless_required("imagej", "ImageJ is not installed")
    np.save("in.npy", image)
    recipe = ["in.npy", *options_for(MICROSCOPE), "--z=4um"]
    cli("render", *recipe, "--z-range=4um:24um", "--planes=11", "--stack", "-o", "stack.tif")
    wedge = "10.23,10.31,50.47,14.11,30.19,44.37"  # No edge runs through a pixel's centre, which would be a tie.
    regions = ["--roi=30,40,25,20@box", "--ellipse=70,20,40,30@egg", f"--polygon={wedge}@wedge"]
    rows = cli("measure", *recipe, *regions, "--save-regions=regions.zip")["rows"]

    command = ["java", "-Djava.awt.headless=true", "-cp", IMAGEJ, HERE / "InImageJ.java", "stack.tif", "regions.zip"]
    stack, *measured = (line.split() for line in subprocess.check_output(command, text=True).splitlines())
    assert stack[0] == "µm"
    last = tifffile.imread("stack.tif")[-1, 50, 40]
    assert list(map(float, stack[1:])) == pytest.approx([11, PITCH, PITCH, 2, last], rel=1e-5)
    assert [name for name, _, _ in measured] == ["box", "egg", "wedge"]
    for row, (_, area, mean) in zip(rows, measured, strict=True):
        assert (float(area), float(mean)) == pytest.approx((row["area_um2"], row["mean"]), rel=1e-4)
