#!/usr/bin/env python3
"""Check that includes follow the layers in CMakeLists.txt, and that no pass includes another."""
import re
import sys
from pathlib import Path, PurePath

from includes import ROOT, includes

SHARED_BY_PASSES = ("pass", "passes", "report", "util", "peephole")


def visible_layers() -> dict[str, set[str]]:
    """For each layer: itself, and the layers that it uses, directly or not."""
    visible: dict[str, set[str]] = {}
    for name, uses in re.findall(r"^add_layer\((\w+)([^)]*)\)", (ROOT / "CMakeLists.txt").read_text(), re.MULTILINE):
        visible[name] = {name}.union(*(visible.get(used, set()) for used in uses.split()))
    return visible


def pass_of(file: PurePath) -> str:
    """A pass is a file in passes/, with its header, or a folder there."""
    return PurePath(file.parts[1]).stem


def objection(file: PurePath, header: PurePath, visible: dict[str, set[str]]) -> str | None:
    layer, used = file.parts[0], header.parts[0]
    if used not in visible.get(layer, set()) or ".." in header.parts:
        return f"the layer '{layer}' may not use '{used}'"
    if layer == used == "passes" and pass_of(header) not in (pass_of(file), *SHARED_BY_PASSES):
        return "no pass may include another; shared code belongs in passes/util"
    return None


def main() -> int:
    visible, source = visible_layers(), ROOT / "src"
    files: list[Path] = sorted([*source.rglob("*.h"), *source.rglob("*.cpp")])
    problems = [f'{file.relative_to(ROOT)}: error: includes "{header}", but {reason}'
                for file in files for header in includes(file)
                if (reason := objection(file.relative_to(source), PurePath(header), visible))]
    problems += [f"{file.relative_to(ROOT)}: error: only the adapter may include LLVM's headers" for file in files
                 if file.parent.name != "adapter" and re.search(r"^#include <llvm", file.read_text(), re.MULTILINE)]
    print("\n".join(problems) or f"The includes of {len(files)} files follow the layers.")
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
