"""What pip calls to build the Python package (PEP 517): CMake builds the library, and this packs it with python/theriac.

It needs nothing from PyPI, so `pip install .` works wherever theriac itself can be built, also without a network.
CMAKE_ARGS holds further options for CMake, and the setting `build-dir` names a build folder that is kept.
"""
import base64
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VERSION = re.findall(r"project\(theriac VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
STEM = f"theriac-{VERSION}"
# The package calls the library through ctypes, so one wheel serves every version of Python.
TAG = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
METADATA = f"""Metadata-Version: 2.1
Name: theriac
Version: {VERSION}
Summary: Load, analyze, edit, optimize, prove and run LLVM IR
License: Apache-2.0
Requires-Python: >=3.10
Classifier: Typing :: Typed
"""
WHEEL = f"Wheel-Version: 1.0\nGenerator: theriac\nRoot-Is-Purelib: false\nTag: {TAG}\n"

Settings = dict[str, str] | None


def build_library(folder: Path) -> Path:
    if shutil.which("cmake") is None:
        raise SystemExit("error: building theriac needs CMake and a C++ compiler; docs/install.md lists all that it needs")
    options = ["-DTHERIAC_ADAPTER=OFF", "-DTHERIAC_TESTS=OFF", "-DTHERIAC_WERROR=OFF"]
    options += ["-GNinja"] if shutil.which("ninja") else []
    # As in ./dev, clang is preferred, since it makes the faster library.
    compiler = {"CXX": "clang++-22"} if shutil.which("clang++-22") else {}
    subprocess.run(["cmake", "-S", str(ROOT), "-B", str(folder), *options, *shlex.split(os.environ.get("CMAKE_ARGS", ""))],
                   env={**compiler, **os.environ}, check=True)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    subprocess.run(["cmake", "--build", str(folder), "--target", "theriac_library", "--parallel", jobs], check=True)
    return (folder / "libtheriac.so").resolve()


def record_line(name: str, data: bytes) -> str:
    return f"{name},sha256={base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')},{len(data)}\n"


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    package, info = ROOT / "python/theriac", f"{STEM}.dist-info"
    files = {f"theriac/{path.name}": path.read_bytes() for path in sorted([*package.glob("*.py"), package / "py.typed"])}
    with tempfile.TemporaryDirectory() as scratch:
        library = build_library(ROOT / (config_settings or {}).get("build-dir", scratch))
        files[f"theriac/{library.name}"] = library.read_bytes()
    files |= {f"{info}/METADATA": METADATA.encode(), f"{info}/WHEEL": WHEEL.encode(),
              f"{info}/LICENSE": (ROOT / "LICENSE").read_bytes()}
    files[f"{info}/RECORD"] = ("".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n").encode()
    name = f"{STEM}-{TAG}.whl"
    with zipfile.ZipFile(Path(wheel_directory) / name, "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, data in files.items():
            wheel.writestr(path, data)
    return name


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: Settings = None) -> str:
    """This lets pip learn the name and version without a build."""
    info = Path(metadata_directory) / f"{STEM}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(METADATA)
    return info.name


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")[:-1]
    name = f"{STEM}.tar.gz"
    with tarfile.open(Path(sdist_directory) / name, "w:gz") as archive, tempfile.NamedTemporaryFile("w") as metadata:
        for path in tracked:
            archive.add(ROOT / path, f"{STEM}/{path}")
        print(METADATA, end="", file=metadata, flush=True)
        archive.add(metadata.name, f"{STEM}/PKG-INFO")
    return name
