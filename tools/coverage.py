#!/usr/bin/env python3
"""Run the tests on a build with THERIAC_COVERAGE, and report the lines of the passes and analyses that ran.

Random programs are left out, because they reach code without saying what it should do. BUILD/uncovered.txt lists
the lines that never ran, and those with a condition that always went the same way: where a near miss is lacking.
"""
import argparse
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from includes import ROOT

LAYERS = ("analysis", "passes")
LEAST_PERCENT = 90
# The prover's tests run no pass, and take minutes.
TESTS = "-RandomPrograms.*:Prove*:Verdicts*:Mutants*:PoisonDefinitions*:*Terms*"


@dataclass
class FileCoverage:
    lines: set[int] = field(default_factory=set)
    never_ran: set[int] = field(default_factory=set)
    went_one_way: set[int] = field(default_factory=set)


def run_tests(build: Path, tests: str, llvm: str) -> str:
    """The report in LCOV's format. Most tests run the passes in `theriac`, and the others in their own process."""
    runner = build / "tests" / "theriac_tests"
    with tempfile.TemporaryDirectory() as folder:
        status = subprocess.call([runner, "--gtest_brief=1", f"--gtest_filter={tests}"],
                                 env=os.environ | {"LLVM_PROFILE_FILE": f"{folder}/%b-%m.profraw"})
        if status != 0:
            sys.exit("coverage: the tests must pass first")
        merged = Path(folder, "all.profdata")
        subprocess.run([f"llvm-profdata{llvm}", "merge", "--sparse", *Path(folder).iterdir(), "-o", merged], check=True)
        return subprocess.check_output([f"llvm-cov{llvm}", "export", "--format=lcov", "--skip-functions",
                                        f"--instr-profile={merged}", build / "theriac"], text=True)


def read_report(report: str) -> dict[Path, FileCoverage]:
    files: dict[Path, FileCoverage] = defaultdict(FileCoverage)
    for line in report.splitlines():
        kind, _, rest = line.partition(":")
        if kind == "SF":
            file = files[Path(rest).resolve()]
        elif kind in ("DA", "BRDA"):
            number, *_, count = rest.split(",")
            file.lines.add(int(number))
            if count == "0":
                (file.never_ran if kind == "DA" else file.went_one_way).add(int(number))
    return files


def gaps_in(path: Path, file: FileCoverage) -> str:
    text = path.read_text().splitlines()
    return "".join(f"{path.relative_to(ROOT)}:{number}: {'never ran' if number in file.never_ran else 'one way'}: "
                   f"{text[number - 1].strip()}\n" for number in sorted(file.never_ran | file.went_one_way))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--tests", default=TESTS, help="a filter for GoogleTest")
    parser.add_argument("--llvm-suffix", default="", help="what follows the name of llvm-cov, such as -22")
    options = parser.parse_args()
    report = read_report(run_tests(options.build, options.tests, options.llvm_suffix))
    passed = True
    gaps = ""
    for layer in LAYERS:
        files = {path: file for path, file in sorted(report.items()) if path.is_relative_to(ROOT / "src" / layer)}
        total = sum(len(file.lines) for file in files.values())
        if total == 0:
            sys.exit(f"coverage: {options.build} has no counters for src/{layer}")
        percent = 100 * (1 - sum(len(file.never_ran) for file in files.values()) / total)
        print(f"{layer}: {percent:.1f}% of {total} lines")
        passed &= percent >= LEAST_PERCENT
        gaps += "".join(gaps_in(path, file) for path, file in files.items())
    (options.build / "uncovered.txt").write_text(gaps)
    print(f"{options.build / 'uncovered.txt'} lists the gaps")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
