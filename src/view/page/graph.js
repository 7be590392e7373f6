// Draws the control-flow graph from Graphviz's layout, whose y axis points up.

const POINTS_PER_INCH = 72;
const ZOOM_STEP = 1.25;
const PAN_STEP = 60;
// A first view never shrinks a graph below this, where its text could not be read.
const READABLE_SCALE = 0.55;

/** @type {(text: string) => number[]} */
const coordinates = (text) => text.split(",").map((number, i) => (i % 2 === 0 ? Number(number) : -Number(number)));

/**
 * @param {Model} model
 * @param {Layout["objects"][0]} cluster
 */
function drawRegion(model, cluster) {
  const [left, bottom, right, top] = coordinates(cluster.bb || "0,0,0,0");
  const header = model.blocks[Number(cluster.name.replace(/\D+/, ""))].name;
  const loop = cluster.name.startsWith("cluster_loop") ? model.loops.find((each) => each.header === header) : undefined;
  const label = !loop ? "irreducible cycle" : `loop${model.lineOf(loop)}`;
  return svg("g", { class: loop ? "region" : "region irreducible" },
    svg("rect", { x: left, y: top, width: right - left, height: bottom - top, rx: 10 }),
    svg("text", { x: left + 8, y: top + 16 }, label));
}

/**
 * @param {Model} model
 * @param {{id: string, pos?: string}} edge its spline, after the tip of the arrow
 * @param {Map<string, number>} centers of the nodes, from left to right
 */
function drawEdge(model, edge, centers) {
  if (!edge.pos) return null;
  const [from, position] = edge.id.slice(1).split("_").map(Number);
  const { block: to, label } = model.blocks[from].successors[position];
  const [tip, start, ...rest] = edge.pos.replace("e,", "").split(" ").map(coordinates);
  const end = rest[rest.length - 1];
  const [dx, dy] = [(tip[0] - end[0]) * 0.4, (tip[1] - end[1]) * 0.4];
  // A third of the way along the first curve, so that the labels of one block stay apart.
  const [x, y] = [0, 1].map((i) => (8 * start[i] + 12 * rest[0][i] + 6 * rest[1][i] + rest[2][i]) / 27);
  const isLeft = start[0] < (centers.get(`b${from}`) || 0) - 1;
  return svg("g", { class: model.isBackEdge(from, to) ? "edge back" : "edge" },
    svg("path", { d: `M${start} C${rest.join(" ")}` }),
    svg("polygon", { points: `${tip} ${end[0] - dy},${end[1] + dx} ${end[0] + dy},${end[1] - dx}` }),
    svg("text", { x: x + (isLeft ? -4 : 4), y: y + 5, "text-anchor": isLeft ? "end" : "start" }, shortened(label, 12)));
}

/**
 * @param {Model} model
 * @param {Layout["objects"][0]} node
 */
function drawNode(model, node) {
  const at = Number(node.name.slice(1));
  const [x, y] = coordinates(node.pos || "0,0");
  const [width, height] = [node.width, node.height].map((inches) => Number(inches) * POINTS_PER_INCH);
  const roles = model.roles[at].join(", ") || counted(model.members[at].length, "instruction");
  return svg("g", { class: "node", "data-key": keyOf(blockAt(at)), transform: `translate(${x} ${y})` },
    svg("title", {}, `${model.blocks[at].name}: ${roles}`),
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 5 }),
    svg("text", { class: "name", y: -10 }, shortened(model.blocks[at].name, 18)),
    svg("text", { class: "roles", y: 6 }, shortened(roles, 27)),
    svg("text", { class: "mark", y: 22 }));
}

class GraphView {
  /** @param {Select} select */
  constructor(select) {
    this.frame = byId("graph");
    this.canvas = svg("g", {});
    this.bounds = [0, 0, 1, -1];
    this.view = { x: 0, y: 0, scale: 1 };
    /** @type {string | undefined} */
    this.layoutId = undefined;
    this.listenToPointer(select);
    this.listenToKeys();
    byId("zoom-in").addEventListener("click", () => this.zoom(ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.zoom(1 / ZOOM_STEP));
    byId("zoom-fit").addEventListener("click", () => this.fit(0));
  }

  /** @param {Select} select */
  listenToPointer(select) {
    let [isDown, travelled] = [false, 0];
    this.frame.addEventListener("pointerdown", () => ([isDown, travelled] = [true, 0]));
    window.addEventListener("pointerup", () => (isDown = false));
    window.addEventListener("pointermove", (event) => {
      if (!isDown) return;
      travelled += Math.hypot(event.movementX, event.movementY);
      this.pan(event.movementX, event.movementY);
    });
    this.frame.addEventListener("click", (event) => {
      const node = /** @type {Element} */ (event.target).closest(".node");
      if (node && travelled < 5) select(targetOf(node.getAttribute("data-key") || ""));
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
    this.canvas = svg("g", {});
    refill(this.frame, [notice(excuse)]);
  }

  /**
   * A graph of the same shape as the last one stays where it is.
   * @param {Model} model
   * @param {Layout} layout
   * @param {string | undefined} layoutId
   */
  draw(model, layout, layoutId) {
    const centers = new Map(layout.objects.map((object) => [object.name, coordinates(object.pos || "0")[0]]));
    this.canvas = svg("g", {},
      ...layout.objects.filter((object) => object.bb).map((cluster) => drawRegion(model, cluster)),
      ...(layout.edges || []).map((edge) => drawEdge(model, edge, centers)),
      ...layout.objects.filter((object) => object.pos).map((node) => drawNode(model, node)));
    refill(this.frame, [svg("svg", {}, this.canvas)]);
    this.bounds = coordinates(layout.bb);
    if (layoutId !== this.layoutId) {
      this.fit(READABLE_SCALE);
      this.reveal(keyOf(blockAt(0)));
    }
    this.layoutId = layoutId;
    this.pan(0, 0);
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

  /** @param {string} key of a block */
  reveal(key) {
    const node = this.canvas.querySelector(`[data-key="${key}"]`);
    if (!node) return;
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
    const selected = block === undefined ? "" : keyOf(blockAt(block));
    for (const node of this.canvas.querySelectorAll(".node")) {
      const key = node.getAttribute("data-key") || "";
      const mark = marks.get(key);
      node.classList.toggle("selected", key === selected);
      node.setAttribute("data-tone", mark ? mark.tone : "");
      /** @type {Element} */ (node.querySelector(".mark")).textContent = mark ? mark.words.join(", ") : "";
    }
    if (selected) this.reveal(selected);
  }
}
