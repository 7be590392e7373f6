#!/usr/bin/env python3
"""Run clang-tidy on each unit of a build that has not passed before with the same contents, headers and settings."""
import argparse
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from includes import ROOT, includes, reachable_files

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "theriac" / "tidy"


def digest(version: bytes, files: list[Path]) -> str:
    state = hashlib.sha256(version)
    for file in files:
        state.update(hashlib.sha256(file.read_bytes()).digest())
    return state.hexdigest()


def units_of(build: Path) -> list[Path]:
    """What the build compiles, without generated code. The longest come first, so that no core is left idle."""
    compiled = {Path(entry["file"]) for entry in json.loads((build / "compile_commands.json").read_text())}
    units = [file for file in compiled if file.parent.name == "Unity" or build.resolve() not in file.parents]
    return sorted(units, key=lambda unit: (-len(includes(unit)), unit))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a finished build")
    parser.add_argument("files", nargs="*", type=Path, help="default: all")
    parser.add_argument("--clang-tidy", default="clang-tidy-22")
    options = parser.parse_args()

    folders = [ROOT / "src", ROOT / "tests"]
    version = subprocess.check_output([options.clang_tidy, "--version"])
    settings = [ROOT / ".clang-tidy", ROOT / "cmake" / "Compiler.cmake"]
    settings += sorted(file for folder in folders for file in folder.rglob(".clang-tidy"))
    CACHE.mkdir(parents=True, exist_ok=True)

    def passes(file: Path) -> bool:
        # A unit of several sources holds only their paths, which differ between checkouts.
        stamp = CACHE / digest(version, settings + reachable_files(file, folders)[file.parent.name == "Unity":])
        if stamp.exists():
            return True
        done = subprocess.run([options.clang_tidy, "--quiet", "-p", options.build, file], capture_output=True, text=True)
        if done.returncode == 0:
            stamp.touch()
        else:
            print(done.stdout or done.stderr, end="", flush=True)
        return done.returncode == 0

    files = options.files or units_of(options.build)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = sum(pool.map(passes, files))
    print(f"clang-tidy: {passed} of {len(files)} units pass")
    return int(passed < len(files))


if __name__ == "__main__":
    sys.exit(main())
