#!/usr/bin/env python3
"""Run clang-tidy on each file that has not passed before with the same contents, headers and settings."""
import argparse
import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from includes import ROOT, reachable_files

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "theriac" / "tidy"


def digest(version: bytes, files: list[Path]) -> str:
    state = hashlib.sha256(version)
    for file in files:
        state.update(hashlib.sha256(file.read_bytes()).digest())
    return state.hexdigest()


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
        stamp = CACHE / digest(version, settings + reachable_files(file, folders))
        if stamp.exists():
            return True
        done = subprocess.run([options.clang_tidy, "--quiet", "-p", options.build, file], capture_output=True, text=True)
        if done.returncode == 0:
            stamp.touch()
        else:
            print(done.stdout or done.stderr, end="", flush=True)
        return done.returncode == 0

    # The cases are input for the tests, and no part of the build.
    files = options.files or sorted(file for folder in folders for file in folder.rglob("*.cpp")
                                    if ROOT / "tests" / "cases" not in file.parents)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = sum(pool.map(passes, files))
    print(f"clang-tidy: {passed} of {len(files)} files pass")
    return int(passed < len(files))


if __name__ == "__main__":
    sys.exit(main())
