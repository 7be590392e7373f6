"""The project's C++ files, and what they include."""
import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^\s*#\s*include "(.+?)"', re.MULTILINE)


@cache
def includes(file: Path) -> list[str]:
    return INCLUDE.findall(file.read_text())


def reachable_files(file: Path, search_path: list[Path]) -> list[Path]:
    """The file, and every header on the search path that it includes, directly or not."""
    found = [file]
    for current in found:
        candidates = (folder / name for name in includes(current) for folder in search_path)
        found.extend(header for header in candidates if header not in found and header.is_file())
    return found
