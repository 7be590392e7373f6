// The pane of the control-flow graph, which shows one region at a time.

const ZOOM_STEP = 1.25;
const PAN_STEP = 60;
// A first view never shrinks a graph below this, where its text could not be read.
const READABLE_SCALE = 0.55;

class GraphView {
  /** @param {Go} go */
  constructor(go) {
    this.go = go;
    this.frame = byId("graph");
    /** @type {Drawing | null} */
    this.drawing = null;
    this.canvas = svg("g", {});
    this.bounds = [0, 0, 1, -1];
    this.view = { x: 0, y: 0, scale: 1 };
    /** @type {string | undefined} */
    this.layoutId = undefined;
    this.listenToPointer();
    this.listenToKeys();
    byId("zoom-in").addEventListener("click", () => this.zoom(ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.zoom(1 / ZOOM_STEP));
    byId("zoom-fit").addEventListener("click", () => this.fit(0));
  }

  listenToPointer() {
    let [isDown, travelled] = [false, 0];
    this.frame.addEventListener("pointerdown", () => ([isDown, travelled] = [true, 0]));
    window.addEventListener("pointerup", () => (isDown = false));
    window.addEventListener("pointermove", (event) => {
      if (!isDown) return;
      travelled += Math.hypot(event.movementX, event.movementY);
      this.pan(event.movementX, event.movementY);
    });
    this.frame.addEventListener("click", (event) => {
      const shape = /** @type {Element} */ (event.target).closest(".node, .region");
      const move = shape && this.drawing && this.drawing.moves.get(shape);
      if (move && travelled < 5) this.go(move);
    });
    this.frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      const box = this.frame.getBoundingClientRect();
      this.zoom(ZOOM_STEP ** (-event.deltaY / 100), event.clientX - box.left, event.clientY - box.top);
    });
  }

  listenToKeys() {
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.pan(PAN_STEP, 0),
      ArrowRight: () => this.pan(-PAN_STEP, 0),
      ArrowUp: () => this.pan(0, PAN_STEP),
      ArrowDown: () => this.pan(0, -PAN_STEP),
      "+": () => this.zoom(ZOOM_STEP),
      "=": () => this.zoom(ZOOM_STEP),
      "-": () => this.zoom(1 / ZOOM_STEP),
      0: () => this.fit(0),
    };
    this.frame.addEventListener("keydown", (event) => {
      if (!(event.key in actions) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      actions[event.key]();
    });
  }

  /** @param {string} excuse */
  clear(excuse) {
    this.layoutId = undefined;
    this.drawing = null;
    this.canvas = svg("g", {});
    byId("regions").hidden = true;
    refill(this.frame, [notice(excuse)]);
  }

  /**
   * A graph of the same shape as the last one stays where it is.
   * @param {Model} model
   * @param {number} region
   * @param {string | undefined} layoutId
   */
  draw(model, region, layoutId) {
    const layout = loadData(layoutId);
    if (!layout) this.clear(`${this.excuse(model)} You can still select blocks in the IR.`);
    this.showPath(model, region);
    if (!layout) return;
    this.drawing = new Drawing(model, region, layout);
    this.canvas = this.drawing.canvas;
    refill(this.frame, [svg("svg", {}, this.canvas)]);
    this.bounds = coordinates(layout.bb);
    if (layoutId !== this.layoutId) {
      this.fit(READABLE_SCALE);
      this.reveal(this.drawing.shapes[0]);
    }
    this.layoutId = layoutId;
    this.pan(0, 0);
  }

  /** @param {Model} model */
  excuse(model) {
    if (!catalog.index.has_graphviz)
      return "Graphs need Graphviz. Get it with \u201capt install graphviz\u201d or from graphviz.org, and write this page again.";
    return model.isAnalyzed ? "This graph has too many edges to draw."
      : `With ${counted(model.blocks.length, "block")} and its nest of loops, this function is too large to draw.`;
  }

  /**
   * The way from the function down to the region.
   * @param {Model} model
   * @param {number} region
   */
  showPath(model, region) {
    byId("regions").hidden = model.regions.length < 2;
    if (model.regions.length < 2) return;
    /** @type {Child[]} */
    const path = [html("strong", {}, titleOfRegion(model, region))];
    for (let at = region; at !== 0;) {
      const outer = (at = model.regions[at].parent);
      path.unshift(button(titleOfRegion(model, outer), () => this.go({ region: outer }), { class: "link" }), " \u203a ");
    }
    refill(byId("regions"), [...path, aside(` ${counted(model.blocksIn(region).length, "block")}`)]);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { x, y, scale } = (this.view = { ...this.view, x: this.view.x + dx, y: this.view.y + dy });
    this.canvas.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  }

  /** @param {number} factor */
  zoom(factor, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2) {
    const scale = Math.max(0.01, Math.min(this.view.scale * factor, 4));
    const growth = scale / this.view.scale - 1;
    this.view.scale = scale;
    this.pan((this.view.x - x) * growth, (this.view.y - y) * growth);
  }

  /** @param {number} leastScale */
  fit(leastScale) {
    const margin = 20;
    const [, , width, top] = this.bounds;
    const room = [this.frame.clientWidth, this.frame.clientHeight].map((length) => length - 2 * margin);
    const scale = Math.max(leastScale, Math.min(room[0] / width, room[1] / -top, 1.1));
    this.view = { x: margin + (room[0] - width * scale) / 2, y: margin - top * scale, scale };
    this.pan(0, 0);
  }

  /** @param {Element} node */
  reveal(node) {
    this.pan(0, 0);
    const [own, frame] = [node, this.frame].map((element) => element.getBoundingClientRect());
    const isBeside = own.left < frame.left || own.right > frame.right;
    const isAboveOrBelow = own.top < frame.top || own.bottom > frame.bottom;
    this.pan(isBeside ? (frame.left + frame.right - own.left - own.right) / 2 : 0,
             isAboveOrBelow ? (frame.top + frame.bottom - own.top - own.bottom) / 2 : 0);
  }

  /**
   * @param {number | undefined} block that holds the selection
   * @param {Marks} marks
   */
  show(block, marks) {
    const selected = this.drawing && this.drawing.mark(block, marks);
    if (selected) this.reveal(selected);
  }
}
