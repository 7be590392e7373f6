#!/usr/bin/env python3
"""Writes src/ir/debug_words.inc, the names that IR text has for the numbers in debug information.

usage: tools/debug_words.py /usr/lib/libLLVM-23.so > src/ir/debug_words.inc
"""
import ctypes
import sys
import textwrap

CODES = list(range(1 << 16))
# Each bit, then the values of the fields that are wider than one bit.
FLAGS = [0, *(1 << bit for bit in range(32)), 3, 3 << 16]

# For each vocabulary: the function that names a number, and the numbers to ask it about.
NAMERS = {
    "kTag": ("_ZN4llvm5dwarf9TagStringEj", CODES),
    "kLanguage": ("_ZN4llvm5dwarf14LanguageStringEj", CODES),
    "kLanguageName": ("_ZN4llvm5dwarf24SourceLanguageNameStringENS0_18SourceLanguageNameE", CODES),
    "kEncoding": ("_ZN4llvm5dwarf23AttributeEncodingStringEj", CODES),
    "kConvention": ("_ZN4llvm5dwarf16ConventionStringEj", CODES),
    "kVirtuality": ("_ZN4llvm5dwarf16VirtualityStringEj", CODES),
    "kMacro": ("_ZN4llvm5dwarf13MacinfoStringEj", CODES),
    "kEnumKind": ("_ZN4llvm5dwarf14EnumKindStringEj", CODES),
    "kOperation": ("_ZN4llvm5dwarf23OperationEncodingStringEj", CODES),
    "kFlags": ("_ZN4llvm6DINode13getFlagStringENS0_7DIFlagsE", FLAGS),
    "kSubprogramFlags": ("_ZN4llvm12DISubprogram13getFlagStringENS0_9DISPFlagsE", FLAGS),
}


class StringRef(ctypes.Structure):
    _fields_ = [("data", ctypes.c_void_p), ("size", ctypes.c_size_t)]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    library = ctypes.CDLL(sys.argv[1])
    print("// Written by tools/debug_words.py.")
    for vocabulary, (symbol, numbers) in NAMERS.items():
        name_of = library[symbol]
        name_of.restype = StringRef
        names = ((number, name_of(number)) for number in sorted(numbers))
        rows = " ".join(f'{{{vocabulary},{number:#x},"{ctypes.string_at(name.data, name.size).decode()}"}},'
                        for number, name in names if name.size != 0)
        print(textwrap.fill(rows, 120))


if __name__ == "__main__":
    main()
