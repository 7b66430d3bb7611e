"""Sets Babcom up in `.venv`, with nothing but Python and pip, and then does one thing.

python3 start.py practice   open the practice table
python3 start.py test       run the tests
python3 start.py lint       run ruff, mypy and the import rules
python3 start.py run        run the bot; any other `babcom` command works too
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PROGRAMS = HOME / ("Scripts" if os.name == "nt" else "bin")


def install(extra: str) -> None:
    """Install the project with one extra, unless that is done for this `pyproject.toml`."""
    stamp = HOME / f"installed-{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    sys.stderr.write("Setting up .venv. This happens once.\n")
    if not any(PROGRAMS.glob("pip*")):
        venv.create(HOME, with_pip=True)
    call("python", "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", f".[{extra}]")
    stamp.write_text(wanted)


def call(program: str, *arguments: str, folder: Path = ROOT) -> None:
    if status := subprocess.call([PROGRAMS / program, *arguments], cwd=folder):
        sys.exit(status)


def main(job: str = "--help", *arguments: str) -> None:
    if job == "test":
        install("test")
        # The simulated Discord idles after each command, so more workers than cores pay off.
        call("pytest", "-q", "-n", "4", *arguments)
    elif job == "lint":
        install("lint")
        install("practice")
        call("ruff", "check")
        call("ruff", "format", "--check")
        call("mypy")
        call("lint-imports")
    else:
        install("practice")
        call("babcom", job, *arguments, folder=Path.cwd())


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - This script runs before anything is installed.
        sys.exit("Babcom needs Python 3.11 or later.")
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
