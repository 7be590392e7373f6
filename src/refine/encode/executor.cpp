#include "refine/encode/executor.h"

#include <algorithm>
#include <ranges>

#include "ir/views.h"
#include "refine/encode/library/varargs.h"
#include "refine/encode/value_promises.h"

namespace theriac::refine {
namespace {

// A loop that goes round again without a choice in the matter may exceed the bound, up to this.
constexpr unsigned kMaxCertainIterations = 64;
constexpr unsigned kMaxSampledIterations = 600;

// An address that only the target takes, as in a check for overlap, need not show in what the function does.
bool takes_addresses(const Function& fn) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].op == Opcode::kPtrToInt || fn[id].op == Opcode::kPtrToAddr) return true;
    }
  }
  return false;
}

bool must_progress(const Function& fn, BlockId latch) {
  const MetadataTable& metadata = fn.module().metadata;
  return std::ranges::any_of(
      metadata.tuple_operands(fn.attachment(fn.terminator(latch), AttachmentKind::kLoop)),
      [&](MetadataId property) {
        const std::span<const MetadataId> parts = metadata.tuple_operands(property);
        return !parts.empty() && metadata.text(parts[0]) == "llvm.loop.mustprogress";
      });
}

}  // namespace

Executor::Executor(World& world, Side side, const Strategy& strategy, const Execution* source)
    : context_(world, side, strategy, source),
      calls_(context_, promises_, accesses_, models_, std::bind_front(&Executor::run_function, this),
             [this](Term is_first, Departure first, const Departure& second) {
               return merge_two(is_first, std::move(first), second, {});
             }) {}

const Execution& Executor::run(const std::vector<Lanes>& arguments) {
  World& world = context_.world;
  const Function& fn = world.function(context_.side);
  const Term always = context_.always();
  CallResult result;
  try {
    result = run_function(fn, "", CallAttributes(fn.module(), fn.attribute_list(), fn.argument_count()),
                          arguments, {{}, always, always, world.label(0), context_.memory.initial()});
  } catch (Unsupported& unsupported) {
    if (unsupported.site.fn == nullptr) unsupported.site = {&fn};
    unsupported.side = context_.side;
    throw;
  }
  const auto exit = [&](const std::optional<Departure>& way) {
    return way ? std::optional(Exit{way->state.when(), way->value, way->state.memory}) : std::nullopt;
  };
  context_.execution.returned = exit(result.returned);
  context_.execution.unwound = exit(result.unwound);
  return context_.execution;
}

CallResult Executor::run_function(const Function& fn, const std::string& name,
                                  const CallAttributes& attributes, std::vector<Lanes> arguments,
                                  State state) {
  Frame frame{{fn, attributes, context_.activation, frame_count_++},
              DominatorTree(fn),
              IdVector<BlockId, std::vector<State>>(fn.block_id_limit())};
  Frame* const caller = std::exchange(frame_, &frame);
  const InstId call = std::exchange(context_.current, {});
  context_.activation = &frame.activation;
  const State entry = state;
  state.values.assign(fn.inst_id_limit());
  CallResult result;
  try {
    enter_parameters(state, name, arguments);
    frame.pending[fn.entry()].push_back(std::move(state));
    run_regions(schedule(fn, frame.dominators));
    result = {leave(std::move(frame.returns), entry, true), leave(std::move(frame.unwinds), entry, false)};
    context_.current = {};
    promises_.close(result);
    if (caller == nullptr && result.returned) hand_over(*result.returned, attributes.result.set);
    if (caller == nullptr && result.unwound) {
      hand_over(*result.unwound, {});
      for (const Claim& handler : handlers_) context_.claim_without_gain(result.unwound->state, handler);
    }
  } catch (Unsupported& unsupported) {
    if (unsupported.site.fn == nullptr) unsupported.site = context_.site();
    throw;
  }
  frame_ = caller;
  context_.activation = frame.activation.caller;
  context_.current = call;
  return result;
}

void Executor::enter_parameters(State& state, const std::string& name, std::vector<Lanes>& arguments) {
  World& world = context_.world;
  const Function& fn = context_.fn();
  const CallAttributes& attributes = frame_->activation.attributes;
  const bool is_outermost = frame_->activation.caller == nullptr;
  if (attributes.function.has(Attribute::kNullPointerIsValid) && !world.null_is_valid())
    throw Unsupported("a callee in which null is valid");
  if (fn.global().prologue) throw Unsupported("prologue data");
  context_.undefined_if(state, !world.is_vscale_allowed(fn), "`vscale` is outside the `vscale_range`");
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    context_.current = Function::argument(i);
    const Attributes& own = attributes.parameters[i];
    Lanes& value = arguments[i];
    if (own.has(Attribute::kByVal)) {
      const Term size = world.bytes(own.pointee_size);
      const Lane copy = world.allocate(context_.side, {.kind = Object::Kind::kByVal,
                                                       .name = "byval " + std::to_string(i),
                                                       .size = size,
                                                       .align = own.copy_align(),
                                                       .frame = frame_->activation.number,
                                                       .is_short_lived = !is_outermost,
                                                       .is_visible = is_outermost,
                                                       .space = value[0].space});
      context_.memory.begin_life(state.memory, copy.object);
      if (is_outermost) {
        context_.memory.fill_unknown(state.memory, copy.object, ~world.label(i));
      } else {
        promises_.note_copy(state, copy, value[0]);
        context_.memory.copy(state.memory, copy, value[0], size);
      }
      value = {copy};
    }
    if (!is_outermost) continue;
    apply_attributes(context_, state, own, context_.inst().type, value, "the argument");
    if (value.size() == 1 && value[0].is_pointer() && !own.has(Attribute::kByVal) &&
        (own.set.dereferenceable != 0 || own.set.dereferenceable_or_null != 0 || own.pointee_size != 0)) {
      context_.approximate(state, Direction::kStricter, !equal(world.death(value[0].object), ~world.label(0)),
                           "freeing a dereferenceable argument");
    }
  }
  context_.current = {};
  promises_.open(state, name, attributes, arguments);
  for (uint32_t i = 0; i < fn.argument_count(); ++i)
    context_.define(state, Function::argument(i), arguments[i]);
}

// The caller of the function under test gets the locals that the result or the exception points to.
void Executor::hand_over(Departure& way, const AttributeSet& set) {
  context_.note_safeguard(way.state, {"free", "a call of `free`", context_.never()});
  context_.note_safeguard(way.state, {kFloatExceptions, kFloatExceptions, context_.never()});
  for (const Lane& lane : way.value) {
    if (!lane.has_provenance()) continue;
    for (const Reachable& local : context_.memory.locals_among(lane.object)) {
      Object& object = *context_.world.find(context_.side, local.object);
      object.is_visible = true;
      if (object.is_heap()) {
        context_.memory.escape(way.state.memory, local.object, local.condition);
      } else if (set.dereferenceable != 0 || set.dereferenceable_or_null != 0) {
        context_.undefined_if(way.state, local.condition, "the result is not dereferenceable");
      }
    }
  }
}

void Executor::run_regions(std::span<const Region> regions) {
  for (const Region& region : regions) {
    if (region.is_cycle) {
      const Progress outer = std::exchange(frame_->progress, progress_of(region.head));
      context_.open_loops.emplace_back(&context_.fn(), region.head);
      context_.strategy.by_induction ? run_cycle_once(region) : run_cycle(region);
      context_.open_loops.pop_back();
      frame_->progress = outer;
    } else if (std::optional<State> state = take_pending(region.head)) {
      run_block(region.head, std::move(*state));
    }
  }
}

void Executor::run_cycle(const Region& cycle) {
  const World& world = context_.world;
  std::optional<State> state = take_pending(cycle.head);
  for (unsigned iteration = 0;; ++iteration) {
    const uint32_t choices = world.choice_count();
    const size_t first_ub = context_.execution.ub.size();
    if (state) run_block(cycle.head, *state);
    run_regions(cycle.body);
    std::optional<State> again = take_pending(cycle.head);
    if (!again) return;
    const bool is_quiet = state && again->last_event == state->last_event;
    const bool is_endless =
        is_quiet || (state && promises_.is_endless_despite_events(*state, *again, first_ub));
    if (is_endless && choices == world.choice_count() && repeats(*state, *again, cycle.head)) {
      context_.current = context_.fn().terminator(cycle.head);
      if (is_quiet ? frame_->progress != Progress::kNothing : frame_->progress == Progress::kEnd)
        context_.undefined_if(*again, context_.always(), "the loop never ends, though it must make progress");
      return;
    }
    const bool is_certain = (context_.strategy.follows_certain_loops || !context_.is_source()) && state &&
                            again->reached == state->reached &&
                            (world.is_sample() ? iteration < kMaxSampledIterations
                                               : is_quiet && iteration < kMaxCertainIterations);
    // A sample in which only the source ends casts doubt on the verdict.
    if (world.is_sample() && !context_.is_source() && iteration == kMaxSampledIterations)
      context_.approximate(*again, Direction::kUnder, context_.always(),
                           "whether a long loop of the target ends");
    if (iteration >= context_.bound() && !is_certain)
      return context_.cut(*again, context_.always(), cycle.head, frame_->progress);
    state = std::move(again);
  }
}

// Whether a run that gets from one state to the other goes on like that forever.
bool Executor::repeats(const State& before, const State& after, BlockId head) const {
  for (const InstId phi : context_.fn().phis(head)) {
    if (!std::ranges::equal(context_.recall(after.values[phi]), context_.recall(before.values[phi])))
      return false;
  }
  // A cycle with a second entry may be joined there by runs that have not come from `before`.
  const auto is_inside = [&](Edge edge) { return frame_->dominators.dominates(head, edge.block); };
  const bool is_continuation =
      after.path.size() >= before.path.size() &&
      std::ranges::equal(before.path, std::span(after.path).first(before.path.size()));
  return before.memory == after.memory && is_continuation &&
         std::ranges::any_of(context_.fn().predecessors(head), is_inside);
}

// Where the latches disagree, the source gets the weaker demand and the target the stronger.
Progress Executor::progress_of(BlockId head) const {
  if (promises_.promises(Attribute::kWillReturn)) return Progress::kEnd;
  const Function& fn = context_.fn();
  unsigned latches = 0;
  unsigned marked = 0;
  for (const Edge edge : fn.predecessors(head)) {
    if (!frame_->dominators.is_reachable(edge.block) ||
        frame_->dominators.reverse_postorder_position(edge.block) <
            frame_->dominators.reverse_postorder_position(head))
      continue;
    ++latches;
    marked += must_progress(fn, edge.block) ? 1 : 0;
  }
  const bool is_marked = marked != 0 && (marked == latches || !context_.is_source());
  return is_marked || frame_->progress != Progress::kNothing ||
                 frame_->activation.attributes.function.has(Attribute::kMustProgress)
             ? Progress::kEndOrInteract
             : Progress::kNothing;
}

void Executor::run_block(BlockId block, State state) {
  const Function& fn = context_.fn();
  Term& entered = context_.execution.entered[&fn].try_emplace(block, context_.never()).first->second;
  entered = entered || state.when();
  for (const InstId id : fn.insts(block)) {
    context_.current = id;
    admit_instruction(context_, state);
    if (is_call_like(fn[id].op)) {
      if (!run_call(state)) return;
    } else if (is_terminator(fn[id].op)) {
      return run_terminator(std::move(state));
    } else {
      run_instruction(state);
    }
  }
}

Lanes Executor::run_pure(State& state) {
  const Inst& inst = context_.inst();
  std::vector<Operand> operands;
  for (const Value operand : context_.fn().operands(context_.current))
    operands.push_back(context_.use(state, operand));
  context_.operations.is_alive = [&](Term object) { return context_.memory.is_alive(state.memory, object); };
  Lanes value = context_.operations.instruction(inst.operation(), operands);
  context_.operations.is_alive = nullptr;
  for (size_t i = 0; i < value.size(); ++i) {
    if (inst.op == Opcode::kIntToPtr) value[i] = accesses_.from_integer(state, value[i]);
    if (inst.op == Opcode::kPtrToInt) accesses_.expose(state, operands[0].lanes[i]);
    if (inst.op == Opcode::kPtrToInt || inst.op == Opcode::kPtrToAddr) {
      context_.note_safeguard(
          state, {"exposure", "the provenance that `ptrtoint` exposes",
                  context_.terms.truth(inst.op == Opcode::kPtrToInt), operands[0].lanes[i].object});
      promises_.note_inspection(state, operands[0].lanes[i],
                                inst.op == Opcode::kPtrToInt ? Captures::kAll : Captures::kAddress,
                                inst.use_count != 0 && takes_addresses(context_.world.function(Side::kSource))
                                    ? Claim::Alone::kIsWrong
                                    : Claim::Alone::kMayBeRight);
    }
    for (size_t k = 0; inst.op == Opcode::kICmp && operands[0].lanes[i].is_pointer() && k < 2; ++k) {
      const bool is_null_test = is_equality(inst.predicate()) && operands[1 - k].lanes[i].bits.is_zero();
      promises_.note_inspection(state, operands[k].lanes[i],
                                is_null_test ? Captures::kAddressIsNull : Captures::kAddress,
                                Claim::Alone::kMayBeRight);
    }
  }
  if (inst.op == Opcode::kBitCast && operands[0].lanes[0].is_byte)
    accesses_.note_cast_of_bytes(state, operands[0].lanes, value);
  if (inst.op == Opcode::kIntToPtr) apply_metadata(context_, state, value);
  return value;
}

void Executor::run_instruction(State& state) {
  const InstId id = context_.current;
  const Inst& inst = context_.inst();
  Lanes value;
  switch (inst.op) {
    case Opcode::kPhi: {
      value = context_.peek(state, id);
      const SmallVector<Slot, 1> slots = context_.slots(inst.type);
      for (size_t i = 0; i < value.size(); ++i)
        value[i] = context_.operations.with_float_flags(inst.flags, slots[i].type, value[i]);
      break;
    }
    case Opcode::kLandingPad: value = context_.peek(state, id); break;
    case Opcode::kAlloca: value = accesses_.run_alloca(state); break;
    case Opcode::kLoad: value = accesses_.run_load(state); break;
    case Opcode::kStore: accesses_.run_store(state); break;
    case Opcode::kVAArg: value = run_va_arg(context_, accesses_, state); break;
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw:
    case Opcode::kFence: value = accesses_.run_atomic(state); break;
    default: assert(is_pure(inst.op)); value = run_pure(state);
  }
  context_.define(state, id, std::move(value));
}

// Returns whether the block goes on.
bool Executor::run_call(State& state) {
  const InstId id = context_.current;
  const bool is_invoke = context_.inst().op == Opcode::kInvoke;
  CallResult result = calls_.run(state);
  if (result.unwound && is_invoke) {
    const Term lands = land(std::move(*result.unwound));
    if (result.returned) result.returned->state = result.returned->state.branch(!lands);
  } else if (result.unwound) {
    unwind(std::move(*result.unwound));
  }
  if (!result.returned) return false;
  state = std::move(result.returned->state);
  context_.define(state, id, std::move(result.returned->value));
  if (is_invoke) follow(state, context_.inst().block, 0);
  return !is_invoke;
}

// Takes an exception to the landing pad of the current invoke, and returns when it lands there. Whether a
// clause matches is an unknown function of the exception and the clause.
Term Executor::land(Departure way) {
  World& world = context_.world;
  const Function& fn = context_.fn();
  const BlockId block = context_.inst().block;
  const InstId pad = fn.first_non_phi(fn.successor(block, 1));
  require_support(Category::kOpcode, opcode_name(fn[pad].op));
  if (fn[pad].type != context_.exception_type()) throw Unsupported("this type of exception");
  const Term personality = context_.peek(way.state, fn.global().personality)[0].bits;
  Term is_caught = context_.never();
  Term is_filtered = context_.never();
  Term selector = context_.terms.number(32, 0);
  const LandingPadRef landing(fn, pad);
  for (const Value written : std::views::reverse(landing.clauses())) {
    const Lanes clause = context_.peek(way.state, written);
    const bool is_filter = fn.type_of(written) != kPtr;
    std::vector<Term> key = {personality, way.value[0].bits};
    for (const Lane& type : clause) key.push_back(type.bits);
    const bool takes_all = is_filter ? clause.empty() : clause[0].bits.is_zero();
    const Term matches = takes_all ? context_.always()
                                   : world.input({.name = is_filter ? "is filtered" : "is caught"}, 0, key);
    is_caught = is_caught || matches;
    is_filtered = ite(matches, context_.terms.truth(is_filter), is_filtered);
    selector =
        ite(matches, is_filter ? world.input({.name = "filter id"}, 32, key) : type_id(world, clause[0]),
            selector);
  }
  if (!landing.clauses().empty() && fn[pad].use_count != 0)
    context_.approximate(way.state, Direction::kStricter, context_.always(), "the selector of a landing pad");

  // The search for a handler ends at a clause that matches, even if the landing pad only resumes.
  handlers_.push_back({"handler",
                       "a new `catch` or `filter`",
                       way.state.when() && is_caught,
                       {way.value[0].bits, is_filtered}});

  // The unwinder need not enter a cleanup unless some frame has a handler.
  const bool is_cleanup = landing.is_cleanup();
  context_.note_safeguard(way.state.branch(is_caught || context_.terms.truth(is_cleanup)),
                          {"handler", "a handler that has become a cleanup", is_caught, way.value[0].bits});
  if (is_cleanup) is_caught = context_.always();

  Departure passing = way;
  passing.state.is_running = way.state.is_running && !is_caught;
  if (!passing.state.is_running.is_false()) unwind(std::move(passing));
  const Term lands = way.state.is_running = way.state.is_running && is_caught;
  way.value[1].bits = selector;
  way.state.values[pad] = context_.remember(std::move(way.value));
  follow(way.state.branch(lands), block, 1);
  return lands;
}

void Executor::run_terminator(State state) {
  const Function& fn = context_.fn();
  const InstId id = context_.current;
  const CallAttributes& attributes = frame_->activation.attributes;
  switch (fn[id].op) {
    case Opcode::kRet: {
      const Value result = ReturnRef(fn, id).value();
      Lanes value = result ? context_.use(state, result).lanes : Lanes{};
      if (frame_->activation.caller == nullptr)
        apply_attributes(context_, state, attributes.result, fn.result_type(), value, "the result");
      if (attributes.function.has(Attribute::kNoReturn))
        context_.undefined_if(state, context_.always(), "a noreturn function returns");
      context_.define(state, id, value);
      frame_->returns.push_back({std::move(state), std::move(value)});
      return;
    }
    case Opcode::kResume: {
      const Value thrown = ReturnRef(fn, id).value();
      if (fn.type_of(thrown) != context_.exception_type()) throw Unsupported("this type of exception");
      Lanes exception = context_.use(state, thrown).lanes;
      // The next landing pad computes a selector of its own, but after inlining it would get this poison.
      exception[1] = {context_.terms.number(32, 0), exception[1].poison};
      return unwind({std::move(state), std::move(exception)});
    }
    case Opcode::kUnreachable:
      return context_.undefined_if(state, context_.always(), "it reaches `unreachable`");
    case Opcode::kSwitch: return run_switch(std::move(state));
    default: assert(fn[id].op == Opcode::kBr);
  }
  const std::optional<BranchRef> branch = as<BranchRef>(fn, id);
  if (!branch) return follow(std::move(state), fn[id].block, 0);
  const Term condition =
      bit(context_.use_settled(state, branch->condition(), "it branches on poison or undef").bits, 0);
  follow(state.branch(condition), fn[id].block, 0);
  follow(state.branch(!condition), fn[id].block, 1);
}

void Executor::unwind(Departure way) {
  if (frame_->activation.attributes.function.has(Attribute::kNoUnwind))
    return context_.undefined_if(way.state, context_.always(), "a nounwind function unwinds");
  frame_->unwinds.push_back(std::move(way));
}

// As a chain of two-way branches, one for each target, whose paths cancel when they merge.
void Executor::run_switch(State state) {
  const Function& fn = context_.fn();
  const InstId id = context_.current;
  const BlockId block = fn[id].block;
  const BranchRef branch(fn, id);
  const Term value = context_.use_settled(state, branch.condition(), "it switches on poison or undef").bits;
  IdSet<BlockId> done;
  done.insert(fn.successor(block, 0));
  for (uint32_t i = 1; i <= branch.labels().size(); ++i) {
    if (!done.insert(fn.successor(block, i))) continue;
    Term is_taken = context_.never();
    for (uint32_t k = i; k <= branch.labels().size(); ++k) {
      if (fn.successor(block, k) == fn.successor(block, i))
        is_taken = is_taken || equal(value, context_.peek(state, branch.label_of(k))[0].bits);
    }
    follow(state.branch(is_taken), block, i);
    state = state.branch(!is_taken);
  }
  follow(std::move(state), block, 0);
}

void Executor::follow(State state, BlockId from, uint32_t successor) {
  if (state.when().is_false()) return;
  const Function& fn = context_.fn();
  const Edge edge = fn.successors(from)[successor];
  SmallVector<std::pair<InstId, Lanes>> incoming;
  for (const InstId phi : fn.phis(edge.block))
    incoming.push_back({phi, context_.peek(state, fn.operand(phi, edge.index))});
  for (auto& [phi, value] : incoming) state.values[phi] = context_.remember(std::move(value));
  frame_->pending[edge.block].push_back(std::move(state));
}

}  // namespace theriac::refine
