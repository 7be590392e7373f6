// Makes long names and paths fit to read.

const MAX_PLAIN_NAME = 48;
const NAME_PART = /operator(?:<=>|<<=?|>>=?|[<>]=?|->\*?|\(\))|->|[^]/g;

/** @type {[RegExp, string][]} the folders of toolchains and package managers, which say nothing to a reader */
const SYSTEM_FOLDERS = [
  [/(^|[\s'(])\/\S*?\/include\/(?:[\w-]+\/)?c\+\+\/[^/\s]+\/([^\s:]+)/g, "$1<$2>"],
  [/(^|[\s'(])\/\S*?\/lib\/clang\/[^/\s]+\/include\/([^\s:]+)/g, "$1<$2>"],
  [/(^|[\s'(])\/usr\/(?:local\/)?include\/(?:\w+-linux-\w+\/)?([^\s:]+)/g, "$1<$2>"],
  [/(^|[\s'(])\/\S*?(?:rustc[-/][^/\s]+|rustlib\/src\/rust)\/library\//g, "$1"],
  [/(^|[\s'(])\/\S*?\/\.cargo\/registry\/src\/[^/\s]+\//g, "$1"],
];

/** @type {(text: string) => string} */
const withShortPaths = (text) => SYSTEM_FOLDERS.reduce((result, [folder, short]) => result.replace(folder, short), text);

/**
 * Replaces what stands in brackets by an ellipsis. The `<Type as Trait>` that begins a path of Rust stays.
 * @param {string} name
 */
function withoutArguments(name) {
  let [result, depth, kept] = ["", 0, name.startsWith("<") ? 1 : 0];
  for (const part of name.match(NAME_PART) || []) {
    if (part === ">" || part === ")") depth--;
    if (depth <= kept) result += part;
    if (part === "<" || part === "(") result += depth++ === kept ? "\u2026" : "";
    if (depth === 0) kept = 0;
  }
  return result;
}

/** @type {(name: string) => string} */
const withoutNoise = (name) => name.replace(/__cxx11::|__1::|\(anonymous namespace\)::|\[abi:\w+\]/g, "");

/**
 * Without the types of the parameters and the result, and without template arguments if they are long.
 * @param {string} demangled
 */
function briefName(demangled) {
  const name = withoutNoise(demangled);
  const outline = withoutArguments(name).replace(/\(\u2026\)(?: const| &+)*$/, "");
  // Only the name of a template function begins with the type of its result.
  const hasResult = name.includes("(") && outline.endsWith(">") && !/operator| as /.test(outline);
  if (hasResult) return outline.slice(outline.lastIndexOf(" ") + 1);
  const whole = name.replace(/\([^()]*\)(?: const| &+)*$/, "");
  return whole.length <= MAX_PLAIN_NAME ? whole : outline;
}
