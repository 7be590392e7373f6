// Compares two snapshots line by line. Passes renumber values, so lines are matched without their names,
// and a matched line counts as changed only if it now uses something else.

/** @typedef {{text: string, key: string, defines?: string, target: Target}} Line */
/** @typedef {{sign: " " | "-" | "+", line: Line}} DiffRow */

const LOCAL_NAME = /%(?:"[^"]*"|[-\w$.]+)/g;
const MAX_DIFFERENCES = 2500;

/** @param {Model} model */
function linesOf(model) {
  /** @type {(at: number, indent: string) => Line} */
  const lineOf = (at, indent) => {
    const { text, origin, name } = model.values[at];
    const key = `${origin} ${text.replace(LOCAL_NAME, "%").replace(/ #\d+$/, "")}`;
    return { text: indent + text, key, defines: name, target: valueAt(at) };
  };
  const lines = model.values.flatMap((value, at) => (value.block === undefined ? [lineOf(at, "argument ")] : []));
  model.blocks.forEach((block, at) => {
    lines.push({ text: `${block.name}:`, key: block.name.replace(/\.?\d+$/, ""), defines: block.name, target: blockAt(at) });
    for (const member of model.members[at]) lines.push(lineOf(member, "  "));
  });
  return lines;
}

/**
 * A longest common subsequence, after Myers (1986), as pairs of positions. Null if there are too many differences.
 * @param {string[]} a
 * @param {string[]} b
 */
function commonLines(a, b) {
  /** @type {Int32Array[]} after d edits, how far `a` is used up on diagonal k is at [d][(k + d) / 2] */
  const rounds = [];
  /** @type {(d: number, i: number) => boolean} */
  const comesByInsertion = (d, i) => i === 0 || (i < d && rounds[d - 1][i - 1] < rounds[d - 1][i]);
  /** @type {(d: number, i: number) => number} */
  const startOf = (d, i) => (d === 0 ? 0 : comesByInsertion(d, i) ? rounds[d - 1][i] : rounds[d - 1][i - 1] + 1);
  /** @type {(d: number, i: number) => [number, number][]} */
  const traceBack = (d, i) => {
    /** @type {[number, number][]} */
    const pairs = [];
    for (; d >= 0; d--) {
      for (let x = rounds[d][i] - 1; x >= startOf(d, i); x--) pairs.push([x, x - (2 * i - d)]);
      if (d > 0 && !comesByInsertion(d, i)) i--;
    }
    return pairs.reverse();
  };
  for (let d = 0; d <= MAX_DIFFERENCES; d++) {
    rounds.push(new Int32Array(d + 1));
    for (let i = 0; i <= d; i++) {
      const k = 2 * i - d;
      let x = startOf(d, i);
      while (x < a.length && x - k < b.length && a[x] === b[x - k]) x++;
      rounds[d][i] = x;
      if (x >= a.length && x - k >= b.length) return traceBack(d, i);
    }
  }
  return null;
}

/**
 * @param {Line[]} before
 * @param {Line[]} after
 * @returns {DiffRow[] | null}
 */
function differences(before, after) {
  const pairs = commonLines(before.map((line) => line.key), after.map((line) => line.key));
  if (!pairs) return null;
  /** @type {Map<string | undefined, string | undefined>} */
  const renamed = new Map(pairs.map(([x, y]) => [before[x].defines, after[y].defines]));
  /** @type {(pair: [number, number]) => boolean} */
  const isSame = ([x, y]) =>
    String((before[x].text.match(LOCAL_NAME) || []).map((name) => renamed.get(name) || name)) ===
    String(after[y].text.match(LOCAL_NAME) || []);

  /** @type {DiffRow[]} */
  const rows = [];
  let [x, y] = [0, 0];
  for (const [nextX, nextY] of [...pairs.filter(isSame), [before.length, after.length]]) {
    for (; x < nextX; x++) rows.push({ sign: "-", line: before[x] });
    for (; y < nextY; y++) rows.push({ sign: "+", line: after[y] });
    if (y < after.length) rows.push({ sign: " ", line: after[y] });
    [x, y] = [x + 1, y + 1];
  }
  return rows;
}
