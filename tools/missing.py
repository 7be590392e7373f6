#!/usr/bin/env python3
"""Rank the peepholes that LLVM still finds in the output of `theriac opt -O2`.

Each expression of the output is cut out as a function of its own, at several depths, and given to LLVM's instsimplify and
instcombine. It counts if that leaves fewer instructions, and no part of it gains as much. A last table counts what the same
passes remove from the whole programs, which includes what needs phis, memory or branches.
"""
import argparse
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "bench"))
import sources  # noqa: E402

PASSES = "-passes=instsimplify,instcombine<no-verify-fixpoint>"
MAX_DEPTH = 4
MAX_SIZE = 8
TYPE = r"<\d+ x \w+>|\{ [\w, ]+ \}|\b(?:i\d+|ptr|half|float|double)\b"
OTHER_TYPE = r"addrspace|vscale|x86_fp80|fp128|bfloat"
NAME = r'%(?:[-\w.$]+|"[^"]*")'
BINARY = "add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv frem".split()
CASTS = "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr bitcast".split()
PURE_CALL = re.compile(r"@llvm\.([su](min|max|cmp|add|sub|mul)|abs|ct|bswap|bitreverse|fsh"
                       r"|fabs|copysign|(min|max)(num|imum)|is\.fpclass)")


@dataclass(frozen=True)
class Instruction:
    text: str
    type: str
    operands: tuple[tuple[str, str], ...]  # the name and the type of each register


@dataclass(frozen=True)
class Cut:
    """An expression with its registers renumbered. A value that has other users is stored, so that it stays alive."""
    parameters: str
    body: tuple[str, ...]
    type: str

    def function(self, name: str) -> str:
        return "\n  ".join((f"define {self.type} @{name}(ptr %out{self.parameters}) {{", *self.body)) + "\n}\n"

    def pattern(self) -> str:
        """The same for all cuts that differ only in their types, flags and larger constants."""
        text = re.sub(rf"{TYPE}|\b(nuw|nsw|nusw|inbounds|exact|disjoint|nneg|samesign|to|call)\b", "", "; ".join(self.body))
        return " ".join(re.sub(r"(?<![\w%.-])(?!-?1\b|0\b)-?\d[\w.+-]*", "C", text).split())


def run(*command: object, text: str = "") -> str:
    done = subprocess.run(list(map(str, command)), input=text, capture_output=True, encoding="latin-1")
    if done.returncode:
        sys.exit(f"missing: {command[0]} exits {done.returncode}: {done.stderr.strip()[:400]}")
    return done.stdout


def bodies(module: str) -> list[list[str]]:
    return [re.findall(r"^  ([^ \]#].*)", body, re.M) for body in re.findall(r"^define .*\n((?:[^}\n].*\n|\n)*)", module, re.M)]


def opcode(line: str) -> str:
    return re.sub(rf"^({NAME} = )?(\w*tail )?", "", line).split()[0]


def types_in(text: str) -> list[str]:
    """Without those inside constant vectors."""
    return re.findall(TYPE, re.sub(r"splat \(.*?\)|<[a-z].*?>", "", text))


def parse(text: str) -> Instruction | None:
    """Nothing unless the instruction computes a value from its operands alone."""
    text = re.sub(r"^tail |, !.*| #\d+|\b(noundef|range\(.*?\)) ", "", text)
    op, types = text.split()[0], types_in(text)
    if not types or re.search(OTHER_TYPE, text) or ("@" in text and not PURE_CALL.search(text)):
        return None
    if op in (*BINARY, "fneg", "freeze", "insertelement") or (op == "call" and PURE_CALL.search(text)):
        result = types[0]
    elif op in (*CASTS, "select"):
        result = types[-1]
    elif op in ("icmp", "fcmp"):
        result = re.sub(r"\w+(?=>?$)", "i1", types[0])
    elif op == "extractvalue" and types[0].startswith("{"):
        result = types[0][2:-2].split(", ")[int(text.split()[-1])]
    elif op == "extractelement" and types[0].startswith("<"):
        result = types[0][:-1].split()[-1]
    elif re.match(r"getelementptr [a-z ]*(i8|\[\d+ x i8\]), ptr [^<]*$", text):
        result = "ptr"
    else:
        return None
    uses = [(use[0], types_in(text[:use.start()])) for use in re.finditer(NAME, text)]
    return Instruction(text, result, tuple((name, before[-1]) for name, before in uses)) if all(t for _, t in uses) else None


def cut_out(root: str, depth: int, pure: dict[str, Instruction], uses: Counter[str]) -> Cut | None:
    inside = {root}
    for _ in range(depth - 1):
        inside |= {name for member in inside for name, _ in pure[member].operands if name in pure}
    if len(inside) > MAX_SIZE:
        return None
    inner_uses = Counter(name for member in inside for name, _ in pure[member].operands)
    names: dict[str, str] = {}
    parameters: list[str] = []
    body: list[str] = []

    def visit(name: str, type_: str) -> None:
        if name in names:
            return
        if name not in inside:
            names[name] = f"%x{len(parameters)}"
            parameters.append(f", {type_} {names[name]}")
            return
        for operand in pure[name].operands:
            visit(*operand)
        names[name] = f"%v{len(names) - len(parameters)}"
        text = re.sub(NAME, lambda use: names[use[0]], pure[name].text)
        body.append(f"{names[name]} = {text}")
        if name != root and uses[name] > inner_uses[name]:
            body.append(f"store volatile {type_} {names[name]}, ptr %out")

    visit(root, pure[root].type)
    return Cut("".join(parameters), (*body, f"ret {pure[root].type} {names[root]}"), pure[root].type)


@dataclass
class Expression:
    cuts: list[Cut]  # from the shallowest
    operands: list["Expression"]


def expressions(lines: list[str]) -> Iterator[Expression]:
    uses = Counter(name for line in lines for name in re.findall(NAME, re.sub(rf"^{NAME} = ", "", line)))
    definitions = (re.match(rf"({NAME}) = (.*)", line) for line in lines)
    pure = {found[1]: parsed for found in definitions if found and (parsed := parse(found[2]))}
    found = {name: Expression([], []) for name in pure}
    for name, expression in found.items():
        cuts = (cut_out(name, depth, pure, uses) for depth in range(1, MAX_DEPTH + 1))
        expression.cuts = list(dict.fromkeys(cut for cut in cuts if cut))
        expression.operands = [found[operand] for operand, _ in pure[name].operands if operand in pure]
        yield expression


def holds_gain(expression: Expression, improved: dict[Cut, list[str]], depth: int) -> bool:
    return depth > 0 and any(any(cut in improved for cut in operand.cuts) or holds_gain(operand, improved, depth - 1)
                             for operand in expression.operands)


def inputs(paths: list[Path]) -> list[Path]:
    if not paths:
        return [sources.front_end(program, False) for program in sources.all_programs()]
    files = [file for path in paths for file in (sorted([*path.rglob("*.ll"), *path.rglob("*.bc")]) if path.is_dir() else [path])]
    return files or sys.exit("missing: there is no .ll or .bc file in these folders")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, help="unoptimized IR, or folders of it (default: the benchmark programs)")
    parser.add_argument("--theriac", default="build/theriac")
    parser.add_argument("--opt", default="opt-22")
    parser.add_argument("--top", type=int, default=30, help="how many patterns to show (default 30)")
    options = parser.parse_args()

    everything: list[Expression] = []
    before: Counter[str] = Counter()
    after: Counter[str] = Counter()
    layout = ""
    for file in inputs(options.paths):
        module = run(options.theriac, "opt", "-O2", "-S", file)
        layout = layout or "".join(re.findall(r"^target datalayout.*\n", module, re.M))
        for lines in bodies(module):
            everything += expressions(lines)
            before.update(map(opcode, lines))
        after.update(opcode(line) for lines in bodies(run(options.opt, "-S", PASSES, text=module)) for line in lines)

    cuts = list(dict.fromkeys(cut for expression in everything for cut in expression.cuts))
    module = layout + "".join(cut.function(f"f{i}") for i, cut in enumerate(cuts))
    results = bodies(run(options.opt, "-S", PASSES, text=module))
    improved = {cut: result for cut, result in zip(cuts, results, strict=True) if len(result) < len(cut.body)}

    patterns: dict[str, list[Cut]] = {}
    for expression in everything:
        cut = next((cut for cut in expression.cuts if cut in improved), None)
        if cut and not holds_gain(expression, improved, MAX_DEPTH - 1):
            patterns.setdefault(cut.pattern(), []).append(cut)
    for members in sorted(patterns.values(), key=len, reverse=True)[:options.top]:
        print(f"{len(members)} times:", *members[0].body, "  =>", *improved[members[0]], sep="\n  ", end="\n\n")
    print(f"{sum(map(len, patterns.values()))} of {len(everything)} expressions can be shorter, in {len(patterns)} patterns.")
    print(f"In the whole programs, {before.total()} instructions become {after.total()}:")
    for name, removed in (before - after).most_common(10):
        print(f"  {removed:6} fewer {name}")


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"missing: {error}")
