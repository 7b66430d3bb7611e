"""Checks the tests by planting faults in `rules/`, one at a time: `python -m tools.mutation`.

Each fault is planted in a fork of one pytest session, which runs the tests that reach its line,
the quickest first. Slow and random tests are left out, so one may catch a fault that is listed.
We do not use mutmut, which skips decorated functions, such as every property.
"""

import ast
import gc
import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from itertools import accumulate
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import CodeType, FunctionType
from typing import NamedTuple

import click
import pytest
from coverage import CoverageData

ROOT = Path(__file__).parents[1]
SURVIVORS, TIMES = ROOT / ".mutation-survivors.json", ROOT / ".mutation-times.json"
BUDGET, MOST_SECONDS = 30, 120
"""A fault gets so many seconds of tests, as they were timed. One that hangs them is caught."""
QUICK = "--ignore=tests/process", "-k", "not fuzzing and not stateful and not test_practice"
SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.FloorDiv: ast.Mult,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.And: ast.Or,
    ast.Or: ast.And,
}


class Fault(NamedTuple):
    path: Path
    place: int
    line: int
    function: str
    what: str

    @property
    def key(self):
        """It outlives edits that only move the line."""
        return f"{self.path.relative_to(ROOT)} {self.function}: {self.what}"


def mutate(node):
    """Plant this node's fault and describe it, or return None if it has none."""
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPS:
            node.op = SWAPS[type(op)]()
        case ast.Compare(ops=[op, *_]) if type(op) in SWAPS:
            node.ops[0] = SWAPS[type(op)]()
        case ast.Call(func=ast.Name(id="min" | "max" as name)):
            node.func.id = "max" if name == "min" else "min"
        case ast.Expr(value=ast.Call() as call):
            node.value = ast.BoolOp(ast.And(), [ast.Constant(False), call])
            return f"without {ast.unparse(call)}"
        case _:
            return None
    return ast.unparse(node)


def nodes(tree):
    """Each node within a function, with that function's name."""
    everything = [*ast.walk(tree)]
    owners = {n: f"{c.name}." for c in everything if isinstance(c, ast.ClassDef) for n in c.body}
    return {
        node: owners.get(function, "") + function.name
        for function in everything
        if isinstance(function, ast.FunctionDef)
        for line in function.body
        for node in ast.walk(line)
    }


def faults(path):
    for place, (node, function) in enumerate(nodes(ast.parse(path.read_text("utf-8"))).items()):
        if what := mutate(node):
            yield Fault(path, place, node.lineno, function, what)


def codes_in(code):
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from codes_in(inner)


def plant(fault, functions):
    """Give the functions that are already imported the faulty file's code."""
    tree = ast.parse(fault.path.read_text("utf-8"))
    mutate([*nodes(tree)][fault.place])
    module = compile(ast.fix_missing_locations(tree), str(fault.path), "exec")
    codes = {(code.co_qualname, code.co_firstlineno): code for code in codes_in(module)}
    for function in functions:
        old = function.__code__
        if old.co_filename == module.co_filename and old.co_name != "<lambda>":
            function.__code__ = codes[old.co_qualname, old.co_firstlineno]


def covering(data, times, fault):
    """The quickest first. A test that is named for its game or its module counts as quicker."""
    contexts = data.contexts_by_lineno(str(fault.path)).get(fault.line, [])
    kin = {fault.path.parent.name, fault.path.stem}
    tests = sorted({context.rpartition("|")[0] for context in contexts} & times.keys())
    tests.sort(key=lambda test: times[test] / 5 ** sum(word in test for word in kin))
    starts = accumulate((times[test] for test in tests), initial=0)
    return [test for test, start in zip(tests, starts, strict=False) if start < BUDGET]


class Trials:
    """A pytest plugin that tries each fault in place of running the tests once."""

    def __init__(self, chosen, jobs):
        self.chosen, self.survivors, self._jobs, self._running = chosen, [], jobs, {}

    def pytest_runtestloop(self, session):
        items, data = {item.nodeid: item for item in session.items}, CoverageData()
        data.read()
        times = json.loads(TIMES.read_text())
        gc.unfreeze()
        functions = [each for each in gc.get_objects() if type(each) is FunctionType]
        gc.freeze()
        for fault in self.chosen:
            tests = [items[test] for test in covering(data, times, fault) if test in items]
            if len(self._running) == self._jobs:
                self._reap()
            if not (child := os.fork()):
                self._try(session, fault, functions, tests)
            self._running[child] = fault
        while self._running:
            self._reap()
        return True

    @staticmethod
    def _try(session, fault, functions, tests):
        """In the fork. Its status is 0 if the fault survives, and 2 if it could not be planted."""
        status = 2
        try:
            signal.alarm(MOST_SECONDS)
            plant(fault, functions)
            for test in tests:
                if not session.testsfailed:
                    test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
            status = min(session.testsfailed, 1)
        finally:
            os._exit(status)

    def _reap(self):
        child, status = os.wait()
        fault, status = self._running.pop(child), os.waitstatus_to_exitcode(status)
        assert status != 2, f"{fault} could not be planted"
        if status == 0:
            self.survivors.append(fault)
            print(f"{fault.path.relative_to(ROOT)}:{fault.line}: {fault.what[:120]}", flush=True)


def record(jobs, files, *, append):
    """Time each test, and note the lines that it reaches. A failing one would catch every fault."""
    options = ["-vv", "--durations=0", "--cov=rules", "--cov-context=test", "--cov-report=", *QUICK]
    options += [f"-n{jobs}", *["--cov-append"] * append, *files]
    command = sys.executable, "-m", "pytest", *options
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode:
        sys.exit(run.stdout[-3000:] + run.stderr)
    times = Counter()
    for seconds, test in re.findall(r"(?m)^([\d.]+)s (?:setup|call|teardown) +(.+)", run.stdout):
        times[test] += float(seconds) + 0.001
    TIMES.write_text(json.dumps((json.loads(TIMES.read_text()) if append else {}) | times))


def survivors_of(chosen, jobs):
    trials = Trials(chosen, jobs)
    with TemporaryDirectory() as scratch:
        os.environ["PYTEST_DEBUG_TEMPROOT"] = scratch
        if failure := pytest.main(["-s", "-p", "no:terminal", *QUICK], [trials]):
            sys.exit(failure)
    return trials.survivors


def last_survivors(everything):
    """The last run's size, less the survivors whose code has gone, and the others."""
    last = json.loads(SURVIVORS.read_text())
    found = [fault for fault in everything if fault.key in last["survivors"]]
    gone = {*last["survivors"]} - {fault.key for fault in found}
    for key in sorted(gone):
        print(f"No longer in the code: {key}")
    return last["planted"] - len(gone), found


@click.command(help=__doc__)
@click.option("--sample", default=300, show_default=True, help="How many faults to plant.")
@click.option("--seed", default=1, show_default=True)
@click.option("--replant", is_flag=True, help="Try only the faults that survived the last run.")
@click.option("--reuse", is_flag=True, help="Use the last run's record of which test runs what.")
@click.option("--add", multiple=True, help="Record only these tests. With --reuse, keep the rest.")
@click.option("--jobs", default=os.cpu_count(), help="How many cores to use.")
@click.argument("folders", nargs=-1)
def main(*, sample, seed, replant, reuse, add, jobs, folders):
    if replant and (folders or not SURVIVORS.exists()):
        raise click.UsageError("--replant needs an earlier run, and takes no folders.")
    os.chdir(ROOT)
    if add or not reuse:
        record(jobs, add, append=reuse)
    paths = sorted(path for name in folders or ["rules"] for path in (ROOT / name).rglob("*.py"))
    everything = [fault for path in paths for fault in faults(path)]
    planted = min(sample, len(everything))
    chosen = Random(seed).sample(everything, planted)
    if replant:
        planted, chosen = last_survivors(everything)
    keys = [fault.key for fault in survivors_of(chosen, jobs)]
    SURVIVORS.write_text(json.dumps({"planted": planted, "survivors": keys}, indent=2))
    print(f"{planted - len(keys)} of {planted} faults caught, from {len(everything):,} possible")


if __name__ == "__main__":
    main()
