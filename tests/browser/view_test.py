#!/usr/bin/python3
"""Click through the pages of `theriac view` in headless Chromium.

    view_test.py THERIAC [unittest arguments]

With SCREENSHOTS=FOLDER, each test leaves a picture there.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

ROOT = Path(__file__).resolve().parents[2]
THERIAC = Path(sys.argv.pop(1)).resolve()


class View(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", "window-size=1440,900",
                     f"user-data-dir={cls.folder}/profile"] + ["no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(f"--{flag}")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        if folder := os.environ.get("SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/{self._testMethodName.removeprefix('test_')}.png")

    def open(self, *arguments, ir=None, status=0, **variables):
        page = self.folder / f"{self._testMethodName}.html"
        done = subprocess.run([THERIAC, "view", *arguments, "-o", page], input=ir, cwd=ROOT, capture_output=True,
                              text=True, env=os.environ | variables)
        self.assertEqual(done.returncode, status, done.stderr)
        self.browser.get(page.as_uri())
        return done.stderr

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def wait_for(self, condition):
        WebDriverWait(self.browser, 10, poll_frequency=0.05).until(lambda _: condition())

    def place(self):
        return (self.text("#title"), self.text("#code-title"), self.text("main .code [aria-selected=true]"),
                self.all("html")[0].get_attribute("class"))

    def focus(self, selector):
        self.browser.execute_script("document.querySelector(arguments[0]).focus()", selector)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(element => element.textContent)", selector)

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def click(self, selector, text=""):
        self.all(selector)[[text in each for each in self.texts(selector)].index(True)].click()

    def click_shape(self, selector, text=""):
        """A shape of the graph may lie outside of the view."""
        shape = self.all(selector)[[text in each for each in self.texts(selector)].index(True)]
        self.browser.execute_script("arguments[0].dispatchEvent(new MouseEvent('click', {bubbles: true}))", shape)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def marked(self, word):
        return "\n".join(row for row, mark in zip(self.texts("#ir .row:has(.mark) .text"), self.texts("#ir .mark"))
                         if word in mark)

    def view_transform(self):
        return [float(number) for number in re.findall(r"-?[\d.]+", self.all("#graph svg > g")[0].get_attribute("transform"))]

    def test_blocked_hoist(self):
        self.open("examples/tally.c")
        self.click("#ir .row", "load float, ptr %weight")
        self.assertIn("It must stay in the loop, because the loop may write it", self.text("#details"))
        self.assertIn("restrict", self.text("#details"))
        self.assertIn("store float", self.marked("blocks hoist"))
        self.assertIn("store float", self.marked("reaches"))
        self.assertIn("store i32", self.marked("skipped"))
        self.assertIn("(TBAA)", self.text("#details"))
        self.assertIn("%for.cond", self.marked("chain"))
        self.assertRegex(self.text("#details"), r"\d = MemoryPhi\(liveOnEntry, \d\)")
        self.assertIn("*weight", self.text("#source .row:has(.mark)"))

    def test_a_loop_shows_its_count_dependences_and_verdict(self):
        self.open(self.write("sums.c", "void f(int *a, int n) { for (int i = 1; i < n; i++) a[i] += a[i - 1]; }"))
        self.click("#steps [role=option]", "input")
        self.click("#graph .node", "%for.body")
        for part in ("iterations: max(n - 1, 0)", "the load reads what the store wrote 1 iteration earlier",
                     "the next iteration uses the same memory"):
            self.assertIn(part, self.text("#details"))
        self.assertIn("store", self.marked("dependence"))

    def test_loop_roles_and_blocks(self):
        self.open("examples/tally.c")
        self.assertEqual(self.texts("#graph .region text"), ["loop, line 7"])
        for role in ("%for.cond: header, test", "%for.body: body", "%for.inc: body, latch", "%for.cond.cleanup: exit"):
            self.assertIn(role, self.texts("#graph .node title"))
        self.assertEqual(len(self.all("#graph .back")), 1)
        self.click("#graph .node", "%for.body")
        self.assertEqual(re.findall(r"%[\w.]+", self.marked("dominates")), ["%entry", "%for.cond"])
        self.assertEqual(re.findall(r"%[\w.]+", self.marked("controls")), ["%for.cond"])
        self.assertIn("taking its “true” edge", self.text("#details"))
        self.assertIn("counter: i, from 0 in steps of 1", self.text("#details"))

    def test_source_line_and_poison(self):
        self.open("examples/tally.c")
        self.click("#source .row", "stats->calls++")
        self.assertIn("store i32", self.marked("line 8"))
        self.click("#ir .row", "icmp slt")
        self.assertIn("nsw: if the result does not fit", self.text("#details"))
        self.assertIn("add nsw i32 %i", self.marked("poison source"))
        self.assertIn("br i1 %cmp", self.marked("UB if poison"))
        self.assertIn("br i1 %cmp", self.marked("use"))
        self.click("#details .link", "%count")
        self.assertIn("It is never poison.", self.text("#details"))

    def test_steps(self):
        self.open("-O2", "examples/norm.c")
        self.click("#functions [role=option]", "distance_squared")
        self.click("#steps [role=option]", "inline")
        self.assertIn("'dot' inlined into 'distance_squared'", self.text("#details"))
        self.click("#show-changes")
        self.assertIn("call i32 @dot", self.text("#changes [data-tone=alarm]"))
        self.assertIn("mul nsw", self.text("#changes [data-tone=cool]"))

    def test_renumbering_is_no_change_and_rules_are_named(self):
        text = self.write("numbers.ll", """define i8 @f(i8 %0) {
            %2 = add i8 %0, 0
            %3 = xor i8 %2, 5
            %4 = udiv i8 %3, %0
            ret i8 %4 }""")
        # Bitcode has no written numbers to keep.
        subprocess.run([THERIAC, "opt", text, "-o", text.with_suffix(".bc")], check=True)
        self.open("-passes=instcombine", "--validate", text.with_suffix(".bc"))
        self.press("d")
        self.assertEqual([row.strip() for row in self.texts("#changes [data-tone] .text")],
                         ["%2 = add i8 %0, 0", "%3 = xor i8 %2, 5", "%2 = xor i8 %0, 5"])
        self.assertIn("Rules that firedright_zero", self.text("#details"))
        self.assertIn("proved", self.text("#steps [aria-selected=true]"))

    def test_opens_at_the_wrong_step(self):
        self.open("-passes=instcombine,simplifycfg", "--validate", ir="".join(
            f"define i8 @{name}(i8 %x) {{\n%r = add i8 %x, 0\nbr label %end\nend: ret i8 %r }}\n" for name in "fg"))
        self.assertEqual(self.texts("#tally button"), ["✓ 4 proved"])
        # No pass is known to be wrong, so the page is given the verdict that a wrong one would get.
        page = self.folder / f"{self._testMethodName}.html"
        proved = r'"kind":"proved","text":"instcombine on @g: proved\n"'
        self.assertIn(proved, page.read_text())
        page.write_text(page.read_text().replace(proved, r'"kind":"wrong","text":"wrong\n  inputs:\n"'))
        self.browser.get(page.as_uri())
        self.assertEqual(self.place()[:2], ("g", "After instcombine"))
        self.assertIn("wrong", self.text("#steps [aria-selected=true]"))
        self.assertIn("inputs:", self.text("#details pre"))
        self.assertEqual(self.texts("#functions [role=option]"), ["g✗ wrong", "f✓ proved"])
        self.assertEqual(self.texts("#tally button"), ["✗ 1 wrong", "✓ 3 proved"])
        self.click("#tally button", "proved")
        self.assertEqual(self.place()[:2], ("g", "After simplifycfg"))
        self.click("#tally button", "wrong")
        self.assertEqual(self.place()[:2], ("g", "After instcombine"))
        self.press("?")
        for verdict in ("proved", "bounded", "undecided", "wrong", "unchecked"):
            self.assertIn(verdict, self.text("dialog[open] dt"))

    def test_poison_reaches_memset_and_memcpy(self):
        self.open(self.write("fill.c", """void clear(char *p, int n) { __builtin_memset(p, 0, n + 1); }
            struct big { int v[8]; };
            void copy(struct big *d, struct big *s, int i) { d[i + 1] = *s; }
            void keep(int *p, int n) { *p = n + 1; }"""))
        for function, user, action in (("clear", "@llvm.memset", "as its length"), ("copy", "@llvm.memcpy", "writes through it.")):
            self.click("#functions [role=option]", function)
            self.click("#ir .row", "add nsw")
            self.assertIn(user, self.marked("UB if poison"))
            self.assertIn(action, self.text("#details"))
        self.click("#functions [role=option]", "keep")
        self.click("#ir .row", "add nsw")
        self.assertIn("store i32", self.marked("poison escapes"))
        self.assertNotIn("Nowhere", self.text("#details"))

    def test_a_range_makes_poison(self):
        self.open(ir="""define void @f(i8 noundef %x) {
            %promised = call range(i8 0, 3) i8 @llvm.ctpop.i8(i8 %x)
            %plain = call i8 @llvm.ctpop.i8(i8 %x)
            ret void }""")
        self.click("#ir .row", "%promised")
        self.assertIn("range: if the result is outside of it", self.text("#details"))
        self.assertIn("Nowhere", self.text("#details"))
        self.click("#ir .row", "%plain")
        self.assertIn("It is never poison.", self.text("#details"))

    def test_the_address_holds_the_place(self):
        self.open("-O2", "examples/norm.c")
        self.click("#theme")
        self.click("#functions [role=option]", "minus")
        self.click("#steps [role=option]", "input")
        self.click("#ir .row", "sub nsw")
        first, address = self.place(), self.browser.current_url
        self.assertEqual((first[:2], first[3]), (("minus", "Input"), "dark"))
        self.browser.refresh()
        self.assertEqual(self.place(), first)
        self.click("#functions [role=option]", "main")
        second = self.place()
        self.browser.back()
        self.wait_for(lambda: self.place() == first)
        self.browser.forward()
        self.wait_for(lambda: self.place() == second)
        self.browser.get("about:blank")
        self.browser.get(address)
        self.assertEqual(self.place(), first)
        self.browser.get(address.split("#")[0] + "#function=dot&step=99&select=value-999&region=x&theme=light")
        self.wait_for(lambda: self.place()[::3] == ("dot", ""))

    def test_the_selection_outlasts_steps(self):
        self.open("-O1", "examples/tally.c")
        self.click("#steps [role=option]", "input")
        self.click("#source .row", "stats->calls++")
        for _ in self.all("#steps > *"):
            self.assertIn("stats->calls++", self.text("#source [aria-selected=true]"))
            self.assertIn("%inc = add", self.marked("line 8"))
            self.press("]")
        self.click("#ir .row", "fmuladd")
        self.click("#steps [role=option]", "input")
        self.assertIn("fmuladd", self.text("#ir [aria-selected=true]"))

    def test_an_inlined_function_leads_to_its_caller(self):
        self.open("-O2", "examples/norm.c")
        self.click("#functions [role=option]", "dotinlined")
        self.click("#steps [role=option]", "inlined")
        self.assertIn("Its code is now in distance_squared", self.text("#ir"))
        self.click("#details .link", "distance_squared")
        self.assertEqual(self.place()[:2], ("distance_squared", "After inline"))
        self.assertIn("return dot(offset, offset)", self.text("#source [aria-selected=true]"))
        self.assertIn("Inlined: dot", self.text("#source .group"))
        self.click("#ir .row", "mul nsw")
        self.assertIn("a.x * b.x", self.text("#details pre"))
        self.assertIn("a.x * b.x", self.text("#source .row:has(.mark)"))
        self.click("#source .row", "a.x - b.x")
        self.assertIn("sub nsw", self.marked("line 7"))
        self.assertNotIn("mul nsw", self.marked("line 7"))

    def test_remarks_and_changes_lead_to_their_code(self):
        self.open("-passes=sroa,loop-rotate,licm", self.write("hoist.c", """void f(int *restrict a, int *k, int n) {
            for (int i = 0; i < n; i++)
              a[i] = *k; }"""))
        self.assertEqual(self.texts("#steps [role=option]:has(.remarks) > :first-child"), ["licm"])
        self.click("#details .link", "hoist")
        self.assertIn("load i32, ptr %k", self.text("#ir [aria-selected=true]"))
        for tone, step in (("alarm", "After loop-rotate"), ("cool", "After licm")):
            self.click("#steps [role=option]", "licm")
            self.click("#show-changes")
            self.click(f"#changes [data-tone={tone}] button", "load i32")
            self.assertEqual(self.text("#code-title"), step)
            self.assertIn("load i32, ptr %k", self.text("#ir:not([hidden]) [aria-selected=true]"))

    def test_headers_names_and_paths(self):
        self.open(self.write("swap.cpp", """#include <utility>
            namespace geo { int area(int); void flip(long& a, long& b) { std::swap(a, b); area(1); } }"""))
        self.assertEqual(self.text("#title"), "geo::flip(long&, long&)")
        self.assertIn("from headers", self.text("#other-functions:not([hidden])"))
        self.assertIn("@geo::area(", self.text("#ir"))
        self.assertNotIn("_Z", self.text("#ir"))
        self.click("#ir .row", "@std::swap")
        self.click("#details .link", "std::swap<long>")
        self.assertRegex(self.text("#source-name"), r"^<[\w/.]+>$")
        self.press("/", "swap<long")
        self.assertEqual(self.texts("#functions .group"), ["From headers"])
        self.assertEqual(len(self.all("#functions [role=option]")), 1)
        names = {"/rustc/0123abc/library/core/src/cmp.rs:3": "core/src/cmp.rs:3", "src/include/a.h": "src/include/a.h",
                 "/usr/include/x86_64-linux-gnu/bits/stdio.h:4": "<bits/stdio.h>:4"}
        self.assertEqual(self.browser.execute_script("return arguments[0].map(withShortPaths)", list(names)), list(names.values()))

    def test_a_large_function_opens_loop_by_loop(self):
        tests = "".join(f"if (a[i] == {k}) g({k});\n" for k in range(30))
        self.open(self.write("large.c", "void g(int);\nvoid f(int *a, int n) {\n" + f"for (int i = 0; i < n; i++) {{\n{tests}}}\n" * 3 + "}"))
        loops = ["loop, line 3", "loop, line 35", "loop, line 67"]
        for step in ("input", "sroa"):
            self.click("#steps [role=option]", step)
            self.assertEqual(self.texts("#graph .collapsed .name"), loops)
        self.click_shape("#graph .collapsed", loops[1])
        self.assertIn("whole function › loop, line 35", self.text("#regions"))
        self.assertGreater(len(self.all("#graph .node")), 60)
        self.assertEqual(len(self.all("#graph .back")), 1)
        self.press("[")
        self.browser.refresh()
        self.assertIn("loop, line 35", self.text("#regions"))
        self.click("#source .row", "g(29)")
        self.assertIn("loop, line 3 ", self.text("#regions"))
        self.press("u")
        self.assertEqual(self.texts("#graph .selected .name"), loops[:1])

    def test_a_state_machine_is_one_cycle(self):
        cases = "".join(f"i32 {i}, label %s{i} " for i in range(200))
        states = "".join(f"s{i}: br i1 %c, label %s{(i + 1) % 200}, label %s{(i - 1) % 200}\n" for i in range(200))
        self.open(ir=f"define void @f(i32 %n, i1 %c) {{\nswitch i32 %n, label %end [{cases}]\n{states}end: ret void }}")
        self.click_shape("#graph .collapsed", "irreducible cycle")
        self.assertIn("This cycle has 200", self.text("#details"))
        self.click_shape("#graph .collapsed")
        self.assertEqual(self.all("#graph .collapsed"), [])
        self.assertGreaterEqual(len(self.all("#graph .node")), 40)

    def test_panes_are_resized(self):
        self.open("examples/irreducible.ll")
        def sizes():
            return [round(self.all(pane)[0].rect[side]) for pane, side in
                    (("#code-pane", "width"), ("#details-pane", "width"), ("#graph-pane", "width"), ("#graph-pane", "height"))]
        code, details, graph, height = sizes()
        ActionChains(self.browser).drag_and_drop_by_offset(self.all("#code-pane + .gap")[0], -100, 0).perform()
        self.focus("#graph-pane + .gap")
        self.press(Keys.DOWN)
        for size, wanted in zip(sizes(), [code - 100, details + 100, graph, height + 24]):
            self.assertAlmostEqual(size, wanted, delta=2)
        ActionChains(self.browser).double_click(self.all("#code-pane + .gap")[0]).perform()
        self.assertEqual(sizes()[0], code)

    def test_values_keep_their_numbers(self):
        self.open("tests/cases/explain/numbers-with-gaps.ll")
        self.assertIn("%12 = icmp slt i32 %11, %4", self.text("#ir"))
        self.click("#ir .row", "%20:")
        self.assertIn("iterations: max(%4, 0)", self.text("#details"))

    def test_fragment(self):
        self.assertIn("are exits: %out", self.open(ir="head:\n...\nbr i1 %more, label %head, label %out"))
        self.assertIn("labels that are not defined are exits: %out", self.text("#details"))
        self.assertEqual(len(self.all("#graph .back")), 1)

    @unittest.skipUnless(shutil.which("rustc"), "rustc is not installed")
    def test_rust_for_loop(self):
        self.open("-O2", "examples/sum.rs")
        self.assertEqual(self.text("#title"), "input::sum_of_squares")
        # The iterators of Debian's rustc test a pointer for null, which keeps the vectorizer from counting the loop.
        is_old = "LLVM version: 14." in subprocess.check_output(["rustc", "-vV"], text=True)
        remark = "loop not vectorized" if is_old else "vectorized loop"
        self.assertIn(remark, "".join(self.press("[") or self.text("#details") for _ in self.all("#steps > *")))
        self.assertEqual(self.text("#code-title"), "Input")
        self.assertIn("header, test", self.text("#graph .node title"))
        self.click("#steps [role=option]", "loop-rotate")
        self.click("#source .row", "wrapping_add")
        self.click("#details .link", "load i32")
        self.assertIn("its address may change", self.text("#details"))
        self.assertIn("mul", self.marked("use"))
        self.assertTrue(self.all("#graph .region") and self.all("#graph .back") and self.all("#graph .selected"))

    def test_irreducible_cycle(self):
        self.open("examples/irreducible.ll")
        self.assertEqual(self.texts("#graph .irreducible text"), ["irreducible cycle"])
        self.assertEqual(self.all("#graph .back"), [])
        self.assertIn("no debug information", self.text("#source"))
        self.click("#ir .row", "lshr exact")
        self.assertIn("exact: if there is a remainder", self.text("#details"))
        self.assertIn("In an irreducible cycle", self.text("#details"))
        self.press(Keys.ESCAPE)
        self.click("#graph .irreducible text")
        self.assertIn("This cycle has 2, and none of them dominates the others", self.text("#details"))
        self.assertEqual(re.findall(r"%\w+", self.marked("way in")), ["%odd", "%even"])
        self.click("#graph .node", "%even: cycle entry")
        self.assertEqual(re.findall(r"%\w+", self.marked("dominates")), ["%entry"])

    def test_keyboard_alone(self):
        self.open("-O1", "examples/norm.c")
        self.press("/", "distance", Keys.ENTER)
        self.assertEqual(self.texts("#functions [role=option]"), ["distance_squared"])
        self.press(Keys.TAB, Keys.TAB, Keys.HOME)
        self.assertEqual(self.text("#code-title"), "Input")
        self.press("]", *[Keys.TAB] * 5)
        x, _, scale = self.view_transform()
        self.press(Keys.LEFT)
        self.assertGreater(self.view_transform()[0], x)
        self.press("+")
        self.assertGreater(self.view_transform()[2], scale)
        self.press(*[Keys.TAB] * 6, Keys.DOWN, Keys.DOWN)
        self.assertIn("%y1", self.text("#ir [aria-selected=true]"))
        self.press(*[Keys.TAB] * 3, Keys.ENTER)
        self.assertIn("%y1", self.text("#details > h3:first-child"))
        self.assertNotIn("argument", self.text("#ir [aria-selected=true]"))
        self.press(Keys.ESCAPE, "?")
        self.assertEqual(self.all("#ir .mark"), [])
        for term in ("header", "test", "body", "latch", "exit", "back edge", "irreducible cycle"):
            self.assertIn(term, self.texts("dialog[open] dt"))

    def test_mouse_and_dark_theme(self):
        self.open("-passes=sroa", ir=(ROOT / "examples/loop-2014.ll").read_text())
        x, y, scale = self.view_transform()
        graph = self.all("#graph")[0]
        ActionChains(self.browser).drag_and_drop_by_offset(graph, 30, 20).perform()
        self.assertEqual([round(n) for n in self.view_transform()[:2]], [round(x + 30), round(y + 20)])
        self.click("#zoom-out")
        self.assertLess(self.view_transform()[2], scale)
        light = self.all(".pane")[0].value_of_css_property("background-color")
        self.click("#theme")
        self.assertNotEqual(self.all(".pane")[0].value_of_css_property("background-color"), light)
        self.click("#ir .row", "phi")

    def test_names_stay_text(self):
        name = r"</script><img src=x onerror=alert(1)>\22];}\5C<!--\FF"
        self.open(ir=f"""define void @"{name}"(i1 %"<b>") {{
            br label %"{name}"
            "{name}": br i1 %"<b>", label %"{name}", label %end
            end: ret void }}""")
        self.click("#graph .node", "script")
        self.assertTrue(self.text("#title").startswith('</script><img src=x onerror=alert(1)>"];}\\<!--'))
        self.assertEqual(self.all("img, b"), [])

    def test_huge_function(self):
        blocks = "".join(f"b{i}: br i1 %c, label %b{i + 1}, label %b{i + 2}\n" for i in range(3000))
        self.open(ir=f"define void @f(i1 %c) {{\n{blocks}b3000: ret void\nb3001: ret void\n}}")
        self.assertIn("from %b1", self.texts("#graph .collapsed .name"))
        self.assertIn("rows 1 to 1500 of 6005", self.text("#ir .notice"))
        self.click("#ir button", "Later")
        self.click("#ir .row", "%b760:")
        self.assertEqual(self.texts("#graph .selected .name"), ["%b760"])
        self.click("#details .link", "%b0")
        self.assertIn("%b0:", self.text("#ir [aria-selected=true]"))

    def test_huge_module(self):
        body = "store volatile i8 0, ptr %p\n" * 100
        self.open(ir="".join(f"define void @f{i}(ptr %p) {{\n{body}ret void\n}}\n" for i in range(130)))
        self.assertIn("did not fit", self.text("#functions .notice"))
        self.press("/", "f129", Keys.ENTER)
        self.assertIn("--function 'f129'", self.text("#ir"))

    def test_without_graphviz(self):
        self.assertIn("apt install graphviz", self.open("examples/irreducible.ll", PATH="/nonexistent"))
        self.assertIn("apt install graphviz", self.text("#graph .notice"))

    def test_every_style_is_understood(self):
        self.open("examples/irreducible.ll")
        style = re.sub(r"/\*.*?\*/|@media[^{]*", "", (ROOT / "src/view/page/page.css").read_text(), flags=re.DOTALL)
        declarations = re.findall(r"([-\w]+):\s([^;{}]+?)(?: !important)?;", style)
        self.assertGreater(len(declarations), 100)
        self.assertEqual(self.browser.execute_script("return arguments[0].filter(pair => !CSS.supports(...pair))", declarations), [])


if __name__ == "__main__":
    unittest.main()
