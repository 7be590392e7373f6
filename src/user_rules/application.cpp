#include "user_rules/application.h"

#include <algorithm>

#include "compat/denormal_modes.h"
#include "rules/meaning.h"
#include "rules/operations.h"

namespace theriac::user_rules {
namespace {

using peephole::Term;
using rules::Builtin;
using rules::LaneType;
using rules::Node;
using rules::NodeIndex;
using rules::NodeKind;

// Bounds the search through the orders of commutative operands. A rule with eight such operations stays
// below.
constexpr unsigned kMaxMatchSteps = 20'000;

// Empty for the default. Nothing for a text that is not even a mode.
std::optional<std::string> denormal_mode(const Function& fn, std::string_view key) {
  const std::string_view mode = fn.module().attributes.find(fn.attributes(), key).value_or("");
  if (mode.find_first_not_of("abcdefghijklmnopqrstuvwxyz-,") != std::string_view::npos) return std::nullopt;
  return std::string(mode);
}

class Application {
 public:
  Application(const UserRule& user, peephole::Matcher& matcher, InstId root,
              FunctionRef<bool(const rules::Instance&)> may_apply)
      : rule_(user.rule),
        typing_(user.typing),
        plan_(user.plan),
        m_(matcher),
        fn_(matcher.function()),
        root_(root),
        may_apply_(may_apply),
        values_(rule_.nodes.size()) {}

  Value run() {
    goals_.push_back({plan_.root, m_.term(root_)});
    return match_goals() ? build() : Value{};
  }

 private:
  struct Goal {
    NodeIndex node;
    Term term;
  };

  // The shape.

  // Backtracks: on failure the goals and the values are as they were.
  bool match_goals() {
    if (goals_.empty()) return accepts();
    const Goal goal = goals_.back();
    if (++steps_ > kMaxMatchSteps || !goal.term.value) return false;
    goals_.pop_back();
    if (values_[goal.node]) {
      if (values_[goal.node] == goal.term.value && match_goals()) return true;
    } else {
      values_[goal.node] = goal.term.value;
      if (match_new(rule_[goal.node], goal.term)) return true;
      values_[goal.node] = {};
    }
    goals_.push_back(goal);
    return false;
  }

  bool match_new(const Node& node, Term term) {
    if (node.kind != NodeKind::kInstruction) return fits_leaf(node, term) && match_goals();
    return match_instruction(node, term, false) ||
           (rules::operation_of(node).is_commutative && match_instruction(node, term, true));
  }

  static bool fits_leaf(const Node& node, Term term) {
    switch (node.kind) {
      case NodeKind::kInput: return true;
      case NodeKind::kSymbol: return term.head == Term::kInteger || term.head == Term::kReal;
      case NodeKind::kReal: return term.head == Term::kReal;
      case NodeKind::kNull: return term.head == Term::kNull;
      case NodeKind::kUndef: return term.head == Term::kUndef;
      case NodeKind::kPoison: return term.head == Term::kPoison;
      default: return term.head == Term::kInteger;
    }
  }

  bool match_instruction(const Node& node, Term term, bool is_swapped) {
    if (term.head != head_to_match(node, is_swapped) || !term.has(node.flags)) return false;
    if (node.op == Opcode::kExtractValue && m_.field(term.value) != node.integer) return false;
    if (is_cast(node.op) && !m_.is_plain(term.value)) return false;
    const size_t count = goals_.size();
    for (auto i = static_cast<uint32_t>(node.operands.size()); i-- > 0;)
      goals_.push_back({node.operands[i], m_.operand(term, is_swapped && i < 2 ? 1 - i : i)});
    if (match_goals()) return true;
    goals_.resize(count);
    return false;
  }

  // The conditions.

  bool accepts() {
    return fits_plan() && find_instance() && has_written_constants() &&
           (!rule_.precondition || holds(*rule_.precondition)) && can_build() && may_apply_(instance_);
  }

  bool fits_plan() const {
    for (const NodeIndex n : plan_.exact_flags) {
      if (!has(rule_[n].flags, m_.flags(values_[n]))) return false;
    }
    if (plan_.phis.empty()) return true;
    const Value phi = values_[plan_.phis[0]];
    return m_.joins_two_blocks(phi) &&
           std::ranges::all_of(plan_.phis, [&](NodeIndex n) { return m_.share_block(phi, values_[n]); }) &&
           std::ranges::all_of(plan_.above_phis, [&](NodeIndex n) { return m_.is_above(values_[n], phi); });
  }

  // The last argument of `abs` is one bit even for vectors, as it is for `ctlz` and `cttz`.
  static bool is_flag_argument(const Node& user, size_t position) {
    return position == 1 && user.op == Opcode::kCall &&
           rules::operation_of(user).shape == rules::Shape::kIntegerWithFlag;
  }

  // A proof is about one lane, so every value must have as many as the root.
  bool has_one_shape() const {
    for (const NodeIndex user : rule_.source) {
      for (size_t i = 0; i < rule_[user].operands.size(); ++i) {
        const NodeIndex n = rule_[user].operands[i];
        if (rules::is_pair(rule_[n]) || is_flag_argument(rule_[user], i)) continue;
        const TypeId type = m_.type(values_[n]);
        if (type != shaped(fn_.types().scalar(type))) return false;
      }
    }
    return true;
  }

  TypeId shaped(TypeId scalar) const { return fn_.types().with_shape_of(m_.type(root_), scalar); }

  bool find_instance() {
    std::vector<std::optional<LaneType>> given(typing_.classes.size());
    pointer_ = {};
    for (const NodeIndex n : plan_.bound) {
      if (rules::is_pair(rule_[n])) continue;
      const TypeId scalar = fn_.types().scalar(m_.type(values_[n]));
      const std::optional<LaneType> lane = semantics::lane_type(fn_.types(), scalar);
      std::optional<LaneType>& known = given[typing_.class_of[n]];
      if (!lane || (known && known != lane)) return false;
      known = lane;
      // The prover has only one kind of pointer, and does not know the formats that are not IEEE's.
      if (lane->is_float() && m_.precision(values_[n]) == 0) return false;
      if (lane->kind != LaneType::Kind::kPointer) continue;
      if (m_.index_width(scalar) == 0 || (pointer_ && m_.type(pointer_) != m_.type(values_[n]))) return false;
      pointer_ = values_[n];
    }
    std::optional<rules::Instance> instance = rules::instance_with(typing_, given);
    if (!instance || !has_one_shape()) return false;
    instance_ = std::move(*instance);
    for (const NodeIndex n : rule_.source) instance_.optional_flags |= rule_[n].optional_flags;
    instance_.optional_flags = optional_flags(instance_.optional_flags) & rules::Instance::kMeaningfulFlags;
    return find_environment();
  }

  bool find_environment() {
    rules::Environment& environment = instance_.environment;
    environment.null_is_valid = pointer_ && !m_.has_invalid_null(pointer_);
    if (std::ranges::none_of(instance_.types, &LaneType::is_float)) return true;
    const std::optional<std::string> mode = denormal_mode(fn_, kDenormalKey);
    const std::optional<std::string> single_mode = denormal_mode(fn_, kFloatDenormalKey);
    environment.denormal_mode = mode.value_or("");
    environment.single_denormal_mode = single_mode.value_or("");
    return mode && single_mode;
  }

  // Those of the flags that each instruction of the source will have, if it mentions them.
  Flags optional_flags(Flags flags) const {
    for (const NodeIndex n : rule_.source) {
      const bool loses_nsz = std::ranges::count(plan_.signed_zeros, n) != 0;
      flags &= (m_.flags(values_[n]) & ~(loses_nsz ? Flags::kNoSignedZeros : Flags::kNone)) |
               ~rule_[n].optional_flags;
    }
    return flags;
  }

  Flags flags_for(const Node& node) const { return node.flags | optional_flags(node.optional_flags); }

  bool has_written_constants() const {
    return std::ranges::all_of(plan_.bound, [&](NodeIndex n) {
      const NodeKind kind = rule_[n].kind;
      const bool has_number = kind == NodeKind::kInteger || kind == NodeKind::kBoolean ||
                              kind == NodeKind::kReal || kind == NodeKind::kBuiltin;
      return !has_number || bits_of(values_[n]) == number(n);
    });
  }

  bool can_build() const {
    if (plan_.only_adds_flags) return !has(m_.flags(root_), flags_for(rule_[rule_.target[0]]));
    return std::ranges::all_of(rule_.target, [&](NodeIndex n) {
      const Node& node = rule_[n];
      if (node.op == Opcode::kPtrToInt || node.op == Opcode::kIntToPtr)
        return !fn_.types().is_non_integral(m_.type(pointer_));
      return !node.is_step || (m_.index_width(m_.type(pointer_)) != 0 &&
                               peephole::is_stride(number(node.operands[rules::kStrideOperand])));
    });
  }

  // Constant expressions. A condition is one bit.

  WideInt bits_of(Value constant) const {
    const std::optional<WideInt> real = fn_.constants().float_bits(fn_.constants().unsplat(constant));
    return real ? *real : m_.number(constant);
  }

  bool holds(NodeIndex n) const { return !number(n).is_zero(); }

  WideInt number(NodeIndex n) const {
    const Node& node = rule_[n];
    const LaneType& type = instance_.types[n];
    if (node.kind == NodeKind::kSymbol) return bits_of(values_[n]);
    if (node.kind == NodeKind::kReal) return Float::from_double(node.real).convert(type.format).bits();
    if (node.kind != NodeKind::kBuiltin) return WideInt::from_signed(type.width, node.integer);
    const rules::Reach reach = rules::info(node.builtin).reach;
    const bool has_register =
        std::ranges::any_of(node.operands, [&](NodeIndex o) { return !rule_[o].is_constant(); });
    if (reach == rules::Reach::kProfit || node.builtin == Builtin::kHasInvalidNull ||
        node.builtin == Builtin::kKeepsSubnormals || (reach == rules::Reach::kAnalysis && has_register))
      return rules::info(node.builtin).is_condition() ? WideInt(1, is_known(node) ? 1 : 0) : known_number(n);
    std::vector<WideInt> arguments;
    arguments.reserve(node.operands.size());
    for (const NodeIndex operand : node.operands)
      arguments.push_back(reach == rules::Reach::kType ? WideInt() : number(operand));
    semantics::ConcreteDomain domain;
    return rules::meaning<semantics::ConcreteDomain>(domain, node.builtin, instance_.types[node.operands[0]],
                                                     type.width, arguments);
  }

  WideInt known_number(NodeIndex n) const {
    const Node& node = rule_[n];
    const Value a = value(node.operands[0]);
    if (node.builtin == Builtin::kSignBits) return {instance_.types[n].width, m_.facts().sign_bits(a)};
    const KnownBits bits = m_.facts().known_bits(a);
    return node.builtin == Builtin::kKnownZeros ? bits.zeros : bits.ones;
  }

  bool is_known(const Node& test) const {
    using enum Builtin;
    ValueFacts& facts = m_.facts();
    const Value a = value(test.operands.front());
    const Value b = value(test.operands.back());
    switch (test.builtin) {
      case kIsPowerOf2: return facts.is_power_of_two(a);
      case kIsPowerOf2OrZero: return facts.is_power_of_two_or_zero(a);
      case kIsNonZero: return facts.is_non_zero(a);
      case kIsNonNegative: return facts.is_non_negative(a);
      case kIsNegative: return facts.known_bits(a).is_negative();
      case kMaskedValueIsZero: return m_.masked_is_zero(a, ~facts.known_bits(b).zeros);
      case kMaskedValueIsOnes: return m_.masked_is_ones(a, ~facts.known_bits(b).zeros);
      case kHaveNoCommonBits: return facts.have_no_common_bits(a, b);
      case kHasSignBits: return m_.has_more_sign_bits(a, facts.range(b).umax());
      case kNoSignedAddOverflow: return facts.never_wraps(Opcode::kAdd, Flags::kNsw, a, b);
      case kNoSignedSubOverflow: return facts.never_wraps(Opcode::kSub, Flags::kNsw, a, b);
      case kNoSignedMulOverflow: return facts.never_wraps(Opcode::kMul, Flags::kNsw, a, b);
      case kNoSignedShlOverflow: return facts.never_wraps(Opcode::kShl, Flags::kNsw, a, b);
      case kNoUnsignedAddOverflow: return facts.never_wraps(Opcode::kAdd, Flags::kNuw, a, b);
      case kNoUnsignedSubOverflow: return facts.never_wraps(Opcode::kSub, Flags::kNuw, a, b);
      case kNoUnsignedMulOverflow: return facts.never_wraps(Opcode::kMul, Flags::kNuw, a, b);
      case kNoUnsignedShlOverflow: return facts.never_wraps(Opcode::kShl, Flags::kNuw, a, b);
      case kIsKnownUlt: return m_.is_known(Predicate::kUlt, a, b);
      case kIsKnownUle: return m_.is_known(Predicate::kUle, a, b);
      case kIsKnownSlt: return m_.is_known(Predicate::kSlt, a, b);
      case kIsKnownSle: return m_.is_known(Predicate::kSle, a, b);
      case kIsKnownNe: return m_.is_known(Predicate::kNe, a, b);
      case kHasInvalidNull: return !instance_.environment.null_is_valid;
      case kKeepsSubnormals: return m_.keeps_subnormals(a);
      case kIsNotPoison: return facts.is_never_poison(a);
      case kIsNotUndefOrPoison: return facts.is_never_undef_or_poison(a);
      case kHasOneUse: return m_.has_one_use(a);
      case kIsNativeWidth: return m_.is_native_width(a);
      case kIsLoopPhi: return m_.is_loop_phi(a);
      case kIsConstant: return !a.is_local();
      default: return false;  // which says nothing
    }
  }

  // The target.

  TypeId type_of(NodeIndex n) const {
    const LaneType& lane = instance_.types[n];
    if (lane.kind == LaneType::Kind::kPointer) return m_.type(pointer_);
    return shaped(lane.is_float() ? float_type(lane.format) : fn_.types().integer(lane.width));
  }

  Value value(NodeIndex n) const {
    switch (rule_[n].kind) {
      case NodeKind::kNull: return m_.zero(type_of(n));
      case NodeKind::kUndef: return m_.undef(type_of(n));
      case NodeKind::kPoison: return m_.poison(type_of(n));
      default: break;
    }
    if (!rule_[n].is_constant()) return values_[n];
    return instance_.types[n].is_float() ? fn_.constants().floating(type_of(n), number(n))
                                         : m_.integer(type_of(n), number(n));
  }

  Value build_statement(NodeIndex n) {
    const Node& node = rule_[n];
    std::array<Value, 3> in;
    for (size_t i = 0; i < node.operands.size(); ++i) {
      const NodeIndex operand = node.operands[i];
      in[i] = is_flag_argument(node, i) ? Value::boolean(holds(operand)) : value(operand);
    }
    if (node.kind == NodeKind::kCopy) return in[0];
    if (node.kind == NodeKind::kResize) return m_.resize(in[0], type_of(n));
    if (node.op == Opcode::kPhi) return m_.phi(values_[plan_.phis[0]], in[0], in[1]);
    const Flags flags = flags_for(node);
    if (node.is_step) return m_.step(flags, in[0], in[1], in[2]);
    if (is_compare(node.op)) return m_.build(node.predicate, flags, type_of(n), in[0], in[1]);
    if (node.op == Opcode::kCall) return m_.build(node.intrinsic, flags, type_of(n), in[0], in[1], in[2]);
    // Only a select of floats can have flags.
    const bool is_plain = node.op == Opcode::kSelect && !instance_.types[n].is_float();
    return m_.build(node.op, is_plain ? Flags::kNone : flags, type_of(n), in[0], in[1], in[2]);
  }

  Value build() {
    for (const NodeIndex n : plan_.signed_zeros) m_.fix_zero_sign(values_[n]);
    if (plan_.only_adds_flags) return m_.add_flags(flags_for(rule_[rule_.target[0]]));
    for (const NodeIndex n : rule_.target) values_[n] = build_statement(n);
    return values_[rule_.target.back()];
  }

  const rules::Rule& rule_;
  const rules::Typing& typing_;
  const rules::MatchPlan& plan_;
  peephole::Matcher& m_;
  const Function& fn_;
  InstId root_;
  FunctionRef<bool(const rules::Instance&)> may_apply_;
  std::vector<Value> values_;  // by node
  std::vector<Goal> goals_;
  unsigned steps_ = 0;
  Value pointer_;  // any of the matched values that is one
  rules::Instance instance_;
};

}  // namespace

uint32_t head_to_match(const Node& instruction, bool is_swapped) {
  if (is_compare(instruction.op))
    return peephole::head_of(is_swapped ? swapped(instruction.predicate) : instruction.predicate);
  return instruction.op == Opcode::kCall ? peephole::head_of(instruction.intrinsic)
                                         : peephole::head_of(instruction.op);
}

Value apply_rule(const UserRule& rule, peephole::Matcher& matcher, InstId root,
                 FunctionRef<bool(const rules::Instance&)> may_apply) {
  return Application(rule, matcher, root, may_apply).run();
}

}  // namespace theriac::user_rules
