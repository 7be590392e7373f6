// The pane that shows the difference that a step made. Each row leads to its code.

const CONTEXT_ROWS = 3;
const MAX_DIFF_ROWS = 3000;

/**
 * @param {Step[]} steps
 * @param {number} at
 * @param {Model} model of that step
 * @param {Marks} marks of the selection
 * @param {Go} go
 * @returns {Child[]}
 */
function describeChanges(steps, at, model, marks, go) {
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
    const { sign, line } = rows[i];
    const gap = i - (position > 0 ? shown[position - 1] + 1 : 0);
    const follow = () => go({ step: sign === "-" ? base : at, target: line.target, showsChanges: false });
    const mark = sign !== "-" && marks.get(keyOf(line.target));
    const row = html("div", { class: "row" }, html("span", { class: "number" }, sign),
      button(catalog.readable(line.text), follow, { class: "text", tabindex: sign === " " ? "-1" : "0" }),
      mark && html("span", { class: "mark" }, mark.words.join(", ")));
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
