import copy
import gc
import json
import pickle
import shutil
import tempfile
import unittest
import xml.dom.minidom
from pathlib import Path

import theriac
from samples import DIAMOND, NEST, ROOT, needs


class Loading(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def file(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def test_an_error_has_its_place(self):
        with self.assertRaises(theriac.BadInput) as caught:
            theriac.parse("define i32 @f() {\n  ret i32 %x\n}", "f.ll")
        self.assertEqual(caught.exception.place, theriac.Place("f.ll", 2, 11))
        self.assertIn("ret i32 %x\n", str(caught.exception))
        self.assertRaisesRegex(OSError, "missing.ll", theriac.load, self.folder / "missing.ll")
        self.assertRaisesRegex(theriac.Error, "broken.c:1", theriac.load, self.file("broken.c", "int f( {"))

    def test_text_and_bitcode_come_back(self):
        module = theriac.parse(NEST)
        module.save(self.folder / "nest.bc")
        for again in (theriac.load(self.folder / "nest.bc"), theriac.parse(module.to_bitcode(llvm=15)), copy.copy(module),
                      pickle.loads(pickle.dumps(module)), theriac.parse(NEST.replace("\n", "\r\n").encode("utf-16"))):
            self.assertEqual(str(again["nest"]), str(module["nest"]))

    def test_the_file_may_change_afterwards(self):
        module = theriac.load(self.file("nest.ll", NEST))
        self.file("nest.ll", "")
        self.assertIn("%row", str(module))

    def test_source_names_and_flags(self):
        module = theriac.load(self.file("shape.cpp", "namespace shape { int area(int s) { return s * SIDE; } }\n"
                                                     "int f(int x) { return x; } int f(long x) { return x; }"), "-DSIDE=7")
        self.assertEqual((module["area"].source_name, module["shape::area"](3)), ("shape::area(int)", 21))
        self.assertRaisesRegex(theriac.Misuse, "_Z1fl", module.__getitem__, "f")
        self.assertRaisesRegex(KeyError, "shape::area", module.__getitem__, "volume")

    def test_parts_keep_their_module_until_it_is_closed(self):
        block = theriac.parse(NEST)["nest"].entry
        gc.collect()
        self.assertEqual(block.name, "entry")
        block.module.close()
        self.assertRaises(theriac.Stale, list, block)
        self.assertEqual(repr(block), "<stale Block>")

    def test_optimizing_spoils_only_local_objects(self):
        function = theriac.parse(NEST)["nest"]
        loop = function.loops[0]
        function.module.optimize("O1")
        self.assertRaises(theriac.Stale, getattr, loop, "header")
        self.assertEqual(function.name, "nest")


class Walking(unittest.TestCase):
    def test_values(self):
        module = theriac.parse('%pair = type { i8, double }\n@s = private constant [2 x i8] c"a\\00"\n'
                               "@big = global i128 -36893488147419103232\n@real = global float 1.5\n" + DIAMOND)
        self.assertEqual([variable.initializer.value for variable in module.variables], [b"a\0", -1 << 65, 1.5])
        self.assertEqual((module.type("%pair").size, module.type("%pair").members), (16, ["i8", "double"]))
        self.assertEqual(module.constant("i128", 1 << 100).value, 1 << 100)
        self.assertRaises(theriac.Misuse, module.constant, "i8", 256)
        self.assertRaises(theriac.BadInput, module.type, "i32 i32")
        function = module["pick"]
        phi = function["%merged"]
        self.assertEqual({str(block): value.label for block, value in phi.incoming.items()}, {"%then": "%more", "%else": "%x"})
        self.assertEqual([type(value) for value in function["more"].operands], [theriac.Argument, theriac.Constant])
        self.assertEqual(function["more"].users, [phi])
        self.assertTrue(function["x"].has_attribute("noundef"))

    def test_wrong_python_types_are_refused(self):
        function = theriac.parse(DIAMOND)["pick"]
        for wrong in (5, "then", None, function):
            self.assertRaises(TypeError, function.entry.dominates, wrong)


class Analyses(unittest.TestCase):
    def test_control_flow(self):
        entry, then, otherwise, join = theriac.parse(DIAMOND)["pick"]
        self.assertEqual((join.immediate_dominator, entry.immediate_post_dominator), (entry, join))
        self.assertEqual((then.dominates(join), join.post_dominates(then), then.dominance_frontier), (False, True, [join]))
        self.assertEqual((otherwise.control_dependences, join.control_dependences), ([theriac.Edge(entry, otherwise, 1)], []))
        self.assertEqual((entry[0].dominates(join[0]), then[1].dominates(then[0])), (True, False))

    def test_loops(self):
        function = theriac.parse(NEST)["nest"]
        outer, inner = function.loops
        self.assertEqual((str(outer.header), str(outer.body), outer.shape, outer.children), ("%outer", "%row", "top-tested", [inner]))
        self.assertEqual((inner.depth, inner.trip_count, inner.latches), (2, 8, [function["inner"]]))
        self.assertIn("n", outer.trip_count.formula)
        self.assertEqual([(found.value, found.start, found.step) for found in inner.induction_variables], [(function["j"], "0", "1")])
        self.assertEqual([part in inner for part in (function["j"], function["i"], function["n"], outer)], [True, False, False, False])
        self.assertEqual([(found.kind, found.source.opcode, found.sink, found.distance) for found in inner.dependences],
                         [("flow", "store", function["old"], 1)])
        self.assertEqual(json.loads(function.explain("loops", json=True))["functions"][0]["loops"][1]["header"], "%inner")

    def test_counts_are_in_the_names_of_the_source(self):
        function = theriac.load(ROOT / "examples/scale.c")["scale"]
        loop, = function.loops
        self.assertEqual((str(loop.trip_count), loop.trip_count.tree.op, loop.trip_count.tree.operands[0].name), ("max(count, 0)", "max", "count"))
        self.assertEqual([(found.variable, found.value) for found in loop.induction_variables], [("i", function["i"])])
        self.assertEqual(loop.dependences.verdict, "unknown")

    def test_a_count_follows_an_edit_of_a_callee(self):
        module = theriac.parse(NEST.replace("%again = icmp ult i64 %j.next, 8", "%end = call i64 @end()\n%again = icmp ult i64 %j.next, %end")
                               + "define i64 @end() { ret i64 8 }")
        inner, before = module["nest"].loops[1], str(module)
        self.assertEqual((inner.trip_count, str(module)), (8, before))
        module["end"].entry.ret(3)
        self.assertEqual(inner.trip_count, 3)

    def test_memory(self):
        function = theriac.parse(NEST)["nest"]
        old, step, store = function["old"], function["step"], function["sum"].users[0]
        self.assertEqual((store.alias(step), old.alias(store)), ("no", "no"))
        self.assertEqual((function.alias(old.address, store.address, 8, 4), function.alias(old.address, old.address, 4, 4)),
                         (theriac.Alias.PARTIAL, theriac.Alias.MUST))
        self.assertEqual((step.clobber.kind, old.clobber), ("live-on-entry", function["inner"].memory_phi))
        self.assertEqual(old.clobber.incoming[function["inner"]], store.access)
        self.assertEqual((old.reaching_stores, step.reaching_stores, step.reaching_stores.from_entry), ([store], [], True))
        self.assertEqual((bool(step.hoisting), old.hoisting.obstacle, function.entry[0].hoisting), (True, "changing-operand", None))
        self.assertEqual(function.loops[0].hoisting(step).obstacle, "may-trap")

    @needs(shutil.which("dot"))
    def test_a_notebook_shows_the_graph(self):
        function = theriac.parse(NEST.replace("%sum", '%"<b>&amp;\\22"'))["nest"]
        texts = [node.firstChild.data for node in xml.dom.minidom.parseString(function._repr_svg_()).getElementsByTagName("text")]
        self.assertIn("loop %outer, body %row", texts)
        self.assertTrue(any('%"<b>&amp;\\22" = add' in text for text in texts))
