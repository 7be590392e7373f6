// What there is to say about a selected block, instruction or source line, and which rows that marks.

const MAX_LISTED = 24;

class Findings {
  /**
   * @param {Model} model
   * @param {Select} select
   */
  constructor(model, select) {
    this.model = model;
    this.select = select;
    /** @type {Marks} */
    this.marks = new Map();
    /** @type {Child[]} */
    this.parts = [];
  }

  /** @param {Target} target */
  describe(target) {
    if (target.kind === "line") this.describeLine(target.at);
    if (target.kind === "block") this.describeBlock(target.at);
    if (target.kind === "value") this.describeValue(target.at);
  }

  /**
   * A link to a row, which is marked with the word. A row keeps its first tone.
   * @param {Target | undefined} target
   * @param {string} word
   * @param {Tone} tone
   */
  link(target, word = "", tone = "plain") {
    if (!target) return "the start of the function";
    const mark = this.marks.get(keyOf(target)) || { words: [], tone };
    if (word && !mark.words.includes(word)) this.marks.set(keyOf(target), { ...mark, words: [...mark.words, word] });
    return button(shortened(this.model.textOf(target), 90), () => this.select(target), { class: "link" });
  }

  /** @param {Child[]} children */
  say(...children) {
    this.parts.push(html("p", {}, ...children));
  }

  /** @param {string} title */
  heading(title) {
    this.parts.push(html("h3", {}, title));
  }

  /**
   * @param {string} title
   * @param {Child[][]} items
   * @param {string} ifEmpty without it, an empty list is left out
   */
  list(title, items, ifEmpty = "") {
    if (items.length === 0 && !ifEmpty) return;
    this.heading(title);
    if (items.length === 0) return this.say(ifEmpty);
    const rest = items.length > MAX_LISTED && html("li", {}, `and ${items.length - MAX_LISTED} more`);
    this.parts.push(html("ul", {}, ...items.slice(0, MAX_LISTED).map((item) => html("li", {}, ...item)), rest));
  }

  /** @param {number} line */
  describeLine(line) {
    const members = this.model.values.flatMap((value, at) => (value.line === line ? [valueAt(at)] : []));
    this.list(`Line ${line} became`, members.map((member) => [this.link(member, `line ${line}`)]), "No instruction, at this step.");
  }

  /** @param {number} at */
  describeBlock(at) {
    const { blocks, loops, cycles, isAnalyzed } = this.model;
    const block = blocks[at];
    this.heading(`Block ${block.name}`);
    const controllers = block.controllers.map((edge) => [
      this.link(blockAt(edge.block), "controls", "warm"), edge.label && ` taking its \u201c${edge.label}\u201d edge`]);
    if (block.more_controllers) controllers.push([`and ${block.more_controllers} more`]);
    const dominators = [];
    for (let above = block.dominator; above !== null; above = blocks[above].dominator)
      dominators.push([this.link(blockAt(above), "dominates", "cool")]);
    const isReachable = at === 0 || block.dominator !== null;
    this.list("Dominated by", dominators, isReachable ? "Nothing: the function starts here." : "No path leads here.");
    if (!isAnalyzed) return this.parts.push(notice("This function is too large for loops and control dependence."));
    this.list("Control-dependent on", controllers, "No branch: it runs whenever the function runs to its end.");
    for (const loop of loops.filter((each) => each.blocks.includes(block.name)).reverse()) this.describeLoop(loop);
    for (const cycle of cycles.filter((each) => each.blocks.includes(block.name)))
      this.list("In an irreducible cycle, entered at", cycle.entries.map((name) => [this.link(this.model.named.get(name))]));
  }

  /** @param {Loop} loop */
  describeLoop(loop) {
    /** @type {(label: string, names: string[]) => Child[][]} */
    const part = (label, names) => (names.length === 0 ? [] : [[`${label}: `,
      ...[...new Set(names)].slice(0, MAX_LISTED).flatMap((name) => [this.link(this.model.named.get(name)), " "])]]);
    const trips = loop.trip_count;
    this.list(`The loop around it${this.model.lineOf(loop)}`, [
      [`shape: ${loop.shape}`],
      ...part("header", [loop.header]),
      ...part("test", loop.test_blocks),
      ...part("latch", loop.latches),
      ...part("exit", loop.exits.map((exit) => exit.to)),
      ...loop.counters.map(({ variable, value, start, step }) => [`counter: ${variable || value}, from ${start} in steps of ${step}`]),
      [trips ? `iterations: ${trips.is_exact ? "" : "at most "}${trips.formula}` : "iterations: not known beforehand"],
    ]);
  }

  /** @param {number} at */
  describeValue(at) {
    const value = this.model.values[at];
    this.parts.push(html("h3", {}, html("code", {}, shortened(value.text, 300))));
    if (value.block !== undefined) this.say("In ", this.link(blockAt(value.block)), value.place && `, from ${value.place}`);
    if (value.memory) this.describeAccess(value.memory);
    if (!this.model.memory && ["load", "store"].includes(value.opcode))
      this.parts.push(notice("The function is too large for a report on memory at this step. The first and last steps ",
        ...prose("have more room, and `theriac memory` has no limit.")));
    const users = new Set(this.model.users[at].map((use) => use.value));
    if (value.name) this.list("Used by", [...users].map((user) => [this.link(valueAt(user), "use", "cool")]), "Nothing.");
    if (value.name) this.describePoison(at);
    const operands = new Set((value.operands || []).map((operand) => operand.value));
    this.list("Operands", [...operands].map((operand) => [this.link(valueAt(operand))]));
  }

  /** @param {NonNullable<Value["memory"]>} memory */
  describeAccess(memory) {
    const report = this.model.memory && memory.report !== undefined ? this.model.memory.accesses[memory.report] : null;
    if (report) {
      /** @type {(writers: Writer[], word: string, tone: Tone) => Child[][]} */
      const items = (writers, word, tone) =>
        writers.map((writer) => [this.link(this.model.find(writer), word, tone), `: ${writer.explanation}.`]);
      const [reaching, skipped] = [items(report.reaching, "reaches", "warm"), items(report.skipped, "skipped", "cool")];
      if (report.hoisting) this.describeHoisting(report.hoisting);
      this.list("Writes that reach it", reaching, "None.");
      this.list("Writes that are skipped", skipped);
      if (memory.left_out) this.say(counted(memory.left_out, "more write"), ...prose(" did not fit; `theriac memory` lists all."));
      if (!report.is_complete) this.say("The search gave up, so more writes may reach it.");
    }
    this.list("MemorySSA chain", this.chainFrom(memory.follows));
  }

  /** @param {NonNullable<Access["hoisting"]>} verdict */
  describeHoisting(verdict) {
    this.heading("Hoisting");
    this.parts.push(html("p", { class: "verdict", "data-tone": verdict.can_hoist ? "cool" : "warm" },
      html("strong", {}, verdict.can_hoist ? "It can leave the loop" : "It must stay in the loop"), `, because ${verdict.explanation}.`));
    const culprit = verdict.culprit && this.model.find(verdict.culprit);
    if (culprit) this.say("In the way: ", this.link(culprit, "blocks hoist", "warm"));
    if (verdict.remedy) this.say(...prose(`To mend it: ${verdict.remedy}.`));
  }

  /** @param {string} first the number of a write or phi */
  chainFrom(first) {
    const names = new Set([first]);
    /** @type {Child[][]} */
    const items = [];
    for (const name of names) {
      const target = this.model.definitions.get(name);
      if (!target) {
        items.push(["liveOnEntry: memory as the function finds it"]);
      } else if (target.kind === "block") {
        const incoming = (this.model.blocks[target.at].memory || { incoming: [] }).incoming.map((edge) => edge.access);
        items.push([`${name} = MemoryPhi(${shortened(incoming.join(", "), 60)}) in `, this.link(target, "chain")]);
        for (const access of incoming) names.add(access);
      } else {
        const follows = (this.model.values[target.at].memory || { follows: name }).follows;
        items.push([`${name} = MemoryDef(${follows}): `, this.link(target, "chain")]);
        names.add(follows);
      }
    }
    return items;
  }

  /** @param {number} at */
  describePoison(at) {
    const { values, users } = this.model;
    /** @type {(neighbors: (at: number) => {value: number}[]) => number[]} the values along which poison can pass */
    const carriers = (neighbors) => {
      const found = new Set([at]);
      for (const each of found) for (const { value } of neighbors(each)) if (values[value].poison) found.add(value);
      return [...found];
    };
    // What is loaded or returned by a call does not depend on the poison of an operand.
    /** @type {(at: number) => boolean} */
    const passesOn = (each) => !values[each].memory && values[each].opcode !== "load";
    /** @type {(at: number) => Child} */
    const where = (each) => (each === at ? "here" : this.link(valueAt(each), "poison source", "warm"));
    const above = values[at].poison ? carriers((each) => (passesOn(each) && values[each].operands) || []) : [];
    const sources = above.flatMap((each) => (values[each].poison || []).map((reason) => [where(each), `, ${reason}.`]));
    this.list(sources.length > 0 ? "It may be poison" : "Poison", sources, "It is never poison.");
    if (sources.length === 0) return;
    const uses = carriers((each) => users[each].filter((use) => passesOn(use.value))).flatMap((each) => users[each]);
    this.list("Its poison becomes UB where",
      uses.filter((use) => use.fatal).map((use) => [this.link(valueAt(use.value), "UB if poison", "alarm"), ` ${use.fatal}.`]),
      "Nowhere in this function, unless it comes back through memory.");
  }
}
