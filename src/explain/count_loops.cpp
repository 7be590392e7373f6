// A phi in the header tells an entry from a back edge, so no edge is split. The counters are atomic.
#include "explain/count_loops.h"

#include <fmt/format.h>

#include "base/error.h"
#include "explain/loop_report.h"
#include "ir/builder.h"
#include "ir/call.h"
#include "passes/pass.h"

namespace theriac {
namespace {

enum Count : uint8_t { kEntries, kHeaderRuns, kBodyRuns };
constexpr uint64_t kCountsPerLoop = 3;
constexpr Align kCountAlign = Align::of(8);

class LoopCounter {
 public:
  LoopCounter(Module& module, std::string_view hook)
      : module_(module),
        edit_(module),
        types_(module.types),
        constants_(module.constants),
        hook_(hook),
        shapes_(module) {}

  void run() {
    const std::vector<GlobalId> globals(module_.globals().begin(), module_.globals().end());
    for (const GlobalId id : globals) {
      const Global& global = module_[id];
      if (global.body && (hook_.empty() || global.name != hook_) &&
          !global.body->attributes().has(Attribute::kNaked))
        instrument(*global.body);
    }
    if (loops_.empty()) return;
    for (const GlobalId id : globals) {
      if (module_[id].body) drop_promises(module_[id]);
    }
    if (hook_.empty()) run_at_exit(make_reporter());
  }

 private:
  struct CountedLoop {
    GlobalId description;
    GlobalId counts;
  };

  std::string new_name(std::string_view stem) {
    return fmt::format("count_loops.{}.{}", stem, names_made_++);
  }

  GlobalId add_string(const std::string& text) {
    return edit_.add_variable({.name = new_name("text"),
                               .linkage = Linkage::kPrivate,
                               .is_constant = true,
                               .initializer = constants_.bytes({text.c_str(), text.size() + 1})});
  }

  GlobalId declare(std::string_view name, TypeId type) {
    const GlobalId id =
        module_.find_or_create({.name = name, .kind = GlobalKind::kFunction, .value_type = type});
    if (!module_[id].is_function() || module_[id].value_type != type)
      throw SystemError(fmt::format("count-loops needs '{}' to be a function of type '{}'", name,
                                    print_type(module_, type)));
    return id;
  }

  void instrument(Function& fn) {
    const DominatorTree dominators(fn);
    LoopInfo loops;
    loops.build(fn, dominators);
    if (loops.empty()) return;
    // The names and shapes are those of the function as it was.
    const FunctionPrinter printer(fn);
    std::vector<BlockId> bodies;
    for (const LoopId loop : loops.outermost_first())
      bodies.push_back(shapes_.shape_of(fn, dominators, loops, loop).body);

    Editor edit(fn);
    for (size_t i = 0; i < bodies.size(); ++i) {
      const LoopId loop = loops.outermost_first()[i];
      const BlockId header = loops.header(loop);
      if (!fn.first_insertion_point(header) || !fn.first_insertion_point(bodies[i])) continue;
      const std::string place = source_of_loop(fn, loops, loop).text();
      loops_.push_back({add_string(fmt::format("{} {}{}", fn.global().name, printer.block(header),
                                               place.empty() ? "" : " at " + place))});
      if (hook_.empty()) {
        add_counts(edit, loops, loop, bodies[i]);
      } else {
        const std::array<Value, 2> arguments = {
            constants_.integer(kI32, static_cast<int64_t>(loops_.size() - 1)), loops_.back().description};
        Builder(edit, fn.first_insertion_point(bodies[i]))
            .call(declare(hook_, types_.function(kVoid, std::array{kI32, kPtr})), arguments);
      }
    }
  }

  Value address_of(GlobalId counts, Count count) {
    const std::array<Value, 2> operands = {counts, constants_.integer(kI64, count)};
    return count == 0
               ? Value(counts)
               : constants_.expression(Opcode::kGetElementPtr, Flags::kNone, kPtr, kI64.index(), operands);
  }

  void add_counts(Editor& edit, const LoopInfo& loops, LoopId loop, BlockId body) {
    const Function& fn = edit.function();
    const TypeId type = types_.array(kI64, kCountsPerLoop);
    const GlobalId counts = edit_.add_variable({.name = new_name("counts"),
                                                .linkage = Linkage::kPrivate,
                                                .align = kCountAlign,
                                                .initializer = constants_.zero(type)});
    loops_.back().counts = counts;
    const auto add = [&](BlockId block, Count count, Value amount) {
      const AccessInfo access{
          .align = kCountAlign, .ordering = Ordering::kMonotonic, .operation = RmwOperation::kAdd};
      Builder(edit, fn.first_insertion_point(block))
          .insert({.op = Opcode::kAtomicRmw, .type = kI64, .extra = access.pack()},
                  {address_of(counts, count), amount});
    };
    const BlockId header = loops.header(loop);
    const InstId entered = edit.create_phi(header, kI64, "entered");
    for (uint32_t i = 0; i < fn.predecessors(header).size(); ++i)
      edit.set_operand(entered, i,
                       Value::small(64, loops.contains(loop, fn.predecessors(header)[i].block) ? 0 : 1));
    add(body, kBodyRuns, Value::small(64, 1));
    add(header, kHeaderRuns, Value::small(64, 1));
    add(header, kEntries, entered);
  }

  // A function that claimed to leave memory alone may now count, or call one that does.
  void drop_promises(Global& global) {
    const auto weakened = [&](AttributeListId list) {
      AttributeSet set = module_.attributes.function(list);
      set.memory = {};
      set.remove(Attribute::kSpeculatable);
      if (!hook_.empty())
        set.flags -= {Attribute::kNoFree, Attribute::kNoSync, Attribute::kWillReturn, Attribute::kNoRecurse};
      return module_.attributes.with(list, kFunctionSlot, set);
    };
    global.attributes = weakened(global.attributes);
    const Function& fn = *global.body;
    Editor edit(*global.body);
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        if (!is_call_like(fn[id].op) || !module_[CallRef(fn, id).callee()].is_definition) continue;
        CallSite site = CallRef(fn, id).site();
        site.attributes = weakened(site.attributes);
        edit.set_call_site(id, site);
      }
    }
  }

  GlobalId make_reporter() {
    constexpr Value kStandardError = Value::small(32, 2);
    const GlobalId print = declare("dprintf", types_.function(kI32, std::array{kI32, kPtr}, true));
    const GlobalId heading =
        add_string(fmt::format("{:>12} {:>12} {:>12}  loop\n", "entries", "header runs", "body runs"));
    const GlobalId row = add_string("%12llu %12llu %12llu  %s\n");
    Function& reporter = edit_.add_function(
        {.name = new_name("report"), .linkage = Linkage::kPrivate, .value_type = types_.function(kVoid, {})});
    Editor edit(reporter);
    Builder builder(edit, reporter.entry());
    builder.call(print, std::array<Value, 2>{kStandardError, heading});
    for (const CountedLoop& loop : loops_) {
      const auto load = [&](Count count) {
        return builder.load(kI64, address_of(loop.counts, count), kCountAlign);
      };
      builder.call(print, std::array<Value, 6>{kStandardError, row, load(kEntries), load(kHeaderRuns),
                                               load(kBodyRuns), loop.description});
    }
    builder.insert({Opcode::kRet, kVoid}, {});
    return reporter.id();
  }

  void run_at_exit(GlobalId function) {
    // The lowest priority runs last, after destructors that may have loops of their own.
    constexpr Value kPriority = Value::small(32, 0);
    const TypeId entry_type = types_.structure(std::array{kI32, kPtr, kPtr});
    const GlobalId list_id = module_.find_or_create({.name = "llvm.global_dtors",
                                                     .linkage = Linkage::kAppending,
                                                     .value_type = types_.array(entry_type, 0)});
    Global& list = module_[list_id];
    if (!list.is_variable() || types_[list.value_type].element != entry_type)
      throw SystemError("count-loops cannot extend '@llvm.global_dtors', which has an unusual type");
    std::vector<Value> entries;
    for (uint64_t i = 0; list.initializer && i < types_[list.value_type].count; ++i)
      entries.push_back(constants_.element(list.initializer, i));
    entries.push_back(
        constants_.aggregate(entry_type, std::array<Value, 3>{kPriority, function, constants_.zero(kPtr)}));
    edit_.set_initializer(list_id, constants_.aggregate(types_.array(entry_type, entries.size()), entries));
    list.linkage = Linkage::kAppending;
  }

  Module& module_;
  ModuleEditor edit_;
  TypeTable& types_;
  ConstantPool& constants_;
  std::string_view hook_;
  ShapeFinder shapes_;
  std::vector<CountedLoop> loops_;
  unsigned names_made_ = 0;
};

}  // namespace

void count_loops(ModuleContext& context) { LoopCounter(context.module, context.options["hook"]).run(); }

}  // namespace theriac
