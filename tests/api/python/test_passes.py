import os
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import theriac
from samples import DIAMOND, NEST, ROOT


@theriac.function_pass
def set_flags(function, flags="nsw", only_first=False):
    for add in [one for one in function.instructions if one.opcode == "add"][:1 if only_first else None]:
        add.flags = flags
        add.remark("flagged")
        function.module.count("additions")


class Passes(unittest.TestCase):
    def test_options_remarks_and_dumps(self):
        module = theriac.parse(NEST)
        done = module.optimize("set-flags<flags=nuw;only-first=true>,dce", remarks=True, statistics=True, print_changed=True)
        self.assertEqual([str(remark) for remark in done.remarks], ["@nest: flagged [set-flags]"])
        self.assertEqual(done.statistics, {("set-flags", "additions"): 1})
        self.assertIn("After set-flags on nest", done.log)
        self.assertEqual((module["nest"]["sum"].flags, module["nest"]["j.next"].flags), ({"nuw"}, {"nuw", "nsw"}))
        self.assertRaisesRegex(theriac.Misuse, "takes bool", module.optimize, "set-flags<only-first=maybe>")
        self.assertRaisesRegex(theriac.Misuse, "already a pass", theriac.function_pass("gvn"), set_flags.action)

    def test_own_rules(self):
        module = theriac.parse("define i8 @f(i8 %x) {\n%n = add i8 %x, 1\n%p = mul i8 %n, %x\n%r = and i8 %p, 1\nret i8 %r\n}")
        rule = "Name: even\n%n = add %x, 1\n%p = mul %x, %n\n%r = and %p, 1\n=>\n%r = "
        with tempfile.TemporaryDirectory() as cache, mock.patch.dict(os.environ, XDG_CACHE_HOME=cache):
            self.assertRaisesRegex(theriac.BadInput, "'even' is wrong", module.optimize, rules=rule + "1")
            done = module.optimize("O2", rules=rule + "0", statistics=True, threads=2)
        self.assertEqual(done.statistics["instcombine", "even"], 1)
        self.assertIn("ret i8 0", str(module))

    def test_validation(self):
        module = theriac.parse(DIAMOND)
        self.assertEqual(module.optimize(set_flags, validate=True).proved, 1)
        self.assertRaisesRegex(theriac.Miscompile, "%x.*-1", module.optimize, "set-flags<flags=nuw>", validate=True)
        self.assertEqual(module["pick"]["more"].flags, {"nsw"})

    def test_a_change_that_drops_promises_is_validated(self):
        def double(function):
            for one in function.instructions:
                if one.opcode == "mul":
                    one.replace_with(one.before.insert("shl", one.operands[0], 1))

        for own in (double, theriac.module_pass("double-all")(lambda module: [*map(double, module)])):
            module = theriac.parse("define range(i8 0, 31) i8 @f(i4 %x) {\n  %w = zext i4 %x to i8\n  %r = mul i8 %w, 2\n  ret i8 %r\n}\n"
                                   "define i8 @g(i4 %x) {\n  %r = call range(i8 0, 31) i8 @f(i4 %x)\n  ret i8 %r\n}")
            done = module.optimize(own, validate=True)
            self.assertEqual((done.proved > 0, done.undecided, "range" in str(module)), (True, 0, False))

    def test_an_exception_comes_back_and_leaves_the_function_as_it_was(self):
        def fail(function):
            set_flags(function)
            raise KeyboardInterrupt

        module = theriac.parse(DIAMOND)
        self.assertRaises(KeyboardInterrupt, module.optimize, fail)
        self.assertEqual(str(module), str(theriac.parse(DIAMOND)))

    def test_plain_functions_and_renaming(self):
        module, copies = theriac.parse(DIAMOND), []
        module.optimize(lambda function: setattr(function["x"], "name", "y"),
                        lambda function: (set_flags(function), copies.append(function.module.copy())))
        self.assertEqual([str(one["pick"]["more"]) for one in (module, *copies)], ["%more = add nsw i32 %y, 1"] * 2)

    def test_a_module_pass_edits_everything(self):
        @theriac.module_pass("wrap")
        def wrap(module):
            entry = module.define("nine", "i32 ()").entry
            entry.ret(entry.insert_call("pick", 8))

        module = theriac.parse(DIAMOND)
        module.optimize("wrap,O2")
        self.assertEqual(str(module["nine"].entry[0]), "ret i32 9")

    def test_a_plugin_file(self):
        theriac.load_plugin(ROOT / "examples/licm.py")
        module = theriac.load(ROOT / "examples/invariant.ll")
        module.optimize("my-licm")
        self.assertEqual([one.opcode for one in module["sum"].entry], ["mul", "br"])

    def test_threads(self):
        def work(_):
            before = theriac.parse(DIAMOND)
            after = before.copy()
            after.optimize(set_flags, "O2")
            return theriac.prove(before, after).verdict

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(set(pool.map(work, range(8))), {"proved"})

    def test_a_counterexample(self):
        before, after = theriac.parse(DIAMOND), theriac.parse(DIAMOND.replace("slt", "sle"))
        for proof in (theriac.prove(before, after), theriac.prove(before["pick"], after["pick"], isolate=True)):
            self.assertEqual((proof.verdict, bool(proof), list(proof.counterexample.inputs.values())), ("wrong", False, ["10"]))
