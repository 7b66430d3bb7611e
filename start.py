"""Sets Babcom up in `.venv`, with nothing but Python and pip, and then does one thing.

python3 start.py practice    open the practice table
python3 start.py run         run the bot; any other `babcom` command works too
python3 start.py test        run the tests; pytest's arguments work too
python3 start.py lint        run ruff, mypy and the import rules
python3 start.py benchmark   print the figures of docs/performance.md
python3 start.py pins        remake the pinned versions; --upgrade takes the newest
"""

import hashlib
import os
import subprocess
import sys
import sysconfig
import venv
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / os.environ.get("BABCOM_VENV", ".venv")
PYTHON = HOME / "Scripts/python.exe" if os.name == "nt" else HOME / "bin/python"
PINS = {
    "bot": ROOT / "requirements.txt",
    **{name: ROOT / f"pins/{name}.txt" for name in ("practice", "test", "lint", "build", "uv")},
}
"""Each file lists everything that one job needs, at exact versions. `build` installs Babcom."""

_QUIETLY = "--quiet", "--disable-pip-version-check"
_NO_PIP = (
    "This Python has no pip. On Debian or Ubuntu, run: sudo apt install python{}.{}-venv\n"
    "Then run this again."
)
_NOT_INSTALLED = (
    "pip could not install Babcom's packages, and says why above. Check the network, and run this "
    "again. docs/hosting.md lists the Pythons and systems that the packages are made for."
)


def install(name: str) -> None:
    """Install one file of pins and the checkout, unless that is done for them as they now are."""
    files = PINS[name], PINS["build"]
    contents = b"".join(path.read_bytes() for path in (*files, ROOT / "pyproject.toml"))
    stamp, wanted = packages() / f"installed-{name}", hashlib.sha256(contents + bytes(ROOT))
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    sys.stderr.write(f"Setting up {HOME.name}. This happens once.\n")
    if not (PYTHON.exists() and (packages() / "pip").exists()):
        create()
    pip(PYTHON, *(f"--requirement={path}" for path in files))
    pip(PYTHON, "--no-build-isolation", "--editable", ".")
    stamp.write_text(wanted.hexdigest())


def packages() -> Path:
    """Its name has Python's version in it, so after an upgrade of Python all is installed anew."""
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(HOME)}))


def create() -> None:
    """The interpreter is linked, since a copy of some builds cannot find its own libraries."""
    brings_pip = find_spec("ensurepip") is not None
    if not (brings_pip or find_spec("pip")):
        sys.exit(_NO_PIP.format(*sys.version_info))
    # venv would keep a broken interpreter, and what was installed for it may not suit this one.
    for stale in [*PYTHON.parent.glob("python*"), *HOME.glob("**/site-packages/installed-*")]:
        stale.unlink()
    venv.create(HOME, with_pip=brings_pip, symlinks=os.name != "nt")
    if not brings_pip:
        # Debian's Python cannot put pip in a new environment, but its own pip can copy one there.
        pip(Path(sys.executable), f"--target={packages()}", f"--constraint={PINS['bot']}", "pip")


def pip(python: Path, *what: str) -> None:
    """With `--no-deps`, nothing is installed that is not pinned."""
    command = [str(python), "-m", "pip", "install", *_QUIETLY, "--no-deps", *what]
    if subprocess.call(command, cwd=ROOT):
        sys.exit(_NOT_INSTALLED)


def lint() -> None:
    for tool in ("ruff check", "ruff format --check", "mypy", "lint-imports"):
        program, *options = tool.split()
        status = subprocess.call([PYTHON.with_name(program), *options], cwd=ROOT)
        if status:
            sys.exit(status)


def become(*arguments: str) -> None:
    """Run Python in place of this process, so that Ctrl+C and SIGTERM go straight to it."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    with subprocess.Popen(command) as process:
        while process.returncode is None:
            with suppress(KeyboardInterrupt):
                process.wait()
    sys.exit(process.returncode)


_TOOLS = {
    # Tests of the real process spend time waiting, so more workers than cores pay off.
    "test": ("test", "pytest -q -n 3 --dist worksteal"),
    "benchmark": ("test", "tools.benchmark"),
    "pins": ("uv", "tools.pins"),
}
"""The pins that each needs, and the module that it runs in the checkout."""


def main(job: str = "--help", *arguments: str) -> None:
    if job in ("--help", "-h"):
        sys.stdout.write(__doc__)
    elif job in _TOOLS:
        pins, module = _TOOLS[job]
        install(pins)
        os.chdir(ROOT)
        become("-m", *module.split(), *arguments)
    elif job == "lint":
        install("lint")
        lint()
    else:
        install("practice" if job == "practice" else "bot")
        become("-P", "-m", "bot", job, *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - This script runs before anything is installed.
        sys.exit("Babcom needs Python 3.11 or later.")
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
