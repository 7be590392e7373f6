// The data that view/page.cpp and view/snapshot.cpp write. Blocks and values are named by their positions.

interface Index {
  title: string;
  passes: string;
  has_graphviz: boolean;
  is_validated: boolean;
  assumptions: string[];
  demangled: [string, string][];
  functions: FunctionHistory[];
  inlined_sources: Excerpt[];
  frames: { source: number; line: number; caller: number | null }[];
}

interface Excerpt {
  function: string;
  file: string;
  first_line: number;
  lines: string[];
}

interface FunctionHistory {
  name: string;
  role: "chosen" | "from header" | "not chosen";
  source: Excerpt;
  inlined_into: string[];
  steps: Step[];
}

interface Step {
  pass: string;
  size: number;
  deletes: boolean;
  counts: [string, number][];
  remarks: Remark[];
  verdict?: { kind: VerdictKind; text: string };
  snapshot?: string; // the id of an element, as is the layout of each region
  layouts: string[];
}

type VerdictKind = "proved" | "bounded" | "undecided" | "wrong";

interface Remark {
  is_missed: boolean;
  pass: string;
  message: string;
  place: string;
  line: number;
  origin: number;
  culprit?: number;
  inlined_callee?: string;
}

interface Snapshot {
  blocks: Block[];
  values: Value[];
  loops: { loops: Loop[]; irreducible_cycles: { entries: string[]; blocks: string[] }[] } | null;
  memory: { accesses: Access[] } | null;
  regions: Region[];
}

interface Region {
  kind: "function" | "loop" | "cycle" | "part";
  parent: number;
  first: number;
  nodes: GraphNode[];
}

// Has one of these.
interface GraphNode {
  block?: number;
  region?: number;
  outside?: "before" | "after";
}

// The last three say what happens if the operand is poison.
interface Use {
  value: number;
  spreads?: boolean;
  fatal?: string;
  escapes?: string;
}

interface Block {
  name: string;
  dominator: number | null;
  successors: { block: number; label: string }[];
  controllers: { block: number; label: string }[];
  more_controllers?: number;
  memory?: { defines: string; incoming: { block: number; access: string }[] };
}

interface Value {
  text: string;
  opcode: string;
  origin: number; // where in the input it stems from
  block?: number;
  name?: string;
  line?: number;
  place?: string;
  frame?: number;
  callee?: string;
  operands?: Use[];
  poison?: string[]; // absent if it never is; else the ways in which it becomes so by itself
  memory?: { defines: string; follows: string; report?: number; left_out?: number };
}

// As in `loops --json`.
interface Loop {
  header: string;
  depth: number;
  shape: string;
  source: { line: number } | null;
  blocks: string[];
  test_blocks: string[];
  body_blocks: string[];
  latches: string[];
  exits: { from: string; to: string }[];
  counters: { value: string; variable: string | null; start: string; step: string }[];
  trip_count: { formula: string; is_exact: boolean; legend: string[]; conditions: { reason: Reason }[] } | null;
  why_not_exact: Reason | null;
  iterations: {
    explanation: string;
    dependences: { explanation: string; source: Mention | null; sink: Mention | null }[];
    more_dependences: number;
  };
  vectorizer: { explanation: string; culprit: Mention | null; remedy: string | null } | null;
}

interface Reason {
  text: string;
  culprit: Mention | null;
}

// As in `memory --json`.
interface Mention {
  access: string | null;
  instruction: string | null;
  block: string | null;
}

interface Writer extends Mention {
  alias: string;
  explanation: string;
}

interface Access extends Mention {
  reaching: Writer[];
  skipped: Writer[];
  is_complete: boolean;
  hoisting: { loop: string; can_hoist: boolean; explanation: string; culprit: Mention | null; remedy: string | null } | null;
}

// As `dot -Tjson0` writes it.
interface Layout {
  bb: string;
  objects: { name: string; bb?: string; pos?: string; width?: string; height?: string }[];
  edges?: { id: string; pos?: string }[];
}

// The page's own.

type Target = { kind: "value" | "block" | "line"; at: number; source?: number };
type Tone = "warm" | "cool" | "plain" | "alarm";
type Marks = Map<string, { words: string[]; tone: Tone }>;
type Child = Node | string | null | undefined | false;
type Place = { function: number; step: number; target: Target | null; showsChanges: boolean; region: number };
type Move = Partial<Place>;
type Go = (move: Move) => void;
