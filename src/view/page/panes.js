// Puts a gap between neighboring panes, which the mouse or the arrow keys can move.

const MIN_PANE_SIZE = 70;
const KEY_STEP = 24;

/**
 * @param {HTMLElement} first
 * @param {HTMLElement} second
 * @param {boolean} isAcross whether the panes stand side by side
 */
function addGap(first, second, isAcross) {
  const gap = html("div", { class: "gap", role: "separator", tabindex: 0, "aria-label": "Resize the panes",
    "aria-orientation": isAcross ? "vertical" : "horizontal" });
  first.after(gap);
  /** @type {(pane: HTMLElement) => number} */
  const sizeOf = (pane) => pane.getBoundingClientRect()[isAcross ? "width" : "height"];
  /** @type {(size: number) => void} the two panes keep their common share, so that no other moves */
  const resize = (size) => {
    const room = sizeOf(first) + sizeOf(second);
    const share = Number(getComputedStyle(first).flexGrow) + Number(getComputedStyle(second).flexGrow);
    const part = Math.max(MIN_PANE_SIZE, Math.min(size, room - MIN_PANE_SIZE)) / room;
    first.style.flexGrow = String(share * part);
    second.style.flexGrow = String(share * (1 - part));
  };
  let grip = 0;
  gap.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    gap.setPointerCapture(event.pointerId);
    grip = (isAcross ? event.clientX : event.clientY) - sizeOf(first);
  });
  gap.addEventListener("pointermove", (event) => {
    if (gap.hasPointerCapture(event.pointerId)) resize((isAcross ? event.clientX : event.clientY) - grip);
  });
  gap.addEventListener("dblclick", () => {
    for (const pane of /** @type {HTMLElement} */ (gap.parentElement).children) pane.removeAttribute("style");
  });
  gap.addEventListener("keydown", (event) => {
    const direction = (isAcross ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"]).indexOf(event.key);
    if (direction < 0) return;
    event.preventDefault();
    resize(sizeOf(first) + (direction === 0 ? -KEY_STEP : KEY_STEP));
  });
}

function makePanesResizable() {
  for (const group of document.querySelectorAll("main, .column")) {
    const panes = /** @type {HTMLElement[]} */ ([...group.children]);
    for (let i = 1; i < panes.length; i++) addGap(panes[i - 1], panes[i], group.tagName === "MAIN");
  }
}
