"""The sources and the input files of the benchmarks. They are made once, and kept outside the checkout."""
import math
import os
import random
import shutil
import struct
import subprocess
import tempfile
import wave
from collections.abc import Callable
from pathlib import Path

from packages import Package

BENCH = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "theriac-builds"
DEBIAN_CRATES = '[source.crates-io]\nreplace-with = "debian"\n[source.debian]\ndirectory = "/usr/share/cargo/registry"\n'


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder, which gets its name only once it is complete."""
    folder = CACHE / name
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            fill(Path(scratch))
            shutil.copytree(scratch, f"{folder}.new", symlinks=True, dirs_exist_ok=True)
        Path(f"{folder}.new").rename(folder)
    return folder


def download(name: str, folder: Path) -> None:
    """Runs `apt-get source` with lists of its own, so that the system needs no deb-src line and is not changed."""
    state = CACHE / "apt"
    (state / "lists/partial").mkdir(parents=True, exist_ok=True)
    lines = subprocess.check_output(["apt-get", "indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)",
                                     "Identifier: Packages", "Origin: Debian"], text=True)
    (state / "sources.list").write_text("\n".join(sorted(set(lines.splitlines()))) + "\n")
    apt = ["apt-get", "-qq", f"-oDir::Etc::sourcelist={state}/sources.list", "-oDir::Etc::sourceparts=-",
           f"-oDir::State::lists={state}/lists", f"-oDir::Cache={state}"]
    for verb in (["update"], ["source", name]):
        subprocess.run([*apt, *verb], cwd=folder, check=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def source_folder(name: str) -> Path:
    """The unpacked source package of Debian's."""
    downloaded = cached(name, lambda folder: download(name, folder))
    return next(path for path in downloaded.iterdir() if path.is_dir())


def copy_sources(package: Package, to: Path) -> None:
    if package.is_rust:
        shutil.copytree(BENCH / "crates" / package.name, to)
        (to / ".cargo").mkdir()
        (to / ".cargo/config.toml").write_text(DEBIAN_CRATES)
    else:
        shutil.copytree(source_folder(package.name), to, symlinks=True)


def write_inputs(folder: Path) -> None:
    chance = random.Random(1)
    words = ["".join(chance.choices("etaoinshrdlucmfwyp", k=chance.randint(2, 9))) for _ in range(5000)]
    drawn = chance.choices(words, [1 / rank for rank in range(1, len(words) + 1)], k=1_000_000)
    lines = [" ".join(drawn[at:at + 10]) for at in range(0, len(drawn), 10)]
    (folder / "text").write_text("\n".join(lines) + "\n")
    (folder / "records.yaml").write_text("".join(
        f'- id: {number}\n  title: "{line}"\n  tags: [{line.replace(" ", ", ")}]\n' for number, line in enumerate(lines[:8000])))
    rate, seconds = 44100, 30
    samples = [int(9000 * math.sin(at * at / 4e7) + 5000 * math.sin(at / (23 + at % 2))) + chance.randrange(400)
               for at in range(2 * rate * seconds)]
    with wave.open(str(folder / "sound.wav"), "wb") as sound:
        sound.setparams((2, 2, rate, 0, "NONE", ""))
        sound.writeframes(struct.pack(f"<{len(samples)}h", *samples))


def input_folder() -> Path:
    return cached("inputs", write_inputs)
