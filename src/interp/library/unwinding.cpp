// The unwinder of the Itanium ABI. It reads the clauses of landing pads itself, and calls no personality
// function.
#include <algorithm>

#include "interp/library/exceptions.h"
#include "interp/library/threads.h"
#include "ir/views.h"

namespace theriac::interp {
namespace {

// The selector for an exception that a filter does not allow is negative.
constexpr uint64_t kFilterSelector = UINT32_MAX;
// Of `_Unwind_Reason_Code`.
constexpr uint64_t kForeignExceptionCaught = 1;
constexpr uint64_t kEndOfStack = 5;
// In a header, after the class.
constexpr uint64_t kCleanupField = 8;

// Those whose clauses mean what this file takes them to mean.
constexpr std::array<std::string_view, 3> kPersonalities = {"__gxx_personality_v0", "__gcc_personality_v0",
                                                            "rust_eh_personality"};

// The frame's landing pad, if it stands at an invoke.
const Op* landing_pad(const Frame& frame) {
  if (!frame.is_at_instruction() || !frame.is_at_invoke()) return nullptr;
  Frame probe = frame;
  probe.jump_to_successor(Frame::kUnwindSuccessor);
  const Op* op = probe.next;
  // The moves for the phis of the pad's block come first.
  while (!op->inst) op = op->shortcut == Shortcut::kJump ? &frame.code->ops[op->b] : op + 1;
  if (frame.fn()[op->inst].op != Opcode::kLandingPad) throw Failure{"cannot model Windows exceptions"};
  return op;
}

void require_known_personality(const Function& fn) {
  const Value personality = fn.global().personality;
  const std::string_view name = personality.is_global() ? fn.module()[personality.global()].name : "";
  if (std::ranges::count(kPersonalities, name) == 0)
    throw Failure{"cannot model the personality function @" + std::string(name)};
}

// The selector of the first clause that takes the exception, or zero.
uint64_t select_clause(Library& library, const Frame& frame, const Op& pad, const Cell& header) {
  Exceptions& exceptions = library.state<Exceptions>();
  const Function& fn = *frame.code->fn;
  Harness* const harness = library.machine.harness();
  if (harness == nullptr && exceptions.is_foreign(header)) require_known_personality(fn);
  const auto catches = [&](const Cell& type) {
    return harness == nullptr ? exceptions.is_caught_by(header, type)
                              : type.bits == 0 || harness->catches({&fn, pad.inst});
  };
  const std::span<const Value> clauses = LandingPadRef(fn, pad.inst).clauses();
  for (uint32_t i = 0; i < clauses.size(); ++i) {
    const Cell* clause = frame.registers + frame.code->lists[pad.list + i];
    if (const Type& type = fn.types()[fn.type_of(clauses[i])]; type.is_array()) {
      if (std::none_of(clause, clause + type.count, catches)) return kFilterSelector;
    } else if (catches(*clause)) {
      return selector_of(*clause);
    }
  }
  return 0;
}

// A function of the library has no frame, so its declaration counts at the call.
bool is_nounwind(const Site& site) {
  return site.contract->function->has(Attribute::kNoUnwind) ||
         (site.terms != nullptr && site.terms->has(Attribute::kNoUnwind));
}

Cell raise_foreign(Call& call) {
  known(call[0], "the exception is");
  if (has_handler(call.library, call[0])) unwind(call.library, call[0]);
  return {kEndOfStack};
}

}  // namespace

bool has_handler(Library& library, const Cell& header) {
  const std::span<const Frame> frames = library.machine.stack().frames();
  return std::any_of(frames.rbegin(), frames.rend(), [&](const Frame& frame) {
    const Op* pad = landing_pad(frame);
    return pad != nullptr && select_clause(library, frame, *pad, header) != 0;
  });
}

void unwind(Library& library, const Cell& header) {
  known(header, "the resumed exception is");
  // `pthread_exit` goes through functions of C too, which are all `nounwind`.
  const bool is_forced = library.state<Threads>().is_exiting_with(header);
  for (CallStack& stack = library.machine.stack(); !stack.empty(); stack.pop()) {
    Frame& frame = stack.top();
    const Op& op = frame.op();
    if (!is_forced && op.shortcut == Shortcut::kCall && is_nounwind(frame.code->sites[op.c]))
      throw UndefinedBehavior{"an exception leaves a nounwind call"};
    if (const Op* pad = landing_pad(frame)) {
      const uint64_t selector = select_clause(library, frame, *pad, header);
      // The result must be a pair of the exception and the selector.
      if (library.machine.layouts().cells(frame.fn()[pad->inst].type) != 2)
        throw Failure{"cannot model a landingpad of this type"};
      if (selector != 0 || LandingPadRef(frame.fn(), pad->inst).is_cleanup()) {
        frame.registers[pad->result] = header;
        frame.registers[pad->result + 1] = {selector};
        frame.jump_to_successor(Frame::kUnwindSuccessor);
        throw Transfer{};
      }
    }
    if (!is_forced && frame.code->contract->function->has(Attribute::kNoUnwind))
      throw UndefinedBehavior{"an exception leaves a nounwind function"};
  }
  if (is_forced) library.state<Threads>().end_early();
  if (library.machine.harness() != nullptr) throw Unwound{header};
  throw Exit{kAbortStatus, "nothing catches the exception"};
}

void delete_foreign(Library& library, const Cell& header) {
  const Cell cleanup = library.read_word(header.plus(kCleanupField));
  if (known(cleanup, "the cleanup of the exception is") != 0)
    library.machine.call_back(cleanup, {Cell{kForeignExceptionCaught}, header});
}

void add_unwinding(Models& models) {
  models["_Unwind_RaiseException"] = models["_Unwind_Resume_or_Rethrow"] = raise_foreign;
  models["_Unwind_Resume"] = [](Call& c) -> Cell { unwind(c.library, c[0]); };
  models["_Unwind_DeleteException"] = [](Call& c) {
    delete_foreign(c.library, c[0]);
    return Cell{};
  };
  // No frame has machine code, so a backtrace is empty.
  models["_Unwind_Backtrace"] = [](Call&) { return Cell{kEndOfStack}; };
  for (const std::string_view personality : kPersonalities) {
    models[std::string(personality)] = [](Call& c) -> Cell {
      throw Failure{"cannot model a direct call of @" + std::string(c.name)};
    };
  }
}

}  // namespace theriac::interp
