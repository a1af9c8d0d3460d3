"""What `cmake --install` lays out works from anywhere, on an awkward machine too."""

import gzip
import json
import os
import shutil
import subprocess

import numpy as np
import pytest
from conftest import BUILD, skip_unless_required


def output_of(*command, **environment):
    done = subprocess.run(command, env={**os.environ, **environment}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix") / "l'été опыт"
    output_of("cmake", "--install", BUILD, "--prefix", folder)
    return folder


@pytest.fixture(scope="module", params=["fr_FR", "ru_RU"])
def awkward_machine(request, tmp_path_factory):
    """Decimal commas, and a home in which nothing can be written, even by root."""
    if not os.path.exists(f"/usr/share/i18n/locales/{request.param}"):
        skip_unless_required("locales", "the sources of the system's locales are not installed")
    folder, name = tmp_path_factory.mktemp("locales"), f"{request.param}.UTF-8"
    output_of("localedef", "--inputfile", request.param, "--charmap", "UTF-8", folder / name)
    machine = {"LOCPATH": str(folder), "LC_ALL": name, "LANG": name, "HOME": "/dev/null"}
    assert output_of("locale", "decimal_point", **machine) == ",\n"
    return {**machine, "XDG_CONFIG_HOME": "", "XDG_CACHE_HOME": ""}


def test_the_command_line_renders_the_sample(prefix, awkward_machine, cli):
    sample = "share/hololoupe/samples/inline.hololoupe"
    cli("render", BUILD / sample, "--z=1.5mm", "--backend=cpu", "-o", "expected.npy")
    words = ["render", prefix / sample, "--z=1,5mm", "--backend=cpu", "-o", "résultat.npy", "--save-recipe=да.json"]
    report = output_of(prefix / "bin/hololoupe-cli", *words, "--json", DISPLAY="", **awkward_machine)
    assert json.loads(report)["z"] == 1.5e-3
    np.testing.assert_array_equal(np.load("résultat.npy"), np.load("expected.npy"))
    assert cli("info", "да.json")["width"] == np.load("expected.npy").shape[1]


def test_the_window_draws_the_sample_without_opengl(prefix, awkward_machine):
    window = [prefix / "bin/hololoupe", "--backend=cpu", "--time-drag"]
    report = output_of(*window, QT_QPA_PLATFORM="offscreen", **awkward_machine)
    assert json.loads(report)["display"] == "painter"


def test_a_back_end_that_will_not_load_is_named_and_passed_over(prefix, tmp_path):
    copy = shutil.copytree(prefix, tmp_path / "broken")
    for name in ("cuda", "opencl"):
        (copy / f"lib/hololoupe/{name}.so").write_text("not a library")
    found = json.loads(output_of(copy / "bin/hololoupe-cli", "devices", "--json"))
    assert [device["backend"] for device in found["devices"]] == ["cpu"]
    assert ["does not load" in missing["reason"] for missing in found["unavailable"]] == [True, True]


def test_the_manual_page_lists_each_option_once(prefix):
    page = gzip.decompress((prefix / "share/man/man1/hololoupe-cli.1.gz").read_bytes()).decode()
    assert [page.count(rf"\fB\-\-{name}\fR") for name in ("wavelength", "sigmas", "search")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("hololoupe-cli l", "locate link"),
        ("hololoupe-cli render in.png --wave", "--wavelength"),
        ("hololoupe-cli render --view i", "intensity imaginary"),
        ("hololoupe-cli focus --metric t", "tenengrad tamura"),
        ("hololoupe-cli render l", ""),
        ("hololoupe --mode o", "off-axis"),
    ],
)
def test_bash_completes(prefix, line, offers):
    script = """source "$0"; COMP_WORDS=("$@"); "_${1//-/_}" "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}" """
    words = line.split()
    assert (
        output_of("bash", "-c", script, prefix / "share/bash-completion/completions" / words[0], *words)
        == offers + "\n"
    )
