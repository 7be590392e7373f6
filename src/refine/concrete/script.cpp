#include "refine/concrete/script.h"

#include "analysis/library.h"
#include "base/float.h"
#include "base/hash.h"
#include "ir/views.h"

namespace theriac::refine::concrete {
namespace {

// The source's module is the authority on a function.
struct Declaration {
  Declaration(const Runner& runner, GlobalId callee) {
    const GlobalId twin = runner.pair().globals.twin(runner.side(), callee);
    const bool is_own = runner.side() == Side::kSource || !twin;
    module = &function_of(runner.pair(), is_own ? runner.side() : Side::kSource).module();
    id = is_own ? callee : twin;
  }
  const Global& global() const { return (*module)[id]; }
  const AttributeSet& attributes(uint32_t slot) const {
    return module->attributes.at(global().attributes, slot);
  }

  const Module* module;
  GlobalId id;
};

bool is_understood(const Declaration& callee, const CallRef& call) {
  const AttributeSet& own = callee.attributes(kFunctionSlot);
  return (callee.global().is_definition && !callee.module->is_interposable(callee.id)) ||
         (is_standard_function_name(callee.global().name) && !own.has(Attribute::kNoReturn)) ||
         callee.attributes(kResultSlot).has(Attribute::kNoAlias) || call.result_has(Attribute::kNoAlias) ||
         call.has(Attribute::kReturnsTwice) || own.size_arguments ||
         callee.module->attributes.find(own, "allockind");
}

// Whether the attributes of a parameter let an optimizer put off a store past a call, or drop it.
bool excuses_stores(const Module& module, const AttributeSet& set) {
  using enum Attribute;
  return set.has_any(
             {kNoAlias, kWriteOnly, kReadNone, kDeadOnReturn, kDeadOnUnwind, kStructRet, kWritable}) ||
         module.attributes.find(set, "initializes") || module.attributes.find(set, "dead_on_return");
}

bool limits_captures(const Function& fn) {
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    if (fn.attributes(parameter_slot(i)).captures != Captures()) return true;
  }
  return false;
}

// What the callee surely sees of the source, given the promises of all calls in progress.
Sight sight_in_source(Runner& runner) {
  bool hides_memory = false;
  for (const interp::Frame& frame : runner.machine().stack().frames()) {
    const Function& fn = frame.fn();
    const InstId id = frame.op().inst;
    const CallRef call(fn, id);
    if (fn.attributes().memory != MemoryEffects() || call.memory() != MemoryEffects())
      throw interp::Failure{"a promise limits what this call does"};
    for (uint32_t i = 0; i < fn.argument_count(); ++i)
      hides_memory |= excuses_stores(fn.module(), fn.attributes(parameter_slot(i)));
    for (uint32_t i = 0; i < call.argument_count(); ++i) {
      // An optimizer may take it for undefined to pass such a pointer where it could be kept.
      if (limits_captures(fn) && fn.type_of(call.argument(i)) == kPtr && call.captures(i) == Captures() &&
          frame.operand_at(argument_position(i)).cell().borrow != 0)
        throw interp::Failure{"a promise limits what this call does"};
      hides_memory |= excuses_stores(fn.module(), call.site_attributes(parameter_slot(i))) ||
                      excuses_stores(fn.module(), call.callee_attributes(parameter_slot(i)));
    }
    for (const AttachmentKind kind :
         {AttachmentKind::kTbaa, AttachmentKind::kAliasScope, AttachmentKind::kNoAlias})
      hides_memory |= static_cast<bool>(fn.attachment(id, kind));
    hides_memory |= call.tail() == TailKind::kTail || call.tail() == TailKind::kMustTail;
  }
  return hides_memory ? Sight::kValues : Sight::kEverything;
}

bool has_defined_arguments(const UnknownCall& call) {
  return std::ranges::all_of(call.arguments,
                             [](const Data& data) { return std::ranges::all_of(data, &Datum::is_defined); });
}

Answer quiet_answer(const Declaration& callee, const UnknownCall& call) {
  constexpr uint64_t kResults = 11;
  Answer answer;
  uint64_t hash = hash_bytes(callee.global().name);
  for (uint32_t i = 0; i < call.arguments.size(); ++i) {
    if (callee.attributes(parameter_slot(i)).has(Attribute::kReturned)) answer.returned_argument = i;
    for (const Datum& datum : call.arguments[i]) {
      if (!datum.is_pointer()) hash = hash_mix(hash, datum.bits.low_word());
    }
  }
  const Function& fn = *call.site.fn;
  for (const Part& part : parts_of(fn.types(), fn[call.site.inst].type)) {
    hash = hash_mix(hash, kResults);
    const WideInt number(part.type.width, part.type.kind == LaneType::Kind::kPointer ? 0 : hash % kResults);
    answer.result.push_back(Datum::number(
        part.type,
        part.type.is_float() ? Float::from_integer(part.type.format, number, false).bits() : number));
  }
  return answer;
}

}  // namespace

bool only_prints(const Function& fn, InstId call) {
  const Library function = library_function(fn, call);
  return function >= Library::kPrintf && function <= Library::kFwrite && function != Library::kSprintf &&
         fn[call].use_count == 0;
}

Sight Script::sight(Runner& runner, const UnknownCall& call) {
  const Function& fn = *call.site.fn;
  const CallRef site(fn, call.site.inst);
  const Declaration callee(runner, call.callee);
  is_event_ = false;
  if (only_prints(fn, site.id()) && has_defined_arguments(call)) return Sight::kNothing;
  if (is_understood(callee, site) ||
      (call.callee && fn.module()[call.callee].value_type != site.site().function_type))
    throw interp::Failure{"an optimizer may know what this call does"};
  is_event_ = callee.attributes(kFunctionSlot).memory == MemoryEffects();
  if (is_event_ && is_standard_function_name(callee.global().name)) return Sight::kValues;
  if (is_event_) return runner.side() == Side::kSource ? sight_in_source(runner) : Sight::kEverything;
  // An answer may break what the declaration promises, which goes unnoticed if only the target makes the
  // call.
  if (site.has(Attribute::kSpeculatable) || site.has(Attribute::kNoReturn) || !has_defined_arguments(call))
    throw interp::Failure{"the input has no answer to this call"};
  return Sight::kNothing;
}

Answer Script::answer(Runner& runner, const UnknownCall& call) {
  return is_event_ ? next_answer(runner, call, runner.event_count() - 1)
                   : quiet_answer({runner, call.callee}, call);
}

Answer Script::next_answer(Runner& runner, const UnknownCall& /*call*/, size_t index) {
  if (index >= runner.input().answers.size()) throw interp::Failure{"the input has no answer to this call"};
  return runner.input().answers[index];
}

}  // namespace theriac::refine::concrete
