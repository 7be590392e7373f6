// Chooses the vector form of each load and store of a loop. Whether they may be reordered is the job of
// dependences.cpp.
//
// An access that only some iterations make gets a mask, unless it is harmless in the others: a load of memory
// that is there anyway, or a store to a place that the iteration has just written.
#include "analysis/address.h"
#include "analysis/dereferenceable.h"
#include "ir/views.h"
#include "passes/vectorize/plan.h"

namespace theriac::vectorize {
namespace {

constexpr size_t kMaxAccesses = 100;
constexpr size_t kMaxForcedAccesses = 400;
constexpr int64_t kMaxStep = 1 << 20;

// The sum, given that the value is 1.
Affine with_one_for(const Affine& sum, Value value) {
  Affine result = sum;
  for (const Affine::Term& term : sum.terms()) {
    if (term.value == value) result = result.minus({sum.width(), term}).value_or(result).plus(term.factor);
  }
  return result;
}

class AccessPlanner {
 public:
  AccessPlanner(PassContext& context, const Target& target, Plan& plan)
      : context_(context), fn_(context.fn), loops_(context.analyses.loops()), target_(target), plan_(plan) {}

  std::optional<Refusal> run() {
    patterns_ = accesses_of_loop(context_.analyses, plan_.loop).patterns;
    if (patterns_.size() > (plan_.request.is_forced ? kMaxForcedAccesses : kMaxAccesses))
      return Refusal{"it has too many accesses"};
    for (const AccessPattern& pattern : patterns_) guess_unit_stride(pattern);
    for (const AccessPattern& pattern : patterns_) {
      if (const std::optional<Refusal> refusal = add_access(pattern)) return refusal;
    }
    return check_dependences(context_, patterns_, plan_);
  }

 private:
  bool always_runs(InstId id) const {
    return context_.analyses.dominators().dominates(fn_[id].block, loops_.latch(plan_.loop));
  }

  // A stride that is only known at run time is most often 1, as in `x[i * incx]`. That is no good guess for
  // one that also counts the iterations, as the length of a row does.
  void guess_unit_stride(const AccessPattern& pattern) {
    if (!pattern.addresses) return;
    const Affine step = pattern.addresses->step;
    if (step.terms().size() != 1 || step.constant_part() != 0 ||
        !std::cmp_equal(magnitude(step.terms()[0].factor), pattern.size))
      return;
    const Value stride = step.terms()[0].value;
    const uint32_t width = fn_.types().integer_width(fn_.type_of(stride));
    const auto counts = [&](const ExitCount& exit) {
      return std::ranges::count(exit.distance.terms(), stride, &Affine::Term::value) != 0;
    };
    if (width <= 1 || std::ranges::any_of(plan_.exit_counts, counts) ||
        !context_.analyses.value_facts().range(stride).contains(WideInt(width, 1)))
      return;
    plan_.unit_strides.push_back(stride);
    for (AccessPattern& other : patterns_) {
      // A uniform load is made before the guess is checked.
      if (!other.addresses || with_one_for(other.addresses->step, stride).is_zero()) continue;
      other.addresses->start = with_one_for(other.addresses->start, stride);
      other.addresses->step = with_one_for(other.addresses->step, stride);
    }
  }

  // Whether the load stays within one object for as many iterations as the loop can have.
  bool is_readable_throughout(const AccessPattern& load) const {
    const std::optional<int64_t> step = load.constant_step();
    const std::optional<int64_t> start = step ? load.addresses->start.as_constant() : std::nullopt;
    const uint64_t count = step == 0 ? 0 : plan_.max_back_edges.value_or(UINT64_MAX);
    // With a larger step the load is indexed, and its subscript may be poison where the loop skips it.
    if (!start || magnitude(*start) > UINT32_MAX || count > UINT32_MAX || std::abs(*step) > kMaxStep)
      return false;
    const int64_t last = *start + *step * static_cast<int64_t>(count);
    const Align align = fn_[load.id].access().align;
    return std::min(*start, last) >= 0 && align.at_offset(static_cast<uint64_t>(*start | *step)) == align &&
           is_dereferenceable(fn_, load.addresses->base,
                              static_cast<uint64_t>(std::max(*start, last) + load.size), align,
                              fn_.terminator(loops_.preheader(plan_.loop)));
  }

  bool is_safe_to_read(const AccessPattern& load) const {
    const auto vouches = [&](const AccessPattern& other) {
      return AccessRef(fn_, other.id).address() == AccessRef(fn_, load.id).address() &&
             other.size >= load.size && always_runs(other.id) &&
             fn_[other.id].access().align >= fn_[load.id].access().align;
    };
    // What is promised of a pointer holds only in the iterations that compute it.
    const Value object = decompose(fn_, AccessRef(fn_, load.id).address()).base;
    const bool has_object = loops_.is_invariant(plan_.loop, object) || always_runs(object.inst());
    return (has_object && is_safe_to_load_at(fn_, load.id, load.id)) ||
           std::ranges::any_of(patterns_, vouches) || is_readable_throughout(load);
  }

  // If the access just before is a store of all lanes to the same place, the two become one.
  bool merge_with_last_store(LoopAccess& store) {
    if (plan_.accesses.empty() || fn_.types()[AccessRef(fn_, store.id).type()].is_vector()) return false;
    LoopAccess& last = plan_.accesses.back();
    const AccessRef earlier(fn_, last.id);
    const AccessRef later(fn_, store.id);
    if (earlier.is_load() || last.is_masked || earlier.address() != later.address() ||
        earlier.type() != later.type() || fn_[last.id].access().align < fn_[store.id].access().align)
      return false;
    last.written_by = store.id;
    store.overwrites = last.id;
    return true;
  }

  LoopAccess::Shape shape_of(const LoopAccess& access) const {
    using enum LoopAccess::Shape;
    const bool is_load = fn_[access.id].op == Opcode::kLoad;
    if (access.is_masked)
      return target_.has_masked_access && access.size >= 4 && access.step == access.size ? kConsecutive
                                                                                         : kStrided;
    return access.step == 0 && is_load            ? kUniform
           : std::abs(access.step) == access.size ? kConsecutive
                                                  : kStrided;
  }

  std::optional<Refusal> add_access(const AccessPattern& pattern) {
    const InstId id = pattern.id;
    const TypeId type = AccessRef(fn_, id).type();
    if (type == kI1) return Refusal{"vectors cannot hold the type of the", id};
    if (plan_.is_search() && !is_readable_throughout(pattern))
      return Refusal{"it may end before it has read all that a vector would, in the", id};
    LoopAccess access{.id = id, .shape = LoopAccess::Shape::kIndexed, .size = pattern.size};
    access.is_masked =
        !always_runs(id) && !(pattern.is_store ? merge_with_last_store(access) : is_safe_to_read(pattern));
    if (const std::optional<int64_t> step = pattern.constant_step(); step && std::abs(*step) <= kMaxStep) {
      access.addresses = *pattern.addresses;
      access.step = *step;
      access.shape = shape_of(access);
    }
    if (fn_.types()[type].is_vector() &&
        (access.is_masked || access.shape != LoopAccess::Shape::kConsecutive))
      return Refusal{"consecutive iterations do not copy consecutive bytes in the", id};
    plan_.accesses.push_back(access);
    return std::nullopt;
  }

  PassContext& context_;
  const Function& fn_;
  const LoopInfo& loops_;
  const Target& target_;
  Plan& plan_;
  std::vector<AccessPattern> patterns_;
};

}  // namespace

Value subscript_of(const Function& fn, const LoopInfo& loops, LoopId loop, InstId access) {
  const Value address = AccessRef(fn, access).address();
  const std::optional<GepRef> gep = as<GepRef>(fn, address);
  if (!gep || !gep->only_index() || !loops.is_invariant(loop, gep->base())) return address;
  const Value index = gep->only_index();
  const bool is_extended = fn.op_of(index) == Opcode::kZExt || fn.op_of(index) == Opcode::kSExt;
  return is_extended ? UnaryRef(fn, index).source() : index;
}

std::optional<Refusal> check_memory(PassContext& context, const Target& target, Plan& plan) {
  return AccessPlanner(context, target, plan).run();
}

}  // namespace theriac::vectorize
