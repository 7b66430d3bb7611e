"""Remakes the pinned versions from `pyproject.toml`'s ranges: `python3 start.py pins`.

A pin that is still in range stays as it is, unless `--upgrade` is given. It then checks that every
supported Python and system has a wheel of each pin, and `--check` does only that.
"""

import argparse
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from start import PINS, ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PYTHONS = [each.rpartition(" ")[2] for each in PYPROJECT["project"]["classifiers"]]
SYSTEMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
)
HEADER = "# Made from pyproject.toml by: python3 start.py pins\n"


def ranges(name):
    """What `pyproject.toml` asks for, for one file of pins."""
    project, groups = PYPROJECT["project"], PYPROJECT["dependency-groups"]
    if name in groups:
        return groups[name]
    if name == "bot":
        return project["dependencies"]
    extra = project["optional-dependencies"][name]
    base = "practice" if "babcom[practice]" in extra else "bot"
    return [*ranges(base), *(each for each in extra if not each.startswith("babcom["))]


def resolve(requirements, *options):
    """uv's own header is left out, since it would repeat any address that uv was given."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--no-header", "--no-annotate"]
    return subprocess.run(
        [*command, "--no-python-downloads", "--only-binary", ":all:", *options],
        input="\n".join(requirements),
        capture_output=True,
        text=True,
        check=False,
    )


def pinned(requirements, *options):
    done = resolve(requirements, "--universal", "--python-version", PYTHONS[0], *options)
    return done.stdout if done.returncode == 0 else sys.exit(done.stderr)


def remake(*, upgrade):
    """All are resolved together first, so that files which share an environment agree."""
    with TemporaryDirectory() as folder:
        together = Path(folder, "together.txt")
        kept = [] if upgrade else [path for path in PINS.values() if path.exists()]
        together.write_text("".join(path.read_text() for path in kept))
        pinned([each for name in PINS for each in ranges(name)], "--output-file", together)
        made = {name: pinned(ranges(name), "--constraint", together) for name in PINS}
    for name, text in made.items():
        PINS[name].write_text(HEADER + text, newline="\n")


def lacking_wheels():
    """uv's complaint for each Python and system on which some pin would have to be compiled."""
    pins = sorted({line for path in PINS.values() for line in path.read_text().splitlines()})

    def complaint(python, system):
        done = resolve(pins, "--no-deps", "--python-version", python, "--python-platform", system)
        return done.returncode and f"Python {python} on {system}:\n{done.stderr}"

    with ThreadPoolExecutor(4) as pool:
        return [*filter(None, pool.map(lambda on: complaint(*on), product(PYTHONS, SYSTEMS)))]


def main():
    parser = argparse.ArgumentParser(prog="start.py pins", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--upgrade", action="store_true", help="take the newest that is in range")
    choice.add_argument("--check", action="store_true", help="change nothing")
    asked = parser.parse_args()
    if not asked.check:
        remake(upgrade=asked.upgrade)
    if complaints := lacking_wheels():
        sys.exit("\n".join(complaints))
    print(f"Every pin has a wheel for Python {PYTHONS[0]} to {PYTHONS[-1]} on each system.")


if __name__ == "__main__":
    main()
