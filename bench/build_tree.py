"""A copy of a package's sources with one compiler, and the cost of running a step in it."""
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from inputs import BENCH, copy_sources, input_folder
from packages import Package


class StepFailed(Exception):
    pass


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float  # of the largest process
    output: str


class BuildTree:
    def __init__(self, package: Package, folder: Path, compilers: dict[str, str], flags: str) -> None:
        copy_sources(package, folder)
        self.folder = folder
        # Nothing may serve a result from a cache, or run more jobs than it is told to.
        inherited = {name: value for name, value in os.environ.items() if name not in ("MAKEFLAGS", "RUSTC_WRAPPER")}
        self.variables = inherited | compilers | {
            "CFLAGS": flags, "CXXFLAGS": flags, "CCACHE_DISABLE": "1", "CARGO_NET_OFFLINE": "true",
            "CARGO_PROFILE_RELEASE_DEBUG": str("-g" in flags.split()).lower(),
            "WORKLOADS": str(BENCH / "workloads"), "INPUTS": str(input_folder())}

    def run(self, script: str) -> Cost:
        # A child of this process would start with this process's memory as its peak, so `time` measures.
        with tempfile.NamedTemporaryFile("r") as report:
            start = time.perf_counter()
            done = subprocess.run(["/usr/bin/time", "-f%U %S %M", "-o", report.name, "bash", "-eo", "pipefail", "-c", script],
                                  cwd=self.folder, env=self.variables, text=True, errors="replace", timeout=3600,
                                  stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            if done.returncode != 0:
                raise StepFailed("\n".join([f"`{script}` fails in {self.folder.name}:", *done.stdout.splitlines()[-20:]]))
            user, system, kilobytes = map(float, report.read().split())
            return Cost(user + system, time.perf_counter() - start, kilobytes / 1024, done.stdout)

    def code_size(self, product: str) -> int:
        """Code and read-only data, without debug information."""
        return int(self.run(f"size --totals {product}").output.splitlines()[-1].split()[0])
