"""`start.py`'s environment and its pins. Nothing is installed in these tests."""

import re
import subprocess
import sys
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import start
from tools.pins import PYPROJECT, PYTHONS, ranges

linked = pytest.mark.skipif(sys.platform == "win32", reason="Windows copies the interpreter")


@pytest.fixture
def pips(tmp_path, monkeypatch):
    """What pip is asked, on a Python that has a pip of its own and no `ensurepip`."""
    asked = []
    monkeypatch.setattr(start, "HOME", tmp_path)
    monkeypatch.setattr(start, "PYTHON", tmp_path / "bin/python")
    monkeypatch.setattr(start.subprocess, "call", lambda command, **_: asked.append(command))
    monkeypatch.setattr(start, "find_spec", lambda module: module == "pip" or None)
    return asked


@linked
@pytest.mark.usefixtures("pips")
def test_a_link_to_a_python_that_has_gone_is_made_anew():
    start.install("test")
    start.PYTHON.unlink()
    start.PYTHON.symlink_to(start.HOME / "uninstalled")
    start.install("bot")
    assert start.PYTHON.is_symlink()
    assert subprocess.check_output([start.PYTHON, "-c", "print(5)"], text=True) == "5\n"
    assert [stamp.name for stamp in start.packages().glob("installed-*")] == ["installed-bot"]


@linked
def test_only_pins_are_installed_and_with_no_option_that_pip_22_lacks(pips):
    start.install("practice")
    assert [command[0] for command in pips] == [sys.executable, *[str(start.PYTHON)] * 2]
    assert all("--no-deps" in command and "--python" not in command for command in pips)
    assert f"--requirement={start.PINS['practice']}" in pips[1]
    assert "--no-build-isolation" in pips[2]


@linked
def test_it_installs_again_only_when_the_pins_change(pips, tmp_path, monkeypatch):
    monkeypatch.setitem(start.PINS, "bot", pins := tmp_path / "pins.txt")
    for text, installs in (("click==8.2", True), ("click==8.2", False), ("click==8.3", True)):
        pips.clear()
        pins.write_text(text)
        start.install("bot")
        assert bool(pips) == installs


@pytest.mark.usefixtures("pips")
def test_a_python_with_no_pip_at_all_names_the_package_to_install(monkeypatch):
    monkeypatch.setattr(start, "find_spec", lambda _module: None)
    with pytest.raises(SystemExit, match=rf"apt install python3\.{sys.version_info.minor}-venv"):
        start.install("bot")


def lines_of(name):
    return [line for line in start.PINS[name].read_text().splitlines() if not line.startswith("#")]


def applying(requirements, **place):
    found = map(Requirement, requirements)
    return [
        each for each in found if not each.marker or each.marker.evaluate({"extra": ""} | place)
    ]


def versions(name, **place):
    pins = applying(lines_of(name), **place)
    return {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}


def unmet(requirements, pinned):
    return [
        str(each)
        for each in requirements
        if (version := pinned.get(canonicalize_name(each.name))) is None
        or not each.specifier.contains(version)
    ]


@pytest.mark.parametrize("name", start.PINS)
def test_the_pins_are_exact_hold_no_address_and_satisfy_pyproject(name):
    assert all(re.fullmatch(r"[\w-]+==[\w.]+( ; [^/@]+)?", line) for line in lines_of(name))
    for python in PYTHONS:
        for system in ("linux", "darwin", "win32"):
            place = {"python_version": python, "python_full_version": f"{python}.0"}
            place["sys_platform"] = system
            wanted, pinned = applying(ranges(name), **place), versions(name, **place)
            assert unmet(wanted, pinned) == [], "run: python3 start.py pins"


def test_the_pins_of_the_build_satisfy_the_build_system():
    assert unmet(applying(PYPROJECT["build-system"]["requires"]), versions("build")) == []


def test_files_that_share_an_environment_agree():
    together = {pin for name in start.PINS for pin in versions(name).items()}
    assert len(together) == len(dict(together))


def test_the_pins_hold_all_that_their_packages_need_and_nothing_else():
    pinned = versions("test")
    needs = [need for name in pinned for need in applying(metadata.requires(name) or [])]
    needed = {canonicalize_name(each.name) for each in [*needs, *applying(ranges("test"))]}
    assert needed == set(pinned)
    assert "av" not in pinned
