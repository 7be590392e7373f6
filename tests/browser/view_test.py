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

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(element => element.textContent)", selector)

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def click(self, selector, text=""):
        self.all(selector)[[text in each for each in self.texts(selector)].index(True)].click()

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
        self.assertIn("dotdeleted", self.texts("#functions [role=option]"))

    def test_renumbering_is_no_change_and_rules_are_named(self):
        self.open("-passes=instcombine", "--validate", ir="""define i8 @f(i8 %0) {
            %2 = add i8 %0, 0
            %3 = xor i8 %2, 5
            %4 = udiv i8 %3, %0
            ret i8 %4 }""")
        self.press("d")
        self.assertEqual([row.strip() for row in self.texts("#changes [data-tone] .text")],
                         ["%2 = add i8 %0, 0", "%3 = xor i8 %2, 5", "%2 = xor i8 %0, 5"])
        self.assertIn("Rules that firedright_zero", self.text("#details"))
        self.assertIn("proved", self.text("#steps [aria-selected=true]"))

    def test_counterexample(self):
        # No pass is known to be wrong, so the page is given the verdict that a wrong one would get.
        self.open("-passes=instcombine", "--validate", ir="define i8 @f(i8 %x) {\n%r = add i8 %x, 0\nret i8 %r }")
        page = self.folder / "test_counterexample.html"
        proved = r'"kind":"proved","text":"instcombine on @f: proved\n"'
        self.assertIn(proved, page.read_text())
        page.write_text(page.read_text().replace(proved, r'"kind":"wrong","text":"wrong\n  inputs:\n"'))
        self.browser.refresh()
        self.assertIn("wrong", self.text("#steps [aria-selected=true]"))
        self.assertIn("inputs:", self.text("#details pre"))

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
        self.click("#graph .node", "%even: cycle entry")
        self.assertIn("In an irreducible cycle", self.text("#details"))
        self.assertEqual(re.findall(r"%\w+", self.marked("dominates")), ["%entry"])

    def test_keyboard_alone(self):
        self.open("-O1", "examples/norm.c")
        self.press("/", "distance", Keys.ENTER)
        self.assertEqual(self.texts("#functions [role=option]"), ["distance_squared"])
        self.press(Keys.TAB, Keys.HOME)
        self.assertEqual(self.text("#code-title"), "Input")
        self.press("]", *[Keys.TAB] * 4)
        x, _, scale = self.view_transform()
        self.press(Keys.LEFT)
        self.assertGreater(self.view_transform()[0], x)
        self.press("+")
        self.assertGreater(self.view_transform()[2], scale)
        self.press(*[Keys.TAB] * 4, Keys.DOWN, Keys.DOWN)
        self.assertIn("%y1", self.text("#ir [aria-selected=true]"))
        self.press(*[Keys.TAB] * 2, Keys.ENTER)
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
        self.assertIn("too large to draw", self.text("#graph .notice"))
        self.assertIn("rows 1 to 1500 of 6005", self.text("#ir .notice"))
        self.click("#ir button", "Later")
        self.click("#ir .row", "%b760:")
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
