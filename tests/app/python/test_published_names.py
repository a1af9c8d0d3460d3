"""The names that the manual shows. Users' programs rely on them, so more may come, and none may go."""

import inspect
import subprocess
from pathlib import Path

import hololoupe
import numpy as np
import pytest
from conftest import BUILD, MICROSCOPE, options_for

RECIPE_OPTIONS = """
    backend recipe wavelength pixel pixel-y magnification index mode source-distance propagator background flicker
    pedestal dark channel bayer band pad z z-range planes slice crop clean stroke carrier sideband-radius soft-sideband
    steps set-frames invert-phase no-invert-phase notch twin-rounds flatten flatten-region unwrap index-step reflection
    increment"""
BATCH_OPTIONS = RECIPE_OPTIONS + " frames skip-bad-frames overwrite save-recipe json"
OPTIONS = {
    "render": BATCH_OPTIONS + " output view stack colour-map limits scale-bar colour-bar 16-bit rate save-background",
    "focus": BATCH_OPTIONS + " roi at metric",
    "measure": BATCH_OPTIONS + " output view roi line",
    "locate": BATCH_OPTIONS
    + " output method table settings part prepare digest metric window sigmas min-voxels max-voxels fixed-threshold",
    "link": "output search search-depth memory min-length summary msd rate overwrite json",
    "info": "json",
    "devices": "json",
    "bench": "size pad backend json",
}
RECORDING_KEYS = "warnings mode propagator chosen"
STATISTICS = "frame,quantity,x_um,y_um,z_um,width_um,height_um,area_um2,pixels,mean,deviation,minimum,median,maximum"
PYTHON_CALLS = {
    "Hologram": "frames background dark backend",
    "Hologram.propagate": "z",
    "Hologram.modulus": "z",
    "Hologram.phase": "z",
    "Hologram.unwrap": "z",
    "Hologram.render": "view z",
    "Hologram.replace": "",
    "Hologram.clean": "x y z radius kind",
    "Hologram.autofocus": "z_range at roi metric",
    "Hologram.demodulate": "carrier radius",
    "Hologram.locate": "z_range planes method metric window sigmas fixed_threshold min_voxels max_voxels",
    "open_recipe": "file frames background dark backend",
    "link": "table search search_depth memory min_length",
    "devices": "",
    "Focus": "z at_edge curve confidence x y radius",
    "Sideband": "x y radius",
}
KEYWORDS = """
    wavelength pixel pixel_y magnification index mode channel bayer pedestal source_distance propagator flicker band pad
    z z_range planes slice crop carrier sideband_radius soft_sideband steps set_frames invert_phase notches twin_rounds
    flatten flatten_regions unwrap index_step reflection increment"""


def heading_of(file):
    return Path(file).read_text().partition("\n")[0]


@pytest.mark.parametrize("command", OPTIONS)
def test_commands_keep_their_options(command):
    text = subprocess.check_output([BUILD / "bin/hololoupe-cli", command, "--help"], text=True).replace(",", " ")
    assert [name for name in OPTIONS[command].split() if f"--{name}" not in text.split()] == []


def test_reports_keep_their_keys_and_tables_their_columns(cli, film):
    np.save("film.npy", film[1:4])
    recipe = ["film.npy", *options_for(MICROSCOPE), "--backend=cpu", "--z-range=5um:30um", "--planes=20"]
    for words, keys in [
        (["render", *recipe, "-o", "a.tif"], "output files view z width height frames planes backend device pitch"),
        (["focus", *recipe], "z confidence at_edge curve rows pitch"),
        (["focus", *recipe, "--at=33,50"], "z x y radius"),
        (["measure", *recipe, "-o", "region.csv"], "rows"),
        (["measure", *recipe, "--mode=field", "--view=unwrapped", "-o", "mass.csv"], "rows"),
        (["measure", *recipe, "--line=0,0,9,9", "-o", "line.csv"], "rows"),
        (["locate", *recipe, "-o", "found.csv"], "output method detections frames planes backend device"),
        (["locate", *recipe, "--table=holotracker", "-o", "theirs.csv"], "output"),
        (["info", "film.npy"], "input format width height frames samples colour complex"),
    ]:
        assert set(f"{keys} {RECORDING_KEYS}".split()) <= set(cli(*words)), words
    linked = cli("link", "found.csv", "--rate=5", "--summary=summary.csv", "--msd=msd.csv", "-o", "tracks.csv")
    assert {"output", "detections", "tracks", "dropped", "search", "search_depth", "warnings"} <= set(linked)
    assert {"devices", "unavailable"} <= set(cli("devices"))

    assert heading_of("region.csv") == STATISTICS + ",region"
    assert heading_of("mass.csv") == STATISTICS + ",background,background_deviation,dry_mass_pg,region"
    assert heading_of("line.csv") == "frame,distance_um,x_um,y_um,modulus"
    assert heading_of("found.csv") == "frame,x_um,y_um,z_um,radius_um,strength,voxels,x,y,z"
    assert heading_of("tracks.csv") == "frame,x_um,y_um,z_um,radius_um,strength,voxels,track,x,y,z,particle"
    assert heading_of("summary.csv") == (
        "track,first_frame,last_frame,detections,path_um,displacement_um,speed_um_per_s,swim_speed_um_per_s,"
        "straight_speed_um_per_s,straightness,turning_angle_deg,turning_lag_s,diffusion_um2_per_s,swims"
    )
    assert heading_of("msd.csv") == "track,lag_s,msd_um2,pairs"
    assert heading_of("theirs.csv") == (
        "HOLOGRAM NUMBER,OBJECT NUMBER,X POSITION (m),Y POSITION (m),Z POSITION (m),NUMBER OF VOXEL"
    )


@pytest.mark.parametrize("name", PYTHON_CALLS)
def test_python_calls_keep_their_arguments_in_order(name):
    call = hololoupe
    for part in name.split("."):
        call = getattr(call, part)
    arguments = [argument for argument in inspect.signature(call).parameters if argument != "self"]
    assert arguments[: len(PYTHON_CALLS[name].split())] == PYTHON_CALLS[name].split()


def test_python_keeps_its_keywords_and_properties(image):
    assert set(KEYWORDS.split()) <= set(hololoupe.Settings.__annotations__)
    hologram = hololoupe.Hologram(image, backend="cpu", **MICROSCOPE)
    assert (hologram.shape, hologram.backend, hologram.chosen, hologram.sideband) == (image.shape, "cpu", {}, None)
    columns = hologram.locate(("5um", "30um"), 20).dtype.names
    assert columns == ("frame", "x_um", "y_um", "z_um", "radius_um", "strength", "voxels")
