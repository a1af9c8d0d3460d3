"""hololoupe-slurm, against an sbatch that runs each job at once."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import BUILD, MICROSCOPE, options_for

SCRIPT = Path(__file__).parents[3] / "app/cluster/hololoupe-slurm"
SBATCH = """#!/bin/bash
echo "$*" >>submitted
tasks=0
while [[ $1 == --* ]]; do [[ $1 != --array=* ]] || tasks=${1#*=}; shift; done
for task in ${tasks//,/ }; do
    [[ $3$task == part$KILLED ]] || SLURM_ARRAY_TASK_ID=$task "$@" >>log 2>&1
done
echo "$(wc -l <submitted);cluster"
"""
SEARCH = [*options_for(MICROSCOPE), "--z-range=5um:30um", "--planes=30", "--backend=cpu"]
FIXED = ["--method=threshold", "--sigmas=5", "--fixed-threshold"]


@pytest.fixture
def slurm(cli, film):
    np.save("my film.npy", film)
    for name, text in {"sbatch": SBATCH, "squeue": "#!/bin/sh\necho $QUEUED\n"}.items():
        Path(name).write_text(text)
        Path(name).chmod(0o755)

    def submit(*words, **environment):
        environment = {**os.environ, **environment, "PATH": f"{Path.cwd()}:{BUILD / 'bin'}:{os.environ['PATH']}"}
        return subprocess.run([SCRIPT, "the run", *words], env=environment, capture_output=True, text=True)

    return submit


def tracks_of_one_run(cli, options):
    cli("locate", "my film.npy", *options, "-o", "found.csv")
    assert cli("link", "found.csv", "--memory=1", "-o", "tracks.csv")["detections"] >= 16
    return Path("tracks.csv").read_text()


@pytest.mark.parametrize(
    ("tasks", "options"),
    [(4, FIXED), (12, [*FIXED, "--background=median"]), (3, ["--background=moving:5", "--frames=1:"])],
)
def test_the_parts_add_up_to_one_run(cli, slurm, tasks, options):
    done = slurm(f"--tasks={tasks}", "--link", "--memory=1", "--", "my film.npy", *SEARCH, *options)
    assert done.returncode == 0, done.stderr
    assert Path("the run/tracks.csv").read_text() == tracks_of_one_run(cli, [*SEARCH, *options])
    assert Path("the run/shared-background.npy").exists() == ("--background=median" in options)
    _, array, link = Path("submitted").read_text().splitlines()
    assert "--gres=gpu:1" in array
    assert "--dependency=afterok:1 " in array
    assert "--dependency=afterok:2 " in link


def test_only_a_missing_part_is_run_again(cli, slurm):
    words = ["--tasks", "3", "--no-gpu", "--link=--memory=1", "--", "my film.npy", *SEARCH, *FIXED]
    slurm(*words, KILLED="1")
    assert not Path("the run/tracks.csv").exists()
    assert "still queued" in slurm(*words, QUEUED="2").stderr
    assert "another request" in slurm(*words, "--sigmas=6").stderr

    assert slurm(*words).returncode == 0
    assert "--array=1 " in Path("submitted").read_text().splitlines()[3]
    assert "gpu" not in Path("submitted").read_text().replace(str(Path.cwd()), "")
    assert Path("the run/tracks.csv").read_text() == tracks_of_one_run(cli, [*SEARCH, *FIXED])


@pytest.mark.parametrize("changed", ["recipe", "recording"])
def test_parts_belong_to_one_recipe_and_one_recording(cli, slurm, film, changed):
    save = ["render", "my film.npy", *SEARCH, "--frames=0", "-o", "first.npy", "--save-recipe", "run.hololoupe"]
    cli(*save)
    words = ["--tasks=2", "--", "run.hololoupe", "--backend=cpu", *FIXED]
    assert slurm(*words).returncode == 0
    if changed == "recipe":
        cli(*save, "--index=1.4")
    else:
        np.save("my film.npy", film[::-1])
    assert "another request, recipe or recording" in slurm(*words).stderr


def test_a_strangers_part_is_refused_and_a_failed_request_can_be_mended(slurm):
    slurm("--tasks=2", "--", "missing.npy", *SEARCH)
    assert slurm("--tasks=2", "--", "my film.npy", *SEARCH, *FIXED).returncode == 0
    assert Path("the run/tracks.csv").exists()
    Path("the run/request").unlink()
    assert "another request" in slurm("--tasks=2", "--", "my film.npy", *SEARCH, *FIXED).stderr


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["--tasks=0", "--", "in"],
        ["--sigmas", "--", "in"],
        ["two", "--", "in"],
        ["--", "in", "-o", "x"],
        ["--link=--memory 3", "--", "in"],
    ],
)
def test_wrong_usage_submits_nothing(slurm, words):
    assert slurm(*words).returncode == 2
    assert not Path("submitted").exists()
