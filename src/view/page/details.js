// Collects the headings, sentences, lists and links of the pane of details.

const MAX_LISTED = 24;

class Details {
  /**
   * @param {Place} place
   * @param {Go} go
   */
  constructor(place, go) {
    this.place = place;
    this.go = go;
    this.history = catalog.functions[place.function];
    /** @type {Child[]} */
    this.parts = [];
  }

  /**
   * @param {string} text
   * @param {Move} move
   */
  linkTo(text, move) {
    return button(text, () => this.go(move), { class: "link" });
  }

  /**
   * Plain text if the function is only declared.
   * @param {string} symbol
   * @param {string} text
   * @param {Move} within the function
   */
  linkToFunction(symbol, text = catalog.briefName(symbol), within = {}) {
    const at = catalog.positions.get(symbol);
    return at === undefined ? html("code", {}, text) : this.linkTo(text, { function: at, ...within });
  }

  /** @param {Child[]} children */
  say(...children) {
    this.parts.push(html("p", {}, ...children));
  }

  /** @param {string} title */
  heading(title) {
    this.parts.push(html("h3", {}, title));
  }

  /** @param {Child[][]} items */
  items(items) {
    /** @type {(some: Child[][]) => HTMLElement[]} */
    const rows = (some) => some.map((item) => html("li", {}, ...item));
    const list = html("ul", {}, ...rows(items.slice(0, MAX_LISTED)));
    const rest = html("li", {}, button(`and ${items.length - MAX_LISTED} more`, () => {
      rest.remove();
      filled(list, {}, rows(items.slice(MAX_LISTED)));
    }, { class: "link prose" }));
    this.parts.push(filled(list, {}, [items.length > MAX_LISTED && rest]));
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
    this.items(items);
  }
}
