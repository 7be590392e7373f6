// What all functions of the page share: their names, and the places of inlined code.

const SYMBOL = /(@|')("[^"]*"|[-\w$.]+)/g;

/** @param {string | undefined} id of an element that holds JSON */
function loadData(id) {
  const element = id ? document.getElementById(id) : null;
  return element ? JSON.parse(element.textContent || "null") : null;
}

class Catalog {
  /** @param {Index} index */
  constructor(index) {
    this.index = index;
    this.functions = index.functions;
    this.demangled = new Map(index.demangled);
    this.positions = new Map(index.functions.map(({ name }, at) => [name, at]));
  }

  /** @param {string} symbol */
  fullName(symbol) {
    return this.demangled.get(symbol) || symbol || "(unnamed)";
  }

  /** @param {string} symbol */
  briefName(symbol) {
    return this.demangled.has(symbol) ? briefName(this.fullName(symbol)) : this.fullName(symbol);
  }

  /**
   * An instruction or a message, with its symbols demangled.
   * @param {string} text
   */
  readable(text) {
    return text.replace(SYMBOL, (whole, sign, spelled) => {
      const symbol = spelled.replace(/^"|"$/g, "");
      return this.demangled.has(symbol) ? sign + this.briefName(symbol) : whole;
    });
  }

  /**
   * The lines that a value stems from, from the innermost inlined function out to the function's own.
   * @param {Value} value
   * @returns {Target[]}
   */
  linesOf(value) {
    const lines = [];
    for (let at = value.frame === undefined ? null : value.frame; at !== null; at = this.index.frames[at].caller) {
      const { source, line } = this.index.frames[at];
      if (line !== 0) lines.push(lineAt(line, source));
    }
    return value.line ? [...lines, lineAt(value.line)] : lines;
  }
}

const catalog = new Catalog(loadData("index"));
