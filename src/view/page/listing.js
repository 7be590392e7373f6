// The pane of IR.

// Rows beyond these are made only on request, so that a huge function opens at once.
const ROWS_AT_ONCE = 1500;

/** @type {(target: Target, kind: string, ...children: Child[]) => HTMLElement} */
const optionRow = (target, kind, ...children) =>
  html("div", { id: keyOf(target), class: `row ${kind}`, role: "option" }, ...children);

/**
 * @param {HTMLElement} list
 * @param {Marks} marks
 */
function markRows(list, marks) {
  for (const mark of list.querySelectorAll(".mark")) mark.remove();
  for (const row of list.querySelectorAll("[data-tone]")) row.removeAttribute("data-tone");
  for (const [key, { words, tone }] of marks) {
    const row = document.getElementById(key);
    if (row && list.contains(row)) filled(row, { "data-tone": tone }, [html("span", { class: "mark" }, words.join(", "))]);
  }
}

class Listing {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    /** @type {Target[]} */
    this.rows = model.values.flatMap((value, at) => (value.block === undefined ? [valueAt(at)] : []));
    model.members.forEach((members, at) => {
      this.rows.push(blockAt(at));
      for (const member of members) this.rows.push(valueAt(member));
    });
    /** @type {Marks} */
    this.marks = new Map();
    this.showFrom(0);
  }

  /** @param {number} start */
  showFrom(start) {
    const end = Math.min(start + ROWS_AT_ONCE, this.rows.length);
    const pager = () =>
      this.rows.length > ROWS_AT_ONCE &&
      notice(
        `This function is large. These are rows ${start + 1} to ${end} of ${this.rows.length}. `,
        start > 0 && button("Earlier", () => this.showFrom(Math.max(0, start - ROWS_AT_ONCE))),
        end < this.rows.length && button("Later", () => this.showFrom(end)),
      );
    refill(byId("ir"), [pager(), ...this.rows.slice(start, end).map((row) => this.rowFor(row)), pager()]);
    markRows(byId("ir"), this.marks);
    byId("ir").scrollTop = 0;
  }

  /** @param {Target} target */
  rowFor(target) {
    if (target.kind === "block") {
      const roles = aside(this.model.roles[target.at].join(", "));
      return optionRow(target, "block", html("span", { class: "text" }, `${this.model.textOf(target)}:  `, roles));
    }
    const prefix = this.model.values[target.at].block === undefined && aside("argument  ");
    return optionRow(target, "", html("span", { class: "text" }, prefix, this.model.textOf(target)));
  }

  /**
   * @param {Target | null} selection
   * @param {Marks} marks
   */
  show(selection, marks) {
    this.marks = marks;
    const wanted = selection && selection.kind !== "line" ? keyOf(selection) : [...marks.keys()][0];
    if (wanted && !document.getElementById(wanted))
      this.showFrom(Math.max(0, this.rows.findIndex((row) => keyOf(row) === wanted) - ROWS_AT_ONCE / 2));
    markRows(byId("ir"), marks);
    showChoice(byId("ir"), selection && keyOf(selection));
    if (wanted) byId(wanted).scrollIntoView({ block: "nearest" });
  }
}
