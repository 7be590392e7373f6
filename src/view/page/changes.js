// What a step did: its difference, its remarks, the rules that fired, and its verdict.

const CONTEXT_ROWS = 3;
const MAX_DIFF_ROWS = 3000;

/** @type {Record<string, {sign: string, tone: Tone}>} */
const VERDICTS = {
  proved: { sign: "\u2713 proved", tone: "cool" },
  bounded: { sign: "\u2713 bounded", tone: "cool" },
  undecided: { sign: "? undecided", tone: "plain" },
  wrong: { sign: "\u2717 wrong", tone: "alarm" },
};

/**
 * @param {Step[]} steps
 * @param {number} at
 * @param {Model} model of that step
 * @returns {Child[]}
 */
function describeChanges(steps, at, model) {
  if (at === 0) return [notice("This is the function as it was read. Choose a later step to see what its pass changed.")];
  let base = at - 1;
  while (base > 0 && !steps[base].snapshot) base--;
  const before = loadData(steps[base].snapshot);
  const rows = before ? differences(linesOf(new Model(before)), linesOf(model)) : null;
  if (!rows) return [notice("This step changed too much to be shown as a difference. See the IR instead.")];
  if (rows.every((row) => row.sign === " "))
    return [notice("This step changed only names, attributes or metadata, which the page leaves out.")];

  /** @type {(i: number) => boolean} */
  const isShown = (i) => rows.slice(Math.max(0, i - CONTEXT_ROWS), i + CONTEXT_ROWS + 1).some((row) => row.sign !== " ");
  const shown = rows.map((_, i) => i).filter(isShown);
  const elements = shown.slice(0, MAX_DIFF_ROWS).flatMap((i, position) => {
    const { sign, text } = rows[i];
    const gap = i - (position > 0 ? shown[position - 1] + 1 : 0);
    const row = html("div", { class: "row" }, html("span", { class: "number" }, sign), html("span", { class: "text" }, text));
    if (sign !== " ") row.setAttribute("data-tone", sign === "+" ? "cool" : "alarm");
    const skipped = html("span", { class: "text" }, aside(`\u22ef ${counted(gap, "unchanged line")}`));
    return [gap > 0 && html("div", { class: "row" }, skipped), row];
  });
  return [
    base < at - 1 && notice(`This includes ${counted(at - 1 - base, "earlier step")} for which the page had no room.`),
    ...elements,
    shown.length > MAX_DIFF_ROWS && notice(`${shown.length - MAX_DIFF_ROWS} more rows are left out.`),
  ];
}

/**
 * @param {Step} step
 * @returns {Child[]}
 */
function describeStep(step) {
  /** @type {(title: string, items: Child[][]) => Child[]} */
  const list = (title, items) =>
    items.length === 0 ? [] : [html("h3", {}, title), html("ul", {}, ...items.map((item) => html("li", {}, ...item)))];
  /** @type {(isMissed: boolean) => Child[][]} */
  const remarks = (isMissed) => step.remarks.filter((remark) => remark.is_missed === isMissed)
    .map((remark) => [shortened(remark.message, 400), " ", aside(`${remark.place} [${remark.pass}]`)]);
  // Rules are named in snake_case, and the other counts in words.
  /** @type {(areRules: boolean) => Child[][]} */
  const counts = (areRules) => step.counts.filter(([what]) => what.includes("_") === areRules)
    .map(([what, total]) => (areRules ? [html("code", {}, what), total > 1 && ` \u00d7 ${total}`] : [`${what}: ${total}`]));
  return [
    html("h3", {}, step.pass ? `After ${step.pass}` : "As it was read"),
    html("p", {}, step.deletes ? "The function is deleted, since nothing refers to it any more."
      : "Select a block, an instruction or a source line to learn about it. Try a load in a loop."),
    step.verdict && html("h3", {}, "Verdict"),
    step.verdict && html("pre", { class: "verdict", "data-tone": VERDICTS[step.verdict.kind].tone }, step.verdict.text),
    ...list("What it did", [...remarks(false), ...counts(false)]),
    ...list("Rules that fired", counts(true)),
    ...list("What could not be done", remarks(true)),
  ];
}
