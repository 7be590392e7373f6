// A snapshot, with the tables that the views look things up in.

/** @type {(target: Target) => string} */
const keyOf = ({ kind, at, source }) => (source === undefined ? `${kind}-${at}` : `${kind}-${at}-${source}`);

/** @type {(key: string) => Target} */
const targetOf = (key) => {
  const [kind, at, source] = key.split("-");
  return { kind: /** @type {Target["kind"]} */ (kind), at: Number(at), source: source === undefined ? undefined : Number(source) };
};

/** @type {(at: number, source?: number) => Target} a line of the function, or of one that was inlined */
const lineAt = (at, source) => ({ kind: "line", at, source });

/** @type {(at: number) => Target} */
const valueAt = (at) => ({ kind: "value", at });

/** @type {(at: number) => Target} */
const blockAt = (at) => ({ kind: "block", at });

class Model {
  /** @param {Snapshot} snapshot */
  constructor(snapshot) {
    this.blocks = snapshot.blocks;
    this.values = snapshot.values;
    this.memory = snapshot.memory;
    this.regions = snapshot.regions;
    this.isAnalyzed = snapshot.loops !== null;
    this.loops = snapshot.loops ? snapshot.loops.loops : [];
    this.cycles = snapshot.loops ? snapshot.loops.irreducible_cycles : [];
    /** @type {Map<string, Target>} blocks and values, by their names in the IR */
    this.named = new Map();
    /** @type {Map<string, Target>} the writes and phis of MemorySSA, by their numbers */
    this.definitions = new Map();
    /** @type {number[][]} */
    this.members = this.blocks.map(() => []);
    /** @type {Use[][]} in which `value` is the user */
    this.users = this.values.map(() => []);

    this.blocks.forEach((block, at) => {
      this.named.set(block.name, blockAt(at));
      if (block.memory) this.definitions.set(block.memory.defines, blockAt(at));
    });
    this.values.forEach((value, at) => {
      if (value.name) this.named.set(value.name, valueAt(at));
      if (value.memory && value.memory.defines) this.definitions.set(value.memory.defines, valueAt(at));
      if (value.block !== undefined) this.members[value.block].push(at);
      for (const operand of value.operands || []) this.users[operand.value].push({ ...operand, value: at });
    });
    this.roles = this.findRoles();
    /** @type {number[]} the region in which each block is drawn */
    this.homes = this.blocks.map(() => 0);
    this.regions.forEach(({ nodes }, at) => {
      for (const { block } of nodes) if (block !== undefined) this.homes[block] = at;
    });
  }

  /**
   * Those of its inner regions too.
   * @param {number} region
   * @returns {number[]}
   */
  blocksIn(region) {
    return this.regions[region].nodes.flatMap((node) => this.blocksOf(node));
  }

  /** @param {GraphNode} node */
  blocksOf({ block, region }) {
    return block !== undefined ? [block] : region !== undefined ? this.blocksIn(region) : [];
  }

  /** @param {Target} target */
  has({ kind, at }) {
    return kind === "line" || (kind === "block" && at in this.blocks) || (kind === "value" && at in this.values);
  }

  /**
   * The instructions that the target is, holds, or was compiled to.
   * @param {Target} target
   */
  valuesOf(target) {
    if (target.kind !== "line") return target.kind === "block" ? this.members[target.at] : [target.at];
    const key = keyOf(target);
    return this.values.flatMap((value, at) => (catalog.linesOf(value).some((line) => keyOf(line) === key) ? [at] : []));
  }

  /** @param {Target} target */
  blockOf(target) {
    if (target.kind === "block") return target.at;
    const [first] = this.valuesOf(target);
    return first === undefined ? undefined : this.values[first].block;
  }

  /**
   * The instruction that stems from this place in the input. Of several copies, one on the line is preferred.
   * @param {number} origin
   * @param {number | undefined} line
   * @param {string} opcode if it must have one
   */
  descendant(origin, line, opcode = "") {
    const copies = this.values.flatMap((value, at) =>
      origin !== 0 && value.origin === origin && (!opcode || value.opcode === opcode) ? [at] : []);
    return copies.length === 0 ? null : valueAt([...copies.filter((at) => this.values[at].line === line), ...copies][0]);
  }

  /** @param {string} name */
  blockNamed(name) {
    return /** @type {Target} */ (this.named.get(name)).at;
  }

  /** Each block's parts in its innermost loop, and whether it is an exit or an irreducible entry. */
  findRoles() {
    /** @type {string[][]} */
    const roles = this.blocks.map(() => []);
    /** @type {(role: string, names: string[]) => void} */
    const assign = (role, names) => {
      for (const own of names.map((name) => roles[this.blockNamed(name)])) if (!own.includes(role)) own.push(role);
    };
    for (const loop of this.loops) {
      for (const name of loop.blocks) roles[this.blockNamed(name)] = [];
      assign("header", [loop.header]);
      assign("test", loop.test_blocks);
      assign("body", loop.body_blocks);
      assign("latch", loop.latches);
    }
    for (const loop of this.loops) assign("exit", loop.exits.map((exit) => exit.to));
    for (const cycle of this.cycles) assign("cycle entry", cycle.entries);
    return roles;
  }

  /**
   * Where the loop starts in the function's own source, as the end of a label. An inlined loop starts at the call.
   * @param {Loop} loop
   */
  lineOf(loop) {
    const lines = loop.blocks.flatMap((name) => this.members[this.blockNamed(name)].flatMap((at) => this.values[at].line || []));
    const line = loop.source && lines.includes(loop.source.line) ? loop.source.line : lines.reduce((a, b) => Math.min(a, b), Infinity);
    return line === Infinity ? "" : `, line ${line}`;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  isBackEdge(from, to) {
    return this.loops.some((loop) => loop.header === this.blocks[to].name && loop.latches.includes(this.blocks[from].name));
  }

  /** @param {Mention} mention */
  find(mention) {
    if (mention.access) return this.definitions.get(mention.access);
    const members = mention.block ? this.members[this.blockNamed(mention.block)] : [];
    const at = members.find((member) => this.values[member].text === mention.instruction);
    return at === undefined ? undefined : valueAt(at);
  }

  /** @param {Target} target */
  textOf(target) {
    return target.kind === "block" ? this.blocks[target.at].name : catalog.readable(this.values[target.at].text);
  }
}
