// The list of functions, and the tally of their verdicts.

const MAX_FUNCTIONS_LISTED = 500;

/** @type {Record<FunctionHistory["role"], string>} */
const GROUP_TITLES = { chosen: "", "from header": "From headers", "not chosen": "Not chosen by --function" };

/** @type {(history: FunctionHistory) => VerdictKind | undefined} */
const worstVerdict = ({ steps }) => VERDICT_KINDS.find((kind) => steps.some((step) => hasVerdict(step, kind)));

/** The first function with a wrong step. Else rather one of the user's that survives the passes, and has a loop. */
function openingFunction() {
  /** @type {number[]} */
  const ranks = catalog.functions.map((history) => {
    const last = history.steps[history.steps.length - 1];
    if (worstVerdict(history) === "wrong") return 4;
    if (!last || history.role !== "chosen") return 0;
    return !last.snapshot ? 1 : (byId(last.snapshot).textContent || "").includes('"latches"') ? 3 : 2;
  });
  return ranks.indexOf(ranks.reduce((a, b) => Math.max(a, b), 0));
}

/** @type {(history: FunctionHistory) => string} */
const whyLeftOut = ({ name, role }) =>
  (role === "not chosen" ? "Another function was chosen." : "This function did not fit into the page.") +
  ` To see it, use: --function '${name}'`;

/**
 * @param {number} at
 * @param {FunctionHistory} history
 */
function functionRow(at, history) {
  const { name, steps } = history;
  const verdict = worstVerdict(history);
  const fate = steps.length === 0 ? "left out" : steps[steps.length - 1].deletes && wordForGone(history);
  return html("div", { id: `function-${at}`, role: "option", title: catalog.fullName(name) },
    html("span", { class: catalog.demangled.has(name) ? "path" : "" }, html("bdi", {}, catalog.briefName(name))),
    html("span", { class: "aside" }, verdict && verdictSign(verdict), fate));
}

/** @param {string} wanted a part of the name */
function listFunctions(wanted) {
  const found = [...catalog.functions.entries()]
    .filter(([, { name }]) => [catalog.fullName(name), name].some((text) => text.toLowerCase().includes(wanted.toLowerCase())));
  const groups = Object.entries(GROUP_TITLES).flatMap(([role, title]) => {
    /** @type {(history: FunctionHistory) => number} a wrong function must not be lost in a long list */
    const rank = (history) => (worstVerdict(history) === "wrong" ? 0 : history.steps.length > 0 ? 1 : 2);
    const members = found.filter(([, history]) => history.role === role).sort(([, a], [, b]) => rank(a) - rank(b));
    const leftOut = role === "chosen" ? members.filter(([, history]) => history.steps.length === 0).length : 0;
    return [
      title && members.length > 0 && html("div", { class: "group" }, title),
      leftOut > 0 && notice(`The module is large: ${leftOut} of these did not fit.`),
      ...members.slice(0, MAX_FUNCTIONS_LISTED).map(([at, history]) => functionRow(at, history)),
      members.length > MAX_FUNCTIONS_LISTED && notice(`Search to find the other ${members.length - MAX_FUNCTIONS_LISTED}.`),
    ];
  });
  refill(byId("functions"), [...groups, found.length === 0 && notice("The module defines no function of such a name.")]);
  const fromHeaders = catalog.functions.filter((history) => history.role === "from header").length;
  byId("other-functions").hidden = fromHeaders === 0;
  byId("other-functions").textContent = `${fromHeaders} of these from headers`;
}

/**
 * Each count leads to the next step of its kind.
 * @param {() => Place} here
 * @param {Go} go
 */
function showTally(here, go) {
  byId("tally").hidden = !catalog.index.is_validated;
  const changes = catalog.functions.flatMap(({ steps }, at) =>
    steps.flatMap((step, position) => (position === 0 ? [] : [{ function: at, step: position, verdict: step.verdict }])));
  const counts = [...VERDICT_KINDS, undefined].map((kind) => {
    const own = changes.filter(({ verdict }) => (verdict && verdict.kind) === kind);
    const visitNext = () => {
      const now = here();
      const next = own.find((each) => each.function > now.function || (each.function === now.function && each.step > now.step)) || own[0];
      go({ function: next.function, step: next.step, target: null });
    };
    const text = kind ? `${VERDICTS[kind].sign} ${own.length} ${kind}` : `${own.length} unchecked`;
    const tone = kind && { "data-tone": VERDICTS[kind].tone };
    return own.length > 0 && button(text, visitNext, { title: "Go to the next such step", ...tone });
  });
  const unseen = catalog.functions.filter(({ role, steps }) => role === "chosen" && steps.length === 0).length;
  refill(byId("tally"), [...counts, changes.length === 0 && aside("No pass changed anything."),
    unseen > 0 && aside(`and ${counted(unseen, "function")} left out`)]);
}
