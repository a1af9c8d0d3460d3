"""Regions, figures, plots and batches, through the command line and Python."""

import csv
import json
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import hololoupe
import numpy as np
import pytest
from conftest import BUILD, MICROSCOPE, options_for, record
from hololoupe import Region

OPTICS = options_for(MICROSCOPE)


def rows_of(file):
    with open(file, newline="", encoding="utf-8") as text:
        return list(csv.DictReader(text))


def texts_in(svg):
    return [element.text for element in ET.parse(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.fixture
def samples(cli):
    Path("samples").mkdir()
    for name, z in (("a", 10e-6), ("=b", 16e-6)):
        np.save(f"samples/{name}.npy", record([(60, 50, z)]))
    return Path("samples")


def test_regions_measure_their_own_pixels(image, backend):
    hologram = hololoupe.Hologram(image, backend=backend, z=12e-6, **MICROSCOPE)
    values = hologram.render()
    y, x = np.indices(values.shape)
    regions = [Region.ellipse(30, 40, 21, 11, "oval"), Region.polygon([(9.5, 9.5), (31, 9.5), (9.5, 31)], "corner")]
    masks = [((x - 40) / 10.5) ** 2 + ((y - 45) / 5.5) ** 2 < 1, (x >= 10) & (y >= 10) & (x + y < 40.5)]
    for row, region, inside in zip(hologram.measure(regions=regions), regions, masks, strict=True):
        assert (row["region"], row["pixels"]) == (region.name, inside.sum())
        assert row["mean"] == pytest.approx(values[inside].mean(), rel=1e-5)


def test_devices_share_a_film_and_give_the_table_of_one(film):
    def table(**devices):
        return hololoupe.Hologram(film, backend="cpu", z=12e-6, **devices, **MICROSCOPE).measure()

    np.testing.assert_array_equal(table(devices=[0, 0])["mean"], table()["mean"])
    with pytest.raises(RuntimeError, match="no device 3"):
        table(devices=[0, 3])


def test_regions_go_through_a_file_and_a_document(cli, film):
    np.save("film.npy", film[1:])
    hologram = hololoupe.Hologram("film.npy", z=12e-6, **MICROSCOPE)
    regions = [hologram.wand(30, 50, name="speck"), Region.line([(0, 0), (30, 40)], "diagonal")]
    hololoupe.save_regions("drawn.zip", regions)
    cli(
        "measure",
        "film.npy",
        *OPTICS,
        "--z=12um",
        "--frame-rate=4",
        "--regions=drawn.zip",
        "--save-recipe=film.hololoupe",
        "-o",
        "table.csv",
    )
    rows = rows_of("table.csv")
    assert [(row["region"], row["time_s"]) for row in rows[2:4]] == [("speck", "0.25"), ("diagonal", "0.25")]
    assert float(rows[0]["mean"]) < 0.75 < float(rows[-2]["mean"])
    assert float(rows[1]["length_um"]) == pytest.approx(50 * 5.5 / 40)
    assert json.loads(Path("table.csv.hololoupe").read_text())["export"]["job"] == "measure"
    assert [region.name for region in hololoupe.Hologram("film.hololoupe").regions] == ["speck", "diagonal"]
    cli("plot", "table.csv", "--x=time_s", "--y=mean", "-o", "plot.svg")
    assert {"Time (s)", "speck", "diagonal"} <= set(texts_in("plot.svg"))


def test_a_figure_has_its_width_and_keeps_its_words_as_text(cli, image, backend):
    np.save("image.npy", image)
    hololoupe.save_regions("one.roi", [Region.rectangle(30, 40, 20, 20, "<a & b>")])
    cli(
        "render",
        "image.npy",
        *OPTICS,
        f"--backend={backend}",
        "--z=12um",
        "--regions=one.roi",
        "--overlay=regions,labels,depth",
        "--scale-bar",
        "--split=modulus-phase",
        "--width=170mm",
        "-o",
        "figure.svg",
    )
    assert {"<a & b>", "Modulus", "Phase", "z = 12 µm"} <= set(texts_in("figure.svg"))
    assert float(ET.parse("figure.svg").getroot().get("width").removesuffix("mm")) == pytest.approx(170, abs=0.1)


def test_tracks_are_drawn_only_where_there_are_some(cli, refusal, film):
    np.save("film.npy", film[1:])
    words = ["film.npy", *OPTICS, "--z-range=5um:30um"]
    assert "no tracks to draw" in refusal("render", *words, "--frames=7", "--overlay=tracks", "-o", "trails.svg")
    cli("locate", *words, "-o", "found.csv")
    cli("link", "found.csv", "--rate=10", "--summary=speeds.csv", "-o", "tracks.csv")
    cli("render", *words, "--frames=7", "--tracks=tracks.csv", "--overlay=tracks", "-o", "trails.svg")
    assert Path("trails.svg").read_text().count("<path") >= 4
    assert json.loads(Path("speeds.csv.hololoupe").read_text())["export"]["after"]["job"] == "locate"
    tracks = np.genfromtxt("tracks.csv", delimiter=",", names=True)
    expected = [float(row["straight_speed_um_per_s"]) for row in rows_of("speeds.csv")]
    assert hololoupe.motility(tracks, 10).tracks["straight_speed_um_per_s"] == pytest.approx(expected, rel=1e-5)


def test_unknown_optics_focus_in_pixels(cli, refusal, image):
    np.save("image.npy", image)
    assert "--wavelength" in refusal("render", "image.npy", "--z=auto", "-o", "sharp.npy")
    cli("focus", "image.npy", "--in-pixels", "--at=40,50", "--save-recipe=sharp.hololoupe")
    cli("render", "sharp.hololoupe", "-o", "sharp.npy")
    assert np.load("sharp.npy")[50, 40] < 0.45
    assert "area_px2" in cli("measure", "sharp.hololoupe")["rows"][0]
    assert "--wavelength" in refusal("locate", "sharp.hololoupe", "-o", "found.csv")


def test_a_batch_does_only_what_is_missing(samples):
    def run():
        done = subprocess.run(
            [
                BUILD / "bin/hololoupe-cli",
                "render",
                samples,
                "--each",
                *OPTICS,
                "--z=auto",
                "--z-range=5um:30um",
                "-o",
                "out/{name}.tif",
                "--json",
            ],
            capture_output=True,
        )
        report = json.loads(done.stdout)
        return (
            done.returncode,
            {item["name"]: item["done_before"] for item in report["recordings"]},
            [item["file"] for item in report["failed"]],
        )

    (samples / "c.npy").write_text("not yet a hologram")
    assert run() == (1, {"a": False, "=b": False}, ["c.npy"])
    np.save(samples / "c.npy", record([(60, 50, 20e-6)]))
    Path("out/a.tif").unlink()
    assert run() == (0, {"a": False, "=b": True, "c": False}, [])
    np.save(samples / "c.npy", record([(30, 50, 20e-6)]))
    assert run() == (0, {"a": True, "=b": True, "c": False}, [])


def test_a_batch_gives_one_table(samples, backend):
    (samples / "c.npy").write_text("no hologram")
    table, failed = hololoupe.batch(
        samples, "focus", "depths.csv", backend=backend, z_range=(5e-6, 30e-6), **MICROSCOPE
    )
    assert dict(zip(table["file"], table["z_um"], strict=True)) == pytest.approx({"a.npy": 10, "=b.npy": 16}, rel=0.06)
    assert list(failed) == ["c.npy"]
    assert {row["file"] for row in rows_of("depths.csv")} == {"a.npy", "'=b.npy"}


def test_a_batch_never_writes_two_recordings_into_one_picture(samples, refusal):
    assert "{name}" in refusal("render", samples, "--each", *OPTICS, "-o", "one.png")
    assert "a.npy" in refusal("render", samples, "--each", *OPTICS, "-o", "samples/{name}.npy")
    assert np.load(samples / "a.npy").dtype == np.uint8
