// Keeps the place and the theme in the address, so that Reload, Back and a copied link all lead there.

/** @type {() => URLSearchParams} */
const addressFields = () => new URLSearchParams(location.hash.slice(1));

/** @type {(at: number) => string} a function's symbol, or its position where the symbol would not find it */
const spellFunction = (at) => {
  const { name } = catalog.functions[at];
  return name !== "" && catalog.positions.get(name) === at ? name : `#${at}`;
};

/**
 * An address may have been edited, or made for an older page. What fits nothing is left out here or by the page.
 * @returns {Move}
 */
function placeInAddress() {
  const fields = addressFields();
  const spelled = fields.get("function");
  const at = catalog.functions.findIndex((_, each) => spellFunction(each) === spelled);
  if (at < 0) return { function: openingFunction(), target: null };
  const step = Number(fields.get("step") || NaN);
  const key = fields.get("select") || "";
  const target = /^((value|block|line)-\d+|line-\d+-\d+)$/.test(key) ? targetOf(key) : null;
  return {
    function: at,
    step: step in catalog.functions[at].steps ? step : openingStep(catalog.functions[at].steps),
    target: target && (target.source === undefined || target.source in catalog.index.inlined_sources) ? target : null,
    showsChanges: fields.get("view") === "changes",
    region: fields.has("region") ? Number(fields.get("region")) : undefined,
  };
}

/**
 * @param {Place} place
 * @param {string | null} theme if the user has chosen one
 * @param {boolean} replaces the last entry of the browser's history, instead of adding one
 */
function writeAddress(place, theme, replaces) {
  const fields = new URLSearchParams();
  if (place.function >= 0) fields.set("function", spellFunction(place.function));
  if (place.function >= 0) fields.set("step", String(place.step));
  if (place.target) fields.set("select", keyOf(place.target));
  if (place.showsChanges) fields.set("view", "changes");
  if (place.region !== 0 || byId("regions").hidden === false) fields.set("region", String(place.region));
  if (theme) fields.set("theme", theme);
  const address = `#${fields}`;
  if (replaces || address === location.hash) history.replaceState({ isOwn: true }, "", address);
  else history.pushState({ isOwn: true }, "", address);
}

class Theme {
  constructor() {
    this.preference = window.matchMedia("(prefers-color-scheme: dark)");
    /** @type {string | null} */
    this.chosen = null;
    this.readAddress();
    this.preference.addEventListener("change", () => this.apply());
  }

  get isDark() {
    return this.chosen ? this.chosen === "dark" : this.preference.matches;
  }

  readAddress() {
    const theme = addressFields().get("theme");
    if (theme === "dark" || theme === "light") this.chosen = theme;
    this.apply();
  }

  toggle() {
    this.chosen = this.isDark ? "light" : "dark";
    this.apply();
  }

  apply() {
    document.documentElement.classList.toggle("dark", this.isDark);
  }
}
