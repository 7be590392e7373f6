// What there is to say about a selected block, instruction or source line, and which rows that marks.

class Findings extends Details {
  /**
   * @param {Model} model
   * @param {Place} place
   * @param {Go} go
   */
  constructor(model, place, go) {
    super(place, go);
    this.model = model;
    /** @type {Marks} */
    this.marks = new Map();
  }

  /** @param {Target} target */
  describe(target) {
    if (target.kind === "line") this.describeLine(target);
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
    return this.linkTo(shortened(this.model.textOf(target), 90), { target, showsChanges: false });
  }

  /** @param {Target} line */
  describeLine(line) {
    const owner = line.source === undefined ? "" : ` of ${briefName(catalog.index.inlined_sources[line.source].function)}`;
    const links = this.model.valuesOf(line).map((member) => [this.link(valueAt(member), `line ${line.at}`)]);
    this.list(`Line ${line.at}${owner} became`, links, "No instruction, at this step.");
  }

  /** @param {number} at */
  describeBlock(at) {
    const { blocks, loops, isAnalyzed } = this.model;
    const block = blocks[at];
    this.heading(`Block ${block.name}`);
    this.describeCycleAround(at);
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
  }

  /**
   * Explains the outermost irreducible cycle that holds the block, if there is one.
   * @param {number} at
   */
  describeCycleAround(at) {
    const { blocks, cycles } = this.model;
    const cycle = cycles.find((each) => each.blocks.includes(blocks[at].name));
    if (!cycle) return;
    const inside = new Set(cycle.blocks);
    this.heading("In an irreducible cycle");
    this.say(`These ${cycle.blocks.length} blocks can repeat, but they are no loop. A loop has one way in, its header, which runs first `,
      `in every iteration. This cycle has ${cycle.entries.length}, and none of them dominates the others:`);
    this.items(cycle.entries.map((name) => {
      const entry = this.model.blockNamed(name);
      const sources = blocks.flatMap((block, from) =>
        !inside.has(block.name) && block.successors.some((edge) => edge.block === entry) ? [blockAt(from)] : []);
      return [this.link(blockAt(entry), "way in", "warm"), ", from ",
        ...sources.slice(0, MAX_LISTED).flatMap((from) => [this.link(from), " "])];
    }));
    this.say(...prose("So it has no trip count, and nothing in it is hoisted, unrolled or vectorized as a loop's code would be. " +
      "The usual cause is a `goto` or a `case` that leads into the middle of a loop. To mend it, enter the cycle in one place, " +
      "and run a copy of the first, partial round before it."));
  }

  /** @param {Loop} loop */
  describeLoop(loop) {
    /** @type {(label: string, names: string[]) => Child[][]} */
    const part = (label, names) => (names.length === 0 ? [] : [[`${label}: `,
      ...[...new Set(names)].slice(0, MAX_LISTED).flatMap((name) => [this.link(this.model.named.get(name)), " "])]]);
    /** @type {(mention: Mention | null, word: string) => Child[]} */
    const named = (mention, word) => {
      const target = mention && this.model.find(mention);
      return target ? [" ", this.link(target, word, "warm")] : [];
    };
    const trips = loop.trip_count;
    const reasons = (trips ? trips.conditions : []).map((condition) => condition.reason);
    if (loop.why_not_exact) reasons.push(loop.why_not_exact);
    this.list(`The loop around it${this.model.lineOf(loop)}`, [
      [`shape: ${loop.shape}`],
      ...part("header", [loop.header]),
      ...part("test", loop.test_blocks),
      ...part("latch", loop.latches),
      ...part("exit", loop.exits.map((exit) => exit.to)),
      ...loop.counters.map(({ variable, value, start, step }) => [`counter: ${variable || value}, from ${start} in steps of ${step}`]),
      [trips ? `iterations: ${trips.is_exact ? "" : "at most "}${trips.formula}` : "iterations: not known beforehand"],
      ...(trips ? trips.legend : []).map((line) => [`where ${line}`]),
      ...reasons.map(({ text, culprit }) => [`because ${text}`, ...named(culprit, "decides the count")]),
    ]);
    const { explanation, dependences, more_dependences: more } = loop.iterations;
    this.list("Its iterations", [
      [`${explanation}${dependences.length > 0 ? ":" : "."}`],
      ...dependences.map(({ explanation: text, source, sink }) => [
        text, ...named(source, "dependence"),
        ...named(source && sink && source.instruction === sink.instruction ? null : sink, "dependence")]),
      ...(more > 0 ? [[`and ${more} more`]] : []),
    ]);
    if (!loop.vectorizer) return;
    this.heading("Vectorization");
    this.say(...prose(loop.vectorizer.explanation), ...named(loop.vectorizer.culprit, "blocks vectors"));
    if (loop.vectorizer.remedy) this.say(...prose(`To mend it: ${loop.vectorizer.remedy}.`));
  }

  /** @param {number} at */
  describeValue(at) {
    const value = this.model.values[at];
    this.parts.push(html("h3", {}, html("code", {}, shortened(this.model.textOf(valueAt(at)), 300))));
    if (value.block !== undefined)
      this.say("In ", this.link(blockAt(value.block)), value.place && `, from ${withShortPaths(value.place)}`);
    if (value.callee !== undefined) this.describeCallee(value.callee);
    if (value.frame !== undefined) this.describeInlining(value);
    if (value.memory) this.describeAccess(value.memory);
    if (!this.model.memory && ["load", "store"].includes(value.opcode))
      this.parts.push(notice("The function is too large for a report on memory at this step. The first and last steps ",
        ...prose("have more room, and `theriac memory` has no limit.")));
    const users = new Set(this.model.users[at].map((use) => use.value));
    if (value.name) this.list("Used by", [...users].map((user) => [this.link(valueAt(user), "use", "cool")]), "Nothing.");
    if (value.name) this.describePoison(at);
    const operands = new Set((value.operands || []).map((operand) => operand.value));
    this.list("Operands", [...operands].map((operand) => [this.link(valueAt(operand))]));
    if (value.block !== undefined) this.describeCycleAround(value.block);
  }

  /** @param {string} symbol */
  describeCallee(symbol) {
    const isMangled = catalog.demangled.has(symbol);
    if (!isMangled && !catalog.positions.has(symbol)) return;
    this.say("Calls ", this.linkToFunction(symbol, shortened(catalog.fullName(symbol), 400)),
      isMangled && aside(` ${shortened(symbol, 200)}`));
  }

  /** @param {Value} value */
  describeInlining(value) {
    this.list("Inlined from", catalog.linesOf(value).map((line, i) => {
      const source = line.source === undefined ? this.history.source : catalog.index.inlined_sources[line.source];
      const owner = line.source === undefined ? catalog.briefName(this.history.name) : briefName(source.function);
      const text = source.lines[line.at - source.first_line];
      return [i > 0 && "called in ", this.linkTo(`${owner}, ${withShortPaths(source.file)}:${line.at}`, { target: line }),
        text && html("pre", {}, text.trim())];
    }));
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
    if (!values[at].poison) return this.list("Poison", [], "It is never poison.");
    /** @type {(neighbors: (at: number) => Use[]) => number[]} the values along which poison can pass */
    const carriers = (neighbors) => {
      const found = new Set([at]);
      for (const each of found) for (const { value, spreads } of neighbors(each)) if (spreads && values[value].poison) found.add(value);
      return [...found];
    };
    /** @type {(at: number) => Child} */
    const where = (each) => (each === at ? "here" : this.link(valueAt(each), "poison source", "warm"));
    const above = carriers((each) => values[each].operands || []);
    this.list("It may be poison", above.flatMap((each) => (values[each].poison || []).map((reason) => [where(each), `, ${reason}.`])));
    const uses = carriers((each) => users[each]).flatMap((each) => users[each]);
    const escapes = uses.filter((use) => use.escapes);
    this.list("Its poison becomes UB where",
      uses.filter((use) => use.fatal).map((use) => [this.link(valueAt(use.value), "UB if poison", "alarm"), ` ${use.fatal}.`]),
      escapes.length > 0 ? "" : "Nowhere: no use of it, or of what is computed from it, is harmed.");
    this.list("It may become UB later, after", escapes.map((use) => [this.link(valueAt(use.value), "poison escapes"), ` ${use.escapes}.`]));
  }
}
