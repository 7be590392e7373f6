// The list of steps, and what there is to say about one: its verdict, its remarks and the rules that fired.

/** @type {Record<VerdictKind, {sign: string, tone: Tone}>} the worst first */
const VERDICTS = {
  wrong: { sign: "\u2717", tone: "alarm" },
  undecided: { sign: "?", tone: "plain" },
  bounded: { sign: "\u2713", tone: "cool" },
  proved: { sign: "\u2713", tone: "cool" },
};
const VERDICT_KINDS = /** @type {VerdictKind[]} */ (Object.keys(VERDICTS));

/** @type {(kind: VerdictKind) => HTMLElement} */
const verdictSign = (kind) => html("span", { class: "sign", "data-tone": VERDICTS[kind].tone }, `${VERDICTS[kind].sign} ${kind}`);

/** @type {(step: Step, kind: VerdictKind) => boolean} */
const hasVerdict = (step, kind) => step.verdict !== undefined && step.verdict.kind === kind;

/** @type {(history: FunctionHistory) => string} */
const wordForGone = (history) => (history.inlined_into.length > 0 ? "inlined" : "deleted");

/**
 * The first wrong step, or else the last one whose code the page has.
 * @param {Step[]} steps
 */
function openingStep(steps) {
  const wrong = steps.findIndex((step) => hasVerdict(step, "wrong"));
  return wrong >= 0 ? wrong : Math.max(0, steps.map((step) => Boolean(step.snapshot)).lastIndexOf(true));
}

/** @param {FunctionHistory} history */
function listSteps(history) {
  refill(byId("steps"), history.steps.map((step, at) => {
    const missed = step.remarks.filter((remark) => remark.is_missed).length;
    const signs = (step.remarks.length > missed ? "\u25cf" : "") + (missed > 0 ? "\u25cb" : "");
    const title = step.pass + (signs ? `, with ${counted(step.remarks.length, "remark")}` : "");
    return html("div", { id: `step-${at}`, role: "option", title },
      html("span", {}, step.pass || "input"),
      html("span", { class: "aside" },
        signs && html("span", { class: "sign remarks" }, signs),
        step.verdict && verdictSign(step.verdict.kind),
        step.deletes ? wordForGone(history) : String(step.size)));
  }));
}

class StepReport extends Details {
  /** @param {Model | null} model of the step */
  describe(model) {
    const step = this.history.steps[this.place.step];
    this.heading(step.pass ? `After ${step.pass}` : "As it was read");
    if (step.deletes) {
      this.say(this.history.inlined_into.length > 0 ? "Its calls were replaced by its code, so the function itself is deleted."
        : "The function is deleted, since nothing refers to it any more.");
    } else if (model && !this.place.target) {
      this.say("Select a block, an instruction or a source line to learn about it. Try a load in a loop.");
    }
    this.describeVerdict(step);
    this.list("The input is a fragment, and it is assumed that", catalog.index.assumptions.map((text) => prose(`${text}.`)));
    /** @type {(isMissed: boolean) => Child[][]} */
    const remarks = (isMissed) => step.remarks.filter((remark) => remark.is_missed === isMissed)
      .map((remark) => this.remark(remark, model));
    // Rules are named in snake_case, and the other counts in words.
    /** @type {(areRules: boolean) => Child[][]} */
    const counts = (areRules) => step.counts.filter(([what]) => what.includes("_") === areRules)
      .map(([what, total]) => (areRules ? [html("code", {}, what), total > 1 && ` \u00d7 ${total}`] : [`${what}: ${total}`]));
    this.list("What it did", [...remarks(false), ...counts(false)]);
    this.list("Rules that fired", counts(true));
    this.list("What could not be done", remarks(true));
    this.list("This function is inlined into", this.history.inlined_into.map((caller) => [this.linkToInlining(caller)]));
  }

  /** @param {Step} step */
  describeVerdict({ pass, verdict }) {
    if (!catalog.index.is_validated || !pass) return;
    this.heading("Verdict");
    if (verdict)
      return this.parts.push(html("pre", { class: "verdict", "data-tone": VERDICTS[verdict.kind].tone }, catalog.readable(verdict.text)));
    this.say(...prose(this.history.role === "chosen" ? "Unchecked: `theriac opt --validate` also checks the passes on the whole module."
      : `Unchecked, as the function is from a header. To check it, add \`--function '${this.history.name}'\`.`));
  }

  /**
   * @param {Remark} remark
   * @param {Model | null} model
   * @returns {Child[]}
   */
  remark(remark, model) {
    const text = shortened(withShortPaths(catalog.readable(remark.message)), 400);
    const move = this.wayTo(remark.origin, remark.line, model);
    const culprit = remark.culprit === undefined ? null : this.wayTo(remark.culprit, 0, model);
    return [
      move ? button(text, () => this.go(move), { class: "link prose" }) : text,
      aside(` ${withShortPaths(remark.place)} [${remark.pass}] `),
      culprit && this.linkTo("culprit", culprit),
      remark.inlined_callee !== undefined && this.linkToFunction(remark.inlined_callee, "callee"),
    ];
  }

  /**
   * To the instruction of that origin. If the pass has removed it, to its line, or else to the step before.
   * @param {number} origin
   * @param {number} line
   * @param {Model | null} model
   * @returns {Move | null}
   */
  wayTo(origin, line, model) {
    const target = (model && model.descendant(origin, line)) || (line !== 0 && lineAt(line));
    if (target) return { target, showsChanges: false };
    const step = this.place.step - 1;
    if (this.before === undefined) {
      const snapshot = step >= 0 && loadData(this.history.steps[step].snapshot);
      /** @type {Model | null | undefined} */
      this.before = snapshot ? new Model(snapshot) : null;
    }
    const earlier = this.before && this.before.descendant(origin, line);
    return earlier ? { step, target: earlier, showsChanges: false } : null;
  }

  /**
   * Leads to the step at which the caller got this function's code.
   * @param {string} caller
   */
  linkToInlining(caller) {
    const at = catalog.positions.get(caller);
    for (const [step, { remarks }] of (at === undefined ? [] : catalog.functions[at].steps).entries()) {
      const call = remarks.find((remark) => remark.inlined_callee === this.history.name);
      if (call)
        return this.linkToFunction(caller, undefined, { step, target: call.line ? lineAt(call.line) : null, showsChanges: !call.line });
    }
    return this.linkToFunction(caller);
  }
}
