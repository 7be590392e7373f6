// The pane of source: the function's own lines, and below them those of the functions that were inlined.

/** @type {(excerpt: Excerpt, source?: number) => HTMLElement[]} */
const sourceRows = (excerpt, source) => excerpt.lines.map((text, i) => {
  const at = excerpt.first_line + i;
  return optionRow(lineAt(at, source), "", html("span", { class: "number" }, String(at)), html("span", { class: "text" }, text));
});

class SourceView {
  /** @param {Excerpt} own */
  constructor(own) {
    this.own = own;
    this.inlined = html("div", {});
    byId("source-name").textContent = withShortPaths(own.file);
    byId("source-name").title = own.file;
    const rows = sourceRows(own);
    const excuse = own.file ? "The source file could not be read." : "There is no debug information. Compile with -g to see the source.";
    refill(byId("source"), [...rows, rows.length === 0 && notice(excuse), this.inlined]);
    byId("source").scrollTop = 0;
  }

  /** @param {Model | null} model of the step, which decides what is inlined */
  showInlined(model) {
    const lines = model ? model.values.flatMap((value) => catalog.linesOf(value).reverse()) : [];
    const sources = new Set(lines.flatMap(({ source }) => (source === undefined ? [] : [source])));
    refill(this.inlined, [...sources].map((source) => {
      const excerpt = catalog.index.inlined_sources[source];
      const title = html("div", { class: "group", title: `${excerpt.function}\n${excerpt.file}` },
        `Inlined: ${briefName(excerpt.function)} `, aside(withShortPaths(excerpt.file)));
      return excerpt.lines.length > 0 && html("div", { role: "group" }, title, ...sourceRows(excerpt, source));
    }));
  }

  /**
   * @param {Model | null} model
   * @param {Target | null} selection
   */
  show(model, selection) {
    const values = model && selection && selection.kind !== "line" ? model.valuesOf(selection).map((at) => model.values[at]) : [];
    const lines = values.flatMap((value) => catalog.linesOf(value));
    markRows(byId("source"), new Map(lines.map((line) => [keyOf(line), { words: ["from here"], tone: "plain" }])));
    showChoice(byId("source"), selection && keyOf(selection));
    // The innermost line in the user's own file says more than one deep in a library.
    const nearest = lines.find(({ source }) => source === undefined || catalog.index.inlined_sources[source].file === this.own.file);
    const row = nearest && document.getElementById(keyOf(nearest));
    if (row) row.scrollIntoView({ block: "nearest" });
  }
}
