"""The benchmark programs, and their unoptimized IR."""
import hashlib
import subprocess
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent / "programs"
CACHE = Path(tempfile.gettempdir()) / "theriac-scoreboard"
# These train the profile of the release build, so no figure is measured on them.
TRAINING = ("hashing.c", "machine.rs", "patterns.cpp", "textures.c")


def all_programs() -> list[Path]:
    return sorted(FOLDER.iterdir())


def measured_programs() -> list[Path]:
    return [program for program in all_programs() if program.name not in TRAINING]


def as_bitcode(text: Path) -> Path:
    bitcode = text.with_suffix(".bc")
    if not bitcode.exists():
        subprocess.run(["llvm-as-22", text, "-o", bitcode], check=True)
    return bitcode


def front_end(source: Path, debug: bool) -> Path:
    CACHE.mkdir(exist_ok=True)
    ir = CACHE / f"{source.stem}-{hashlib.sha256(source.read_bytes()).hexdigest()[:12]}{'-g' * debug}.ll"
    if not ir.exists():
        clang = ["-w", "-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm"]
        command = {
            ".c": ["clang-22", *clang],
            ".cpp": ["clang++-22", "-std=c++17", *clang],
            ".rs": ["rustc", "--edition=2021", "-Copt-level=2", "-Cno-prepopulate-passes",
                    "-Ccodegen-units=1", "-Cprefer-dynamic", "--emit=llvm-ir"],
        }[source.suffix]
        subprocess.run([*command, *["-g"] * debug, str(source), "-o", str(ir)], check=True)
    return ir
