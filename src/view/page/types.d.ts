// The data that view/page.cpp and view/snapshot.cpp write. Blocks and values are named by their positions.

interface Index {
  title: string;
  passes: string;
  has_graphviz: boolean;
  functions: FunctionHistory[];
}

interface FunctionHistory {
  name: string;
  demangled: string;
  source: { file: string; first_line: number; lines: string[] };
  steps: Step[];
}

interface Step {
  pass: string;
  size: number;
  deletes: boolean;
  counts: [string, number][];
  remarks: { is_missed: boolean; pass: string; message: string; place: string }[];
  verdict?: { kind: "proved" | "bounded" | "undecided" | "wrong"; text: string };
  snapshot?: string; // the id of an element, as is the layout
  layout?: string;
}

interface Snapshot {
  blocks: Block[];
  values: Value[];
  loops: { loops: Loop[]; irreducible_cycles: { entries: string[]; blocks: string[] }[] } | null;
  memory: { accesses: Access[] } | null;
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
  operands?: { value: number; fatal?: string }[];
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
  trip_count: { formula: string; is_exact: boolean } | null;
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

type Target = { kind: "value" | "block" | "line"; at: number };
type Tone = "warm" | "cool" | "plain" | "alarm";
type Marks = Map<string, { words: string[]; tone: Tone }>;
type Child = Node | string | null | undefined | false;
type Select = (target: Target) => void;
