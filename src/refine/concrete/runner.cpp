#include "refine/concrete/runner.h"

#include "interp/library/library.h"
#include "ir/views.h"
#include "semantics/poison/numbers.h"

namespace theriac::refine::concrete {
namespace {

constexpr uint64_t kMaxMemory = 1 << 26;
// Each costs a copy of the memory, so later events show only their values.
constexpr size_t kMaxEventsWithMemory = 64;
constexpr size_t kMaxKeptAnswers = 64;
// What an unknown function throws.
constexpr interp::Cell kException{.bits = 0x100};

// A `bitcast` counts where the order of bytes is not the interpreter's.
bool uses_memory(const Function& fn) {
  const TypeTable& types = fn.types();
  const auto is_pointer = [&](Value value) { return types.is_pointer(types.scalar(fn.type_of(value))); };
  const auto may_hold_cast = [&](Value value) {
    return value.is_pooled() && !fn.constants()[value].operands.empty();
  };
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const std::span<const Value> operands = fn.operands(id).subspan(is_call_like(fn[id].op) ? 1 : 0);
      if (is_pointer(id) || std::ranges::any_of(operands, is_pointer)) return true;
      if (fn.module().layout().big_endian() &&
          (fn[id].op == Opcode::kBitCast || std::ranges::any_of(operands, may_hold_cast)))
        return true;
      if (is_call_like(fn[id].op) && fn.module()[CallRef(fn, id).callee()].is_definition) return true;
    }
  }
  return false;
}

bool hides_an_address(const CallRef& call) {
  for (uint32_t i = 0; i < call.argument_count(); ++i) {
    if ((call.captures(i).elsewhere & Captures::kAddress) != Captures::kAddress) return true;
  }
  return false;
}

void require_usual_target(const Function& fn) {
  const bool is_usual = !fn.module().layout().big_endian() && fn.types()[kPtr].bits == interp::kCellBits &&
                        fn.types().index_width(kPtr) == interp::kCellBits;
  if (!is_usual && uses_memory(fn))
    throw interp::Failure{"cannot model a target that is big-endian or lacks 64-bit pointers"};
}

}  // namespace

Runner::Runner(const Pair& pair, Side side, Input& input, Environment& environment, Setup setup)
    : pair_(pair),
      side_(side),
      fn_(function_of(pair, side)),
      input_(input),
      environment_(environment),
      watchers_(std::move(setup.watchers)),
      settings_{
          .max_steps = setup.max_steps, .max_memory = kMaxMemory, .dialect = setup.dialect, .is_guest = true},
      machine_(fn_.module(), SourceMap(), settings_),
      objects_(pair, side, input, machine_, run_) {
  sees_steps = !watchers_.empty();
  machine_.attach(*this, fn_, setup.is_strict);
}

// The module's copy of the function under test may be another version.
const Function* Runner::body_of(GlobalId id) {
  if (id == fn_.id()) return &fn_;
  return fn_.module().is_interposable(id) ? nullptr : fn_.module()[id].body.get();
}

void Runner::observe(Observation::Kind kind, Site site, Data values, Sight sight) {
  const bool is_event = kind <= Observation::Kind::kAccess;
  if (is_event && event_count() >= kMaxEventsWithMemory) sight = Sight::kValues;
  std::map<uint32_t, Image> memory = objects_.snapshot(values, sight, is_event);
  run_.observations.push_back(
      {.kind = kind, .site = site, .values = std::move(values), .memory = std::move(memory), .step = step_});
}

// A `byval` argument is the bytes that it points to.
Data Runner::values_passed(const interp::Frame& caller, const interp::Site& site,
                           const interp::Cell* arguments) {
  const CallRef call(caller.fn(), site.inst);
  Data values = objects_.read(caller.operand_at(0));
  for (uint32_t i = 0; i < site.arguments.size(); ++i) {
    const interp::Operand argument{arguments + site.arguments[i].to, site.arguments[i].type};
    const AttributeSet& at_site = call.site_attributes(parameter_slot(i));
    const AttributeSet& set =
        at_site.has(Attribute::kByVal) ? at_site : call.callee_attributes(parameter_slot(i));
    const uint64_t size = set.has(Attribute::kByVal) ? fn_.types()[set.type].alloc_size() : 0;
    const Data own =
        set.has(Attribute::kByVal)
            ? objects_.read_bytes(
                  machine_.memory().locate(argument.cell(), size, interp::kUnaligned, interp::Access::kRead),
                  size)
            : objects_.read(argument);
    values.insert(values.end(), own.begin(), own.end());
  }
  return values;
}

void Runner::apply_effects(Site site, Answer answer) {
  std::erase_if(answer.stores, [&](const Answer::Store& store) {
    return !objects_.can_reach(store.place.object) || !objects_.can_reach(store.value.object);
  });
  for (const Answer::Store& store : answer.stores) objects_.store(store.place, store.value);
  for (const uint32_t object : answer.frees) objects_.free(object);
  const bool is_plain = answer.way == Answer::Way::kReturns && answer.stores.empty() && answer.frees.empty();
  if (!is_plain && run_.answers.size() < kMaxKeptAnswers) run_.answers.emplace_back(site, std::move(answer));
}

bool Runner::answer(interp::Frame& caller, GlobalId callee, const interp::Site& site,
                    const interp::Cell* arguments) {
  if (modelled_function(caller.fn(), site.inst) != Library::kNone) return false;
  const auto argument = [&](uint32_t i) {
    return interp::Operand{arguments + site.arguments[i].to, site.arguments[i].type};
  };
  UnknownCall call{{&caller.fn(), site.inst}, callee};
  for (uint32_t i = 0; i < site.arguments.size(); ++i) call.arguments.push_back(objects_.read(argument(i)));
  if (const Sight sight = environment_.sight(*this, call); sight != Sight::kNothing) {
    observe(Observation::Kind::kCall, call.site, values_passed(caller, site, arguments), sight);
    run_.observations.back().hides_an_address = hides_an_address(CallRef(caller.fn(), site.inst));
  }

  Answer answer = environment_.answer(*this, call);
  // A store through an argument is held to the promises about that pointer.
  for (Answer::Store& store : answer.stores) {
    if (!store.argument) continue;
    if (*store.argument >= site.arguments.size() || argument(*store.argument).type != kPtr)
      throw interp::Failure{"the input has no answer to this call"};
    const interp::Cell pointer = argument(*store.argument).cell();
    machine_.access().locate(pointer, store.value.size(), interp::kUnaligned, interp::Access::kWrite);
    store.place = objects_.read(&pointer, LaneType::pointer(interp::kCellBits));
    if (is_own(store.place.object)) objects_.bind(store.place.object, pointer.plus(-store.place.offset()));
  }
  apply_effects(call.site, answer);
  if (answer.way == Answer::Way::kHalts) throw interp::Exit{};
  if (answer.way == Answer::Way::kUnwinds) {
    is_unwinding_ = true;
    interp::unwind(machine_.library(), kException);
  }
  const TypeId type = caller.fn()[site.inst].type;
  const uint32_t returned = answer.returned_argument.value_or(UINT32_MAX);
  if (returned < site.arguments.size() && argument(returned).type == type) {
    std::copy_n(argument(returned).cells, site.result_cells, caller.result());
  } else if (!answer.returned_argument &&
             std::ranges::equal(answer.result, parts_of(fn_.types(), type), {}, &Datum::type, &Part::type)) {
    objects_.write(answer.result, caller.result());
  } else {
    throw interp::Failure{"the input has no answer to this call"};
  }
  return true;
}

void Runner::finish_step(const Moment& moment) {
  const Inst& inst = moment.inst();
  if (inst.type == kPtr && (inst.op == Opcode::kAlloca || is_call_like(inst.op)))
    objects_.number_of(*moment.result(), moment.site());
  for (Watcher* watcher : watchers_) watcher->after(*this, moment);
}

// An instruction has finished when its frame comes to its next op, unless an exception has sent it there.
void Runner::will_step(interp::Frame& frame) {
  unfinished_.resize(machine_.stack().depth());
  const Unfinished last = std::exchange(unfinished_.back(), {});
  if (!std::exchange(is_unwinding_, false) && last.frame == frame.serial)
    finish_step({frame, last.op, last.op->inst});

  const Function& fn = frame.fn();
  const InstId id = frame.op().inst;
  if (!id || fn[id].op == Opcode::kPhi) return;
  if (const InstId previous = fn.previous(id); previous && fn[previous].op == Opcode::kPhi) {
    for (const InstId phi : fn.phis(fn[id].block)) finish_step({frame, nullptr, phi});
  }
  ++step_;
  last_site_ = {&fn, id};
  unfinished_.back() = {frame.serial, &frame.op()};
  is_unwinding_ = fn[id].op == Opcode::kResume;
  for (Watcher* watcher : watchers_) watcher->before(*this, {frame, &frame.op(), id});
}

void Runner::call_function() {
  require_usual_target(fn_);
  if (fn_.global().prologue) throw interp::Failure{"cannot model prologue data"};
  objects_.create_blocks();
  std::vector<interp::Cell> arguments;
  for (uint32_t i = 0; i < fn_.argument_count(); ++i) {
    const size_t first = arguments.size();
    arguments.resize(first + machine_.layouts().cells(fn_[Function::argument(i)].type));
    objects_.write(input_.arguments[i], arguments.data() + first);
  }
  try {
    const std::vector<interp::Cell> result = machine_.call_with(fn_.id(), arguments);
    observe(Observation::Kind::kReturn, last_site_, objects_.read({result.data(), fn_.result_type()}),
            Sight::kEverything);
  } catch (const interp::Unwound&) {
    observe(Observation::Kind::kUnwind, last_site_, {}, Sight::kEverything);
  }
}

Observation Runner::ending_of_call() {
  using enum Observation::Kind;
  const auto stop = [&](Observation::Kind kind, std::string message, uint32_t poison = 0) {
    const interp::Place here = machine_.stack().here();
    return Observation{.kind = kind,
                       .site = here.fn != nullptr ? Site{here.fn, here.inst} : Site{&fn_},
                       .message = std::move(message),
                       .poison_origin = objects_.origin_of(poison),
                       .step = step_};
  };
  try {
    call_function();
  } catch (const interp::UndefinedBehavior& undefined) {
    return stop(kUndefined, undefined.message, undefined.origin);
  } catch (const interp::Failure& failure) {
    return machine_.steps() >= settings_.max_steps ? stop(kOutOfSteps, "the run is too long")
                                                   : stop(kFailure, failure.message);
  } catch (const semantics::Undecided& undecided) {
    return stop(kFailure, undecided.what());
  } catch (const interp::Exit& exit) {
    return stop(kHalt, exit.note);
  } catch (const interp::Endless&) {
    return stop(kEndless, "");
  }
  Observation ending = std::move(run_.observations.back());
  run_.observations.pop_back();
  return ending;
}

Run Runner::run() {
  run_.observations.push_back(ending_of_call());
  run_.steps = machine_.steps();
  for (Watcher* watcher : watchers_) watcher->finish(*this, run_.ending());
  return std::move(run_);
}

}  // namespace theriac::refine::concrete
