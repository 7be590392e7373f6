#!/usr/bin/env python3
"""Run the commands that the manual shows.

A `sh` block must succeed. In a `console` block, each `$ ` line is a command and the lines after it are its output,
in which `...` stands for any lines, or for the rest of one. Each page runs in a folder of its own. `./dev` commands are left to CI, and a
block is skipped if it needs an optional program that is missing, unless THERIAC_NO_SKIPS is set.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from includes import ROOT

OPTIONAL = ("rustc", "cargo", "ccache", "dot")
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def matches(expected: str, actual: str) -> bool:
    def pattern_of(line: str) -> str:
        if line.strip() == "...":
            return "(?:.*\n)*"
        return re.escape(line.removesuffix("...")) + (".*\n" if line.endswith("...") else "\n")

    pattern = "".join(map(pattern_of, expected.splitlines()))
    return re.fullmatch(pattern, actual) is not None


def run(script: str, folder: Path, path: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["bash", "-ec", script], cwd=folder, env=os.environ | {"PATH": path}, text=True, timeout=300,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def check_block(kind: str, text: str, folder: Path, path: str) -> list[str]:
    if kind == "":
        return ["a block must say what it holds: sh, console, text or a language"]
    if kind not in ("sh", "console"):
        return []
    missing = [name for name in OPTIONAL if re.search(rf"\b{name} ", text) and not shutil.which(name)]
    if missing and "THERIAC_NO_SKIPS" not in os.environ:
        print(f"skipping a block that needs {missing[0]}")
        return []
    if kind == "sh":
        known = re.findall(r"^  ([\w-]+)", run(f"{ROOT}/dev help", folder, path).stdout, re.MULTILINE)
        problems = [f"./dev has no command '{name}'" for name in re.findall(r"^\./dev (\S+)", text, re.MULTILINE)
                    if name not in known]
        done = run(re.sub(r"^\./dev .*", "", text, flags=re.MULTILINE), folder, path)
        return problems + [f"exit status {done.returncode}:\n{done.stdout}"] * (done.returncode != 0)
    steps = [step.partition("\n") for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]]
    return [f"`{command}` prints:\n{output}" for command, _, expected in steps
            if not matches(expected, output := run(command, folder, path).stdout)]


def check_page(page: Path, build: Path, path: str) -> list[str]:
    text = page.read_text()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "build").symlink_to(build)
        for shared in ("examples", "rules", "tests/cases"):
            shutil.copytree(ROOT / shared, folder / shared)
        return [f"{page.relative_to(ROOT)}:{text.count(chr(10), 0, block.start()) + 1}: error: {problem}"
                for block in FENCE.finditer(text) for problem in check_block(block[1], block[2], folder, path)]


def install_library(build: Path, prefix: Path) -> None:
    """The examples in C and Python use an installation, as their readers would."""
    subprocess.run(["cmake", "--install", build, "--prefix", prefix], check=True, stdout=subprocess.DEVNULL)
    libraries = next(prefix.glob("lib*/**/libtheriac.so")).parent
    os.environ.update(PYTHONPATH=f"{prefix}/lib/python3/dist-packages", PKG_CONFIG_PATH=f"{libraries}/pkgconfig",
                      LD_RUN_PATH=str(libraries))


def main() -> int:
    os.environ["THERIAC_PROOF_CACHE"] = ""  # each verdict is found afresh
    build = Path(sys.argv[1]).resolve()
    llvm = Path(shutil.which("llc-22") or shutil.which("llc") or "llc").resolve().parent
    path = os.pathsep.join([str(build), str(llvm), os.environ["PATH"]])
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    with tempfile.TemporaryDirectory() as prefix, ThreadPoolExecutor(os.cpu_count()) as pool:
        install_library(build, Path(prefix))
        problems = sum(pool.map(lambda page: check_page(page, build, path), pages), list[str]())
    print("\n".join(problems) or f"The commands on {len(pages)} pages do what the manual says.")
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
