#include "validate/replay.h"

#include "interp/interpreter.h"
#include "ir/call.h"

namespace theriac {
namespace {

constexpr uint64_t kMaxSteps = 100000;

// A call could reach the library, whose models print and open files.
bool is_self_contained(const Function& fn) {
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    if (!fn.types()[fn[Function::argument(i)].type].is_integer()) return false;
  }
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (is_call_like(fn[id].op) && intrinsic_of(fn, id) == Intrinsic::kNone) return false;
    }
  }
  return !fn.module().find_global("llvm.global_ctors");
}

interp::Ending run(const SourceFile& file, const Function& fn, const refine::Counterexample& example,
                   semantics::Dialect dialect) {
  interp::Settings settings{
      .function = std::string(fn.global().name), .max_steps = kMaxSteps, .dialect = dialect};
  for (const refine::Binding& input : example.inputs) settings.arguments.push_back(input.value);
  return interp::interpret(fn.module(), file, settings);
}

}  // namespace

std::string replay(const refine::Subject& subject, const Function& source, const Function& target,
                   const refine::Counterexample& example, semantics::Dialect dialect) {
  if (!is_self_contained(source) || !is_self_contained(target)) return {};
  const interp::Ending before = run(*subject.source, source, example, dialect);
  // A report on a run that ended well says that it made a choice.
  if (before.kind != interp::Ending::Kind::kExit || !before.report.empty()) return {};
  const interp::Ending after = run(*subject.target, target, example, dialect);
  const std::string start =
      "the source returns" + (before.result.empty() ? "" : " " + before.result) + ", and the target ";
  if (after.kind == interp::Ending::Kind::kUndefinedBehavior) return start + "has undefined behavior";
  const std::string_view poison = dialect.semantics.is_bitwise() ? "p" : "poison";
  const bool is_definite =
      before.result.find(poison) == std::string::npos && before.result.find("undef") == std::string::npos;
  return is_definite && !after.result.empty() && after.result != before.result ? start + after.result : "";
}

}  // namespace theriac
