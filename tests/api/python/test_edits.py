import random
import shutil
import subprocess
import unittest

import theriac
from samples import DIAMOND, NEST, ROOT, needs

OPT = shutil.which("opt-22")
UNUSUAL = """
declare i32 @personality(...)
declare i32 @callee(i32)
declare void @llvm.lifetime.start.p0(ptr)
declare i32 @llvm.ctlz.i32(i32, i1)
define i32 @unusual(i32 %x) personality ptr @personality {
entry:
  %slot = alloca { i32, i32 }
  call void @llvm.lifetime.start.p0(ptr %slot)
  %field = getelementptr { i32, i32 }, ptr %slot, i32 0, i32 1
  %zeros = call i32 @llvm.ctlz.i32(i32 %x, i1 false)
  %got = invoke i32 @callee(i32 %x) to label %choose unwind label %pad
choose:
  switch i32 %got, label %last [ i32 1, label %last  i32 2, label %choose ]
last:
  %both = phi i32 [ %zeros, %choose ], [ %zeros, %choose ]
  %result = musttail call i32 @callee(i32 %both)
  ret i32 %result
pad:
  %caught = landingpad { ptr, i32 } cleanup
  %selector = extractvalue { ptr, i32 } %caught, 1
  resume { ptr, i32 } %caught
}
"""


def edit_at_random(function, chance):
    instructions, blocks = function.instructions, function.blocks
    values = [*function.arguments, *instructions, *(operand for one in instructions for operand in one.operands)]
    one, other, block = chance.choice(instructions), chance.choice(instructions), chance.choice(blocks)
    first = chance.choice(values)
    second = chance.choice([value for value in values if value.type == first.type])
    fitting = chance.choice([value for value in values if value.type == one.type])
    chance.choice([
        one.erase,
        lambda: one.move_before(other),
        lambda: one.replace_with(fitting),
        lambda: first.replace_uses_with(second),
        lambda: one.set_operand(chance.randrange(len(one.operands)), first) if one.operands else None,
        lambda: setattr(one, "flags", chance.choice(["", "nsw", "volatile", "fast"])),
        lambda: one.before.insert(chance.choice(["add", "icmp eq", "store", "phi", "atomicrmw xchg", "extractvalue"]), first, second),
        lambda: one.before.insert(chance.choice(["load", "zext", "bitcast", "alloca", "getelementptr"]), first, type=one.type),
        lambda: one.before.insert_call("hook", first),
        lambda: one.before.insert_copy(other),
        lambda: one.block.split_before(one),
        lambda: block.split_edge(chance.randrange(2)),
        lambda: block.jump(chance.choice(blocks)),
        lambda: block.branch(first, chance.choice(blocks), chance.choice(blocks)),
        function.remove_unreachable_blocks,
    ])()


class Edits(unittest.TestCase):
    def test_a_function_is_built_and_run(self):
        function = theriac.parse("").define("triangle", "i32 (i32)")
        entry, loop, done = function.entry, function.add_block("loop"), function.add_block("done")
        entry.jump(loop)
        loop.branch(True, loop, done)
        i, total = loop.at_end.insert("phi", 1, 1, type="i32"), loop.at_end.insert("phi", 0, 0, type="i32")
        total.set_incoming(loop, more := loop.at_end.insert("add nsw", total, i, name="more"))
        i.set_incoming(loop, i.after.insert("add", i, 1))
        loop.branch(loop.at_end.insert("icmp slt", i, function.arguments[0]), loop, done)
        done.ret(more)
        self.assertEqual(function(100), 5050)
        self.assertRaisesRegex(theriac.UndefinedBehavior, "poison", function.run, "poison")
        self.assertRaisesRegex(theriac.RunFailed, "steps", function.run, 1000, max_steps=10)
        self.assertRaises(TypeError, function)
        self.assertRaisesRegex(theriac.Misuse, "another module", function, function.module.copy()["triangle"])

    def test_an_interpreted_program_cannot_take_over_the_process(self):
        for callee, arguments, kind, words in (("fork", [], theriac.RunFailed, "hosts"), ("chdir", ["/"], theriac.RunFailed, "hosts"),
                                               ("raise", [15], theriac.Exited, "143"), ("exit", [3], theriac.Exited, "3")):
            function = theriac.parse(DIAMOND)["pick"]
            function.entry.insert_call(callee, *arguments, returns="void" if callee == "exit" else "i32")
            self.assertRaisesRegex(kind, words, function, 1)

    def test_analyses_follow_edits(self):
        function = theriac.parse(NEST)["nest"]
        inner, step = function.loops[1], function["step"]
        self.assertEqual((inner.trip_count, bool(step.hoisting)), (8, True))
        function["again"].set_operand(1, 5)
        store = step.after.insert("store", 0, step.address, type="i32")
        self.assertEqual((inner.trip_count, step.hoisting.writers, step.reaching_stores), (5, (store,), [store]))
        function["inner"].jump(function["latch"])
        self.assertRaises(theriac.Stale, getattr, inner, "depth")

    def test_instrumentation_survives_old_promises(self):
        ir = ("define i32 @leaf(i32 %x) noinline {\n  ret i32 %x\n}\n"
              "define i32 @middle() noinline {\n  %r = call i32 @leaf(i32 1)\n  ret i32 %r\n}\n"
              "define void @top() {\n  call i32 @middle() memory(none)\n  ret void\n}")

        def instrument(function):
            if function.name == "leaf":
                function.entry.insert_call("hook", "leaf", 1.5)

        for as_pass in (False, True):
            module = theriac.parse(ir)
            module.optimize("function-attrs")
            self.assertTrue(module["middle"].has_attribute("willreturn"))
            module.optimize(instrument, "O2") if as_pass else (instrument(module["leaf"]), module.optimize("O2"))
            self.assertEqual([one.callee.name for one in module["top"].instructions if one.callee], ["middle"])
            self.assertEqual(module["hook"].value_type, "void (ptr, double)")

    def test_a_promise_above_a_function_without_any_is_dropped(self):
        module = theriac.parse("define void @leaf() noinline {\n  ret void\n}\n"
                               "define void @middle() noinline {\n  call void @leaf()\n  ret void\n}\n"
                               "define void @pure() noinline memory(none) nounwind willreturn {\n  call void @middle()\n  ret void\n}\n"
                               "define void @top() {\n  call void @pure()\n  ret void\n}")
        module["leaf"].entry.insert_call("exit", 7)
        module.optimize("O2")
        self.assertRaisesRegex(theriac.Exited, "7", module["top"])

    def test_a_function_that_loses_a_store_no_longer_initializes(self):
        module = theriac.parse("define void @set(ptr initializes((0, 4)) %p) {\n  store i32 1, ptr %p\n  ret void\n}")
        module["set"].entry.instructions[0].erase()
        self.assertNotIn("initializes", str(module))

    def test_a_store_that_is_led_elsewhere_survives(self):
        ir = ("define void @set(ptr %p) noinline {\n  %slot = alloca i32\n  store i32 1, ptr %slot\n  ret void\n}\n"
              "define i32 @top() {\n  %v = alloca i32\n  store i32 0, ptr %v\n  call void @set(ptr %v)\n"
              "  %r = load i32, ptr %v\n  ret i32 %r\n}")

        def redirect(function):
            if function.name == "set":
                function["slot"].replace_uses_with(function["p"])

        for as_pass in (False, True):
            module = theriac.parse(ir)
            module.optimize("function-attrs")
            module.optimize(redirect) if as_pass else redirect(module["set"])
            module.optimize("O2")
            self.assertEqual(module["top"](), 1)

    def test_a_function_may_end_in_a_new_way(self):
        module = theriac.parse("define range(i8 0, 2) i8 @bit(i8 %x) {\n  %r = and i8 %x, 1\n  ret i8 %r\n}\n"
                               "define i8 @same(i8 returned %x) {\n  ret i8 %x\n}\n"
                               "define i8 @top() {\n  %a = call range(i8 0, 2) i8 @bit(i8 range(i8 7, 8) 7), !range !{i8 0, i8 2}\n"
                               "  %b = call i8 @same(i8 0)\n  %r = add i8 %a, %b\n  ret i8 %r\n}")
        fresh = module.define("fresh", "i8 ()")
        module.optimize("function-attrs")
        self.assertTrue(fresh.has_attribute("noreturn"))
        fresh.entry.ret(1)
        module["bit"]["r"].set_operand(1, 15)
        module["same"].entry.ret(20)
        module["top"]["a"].set_operand(1, 9)
        self.assertEqual((fresh(), module["top"]()), (1, 29))
        self.assertEqual([module[name].has_attribute("willreturn") for name in ("bit", "same", "top")], [True, False, False])

    def test_a_call_gets_a_new_callee_or_argument(self):
        module = theriac.parse("declare fastcc i8 @old(ptr)\ndeclare i8 @copies(ptr byval(i8))\ndeclare i8 @other()\n"
                               "define i8 @new(ptr %p) {\n  %v = load i8, ptr %p\n  ret i8 %v\n}\n"
                               "define i8 @top() {\n  %slot = alloca i8\n  store i8 5, ptr %slot\n"
                               "  %r = tail call fastcc i8 @old(ptr null)\n  ret i8 %r\n}")
        call = module["top"]["r"]
        self.assertRaisesRegex(theriac.InvalidEdit, "type of this call", call.set_operand, 0, module["other"])
        self.assertRaisesRegex(theriac.InvalidEdit, "another way", call.set_operand, 0, module["copies"])
        call.set_operand(0, module["new"])
        call.set_operand(1, module["top"]["slot"])
        self.assertEqual((str(call), module["top"]()), ("%r = call i8 @new(ptr %slot)", 5))

    def test_a_call_passes_arguments_as_its_callee_expects(self):
        module = theriac.parse("declare fastcc void @take(i8 signext noundef, ptr byval(i64) align 8)" + DIAMOND)
        self.assertEqual(str(module["pick"].entry.insert_call("take", -1, None)),
                         "call fastcc void @take(i8 signext -1, ptr byval(i64) align 8 null)")
        self.assertEqual(str(module["pick"].entry.insert_call("flag", True)), "call void @flag(i1 zeroext true)")
        self.assertIn("call i32 (ptr, ...) @printf(ptr @.str, double", str(module["pick"].entry.insert_call("printf", "%f", 1.5)))
        self.assertRaises(theriac.InvalidEdit, module.declare, "llvm.unheard.of", "void ()")
        self.assertEqual(module.declare("llvm.ctpop", "i8 (i8)").name, "llvm.ctpop.i8")
        self.assertRaisesRegex(theriac.BadInput, "intrinsics", module.constant, "[1 x ptr]", "[ptr @llvm.ctpop.i8]")

    @needs(OPT)
    def test_any_edit_keeps_the_ir_valid_or_changes_nothing(self):
        samples = [theriac.parse(NEST), theriac.parse(DIAMOND), theriac.parse(UNUSUAL), theriac.load(ROOT / "examples/scale.c")]
        made = 0
        for seed in range(24):
            chance, module = random.Random(seed), samples[seed % len(samples)].copy()
            function = module.functions[0]
            for _ in range(60):
                before = str(function)
                try:
                    edit_at_random(function, chance)
                    made += str(function) != before
                except (theriac.InvalidEdit, theriac.Misuse, theriac.BadInput):
                    self.assertEqual(str(function), before, seed)
                theriac.parse(str(module))
            checked = subprocess.run([OPT, "-passes=verify", "-disable-output"], input=str(module), capture_output=True, text=True)
            self.assertEqual((seed, checked.stderr), (seed, ""))
            module.optimize("O2", "verify")
        self.assertGreater(made, 300)
