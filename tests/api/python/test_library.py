"""The header, the package and the manual must agree."""
import ctypes
import re
import subprocess
import tempfile
import unittest

from samples import ROOT
from theriac import _native, _structs

HEADER = (ROOT / "include/theriac.h").read_text()


class Agreement(unittest.TestCase):
    def test_the_library_defines_all_that_is_declared(self):
        names = set(re.findall(r"^[a-z].* (theriac_\w+)\(", HEADER, re.MULTILINE))
        self.assertEqual({name for name in names if not hasattr(_native.lib, name)}, {"theriac_plugin"})

    def test_the_structs_have_the_same_layout(self):
        checks = ["#include <theriac.h>"]
        for name, body in re.findall(r"^typedef struct (theriac_\w+) \{\n(.*?)^\}", HEADER, re.MULTILINE | re.DOTALL):
            mirror = getattr(_structs, name.removeprefix("theriac_").title().replace("_", ""))
            fields = [re.search(r"(\w+)(\)\(.*|\[\d+\])?$", field)[1] for field in re.sub("//.*", "", body).split(";")[:-1]]
            checks.append(f'_Static_assert(sizeof({name}) == {ctypes.sizeof(mirror)}, "");')
            checks += [f'_Static_assert(offsetof({name}, {field}) == {getattr(mirror, ours).offset}, "");'
                       for field, (ours, _) in zip(fields, mirror._fields_, strict=True)]
        self.assertGreater(len(checks), 100)
        with tempfile.NamedTemporaryFile("w", suffix=".c") as file:
            print(*checks, sep="\n", file=file, flush=True)
            subprocess.run(["cc", "-std=c11", "-pedantic-errors", "-fsyntax-only", f"-I{ROOT}/include", file.name], check=True)

    def test_the_manual_quotes_the_examples(self):
        for page, examples in (("python.md", ("count_iterations.py", "blocking_stores.py", "licm.py")),
                               ("c.md", ("jit.c", "list_loops.c", "plugin.c"))):
            for example in examples:
                self.assertTrue((ROOT / "examples" / example).read_text() in (ROOT / "docs" / page).read_text(), example)
