"""Plants each fault of faults.toml in a copy of the project, and runs the check that must catch it.

Arguments select the faults whose names contain them.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FAULTS = tomllib.loads(Path(__file__).with_name("faults.toml").read_text(encoding="utf-8"))


def run_check(check, root):
    command = [sys.executable, "-m", "pytest", "--exitfirst", *shlex.split(check)]
    environment = os.environ | {"PYTHONPATH": str(root)}
    return subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)


@cache
def passes_without_a_fault(check):
    return run_check(check, ROOT).returncode == pytest.ExitCode.OK


def is_caught(name):
    fault = FAULTS[name]
    with tempfile.TemporaryDirectory() as copy:
        for folder in ("lagreg", "proofs", "tests", "verify"):
            shutil.copytree(ROOT / folder, Path(copy, folder))
        for name_at_root in ("pyproject.toml", "README.md"):
            shutil.copy(ROOT / name_at_root, copy)
        file = Path(copy, "lagreg", fault["file"])
        file.write_text(file.read_text(encoding="utf-8").replace(*fault["change"]), encoding="utf-8")
        run = run_check(fault["check"], copy)
    # An error in a fixture or an import would stop pytest too, and shows nothing.
    failures = [line for line in run.stdout.splitlines() if line.startswith("FAILED")]
    caught = bool(failures) and passes_without_a_fault(fault["check"])
    outcome = f"caught by {failures[0].split()[1]}" if caught else f"MISSED\n{run.stdout[-1500:]}"
    print(f"{name}: {outcome}", flush=True)
    return caught


if __name__ == "__main__":
    chosen = [name for name in FAULTS if any(word in name for word in sys.argv[1:] or [""])]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        caught = sum(pool.map(is_caught, chosen))
    print(f"{caught} of {len(chosen)} faults caught")
    sys.exit(not chosen or caught < len(chosen))
