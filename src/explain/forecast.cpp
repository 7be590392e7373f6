#include "explain/forecast.h"

#include <deque>

#include "analysis/call_sites.h"
#include "cfg/loop_hints.h"
#include "passes/util/loop_form.h"
#include "passes/vectorize/verdict.h"
#include "pipeline/run.h"

namespace theriac {
namespace {

constexpr std::string_view kTagHint = "theriac.loop.number";

// Empty for a pass that does not remove loops.
std::string_view how_it_removes_loops(std::string_view pass) {
  if (pass == "loop-unroll-full") return "it is unrolled completely";
  if (pass == "loop-deletion") return "it has no effect, once its results are computed without it";
  if (pass == "loop-idiom") return "it becomes a call such as memset or memcpy";
  return pass == "crc-to-lookup" ? "it becomes a look-up in a table" : "";
}

bool reads_memory(Opcode op) { return op == Opcode::kLoad || is_call_like(op); }

}  // namespace

class Forecast::Trial {
 public:
  Trial(const Module& original, std::span<const GlobalId> functions) : module_(original) {
    module_.callee_view = nullptr;
    if (module_.triple.empty()) module_.triple = "x86_64";
    for (const GlobalId id : module_.globals()) allow_optimizing(module_[id]);
    for (const GlobalId id : functions) tag_loops(*module_[id].body);
    if (!loops_.empty()) run();
  }

  LoopFate fate_of(GlobalId function, BlockId header) const {
    const uint32_t* tag = tags_.find({function, header});
    return tag != nullptr ? loops_[*tag].fate : LoopFate();
  }

  bool leaves_loop(GlobalId function, uint32_t offset) const {
    const Reader* reader = readers_.find({function, offset});
    if (reader == nullptr || reader->is_inside) return false;
    const TaggedLoop& loop = loops_[reader->tag];
    // A load that has vanished may only have been merged with another one.
    return loop.fate.kind >= LoopFate::Kind::kScalar && (reader->is_outside || !loop.has_invariant_load);
  }

 private:
  struct TaggedLoop {
    GlobalId function;
    LoopFate fate;
    bool has_invariant_load = false;
  };
  // A load or call of the original, and where its copies are in the end.
  struct Reader {
    uint32_t tag = 0;
    bool is_inside = false;
    bool is_outside = false;
  };

  // Clang gives these two attributes to each function that it does not optimize.
  void allow_optimizing(Global& global) {
    AttributeSet set = module_.attributes.function(global.attributes);
    if (!set.has(Attribute::kOptNone)) return;
    set.flags -= {Attribute::kOptNone, Attribute::kNoInline};
    global.attributes = module_.attributes.with(global.attributes, kFunctionSlot, set);
    if (global.body) Editor(*global.body).set_attributes(global.attributes);
  }

  void tag_loops(Function& fn) {
    Report report;
    PassContext context(fn, report);
    if (is_off_limits(fn) || context.analyses.loops().empty()) return;
    if (Global& global = module_[fn.id()]; global.is_discardable())
      global.linkage = global.has_local_linkage() ? Linkage::kExternal : Linkage::kWeakOdr;
    const LoopInfo& loops = prepare_loops(context);
    for (const LoopId loop : loops.outermost_first()) {
      if (!loops.latch(loop)) continue;
      const auto tag = static_cast<uint32_t>(loops_.size());
      tags_[{fn.id(), loops.header(loop)}] = tag;
      loops_.push_back({fn.id()});
      add_hint(context.edit, fn.terminator(loops.latch(loop)), kTagHint, fn.constants().integer(kI32, tag));
    }
    for (const BlockId block : fn.blocks()) {
      const uint32_t* tag = tags_.find({fn.id(), loops.header(loops.loop_of(block))});
      for (InstId id = fn.first(block); id && tag != nullptr; id = fn.next(id)) {
        if (reads_memory(fn[id].op)) readers_[{fn.id(), fn.annotations(id).source_offset}] = {*tag};
      }
    }
  }

  // Nothing for a loop that has been inlined here.
  std::optional<uint32_t> tag_of(const Function& fn, const LoopInfo& loops, LoopId loop) const {
    const std::optional<uint64_t> tag = hinted_number(fn, loops, loop, kTagHint);
    if (!tag || *tag >= loops_.size() || loops_[*tag].function != fn.id()) return std::nullopt;
    return static_cast<uint32_t>(*tag);
  }

  void run() {
    const PassRegistry registry = standard_passes();
    Pipeline pipeline = parse_pipeline(registry, "default<O2>");
    const auto vectorizer = std::ranges::find(pipeline.steps, registry.find("loop-vectorize"), &Step::pass);
    pipeline.steps.erase(vectorizer + 1, pipeline.steps.end());
    const Pass judge{"loop-vectorize", [this](PassContext& context) { judge_loops(context); }};
    pipeline.steps.back().pass = &judge;
    std::deque<Pass> watched;
    for (Step& step : pipeline.steps) {
      if (how_it_removes_loops(step.pass->name).empty()) continue;
      const Pass& real = *std::exchange(step.pass, &watched.emplace_back(*step.pass));
      watched.back().on_function = [this, &real](PassContext& context) { watch_removal(real, context); };
    }
    TaskPool pool(1);
    run_pipeline(module_, pipeline, {}, pool);
  }

  // The tagged loops, each with whether it has a store.
  std::vector<std::pair<uint32_t, bool>> survey(PassContext& context) const {
    const Function& fn = context.fn;
    const LoopInfo& loops = context.analyses.loops();
    std::vector<std::pair<uint32_t, bool>> found;
    for (const LoopId loop : loops.outermost_first()) {
      const std::optional<uint32_t> tag = tag_of(fn, loops, loop);
      if (!tag) continue;
      found.emplace_back(*tag, !loops.is_innermost(loop));
      for (const BlockId block : loops.is_innermost(loop) ? loops.blocks(loop) : std::span<const BlockId>()) {
        for (const InstId id : fn.insts(block)) found.back().second |= fn[id].op == Opcode::kStore;
      }
    }
    return found;
  }

  // A loop that has lost its stores to a call is deleted only later, but that call is the reason.
  void watch_removal(const Pass& pass, PassContext& context) {
    const std::vector<std::pair<uint32_t, bool>> before = survey(context);
    pass.on_function(context);
    HashMap<uint32_t, bool> after;
    for (const auto& [tag, has_store] : survey(context)) after[tag] |= has_store;
    for (const auto& [tag, had_store] : before) {
      const bool is_emptied = pass.name == "loop-idiom" && had_store && !after.get(tag);
      if ((is_emptied || !after.contains(tag)) && loops_[tag].fate.kind == LoopFate::Kind::kUnknown)
        loops_[tag].fate = {LoopFate::Kind::kRemoved, std::string(how_it_removes_loops(pass.name))};
    }
  }

  void judge_loops(PassContext& context) {
    const Function& fn = context.fn;
    const LoopInfo& loops = prepare_loops(context);
    const vectorize::Target target = vectorize::Target::of(fn);
    IdVector<LoopId, std::optional<uint32_t>> tags(loops.id_limit());
    for (const LoopId loop : loops.outermost_first()) tags[loop] = tag_of(fn, loops, loop);
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        if (reads_memory(fn[id].op)) find_reader(fn, loops, tags, id);
      }
    }
    for (const LoopId loop : loops.outermost_first()) {
      // Unswitching makes several loops of one, and the best of them counts.
      if (tags[loop] && loops_[*tags[loop]].fate.kind != LoopFate::Kind::kVectorized)
        loops_[*tags[loop]].fate = judge_loop(context, target, loop);
    }
  }

  void find_reader(const Function& fn, const LoopInfo& loops,
                   const IdVector<LoopId, std::optional<uint32_t>>& tags, InstId id) {
    LoopId loop = loops.loop_of(fn[id].block);
    if (loop && tags[loop] && fn[id].op == Opcode::kLoad && loops.is_invariant(loop, fn.operand(id, 0)))
      loops_[*tags[loop]].has_invariant_load = true;
    Reader* reader = readers_.find({fn.id(), fn.annotations(id).source_offset});
    if (reader == nullptr) return;
    while (loop && tags[loop] != reader->tag) loop = loops.parent(loop);
    (loop ? reader->is_inside : reader->is_outside) = true;
  }

  static LoopFate judge_loop(PassContext& context, const vectorize::Target& target, LoopId loop) {
    const Function& fn = context.fn;
    const LoopInfo& loops = context.analyses.loops();
    if (loops.find_hint(loop, loop_hint::kIsVectorized))
      return {LoopFate::Kind::kScalar, "it is a vector loop already, or what one leaves over"};
    if (!loops.is_innermost(loop)) return {LoopFate::Kind::kScalar, "it holds another loop"};
    vectorize::Plan plan{loop, VectorRequest::of(fn, loops, loop)};
    const std::optional<vectorize::Refusal> refusal = vectorize::make_plan(context, target, plan);
    const vectorize::Verdict verdict = vectorize::verdict_on(context, target, plan, refusal);
    const Place culprit = verdict.culprit ? Place::of(fn, verdict.culprit) : Place();
    return {refusal ? LoopFate::Kind::kScalar : LoopFate::Kind::kVectorized,
            verdict.reason,
            verdict.remedy,
            culprit.source_offset,
            place_of(fn.module(), culprit.location),
            verdict.lanes,
            verdict.parts,
            verdict.checks_overlap};
  }

  Module module_;
  std::vector<TaggedLoop> loops_;
  HashMap<std::pair<GlobalId, BlockId>, uint32_t> tags_;
  HashMap<std::pair<GlobalId, uint32_t>, Reader> readers_;  // by the place in the input
};

Forecast::Forecast(const Module& module, std::span<const Function* const> functions) : module_(module) {
  for (const Function* fn : functions) functions_.push_back(fn->id());
}

Forecast::~Forecast() = default;

const Forecast::Trial& Forecast::trial() const {
  if (!trial_) trial_ = std::make_unique<Trial>(module_, functions_);
  return *trial_;
}

LoopFate Forecast::fate_of(const Function& fn, BlockId header) const {
  return trial().fate_of(fn.id(), header);
}

bool Forecast::leaves_loop(const Function& fn, InstId id) const {
  return trial().leaves_loop(fn.id(), fn.annotations(id).source_offset);
}

}  // namespace theriac
