"""Build the wheel, install it with no extras in a clean environment, and use it from elsewhere."""

import json
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
LARGEST_WHEEL = 25_000_000  # bytes


def run(*command: str | Path, cwd: Path) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"The wheel {fault}.")


def check(folder: Path) -> None:
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT, cwd=folder)
    [wheel] = folder.glob("*.whl")
    require(wheel.stat().st_size < LARGEST_WHEEL, "is too large")
    with zipfile.ZipFile(wheel) as archive:
        files = {Path(name).name: name for name in archive.namelist()}
        require({"LICENSE", "NOTICE", "py.typed"} <= files.keys(), "lacks a notice or py.typed")
        notice = archive.read(files["NOTICE"]).decode()
    for name in files:
        if name.endswith((".tagger", ".keysift")):
            require(name in notice, f"carries {name}, which NOTICE does not credit")

    venv.create(folder / "clean", with_pip=True)
    programs = folder / "clean/bin"
    run(programs / "pip", "install", "--quiet", wheel, cwd=folder)
    (folder / "note.txt").write_text("The tidal turbine feeds the island grid.")
    found = run(programs / "keysift", "extract", "note.txt", "--format=jsonl", cwd=folder)
    require("tidal turbine" in found, "extracts the wrong phrases")
    outputs = "--format=json", "--plot=bars.png", "--report=report.html"
    compared = json.loads(run(programs / "keysift", "compare", *outputs, cwd=folder))
    require(compared["datasets"][0]["documents"] == 30, "does not compare on the whole sample")
    print(f"{wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB, and it runs with no extras")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
