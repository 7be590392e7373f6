// Holds what is chosen, and keeps the panes in step with it.

const MAX_FUNCTIONS_LISTED = 500;

class Page {
  constructor() {
    /** @type {Index} */
    this.index = loadData("index");
    this.functionAt = 0;
    this.stepAt = 0;
    this.showsChanges = false;
    /** @type {Listing | null} */
    this.listing = null;
    this.graph = new GraphView((target) => this.select(target));
    this.search = /** @type {HTMLInputElement} */ (byId("search"));
    const passes = this.index.passes.replace(/^default<(O\d)>$/, "-$1");
    byId("subtitle").textContent = this.index.title + (passes ? `, through ${passes}` : "");
    document.title = `${this.index.title} \u00b7 theriac view`;
    this.listen();
    this.listFunctions();
    this.chooseFirstFunction();
  }

  /** Rather one that survives the passes, and has a loop. */
  chooseFirstFunction() {
    if (this.index.functions.length === 0) return this.showNothing("The input defines no function.");
    /** @type {number[]} */
    const ranks = this.index.functions.map(({ steps }) => {
      const last = steps[steps.length - 1];
      return !last || !last.snapshot ? 0 : (byId(last.snapshot).textContent || "").includes('"latches"') ? 2 : 1;
    });
    this.chooseFunction(ranks.indexOf(ranks.reduce((a, b) => Math.max(a, b))));
  }

  get steps() {
    const chosen = this.index.functions[this.functionAt];
    return chosen ? chosen.steps : [];
  }

  listen() {
    makeChoosable(byId("functions"), (option) => this.chooseFunction(targetOf(option.id).at));
    makeChoosable(byId("steps"), (option) => this.chooseStep(targetOf(option.id).at));
    for (const id of ["ir", "source"]) makeChoosable(byId(id), (option) => this.select(targetOf(option.id)));
    this.search.addEventListener("input", () => this.listFunctions());
    this.search.addEventListener("keydown", (event) => {
      const first = byId("functions").querySelector("[role=option]");
      if (!first || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
      event.preventDefault();
      this.chooseFunction(targetOf(first.id).at);
      byId("functions").focus();
    });
    const help = /** @type {HTMLDialogElement} */ (byId("help"));
    const openHelp = () => help.showModal();
    byId("close-help").addEventListener("click", () => help.close());
    byId("open-help").addEventListener("click", openHelp);
    byId("show-ir").addEventListener("click", () => this.showChanges(false));
    byId("show-changes").addEventListener("click", () => this.showChanges(true));

    /** @type {Record<string, () => void>} */
    const shortcuts = {
      "/": () => this.search.select(),
      "?": openHelp,
      "[": () => this.chooseStep(this.stepAt - 1),
      "]": () => this.chooseStep(this.stepAt + 1),
      d: () => this.showChanges(!this.showsChanges),
      Escape: () => this.select(null),
    };
    document.addEventListener("keydown", (event) => {
      const isBusy = event.target === this.search || help.open;
      // Some keyboards type brackets with Control and Alt together.
      if (isBusy || !(event.key in shortcuts) || event.metaKey || (event.ctrlKey && !event.altKey)) return;
      event.preventDefault();
      shortcuts[event.key]();
    });
  }

  listFunctions() {
    const wanted = this.search.value.toLowerCase();
    const found = [...this.index.functions.entries()]
      .filter(([, { name, demangled }]) => `${demangled} ${name}`.toLowerCase().includes(wanted))
      .sort(([, a], [, b]) => Number(a.steps.length === 0) - Number(b.steps.length === 0));
    const leftOut = found.filter(([, each]) => each.steps.length === 0).length;
    refill(byId("functions"), [
      leftOut > 0 && notice(`The module is large: ${leftOut} of these did not fit.`),
      ...found.slice(0, MAX_FUNCTIONS_LISTED).map(([at, { demangled, steps }]) =>
        html("div", { id: `function-${at}`, role: "option", title: demangled }, html("span", {}, demangled || "(unnamed)"),
          steps.length === 0 ? aside("left out") : steps[steps.length - 1].deletes && aside("deleted"))),
      found.length === 0 && notice("No function has such a name."),
      found.length > MAX_FUNCTIONS_LISTED && notice(`Search to find the other ${found.length - MAX_FUNCTIONS_LISTED}.`),
    ]);
    showChoice(byId("functions"), `function-${this.functionAt}`);
  }

  /** @param {number} at */
  chooseFunction(at) {
    this.functionAt = at;
    const { name, demangled, source, steps } = this.index.functions[at];
    byId("title").textContent = demangled || "(unnamed)";
    showChoice(byId("functions"), `function-${at}`);
    showSource(source);
    refill(byId("steps"), steps.map((step, i) => html("div", { id: `step-${i}`, role: "option", title: step.pass },
      html("span", {}, step.pass || "input"),
      aside(step.deletes ? "deleted" : `${step.verdict ? VERDICTS[step.verdict.kind].sign : ""} ${step.size}`))));
    if (steps.length === 0) {
      refill(byId("source"), []);
      return this.showNothing(`This function did not fit into the page. To see it, add: --function '${name}'`);
    }
    const wrong = steps.findIndex((step) => step.verdict && step.verdict.kind === "wrong");
    this.chooseStep(wrong >= 0 ? wrong : steps.map((step) => Boolean(step.snapshot)).lastIndexOf(true));
    if (!steps.some((step) => step.snapshot)) this.chooseStep(0);
  }

  /** @param {string} excuse */
  showNothing(excuse) {
    this.listing = null;
    for (const id of ["ir", "changes"]) refill(byId(id), [notice(excuse)]);
    refill(byId("details"), []);
    this.graph.clear("There is nothing to draw.");
  }

  /** @param {number} at */
  chooseStep(at) {
    const step = this.steps[at];
    if (!step) return;
    this.stepAt = at;
    showChoice(byId("steps"), `step-${at}`);
    byId("code-title").textContent = step.pass ? `After ${step.pass}` : "Input";
    const snapshot = loadData(step.snapshot);
    if (snapshot) {
      this.listing = new Listing(new Model(snapshot));
      this.drawGraph(this.listing.model, step);
      this.showChanges(this.showsChanges);
    } else {
      this.showNothing(step.deletes ? "The function is gone."
        : "The page had no room for the code at this step. Show fewer functions with --function, or fewer passes with -passes.");
    }
    this.select(null);
  }

  /**
   * @param {Model} model
   * @param {Step} step
   */
  drawGraph(model, step) {
    const layout = loadData(step.layout);
    if (layout) return this.graph.draw(model, layout, step.layout);
    const instead = "You can still select blocks in the IR.";
    this.graph.clear(!this.index.has_graphviz
      ? `Graphs need Graphviz. Get it with \u201capt install graphviz\u201d or from graphviz.org, and write this page again. ${instead}`
      : `With ${counted(model.blocks.length, "block")}, this graph is too large to draw. ${instead}`);
  }

  /** @param {boolean} showsChanges */
  showChanges(showsChanges) {
    this.showsChanges = showsChanges;
    byId("ir").hidden = showsChanges;
    byId("changes").hidden = !showsChanges;
    byId("show-ir").setAttribute("aria-pressed", String(!showsChanges));
    byId("show-changes").setAttribute("aria-pressed", String(showsChanges));
    if (showsChanges && this.listing) refill(byId("changes"), describeChanges(this.steps, this.stepAt, this.listing.model));
  }

  /** @param {Target | null} target */
  select(target) {
    const details = byId("details");
    // The link that was followed is about to go, and the keyboard's place with it.
    if (details.contains(document.activeElement)) details.focus();
    if (this.steps[this.stepAt] && (!target || !this.listing)) refill(details, describeStep(this.steps[this.stepAt]));
    if (!this.listing) return;
    const { model } = this.listing;
    const findings = new Findings(model, (next) => this.select(next));
    if (target) {
      this.showChanges(false);
      findings.describe(target);
      refill(details, findings.parts);
    }
    details.scrollTop = 0;
    this.listing.show(target, findings.marks);
    markSource(model, target);
    const block = !target || target.kind === "line" ? undefined : target.kind === "block" ? target.at : model.values[target.at].block;
    this.graph.show(block, findings.marks);
  }
}

function chooseTheme() {
  const preference = window.matchMedia("(prefers-color-scheme: dark)");
  const follow = () => document.documentElement.classList.toggle("dark", preference.matches);
  follow();
  preference.addEventListener("change", follow);
  byId("theme").addEventListener("click", () => document.documentElement.classList.toggle("dark"));
}

chooseTheme();
new Page();
