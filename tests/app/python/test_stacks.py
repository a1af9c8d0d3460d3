"""The axes of a stack are read as the program that wrote it meant them, and only time passes for time."""

import json
from pathlib import Path

import hololoupe
import numpy as np
import pytest
import tifffile
from conftest import frames_of
from PIL import Image


@pytest.fixture
def stack():
    """Its axes are time, z, channel, y and x."""
    return np.random.default_rng(1).integers(1, 4000, (4, 3, 2, 20, 24), dtype=np.uint16)


def write_imagej(stack):
    tifffile.imwrite("in.tif", stack, imagej=True, metadata={"axes": "TZCYX", "finterval": 0.02})


def write_ome_with_time_fastest(stack):
    metadata = {"axes": "CZTYX", "TimeIncrement": 20, "TimeIncrementUnit": "ms"}
    tifffile.imwrite("in.tif", stack.swapaxes(0, 2), ome=True, photometric="minisblack", metadata=metadata)


def write_micro_manager(stack):
    with tifffile.TiffWriter("in.tif") as file:
        for time, channel, z in np.ndindex(4, 2, 3):
            about = {"FrameIndex": time, "SliceIndex": z, "ChannelIndex": channel, "ElapsedTime-ms": 20 * time + z}
            file.write(stack[time, z, channel], metadata=None, extratags=[(51123, "s", 0, json.dumps(about))])


@pytest.mark.parametrize("write", [write_imagej, write_ome_with_time_fastest, write_micro_manager])
def test_the_user_chooses_among_channels_and_depths(cli, refusal, stack, write):
    write(stack)
    message = refusal("info", "in.tif")
    assert all(part in message for part in ["--select", "time  (0 to 3)", "z  (0 to 2)", "channel  (0 to 1)"])
    assert "no channel 2" in refusal("info", "in.tif", "--select=z=0,channel=2")

    np.testing.assert_array_equal(frames_of("in.tif", select={"z": 2, "channel": 1}), stack[:, 2, 1])
    assert cli("info", "in.tif", "--select=z=2,channel=1")["frame_rate"] == pytest.approx(50)
    np.testing.assert_array_equal(frames_of("in.tif", select="time=3,channel=0"), stack[3, :, 0])
    assert "frame_rate" not in cli("info", "in.tif", "--select=time=3,channel=0")


def test_stage_positions_are_not_frames(cli, refusal, stack):
    with tifffile.TiffWriter("in.tif", ome=True) as file:
        for position in range(3):
            file.write(
                stack[:, position, 0], photometric="minisblack", metadata={"axes": "TYX", "PhysicalSizeX": 1 + position}
            )
    assert "position  (0 to 2)" in refusal("info", "in.tif")
    np.testing.assert_array_equal(frames_of("in.tif", select={"position": 1}), stack[:, 1, 0])
    assert cli("info", "in.tif", "--select=position=1")["pixel"] == 2e-6
    assert "no axis chanel" in refusal("info", "in.tif", "--select=position=1,chanel=0")


def test_a_recipe_keeps_the_choice(cli, stack):
    write_imagej(stack)
    cli("render", "in.tif", "--select=z=1,channel=1", "--view=raw", "-o", "a.npy", "--save-recipe=r.hololoupe")
    np.testing.assert_array_equal(hololoupe.open_recipe("r.hololoupe")[2].render("raw"), stack[2, 1, 1])


def test_an_older_recipe_still_takes_every_plane(cli, stack):
    write_imagej(stack)
    Path("old.hololoupe").write_text('{"format": "hololoupe-recipe", "version": 2, "input": "in.tif"}')
    cli("render", "old.hololoupe", "--view=raw", "-o", "all.npy")
    np.testing.assert_array_equal(np.load("all.npy"), stack.reshape(-1, 20, 24))


def test_each_frame_keeps_its_own_time(cli, stack):
    times = {"DeltaT": [0, 0.1, 0.2, 0.9], "DeltaTUnit": ["s"] * 4}
    tifffile.imwrite(
        "in.tif", stack[:, 0, 0], ome=True, photometric="minisblack", metadata={"axes": "TYX", "Plane": times}
    )
    info = cli("info", "in.tif")
    assert "frame_rate" not in info
    assert info["duration"] == pytest.approx(0.9)
    assert [warning["code"] for warning in info["warnings"]] == ["uneven-times"]


def test_a_stack_with_one_directory_has_all_its_frames(cli, stack):
    tifffile.imwrite("in.tif", stack[:, 0, 0], photometric="minisblack", truncate=True)
    np.testing.assert_array_equal(frames_of("in.tif"), stack[:, 0, 0])


def test_a_look_up_table_only_shows_the_values(cli, image):
    fire = np.random.default_rng(2).integers(0, 256, (3, 256), dtype=np.uint16) * 256
    tifffile.imwrite("in.tif", image, imagej=True, colormap=fire)
    np.testing.assert_array_equal(frames_of("in.tif"), [image])


@pytest.mark.parametrize("colours", [1, 3, 4])
def test_a_short_last_axis_holds_colours(cli, image, colours):
    np.save("in.npy", np.stack([image, image // 2, image // 3, image // 4][:colours], axis=-1))
    np.testing.assert_array_equal(frames_of("in.npy", channel="red"), [image])


def test_a_jpeg_gives_its_stored_pixels_whatever_its_rotation(cli, image):
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.fromarray(image).save("turned.jpg", exif=turned)
    Image.fromarray(image).save("plain.jpg")
    np.testing.assert_array_equal(frames_of("turned.jpg"), frames_of("plain.jpg"))


def test_the_channels_that_tifffile_assumes_are_frames_where_they_are_many(refusal, film):
    tifffile.imwrite("many.tif", film, imagej=True)
    np.testing.assert_array_equal(frames_of("many.tif"), film)
    tifffile.imwrite("two.tif", film[:2], imagej=True)
    assert "channel  (0 to 1)" in refusal("info", "two.tif")
