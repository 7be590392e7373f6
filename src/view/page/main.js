// Holds the place, which is all that the user has chosen, and keeps the panes in step with it.

/**
 * Finds the selection again at other steps: a line by its number, a block by its name, and an instruction by
 * its origin. One that a pass has removed is stood in for by its line.
 * @param {Model | null} model
 * @param {Target | null} target
 * @returns {(other: Model | null) => Target | null}
 */
function follower(model, target) {
  if (!target || !model || target.kind === "line") return () => target;
  /** @type {(other: Model | null, name: string) => Target | null} a pass may give a number to something else */
  const byName = (other, name) => (other && (other === model || !/^%\d+$/.test(name)) && other.named.get(name)) || null;
  if (target.kind === "block") return (other) => byName(other, model.blocks[target.at].name);
  const { origin, line, opcode, name = "" } = model.values[target.at];
  if (opcode === "argument") return (other) => byName(other, name);
  return (other) => (other && other.descendant(origin, line, opcode)) || (line ? lineAt(line) : null);
}

class Page {
  constructor() {
    /** @type {Place} */
    this.place = { function: -1, step: 0, target: null, showsChanges: false, region: 0 };
    /** @type {Model | null} */
    this.model = null;
    /** @type {Listing | null} */
    this.listing = null;
    /** @type {SourceView | null} */
    this.source = null;
    this.findSelection = follower(null, null);
    this.theme = new Theme();
    /** @type {(move: Move, replaces?: boolean) => void} */
    this.go = (move, replaces = false) => {
      if (catalog.functions.length > 0) this.show(move);
      writeAddress(this.place, this.theme.chosen, replaces);
    };
    this.graph = new GraphView(this.go);
    this.search = /** @type {HTMLInputElement} */ (byId("search"));
    const { title, passes } = catalog.index;
    byId("subtitle").textContent = title + (passes ? `, through ${passes.replace(/^default<(O\w)>$/, "-$1")}` : "");
    document.title = `${title} \u00b7 theriac view`;
    makePanesResizable();
    this.listenToLists();
    this.listenToCommands();
    listFunctions("");
    showTally(() => this.place, this.go);
    if (catalog.functions.length === 0) this.showNothing("The input defines no function.");
    this.go(placeInAddress(), true);
  }

  get steps() {
    return this.place.function < 0 ? [] : catalog.functions[this.place.function].steps;
  }

  listenToLists() {
    /** @type {(id: string, moveTo: (target: Target) => Move) => void} a walk with the arrow keys counts as one move for Back */
    const listen = (id, moveTo) =>
      makeChoosable(byId(id), (option, event) => this.go(moveTo(targetOf(option.id)), event.type === "keydown"));
    listen("functions", ({ at }) => ({ function: at }));
    listen("steps", ({ at }) => ({ step: at }));
    listen("ir", (target) => ({ target }));
    listen("source", (target) => ({ target }));
    this.search.addEventListener("input", () => {
      listFunctions(this.search.value);
      showChoice(byId("functions"), `function-${this.place.function}`);
    });
    this.search.addEventListener("keydown", (event) => {
      const first = byId("functions").querySelector("[role=option]");
      if (!first || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
      event.preventDefault();
      this.go({ function: targetOf(first.id).at });
      byId("functions").focus();
    });
  }

  listenToCommands() {
    const help = /** @type {HTMLDialogElement} */ (byId("help"));
    const openHelp = () => help.showModal();
    byId("close-help").addEventListener("click", () => help.close());
    byId("open-help").addEventListener("click", openHelp);
    byId("show-ir").addEventListener("click", () => this.go({ showsChanges: false }));
    byId("show-changes").addEventListener("click", () => this.go({ showsChanges: true }));
    byId("theme").addEventListener("click", () => {
      this.theme.toggle();
      writeAddress(this.place, this.theme.chosen, true);
    });
    window.addEventListener("popstate", (event) => {
      // Back keeps the theme, but an address that was typed or pasted may name another.
      if (!event.state) this.theme.readAddress();
      this.go(placeInAddress(), true);
    });

    /** @type {(step: number) => void} */
    const stepTo = (step) => void (step in this.steps && this.go({ step }));
    /** @type {Record<string, () => void>} */
    const shortcuts = {
      "/": () => this.search.select(),
      "?": openHelp,
      "[": () => stepTo(this.place.step - 1),
      "]": () => stepTo(this.place.step + 1),
      d: () => this.go({ showsChanges: !this.place.showsChanges }),
      u: () => void (this.model && this.place.region !== 0 && this.go({ region: this.model.regions[this.place.region].parent })),
      Escape: () => this.go({ target: null }),
    };
    document.addEventListener("keydown", (event) => {
      const isBusy = event.target === this.search || help.open;
      // Some keyboards type brackets with Control and Alt together.
      if (isBusy || !(event.key in shortcuts) || event.metaKey || (event.ctrlKey && !event.altKey)) return;
      event.preventDefault();
      shortcuts[event.key]();
    });
  }

  /**
   * What the move leaves open is carried over from the last place, as far as the new one has it.
   * @param {Move} move
   */
  show(move) {
    const [before, modelBefore] = [this.place, this.model];
    const place = (this.place = { ...before, ...move });
    const isNewFunction = place.function !== before.function;
    if (isNewFunction) {
      if (move.step === undefined) place.step = openingStep(this.steps);
      this.findSelection = follower(null, null);
      this.showFunction();
    }
    const isNewStep = isNewFunction || place.step !== before.step;
    if (isNewStep) this.showStep();
    const { model } = this;
    if (move.target !== undefined) {
      place.target = move.target && (model ? model.has(move.target) : move.target.kind === "line") ? move.target : null;
      this.findSelection = follower(model, place.target);
    } else if (isNewStep) {
      place.target = this.findSelection(model);
    }
    if (move.region === undefined) {
      const block = model && place.target && (isNewStep || move.target) ? model.blockOf(place.target) : undefined;
      if (model && block !== undefined) place.region = model.homes[block];
      else place.region = isNewFunction ? 0 : isNewStep ? this.sameRegion(modelBefore, before.region) : before.region;
    }
    if (!model || !(place.region in model.regions)) place.region = 0;
    if (model && (isNewStep || place.region !== before.region))
      this.graph.draw(model, place.region, this.steps[place.step].layouts[place.region]);
    this.showSelection();
  }

  /**
   * The region of this step that begins with the same block as one of another step.
   * @param {Model | null} other
   * @param {number} region
   */
  sameRegion(other, region) {
    const { model } = this;
    if (!model || !other || region === 0) return 0;
    const { kind, first } = other.regions[region];
    return Math.max(0, model.regions.findIndex((each) => each.kind === kind && model.blocks[each.first].name === other.blocks[first].name));
  }

  showFunction() {
    const history = catalog.functions[this.place.function];
    byId("title").textContent = byId("title").title = catalog.fullName(history.name);
    showChoice(byId("functions"), `function-${this.place.function}`);
    listSteps(history);
    this.source = new SourceView(history.source);
    if (history.steps.length === 0) refill(byId("source"), []);
  }

  showStep() {
    const history = catalog.functions[this.place.function];
    const step = this.steps[this.place.step];
    showChoice(byId("steps"), `step-${this.place.step}`);
    byId("code-title").textContent = !step ? "IR" : step.pass ? `After ${step.pass}` : "Input";
    const snapshot = step && loadData(step.snapshot);
    this.model = snapshot ? new Model(snapshot) : null;
    this.listing = this.model && new Listing(this.model);
    if (this.source) this.source.showInlined(this.model);
    if (this.model) return;
    if (!step) return this.showNothing(whyLeftOut(history));
    if (!step.deletes)
      return this.showNothing("The page had no room for the code at this step. " +
        "Show fewer functions with --function, or fewer passes with -passes.");
    const callers = history.inlined_into.map((caller) => catalog.briefName(caller));
    this.showNothing(callers.length === 0 ? "The function is gone."
      : `Its code is now in ${shortened(callers.join(", "), 300)}. The details lead there.`);
  }

  /** @param {string} excuse */
  showNothing(excuse) {
    for (const id of ["ir", "changes"]) refill(byId(id), [notice(excuse)]);
    this.graph.clear("There is nothing to draw.");
  }

  showSelection() {
    const { model, place } = this;
    const { target, showsChanges } = place;
    // The link that was followed is about to go, and the keyboard's place with it.
    for (const pane of [byId("details"), byId("changes")]) if (pane.contains(document.activeElement)) pane.focus();
    byId("ir").hidden = showsChanges;
    byId("changes").hidden = !showsChanges;
    byId("show-ir").setAttribute("aria-pressed", String(!showsChanges));
    byId("show-changes").setAttribute("aria-pressed", String(showsChanges));

    const findings = model && new Findings(model, place, this.go);
    if (findings && target) findings.describe(target);
    const report = new StepReport(place, this.go);
    if (place.step in this.steps) report.describe(model);
    refill(byId("details"), [...(findings && target ? [...findings.parts, html("hr", {})] : []), ...report.parts]);
    byId("details").scrollTop = 0;
    if (this.source) this.source.show(model, target);
    if (!model || !findings || !this.listing) return;
    this.listing.show(target, findings.marks);
    if (showsChanges) refill(byId("changes"), describeChanges(this.steps, place.step, model, findings.marks, this.go));
    this.graph.show(target ? model.blockOf(target) : undefined, findings.marks);
  }
}

new Page();
