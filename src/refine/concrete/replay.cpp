#include "refine/concrete/replay.h"

#include <fmt/format.h>

#include <deque>

#include "base/float.h"
#include "ir/views.h"
#include "refine/concrete/account.h"

namespace theriac::refine::concrete {
namespace {

constexpr uint64_t kMaxReplayedSteps = 200'000;
// The interpreter puts its own objects above all of the input's.
constexpr uint64_t kHighestAddress = ~uint64_t{0} << 44;
constexpr uint64_t kPageSize = 4096;

// Leads a run along the counterexample, and notes where the two part.
class Follower : public Watcher, public Environment {
 public:
  struct Mismatch {
    Site site;
    Datum computed;
    Datum expected;
  };

  Follower(Query& query, const smt::Model& model, ModelReader& reader, Side side, bool may_halt)
      : model_(model), reader_(reader), side_(side), execution_(query.execution(side)), may_halt_(may_halt) {
    const std::vector<const Step*>& steps = reader.steps(side);
    for (size_t i = 0; i < steps.size(); ++i) waiting_at(steps[i]->site).push_back(i);
  }

  void before(Runner& runner, const Moment& moment) override {
    if (runner.step() == 1) bind_copies(runner, moment);
    if (moment.inst().op == Opcode::kRet) take_step(moment.site());
    const std::vector<const Event*>& events = reader_.events(side_);
    const bool is_next = next_event_ < events.size() && events[next_event_]->site.fn == &moment.fn() &&
                         events[next_event_]->site.inst == moment.id;
    event_ = is_next ? events[next_event_++] : nullptr;
    if (event_ == nullptr || !is_access(moment)) return;
    Data values;
    for (uint32_t i = 0; i < moment.fn().operand_count(moment.id); ++i)
      std::ranges::copy(runner.objects().read(moment.operand(i)), std::back_inserter(values));
    runner.observe(Observation::Kind::kAccess, moment.site(), std::move(values), sight_at(*event_));
    // A store has its effect after the environment has had its turn.
    runner.apply_effects(moment.site(), reader_.effects_of(*event_));
    if (waiting_at(moment.site()).empty()) throw interp::Exit{};
  }

  void after(Runner& runner, const Moment& moment) override {
    const Step* step = take_step(moment.site());
    if (step == nullptr || step->value.empty()) return;
    const Data expected = reader_.data(side_, step->value, moment.inst().type);
    interp::Cell* cells = moment.result();
    for (const Datum& datum : expected) {
      const bool is_allocation = is_own(datum.object) && !runner.objects().can_reach(datum.object);
      if (is_allocation && cells->object != 0)
        runner.objects().bind(datum.object, cells->plus(-datum.offset()));
      const Datum computed = runner.objects().read(cells, datum.type);
      if (is_open(moment, computed, datum)) {
        runner.objects().write(datum, cells);
      } else if (!mismatch && !agrees(*step, computed, datum)) {
        mismatch = {moment.site(), computed, datum};
      }
      cells += interp::cells_for(datum.type.width);
    }
  }

  Sight sight(Runner& /*runner*/, const UnknownCall& /*call*/) override {
    return event_ != nullptr ? sight_at(*event_) : Sight::kNothing;
  }

  Answer answer(Runner& /*runner*/, const UnknownCall& call) override {
    const Function& fn = *call.site.fn;
    Answer answer = event_ != nullptr ? reader_.effects_of(*event_) : Answer();
    const std::vector<const Step*>& steps = reader_.steps(side_);
    if (const std::deque<size_t>& waiting = waiting_at(call.site);
        !waiting.empty() && waiting.front() == next_step()) {
      answer.result = reader_.data(side_, steps[waiting.front()]->value, fn[call.site.inst].type);
      return answer;
    }
    // The call has no step, so it has not returned, or has done so against its promise.
    const bool lands = next_step() < steps.size();
    if (lands || (execution_.unwound && model_.holds(execution_.unwound->when))) {
      answer.way = Answer::Way::kUnwinds;
    } else if (may_halt_ || side_ == Side::kSource) {
      answer.way = Answer::Way::kHalts;
    } else if (!CallRef(fn, call.site.inst).has(Attribute::kNoReturn)) {
      answer.way = Answer::Way::kUnwinds;
    }
    for (const Part& part : parts_of(fn.types(), fn[call.site.inst].type))
      answer.result.push_back(Datum::number(part.type, {part.type.width, 0}));
    return answer;
  }

  bool catches(Site pad) override { return !waiting_at(pad).empty(); }

  std::optional<Mismatch> mismatch;

 private:
  std::deque<size_t>& waiting_at(Site site) { return waiting_[{site.fn, site.inst.index()}]; }

  const Step* take_step(Site site) {
    std::deque<size_t>& waiting = waiting_at(site);
    if (waiting.empty()) return nullptr;
    const size_t index = waiting.front();
    waiting.pop_front();
    steps_taken_ = std::max(steps_taken_, index + 1);
    return reader_.steps(side_)[index];
  }

  size_t next_step() const {
    const std::vector<const Step*>& steps = reader_.steps(side_);
    size_t next = steps_taken_;
    while (next < steps.size() && (*steps[next]->site.fn)[steps[next]->site.inst].op == Opcode::kArgument)
      ++next;
    return next;
  }

  void bind_copies(Runner& runner, const Moment& moment) {
    for (uint32_t i = 0; i < moment.fn().argument_count(); ++i) {
      const Moment argument{moment.frame, nullptr, Function::argument(i)};
      const Step* step = take_step(argument.site());
      if (step == nullptr || !moment.fn().attributes(parameter_slot(i)).has(Attribute::kByVal)) continue;
      runner.objects().number_of(*argument.result(), argument.site());
      runner.objects().bind(reader_.data(side_, step->value, kPtr)[0].object, *argument.result());
    }
  }

  static bool is_access(const Moment& moment) {
    return !is_call_like(moment.inst().op) || CallRef(moment.fn(), moment.id).is_volatile();
  }

  static Sight sight_at(const Event& event) {
    if (event.observed.has_all_reachable) return Sight::kEverything;
    return event.observed.objects.empty() ? Sight::kValues : Sight::kPointees;
  }

  // Whether the instruction may have given the expected value as well as the one that it has.
  bool is_open(const Moment& moment, const Datum& computed, const Datum& expected) const {
    const Inst& inst = moment.inst();
    if (inst.op == Opcode::kFreeze) return has_frozen_unknown(moment);
    if (inst.op == Opcode::kLandingPad) return !computed.is_pointer();
    if (event_ != nullptr && event_->site.inst == moment.id && is_access(moment)) return true;
    const Intrinsic intrinsic = intrinsic_of(moment.fn(), moment.id);
    if (intrinsic == Intrinsic::kIsConstant) return true;
    if (!computed.is_defined() || !expected.is_defined()) return false;
    if (expected.type.is_float() && (is_pure(inst.op) || intrinsic != Intrinsic::kNone))
      return intrinsic == Intrinsic::kFMulAdd ||
             are_interchangeable({computed.type.format, computed.bits}, {expected.type.format, expected.bits},
                                 moment);
    const Library function = modelled_function(moment.fn(), moment.id);
    if (uses_c_allocator(function)) return expected.is_null();
    return (function == Library::kMemcmp || function == Library::kBcmp) && !computed.bits.is_zero() &&
           !expected.bits.is_zero() &&
           (function == Library::kBcmp || computed.bits.is_negative() == expected.bits.is_negative());
  }

  static bool has_frozen_unknown(const Moment& moment) {
    const interp::Operand operand = moment.operand(0);
    uint32_t cells = 0;
    for (const Part& part : parts_of(moment.fn().types(), operand.type))
      cells += interp::cells_for(part.type.width);
    return std::any_of(operand.cells, operand.cells + cells,
                       [](const interp::Cell& cell) { return cell.unknown != 0; });
  }

  static bool are_interchangeable(const Float& a, const Float& b, const Moment& moment) {
    if (!a.is_computable() || !b.is_computable()) return false;
    const bool frees_zeros = moment.inst().has(Flags::kNoSignedZeros) || is_call_like(moment.inst().op);
    return (a.is_nan() && b.is_nan()) || (frees_zeros && a.is_zero() && b.is_zero());
  }

  // Nothing can be expected of undef, or of the address of an allocation.
  static bool agrees(const Step& step, const Datum& computed, const Datum& expected) {
    const auto is_vague = [](const Lane& lane) {
      return lane.has(smt::kUndef) || (!lane.is_pointer() && lane.has(smt::kLocalAddress));
    };
    if (!computed.undef.is_zero() || std::ranges::any_of(step.value, is_vague)) return true;
    if (computed.poison != expected.poison) return false;
    return expected.is_pointer() || expected.object != 0 || computed.object != 0 ||
           ((computed.bits ^ expected.bits) & ~expected.poison).is_zero();
  }

  const smt::Model& model_;
  ModelReader& reader_;
  Side side_;
  const Execution& execution_;
  bool may_halt_;
  std::map<std::pair<const Function*, uint32_t>, std::deque<size_t>>
      waiting_;  // the steps that are still to come
  size_t steps_taken_ = 0;
  size_t next_event_ = 0;
  const Event* event_ = nullptr;  // of the instruction that began last
};

// Returns whether a block had to move.
bool make_room_above(Input& input) {
  const auto is_too_high = [](const Block& block) {
    return block.address + block.low > kHighestAddress || block.address + block.high > kHighestAddress;
  };
  for (const Block& block : input.blocks) {
    if (!is_too_high(block))
      input.next_address = std::max(input.next_address, block.address + block.high + kPageSize);
  }
  bool has_moved = false;
  for (Block& block : input.blocks) {
    if (!is_too_high(block)) continue;
    const uint64_t base =
        (input.next_address & -kPageSize) + kPageSize + (block.address + block.low) % kPageSize;
    block.address = base - block.low;
    input.next_address = base + block.size() + kPageSize;
    has_moved = true;
  }
  return has_moved;
}

bool uses_variable_arguments(const Function& fn) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const Intrinsic intrinsic = intrinsic_of(fn, id);
      if (fn[id].op == Opcode::kVAArg || intrinsic == Intrinsic::kVAStart || intrinsic == Intrinsic::kVACopy)
        return true;
    }
  }
  return false;
}

class Replay {
 public:
  Replay(Query& query, const smt::Model& model, const Fault& fault, ModelReader& reader, Describer& describer)
      : query_(query),
        model_(model),
        fault_(fault),
        reader_(reader),
        describer_(describer),
        input_(reader.input()) {
    std::vector<Term> roots = {fault.happens, query.is_undefined};
    for (const std::vector<Term>& own : query.roots)
      std::ranges::copy_if(own, std::back_inserter(roots), &Term::exists);
    symbols_ = smt::symbols_in(roots);
  }

  void run(Counterexample& example) {
    const Pair pair = reader_.pair();
    const std::vector<Block> original = input_.blocks;
    has_moved_ = make_room_above(input_);
    for (const Side side : {Side::kSource, Side::kTarget}) {
      Record& record = records_[index_of(side)];
      Follower follower(query_, model_, reader_, side, is_set(Role::kHalts));
      record.run = Runner(pair, side, input_, follower,
                          {.dialect = query_.world.dialect(),
                           .max_steps = kMaxReplayedSteps,
                           .watchers = {&follower, &record.stores}})
                       .run();
      if (!mismatch_) mismatch_ = follower.mismatch;
      for (Binding& call :
           describer_.calls(record.run, [&](uint32_t object) { return reader_.allocation(side, object); })) {
        if (side == Side::kSource || std::ranges::count(example.calls, call.value, &Binding::value) == 0)
          example.calls.push_back(std::move(call));
      }
    }
    const std::optional<Difference> difference =
        first_difference(input_, records_[0].run, records_[1].run, Rigor::kExact);
    example.is_replayed = difference.has_value();
    example.replay = difference ? account_of(*difference, records_, describer_).seen : reason();
    std::ranges::copy(original, input_.blocks.begin());
  }

 private:
  // Whether a symbol of that role is not zero.
  bool is_set(Role role) const {
    return std::ranges::any_of(symbols_, [&](Term symbol) {
      return query_.world.terms.role(symbol) == role && !model_.value(symbol).is_zero();
    });
  }

  // What the interpreter does not follow as the prover does.
  std::string limit() const {
    const auto has_trait = [&](unsigned trait) {
      return (fault_.happens && !query_.is_undefined).has(trait);
    };
    if (is_set(Role::kUndefBits) || (has_trait(smt::kUndef) && !query_.world.has_undef_inputs()) ||
        std::ranges::any_of(
            symbols_, [&](Term symbol) { return query_.world.terms.role(symbol) == Role::kUndefConstant; }))
      return "it depends on the values that each use of undef can see, and the interpreter knows only which "
             "bits are undef";
    if (!query_.world.dialect().semantics.is_default())
      return "it depends on what this definition of poison may choose";
    if (is_set(Role::kFloatLiberty))
      return "it depends on a liberty of floating point that the interpreter does not take";
    for (const auto& [holds, what] : query_.world.circumstances) {
      if (model_.holds(holds)) return "the interpreter cannot arrange what the warning says";
    }
    if (query_.world.null_is_valid()) return "the interpreter has no object at address zero";
    if (has_moved_) return "it has an object at the very top of the address space";
    for (const Side side : {Side::kSource, Side::kTarget}) {
      const Function& fn = query_.world.function(side);
      if (uses_variable_arguments(fn)) return "the interpreter is given no variable arguments";
      for (const char* key : {"denormal-fp-math", "denormal-fp-math-f32", "denormal_fpenv"}) {
        if (fn.module().attributes.find(fn.attributes(), key))
          return "the interpreter does not flush subnormal numbers";
      }
    }
    return "";
  }

  std::string reason() {
    using enum Observation::Kind;
    const Observation& source = records_[0].run.ending();
    for (const Record& record : records_) {
      if (record.run.ending().kind >= kFailure)
        return "the interpreter stops: " + record.run.ending().message;
    }
    if (const std::string text = limit(); !text.empty()) return text;
    if (source.kind == kUndefined && source.site.inst &&
        (*source.site.fn)[source.site.inst].has(Flags::kVolatile))
      return "a volatile access goes to an address that is not memory";
    if (source.kind == kUndefined)
      return fmt::format("{}the source has undefined behavior: {}", kDisagreement, source.message);
    if (mismatch_) {
      return fmt::format("{}`{}` gives {}, and not {}", kDisagreement,
                         describer_.printer(*mismatch_->site.fn).bare_instruction(mismatch_->site.inst),
                         describer_.text(mismatch_->computed), describer_.text(mismatch_->expected));
    }
    const bool is_of_call = fault_.site.inst && is_call_like((*fault_.site.fn)[fault_.site.inst].op);
    if (fault_.is_undefined && is_of_call)
      return "it depends on what the callee does inside, and the interpreter has no body to run";
    if (fault_.happens.has(smt::kLocalAddress) && !fault_.place)
      return "it depends on the address of an allocation";
    if (!fault_.value)
      return fault_.is_undefined ? "a run does not check this promise"
                                 : "a run does not show this kind of difference";
    if (model_.value(fault_.value->bits) == model_.value(fault_.expected->bits))
      return "the values differ only in provenance or in being initialized, where the interpreter is more "
             "lenient";
    return fmt::format("{}it sees no difference", kDisagreement);
  }

  Query& query_;
  const smt::Model& model_;
  const Fault& fault_;
  ModelReader& reader_;
  Describer& describer_;
  Input& input_;
  std::vector<Term> symbols_;
  bool has_moved_ = false;
  std::array<Record, 2> records_;
  std::optional<Follower::Mismatch> mismatch_;
};

}  // namespace

void replay(Query& query, const smt::Model& model, const Fault& fault, ModelReader& reader,
            Describer& describer, Counterexample& example) {
  if (reader.omission().empty()) return Replay(query, model, fault, reader, describer).run(example);
  example.replay = reader.omission();
}

}  // namespace theriac::refine::concrete
