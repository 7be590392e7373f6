#!/usr/bin/env python3
"""Writes the tables in src/compat that say in which version of LLVM each intrinsic appeared, or changed its type.

usage: tools/intrinsic_versions.py 15=/usr/lib/libLLVM-15.so 16=...

Give the shared library of every version that theriac writes. Each is asked for its intrinsics through the C API.
"""
import ctypes
import functools
import multiprocessing
import pathlib
import sys
import textwrap

# Intrinsics are numbered by target and then by name, so this one has the highest number.
LAST_INTRINSIC = b"llvm.xcore.zext"

TABLES = pathlib.Path(__file__).parent.parent / "src" / "compat"
# Values of LLVMTypeKind.
INTEGER, POINTER, VECTORS, FLOATS = 8, 12, (13, 17), (1, 2, 3, 4, 5, 6, 18)

Row = tuple[str, int]


def shape_of(library: ctypes.CDLL, type_: ctypes.c_void_p) -> str:
    """Must agree with `shape_of` in src/compat/version.cpp."""
    kind = library.LLVMGetTypeKind(type_)
    if kind in VECTORS:
        element = ctypes.c_void_p(library.LLVMGetElementType(type_))
        return f"{library.LLVMGetVectorSize(type_)}{shape_of(library, element)}"
    if kind == INTEGER:
        return f"i{library.LLVMGetIntTypeWidth(type_)}"
    if kind == POINTER:
        return f"p{library.LLVMGetPointerAddressSpace(type_)}"
    return "f" if kind in FLOATS else "-"


def signature_of(library: ctypes.CDLL, context: ctypes.c_void_p, number: int) -> str:
    if library.LLVMIntrinsicIsOverloaded(number):
        return ""
    function = ctypes.c_void_p(library.LLVMIntrinsicGetType(context, number, None, ctypes.c_size_t(0)))
    parameters = (ctypes.c_void_p * library.LLVMCountParamTypes(function))()
    library.LLVMGetParamTypes(function, parameters)
    types = [library.LLVMGetReturnType(function), *parameters]
    return ",".join(shape_of(library, ctypes.c_void_p(type_)) for type_ in types)


def intrinsics_of(library_path: str) -> dict[str, str]:
    """The signature of each intrinsic by its name. An overloaded one has the empty signature."""
    library = ctypes.CDLL(library_path)
    for name in "IntrinsicGetName", "IntrinsicGetType", "ContextCreate", "GetElementType", "GetReturnType":
        getattr(library, "LLVM" + name).restype = ctypes.c_void_p
    count = library.LLVMLookupIntrinsicID(LAST_INTRINSIC, ctypes.c_size_t(len(LAST_INTRINSIC)))
    if count == 0:
        sys.exit(f"{library_path} does not know {LAST_INTRINSIC.decode()}")
    context = ctypes.c_void_p(library.LLVMContextCreate())
    size = ctypes.c_size_t()
    signatures = {}
    for number in range(1, count + 1):
        start = library.LLVMIntrinsicGetName(number, ctypes.byref(size))
        signatures[ctypes.string_at(start, size.value).decode()] = signature_of(library, context, number)
    return signatures


def shortest_table(since: dict[str, int], oldest: int) -> list[Row]:
    """Few rows, such that the longest row that begins a name, in whole words, gives that name's version."""
    children: dict[str, set[str]] = {}
    for name in since:
        while "." in name:
            parent = name.rpartition(".")[0]
            children.setdefault(parent, set()).add(name)
            name = parent

    @functools.cache
    def first_below(prefix: str) -> int:
        return min([since.get(prefix, sys.maxsize), *map(first_below, children.get(prefix, ()))])

    @functools.cache
    def rows(prefix: str, inherited: int) -> list[Row]:
        def with_version(version: int) -> list[Row]:
            own = [(prefix, version)] if version != inherited else []
            return own + [row for child in children.get(prefix, ()) for row in rows(child, version)]

        choices = [since[prefix]] if prefix in since else [inherited, first_below(prefix)]
        return min(map(with_version, choices), key=len)

    return sorted(row for child in children["llvm"] for row in rows(child, oldest))


def write_table(name: str, meaning: str, table: list[Row]) -> None:
    words = " ".join(f'{{"{key.removeprefix("llvm.")}",{version}}},' for key, version in table)
    rows = textwrap.fill(words, 120, break_long_words=False, break_on_hyphens=False)
    (TABLES / name).write_text(f"// Written by tools/intrinsic_versions.py. {meaning}\n{rows}\n")


def main() -> None:
    libraries = sorted((int(version), path) for version, path in (word.split("=", 1) for word in sys.argv[1:]))
    if not libraries:
        sys.exit(__doc__)
    since: dict[str, int] = {}
    first_signature: dict[str, str] = {}
    retyped: dict[str, int] = {}
    for version, path in libraries:
        # Two versions of LLVM cannot share a process.
        with multiprocessing.Pool(1) as pool:
            for name, signature in pool.apply(intrinsics_of, (path,)).items():
                since.setdefault(name, version)
                # One that has become overloaded takes a suffix that the earlier versions do not know.
                if not signature and first_signature.get(name):
                    since.setdefault(name + ".p0", version)
                if signature != first_signature.setdefault(name, signature) and signature:
                    retyped.setdefault(f"{name}:{signature}", version)
    write_table("intrinsic_versions.inc", "The longest row that begins a name gives its first version.",
                shortest_table(since, libraries[0][0]))
    write_table("intrinsic_signatures.inc", "The version in which an intrinsic changed to a signature.",
                sorted(retyped.items()))


if __name__ == "__main__":
    main()
