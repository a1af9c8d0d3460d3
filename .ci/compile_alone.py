"""Compiles each file of a build's unity batches by itself, since a batch lends it the includes of the others."""

import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Reading Qt's headers again for each file would take longer than the build. All files of these targets include
# the one that is named here, so it is compiled once for them.
SHARED_HEADERS = {"hololoupe_gui": "QObject", "test_gui": "QTest", "test_engine": "QTest", "test_files": "QTest"}


def commands_for(batch: Path, command: str, build: Path) -> list[list[str]]:
    words = shlex.split(command)
    options = [word for word in words[: words.index("-o")] if not word.startswith(("-O", "-W"))] + ["-w"]
    if shared := SHARED_HEADERS.get(batch.parents[1].stem):
        header = batch.with_name("shared.h")
        header.write_text(f"#include <{shared}>\n")
        subprocess.check_call([*options, "-x", "c++-header", header, "-o", f"{header}.gch"])
        options += ["-include", str(header)]
    sources = re.findall(r'#include "(.*)"', batch.read_text())
    return [[*options, "-fsyntax-only", source] for source in sources if not Path(source).is_relative_to(build)]


def main(build: Path, jobs: int) -> int:
    commands = [
        command
        for entry in json.loads((build / "compile_commands.json").read_text())
        if Path(entry["file"]).parent.name == "Unity"
        for command in commands_for(Path(entry["file"]), entry["command"], build)
    ]
    with ThreadPoolExecutor(jobs) as pool:
        failures = sum(pool.map(lambda command: subprocess.call(command) != 0, commands))
    print(f"{len(commands) - failures} of {len(commands)} files compile alone.")
    return 0 if commands and not failures else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), int(sys.argv[2])))
