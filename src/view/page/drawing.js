// Draws one region of the control-flow graph from Graphviz's layout, whose y axis points up.

const POINTS_PER_INCH = 72;

/** @type {(text: string) => number[]} */
const coordinates = (text) => text.split(",").map((number, i) => (i % 2 === 0 ? Number(number) : -Number(number)));

/** @type {(name: string) => number} the position of a node, or of the first one in a cluster */
const positionIn = (name) => Number(name.replace(/\D+/, ""));

/** @type {(model: Model, header: number, isLoop: boolean) => string} */
const titleOfCycle = (model, header, isLoop) => {
  const loop = isLoop && model.loops.find((each) => each.header === model.blocks[header].name);
  return loop ? `loop${model.lineOf(loop) || ` ${loop.header}`}` : "irreducible cycle";
};

/**
 * @param {Model} model
 * @param {number} at
 */
function titleOfRegion(model, at) {
  const { kind, first } = model.regions[at];
  if (kind === "function") return "whole function";
  if (kind !== "part") return titleOfCycle(model, first, kind === "loop");
  const [line] = model.members[first].flatMap((member) => model.values[member].line || []);
  return `from ${line ? `line ${line}` : model.blocks[first].name}`;
}

class Drawing {
  /**
   * @param {Model} model
   * @param {number} region
   * @param {Layout} layout
   */
  constructor(model, region, layout) {
    this.model = model;
    this.region = model.regions[region];
    /** @type {Map<Element, Move>} what a click on each shape does */
    this.moves = new Map();
    /** @type {number[][]} the blocks that each node stands for */
    this.contents = this.region.nodes.map((node) => model.blocksOf(node));
    this.nodeOf = new Map(this.contents.flatMap((blocks, node) => blocks.map((block) => [block, node])));
    const nodes = layout.objects.filter((object) => object.pos).sort((a, b) => positionIn(a.name) - positionIn(b.name));
    this.centers = nodes.map((node) => coordinates(node.pos || "0")[0]);
    this.shapes = nodes.map((node) => this.drawNode(node));
    this.canvas = svg("g", {},
      ...layout.objects.filter((object) => object.bb).map((cluster) => this.drawCycle(cluster)),
      ...(layout.edges || []).map((edge) => this.drawEdge(edge)),
      ...this.shapes);
  }

  /** @param {Layout["objects"][0]} cluster */
  drawCycle(cluster) {
    const [left, bottom, right, top] = coordinates(cluster.bb || "0,0,0,0");
    const [header] = this.contents[positionIn(cluster.name)];
    const isLoop = cluster.name.startsWith("cluster_loop");
    const shape = svg("g", { class: isLoop ? "region" : "region irreducible" },
      svg("rect", { x: left, y: top, width: right - left, height: bottom - top, rx: 10 }),
      svg("text", { x: left + 8, y: top + 16 }, shortened(titleOfCycle(this.model, header, isLoop), 22)));
    this.moves.set(shape, { target: blockAt(header) });
    return shape;
  }

  /**
   * The edges of the function that one arrow stands for.
   * @param {number} from
   * @param {number} to
   */
  edgesBetween(from, to) {
    const end = this.region.nodes[to].outside ? undefined : to;
    return this.contents[from].flatMap((source) => this.model.blocks[source].successors
      .filter((edge) => this.nodeOf.get(edge.block) === end).map((edge) => ({ source, ...edge })));
  }

  /** @param {{id: string, pos?: string}} edge its spline, after the tip of the arrow */
  drawEdge(edge) {
    if (!edge.pos) return null;
    const [from, to] = edge.id.slice(1).split("_").map(Number);
    const edges = this.edgesBetween(from, to);
    const label = this.region.nodes[from].block === undefined ? "" : edges.map((each) => each.label).filter(Boolean).join(", ");
    const [tip, start, ...rest] = edge.pos.replace("e,", "").split(" ").map(coordinates);
    const end = rest[rest.length - 1];
    const [dx, dy] = [(tip[0] - end[0]) * 0.4, (tip[1] - end[1]) * 0.4];
    // A third of the way along the first curve, so that the labels of one block stay apart.
    const [x, y] = [0, 1].map((i) => (8 * start[i] + 12 * rest[0][i] + 6 * rest[1][i] + rest[2][i]) / 27);
    const isLeft = start[0] < this.centers[from] - 1;
    return svg("g", { class: edges.some(({ source, block }) => this.model.isBackEdge(source, block)) ? "edge back" : "edge" },
      svg("path", { d: `M${start} C${rest.join(" ")}` }),
      svg("polygon", { points: `${tip} ${end[0] - dy},${end[1] + dx} ${end[0] + dy},${end[1] - dx}` }),
      svg("text", { x: x + (isLeft ? -4 : 4), y: y + 5, "text-anchor": isLeft ? "end" : "start" }, shortened(label, 12)));
  }

  /**
   * The blocks outside of the region that lead into it, or that it leads to.
   * @param {"before" | "after"} side
   */
  neighbors(side) {
    const crossings = this.model.blocks.flatMap(({ successors }, from) => successors.flatMap(({ block: to }) => {
      const [outer, inner] = side === "before" ? [from, to] : [to, from];
      return !this.nodeOf.has(outer) && this.nodeOf.has(inner) ? [outer] : [];
    }));
    return [...new Set(crossings)];
  }

  /**
   * @param {number} at
   * @returns {{kind: string, name: string, roles: string, move: Move}}
   */
  describeNode(at) {
    const { model } = this;
    const { block, region, outside } = this.region.nodes[at];
    if (block !== undefined) {
      const roles = model.roles[block].join(", ") || counted(model.members[block].length, "instruction");
      return { kind: "", name: model.blocks[block].name, roles, move: { target: blockAt(block) } };
    }
    if (region !== undefined) {
      const loops = model.loops.filter((loop) => this.nodeOf.get(model.blockNamed(loop.header)) === at).length;
      const inner = loops - Number(model.regions[region].kind === "loop");
      const roles = counted(this.contents[at].length, "block") + (inner > 0 ? `, ${counted(inner, "loop")}` : "");
      const move = { region, target: blockAt(model.regions[region].first) };
      return { kind: "collapsed", name: titleOfRegion(model, region), roles, move };
    }
    const others = this.neighbors(outside || "after");
    const name = others.length === 1 ? model.blocks[others[0]].name : counted(others.length, "block");
    return { kind: "outside", name, roles: `outside, ${outside} it`, move: { region: this.region.parent } };
  }

  /** @param {Layout["objects"][0]} node */
  drawNode(node) {
    const { kind, name, roles, move } = this.describeNode(positionIn(node.name));
    const [x, y] = coordinates(node.pos || "0,0");
    const [width, height] = [node.width, node.height].map((inches) => Number(inches) * POINTS_PER_INCH);
    /** @type {(inset: number) => SVGElement} */
    const border = (inset) =>
      svg("rect", { x: inset - width / 2, y: inset - height / 2, width: width - 2 * inset, height: height - 2 * inset, rx: 5 });
    const shape = svg("g", { class: `node ${kind}`, transform: `translate(${x} ${y})` },
      svg("title", {}, `${name}: ${roles}`),
      border(0),
      kind === "collapsed" && border(3),
      svg("text", { class: "name", y: -10 }, shortened(name, 18)),
      svg("text", { class: "roles", y: 6 }, shortened(roles, 27)),
      svg("text", { class: "mark", y: 22 }));
    this.moves.set(shape, move);
    return shape;
  }

  /**
   * A collapsed node takes the marks of its blocks. Returns the shape that holds the selection.
   * @param {number | undefined} selected
   * @param {Marks} marks
   */
  mark(selected, marks) {
    const chosen = selected === undefined ? undefined : this.nodeOf.get(selected);
    this.shapes.forEach((shape, at) => {
      const own = this.contents[at].flatMap((block) => marks.get(keyOf(blockAt(block))) || []);
      const words = [...new Set(own.flatMap((mark) => mark.words))].join(", ");
      shape.classList.toggle("selected", at === chosen);
      shape.setAttribute("data-tone", own.length > 0 ? own[0].tone : "");
      /** @type {Element} */ (shape.querySelector(".mark")).textContent = shortened(words, 21);
    });
    return chosen === undefined ? null : this.shapes[chosen];
  }
}
