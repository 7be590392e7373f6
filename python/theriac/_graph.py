"""A function as a picture."""
from __future__ import annotations

import shutil
import subprocess
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._blocks import Block
    from ._functions import Function
    from ._loops import Loop

# Graphviz takes minutes for larger graphs, and nobody can read them.
MAX_BLOCKS = 300
MAX_LINE = 100
SECONDS = 20


def escaped(text: str) -> str:
    """Graphviz would take a backslash, a quote or an HTML entity for markup."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in text)
    return printable.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def edge_labels(block: Block) -> list[str]:
    last, count = block.terminator, len(block.successors)
    if last.opcode == "switch":
        return ["default", *map(str, last.operands[1:])]
    return {"br": ["true", "false"], "invoke": ["normal", "unwind"]}.get(last.opcode, ["", ""]) if count == 2 else [""] * count


def to_dot(function: Function) -> str:
    numbers = {block: number for number, block in enumerate(function)}
    loops = function.loops
    blocks_in: dict[Loop | None, list[Block]] = {loop: [] for loop in [None, *loops]}
    loops_in: dict[Loop | None, list[Loop]] = {loop: [] for loop in blocks_in}
    for block in numbers:
        blocks_in[block.loop].append(block)
    for loop in loops:
        loops_in[loop.parent].append(loop)
    bodies = {loop.body for loop in loops}

    def contents(around: Loop | None) -> list[str]:
        lines = []
        for block in blocks_in[around]:
            texts = [f"{block}:", *(f"  {instruction}" for instruction in block)]
            label = "".join(escaped(text if len(text) <= MAX_LINE else text[:MAX_LINE] + "...") + "\\l" for text in texts)
            lines.append(f'b{numbers[block]} [label="{label}", fillcolor="{"#e3f2e1" if block in bodies else "white"}"]')
        for inner in loops_in[around]:
            lines += [f"subgraph cluster_{numbers[inner.header]} {{", f'label="{escaped(f"{inner}, body {inner.body}")}"',
                      'color="#3b6ea5"', *contents(inner), "}"]
        return lines

    edges = [f'b{numbers[block]} -> b{numbers[successor]} [label="{escaped(label)}"]'
             for block in numbers for successor, label in zip(block.successors, edge_labels(block))]
    font = 'fontname="Courier", fontsize=10'
    return "\n".join(["digraph cfg {", f'graph [label="{escaped(function.source_name)}", labelloc=t, {font}]',
                      f"node [shape=box, style=filled, {font}]", f"edge [{font}]", *contents(None), *edges, "}\n"])


def to_svg(function: Function) -> str | None:
    """None makes a notebook show the text instead."""
    program = shutil.which("dot")
    if program is None or not 0 < len(function.blocks) <= MAX_BLOCKS:
        return None
    try:
        drawn = subprocess.run([program, "-Tsvg"], input=to_dot(function), capture_output=True, encoding="utf-8",
                               timeout=SECONDS, check=True)
    except subprocess.SubprocessError:
        return None
    return drawn.stdout[drawn.stdout.index("<svg"):]
