// A snapshot, with the tables that the views look things up in.

/** @param {string | undefined} id of an element that holds JSON */
function loadData(id) {
  const element = id ? document.getElementById(id) : null;
  return element ? JSON.parse(element.textContent || "null") : null;
}

/** @type {(target: Target) => string} */
const keyOf = (target) => `${target.kind}-${target.at}`;

/** @type {(key: string) => Target} */
const targetOf = (key) => {
  const [kind, at] = key.split("-");
  return { kind: /** @type {Target["kind"]} */ (kind), at: Number(at) };
};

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
    this.isAnalyzed = snapshot.loops !== null;
    this.loops = snapshot.loops ? snapshot.loops.loops : [];
    this.cycles = snapshot.loops ? snapshot.loops.irreducible_cycles : [];
    /** @type {Map<string, Target>} blocks and values, by their names in the IR */
    this.named = new Map();
    /** @type {Map<string, Target>} the writes and phis of MemorySSA, by their numbers */
    this.definitions = new Map();
    /** @type {number[][]} */
    this.members = this.blocks.map(() => []);
    /** @type {{value: number, fatal?: string}[][]} */
    this.users = this.values.map(() => []);

    this.blocks.forEach((block, at) => {
      this.named.set(block.name, blockAt(at));
      if (block.memory) this.definitions.set(block.memory.defines, blockAt(at));
    });
    this.values.forEach((value, at) => {
      if (value.name) this.named.set(value.name, valueAt(at));
      if (value.memory && value.memory.defines) this.definitions.set(value.memory.defines, valueAt(at));
      if (value.block !== undefined) this.members[value.block].push(at);
      for (const operand of value.operands || []) this.users[operand.value].push({ value: at, fatal: operand.fatal });
    });
    this.roles = this.findRoles();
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
    return target.kind === "block" ? this.blocks[target.at].name : this.values[target.at].text;
  }
}
