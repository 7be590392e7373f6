// Comparisons, selects, minima and maxima see only how their variables are ordered among themselves and
// against the constants. The constants, zero and the least signed number cut the integers into intervals.
// With as many samples from each interval as there are variables, every such order occurs. So two expressions
// that agree on all combinations of the samples agree everywhere, and a shorter one can be found by trying.
#include <algorithm>
#include <array>

#include "ir/builder.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/simplify/shorten.h"
#include "passes/util/expression.h"

namespace theriac::simplify {
namespace {

constexpr size_t kMaxOrderNodes = 16;
constexpr size_t kMaxOrderCases = 256;
constexpr unsigned kMaxOrderDepth = 4;
constexpr unsigned kMaxOrderVariables = 3;

struct Extreme {
  Intrinsic id;
  Predicate prefers_first;
};
constexpr std::array<Extreme, 4> kExtremes = {{{Intrinsic::kSMax, Predicate::kSgt},
                                               {Intrinsic::kSMin, Predicate::kSlt},
                                               {Intrinsic::kUMax, Predicate::kUgt},
                                               {Intrinsic::kUMin, Predicate::kUlt}}};

struct OrderNode {
  enum class Kind : uint8_t { kVariable, kConstant, kInRange, kCompare, kSelect, kBitwise, kExtreme };

  Value value;
  Kind kind = Kind::kVariable;
  bool is_bit = false;
  bool reads_once = true;
  Predicate predicate = Predicate::kEq;
  std::array<uint8_t, 3> operands = {};
  // Sets of nodes: the variables below this one, and all whose poison makes it poison.
  uint16_t variables = 0;
  uint16_t poisoners = 0;
  // A constant, or the first number in a range and the first one after it.
  uint64_t number = 0;
  uint64_t end = 0;
};

class OrderSearch {
 public:
  OrderSearch(Editor& edit, ValueFacts& facts, InstId root, bool opens_shared)
      : edit_(edit),
        fn_(edit.function()),
        facts_(facts),
        root_(root),
        opens_shared_(opens_shared),
        expression_(fn_) {}

  Value run() {
    const bool is_bit = has_bit_lanes(fn_, fn_[root_].type);
    if (!is_bit && !adopt_type(fn_[root_].type)) return {};
    collect(root_, is_bit, 0);
    if (has_failed_ || !is_promising() || !choose_samples()) return {};
    for (size_t n = 0; n < nodes_.size(); ++n) evaluate(n);
    if (const Value existing = find_existing()) return existing;
    if (expression_.freed() == 1) return {};
    if (!is_bit) return find_extreme();
    const Value test = find_range_test();
    return test ? test : find_comparison();
  }

  bool has_left_shared() const { return has_left_shared_; }

 private:
  using Kind = OrderNode::Kind;

  // Collecting the expression.

  // All ordered values have one type. Pointers count as addresses, so they are only ever compared.
  bool adopt_type(TypeId type) {
    if (type_) return type == type_;
    const bool is_address = type == kPtr && type != fn_[root_].type;
    const uint32_t width = is_address ? 64 : fn_.types().integer_width(fn_.types().scalar(type));
    if (width < 2 || width > 64) return false;
    type_ = type;
    mask_ = low_mask(width);
    sign_ = uint64_t{1} << (width - 1);
    return true;
  }

  uint8_t collect(Value value, bool is_bit, unsigned depth) {
    if (has_failed_) return 0;
    const auto known = std::ranges::find(nodes_, value, &OrderNode::value);
    if (known != nodes_.end()) {
      repeats_ += known->kind != Kind::kConstant && !is_bit ? 1 : 0;
      return static_cast<uint8_t>(known - nodes_.begin());
    }
    OrderNode node{.value = value, .is_bit = is_bit};
    if (const std::optional<WideInt> number = lane_number(fn_, value);
        number || fn_.constants().is_zero(value)) {
      node.kind = Kind::kConstant;
      node.number = number ? number->low_word() : 0;
    } else if (value.is_local() && depth < kMaxOrderDepth) {
      open(node, depth + 1);
    }
    if (node.kind == Kind::kVariable && !is_bit) ++variable_count_;
    has_failed_ |= nodes_.size() == kMaxOrderNodes || variable_count_ > kMaxOrderVariables;
    if (has_failed_) return 0;
    const auto self = static_cast<uint16_t>(1U << nodes_.size());
    node.poisoners |= self;
    if (node.kind == Kind::kVariable) node.variables = self;
    if (node.kind > Kind::kConstant) expression_.add(value);
    nodes_.push_back(node);
    return static_cast<uint8_t>(nodes_.size() - 1);
  }

  // Leaves the node a variable if its instruction is of another kind.
  void open(OrderNode& node, unsigned depth) {
    const InstId id = node.value.inst();
    const Opcode op = fn_[id].op;
    if (node.is_bit && is_bitwise(op)) return link(node, Kind::kBitwise, fn_.operands(id), depth);
    if (!node.is_bit && is_extended_bit(fn_, id)) {
      const Value set = fn_.constants().integer(type_, op == Opcode::kZExt ? 1 : -1);
      return link(node, Kind::kSelect,
                  std::array{UnaryRef(fn_, id).source(), set, fn_.constants().zero(type_)}, depth);
    }
    if (op == Opcode::kICmp) {
      if (!node.is_bit || !adopt_type(fn_.type_of(CompareRef(fn_, id).left()))) return;
      node.predicate = fn_[id].predicate();
      if (!open_range_test(node, depth)) link(node, Kind::kCompare, fn_.operands(id), depth);
      return;
    }
    const Intrinsic intrinsic =
        op == Opcode::kCall && !node.is_bit ? intrinsic_of(fn_, id) : Intrinsic::kNone;
    const auto* extreme = std::ranges::find(kExtremes, intrinsic, &Extreme::id);
    if (extreme == kExtremes.end() && !is_lanewise_select(id)) return;
    if (!node.is_bit && id != root_ && !opens_shared_ && !fn_.has_one_use(id)) {
      has_left_shared_ = true;
    } else if (op == Opcode::kSelect) {
      link(node, Kind::kSelect, fn_.operands(id), depth);
    } else {
      node.predicate = extreme->prefers_first;
      link(node, Kind::kExtreme, CallRef(fn_, id).arguments(), depth);
    }
  }

  bool is_lanewise_select(InstId id) const {
    return fn_[id].op == Opcode::kSelect &&
           (fn_.type_of(SelectRef(fn_, id).condition()) != kI1 || !fn_.types()[fn_[id].type].is_vector());
  }

  // Looks through the offset of `x + C1 < C2`.
  bool open_range_test(OrderNode& node, unsigned depth) {
    const CompareRef compare(fn_, node.value);
    const std::optional<BinaryRef> sum = as_binary(fn_, Opcode::kAdd, compare.left());
    if (!sum || fn_[root_].type == type_) return false;
    const std::optional<WideInt> offset = lane_number(fn_, sum->right());
    const std::optional<WideInt> bound = lane_number(fn_, compare.right());
    const std::optional<IntRange> range =
        offset && bound ? IntRange::satisfying(node.predicate, IntRange(*bound)) : std::nullopt;
    if (!range || range->is_full()) return false;
    node.number = (range->low() - *offset).low_word();
    node.end = ((range->high() - *offset).low_word() + 1) & mask_;
    link(node, Kind::kInRange, std::array{sum->left()}, depth);
    expression_.add(sum->id());
    return true;
  }

  void link(OrderNode& node, Kind kind, std::span<const Value> operands, unsigned depth) {
    node.kind = kind;
    for (size_t i = 0; i < operands.size(); ++i) {
      const bool is_bit = kind == Kind::kBitwise || (kind == Kind::kSelect && (i == 0 || node.is_bit));
      node.operands[i] = collect(operands[i], is_bit, depth);
      if (has_failed_) return;
      const OrderNode& operand = nodes_[node.operands[i]];
      node.reads_once &= operand.reads_once && (node.variables & operand.variables) == 0;
      node.variables |= operand.variables;
      if (kind != Kind::kSelect || i == 0) node.poisoners |= operand.poisoners;
    }
    if (kind == Kind::kSelect)
      node.poisoners |= nodes_[node.operands[1]].poisoners & nodes_[node.operands[2]].poisoners;
  }

  // Little can be gained unless the variables meet more than once, or a range needs no offset.
  bool is_promising() const {
    const Kind kind = nodes_.back().kind;
    if (kind == Kind::kVariable || variable_count_ == 0) return false;
    if (const OrderNode& root = nodes_.back(); kind == Kind::kInRange && nodes_.size() == 2)
      return (root.number & ~sign_) == 0 || (root.end & ~sign_) == 0 ||
             ((root.end - root.number + 1) & mask_) <= 2;
    if (kind == Kind::kSelect && !nodes_.back().is_bit) return repeats_ >= variable_count_;
    const bool is_join = kind == Kind::kSelect || kind == Kind::kBitwise;
    return repeats_ >= std::max(variable_count_ - 1, is_join ? 1U : 0U);
  }

  // Evaluating it.

  bool choose_samples() {
    SmallVector<uint64_t, 16> cuts = {0, sign_};
    for (const OrderNode& node : nodes_) {
      if (node.kind != Kind::kInRange && (node.kind != Kind::kConstant || node.is_bit)) continue;
      cuts.push_back(node.number);
      cuts.push_back(node.kind == Kind::kInRange ? node.end : (node.number + 1) & mask_);
    }
    std::ranges::sort(cuts);
    for (size_t i = 0; i < cuts.size(); ++i) {
      const uint64_t size = i + 1 < cuts.size() ? cuts[i + 1] - cuts[i] : mask_ - cuts[i] + 1;
      for (uint64_t k = 0; k < std::min<uint64_t>(size, variable_count_); ++k)
        samples_.push_back(cuts[i] + k);
    }
    for (size_t n = 0; n < nodes_.size() && cases_ <= kMaxOrderCases; ++n) {
      if (nodes_[n].kind != Kind::kVariable) continue;
      strides_[n] = cases_;
      cases_ *= nodes_[n].is_bit ? 2 : samples_.size();
    }
    return cases_ <= kMaxOrderCases;
  }

  bool holds(Predicate predicate, uint64_t a, uint64_t b) const {
    if (is_signed(predicate)) {
      a ^= sign_;
      b ^= sign_;
    }
    switch (predicate) {
      case Predicate::kEq: return a == b;
      case Predicate::kNe: return a != b;
      case Predicate::kUgt:
      case Predicate::kSgt: return a > b;
      case Predicate::kUge:
      case Predicate::kSge: return a >= b;
      case Predicate::kUlt:
      case Predicate::kSlt: return a < b;
      default: return a <= b;
    }
  }

  uint64_t pick(Predicate prefers_first, uint64_t a, uint64_t b) const {
    return holds(prefers_first, a, b) ? a : b;
  }
  size_t sample_index(size_t variable, size_t i) const { return i / strides_[variable] % samples_.size(); }

  void evaluate(size_t n) {
    const OrderNode& node = nodes_[n];
    const auto& a = table_[node.operands[0]];
    const auto& b = table_[node.operands[1]];
    const auto& c = table_[node.operands[2]];
    const auto fill = [&](auto in_case) {
      for (size_t i = 0; i < cases_; ++i) table_[n][i] = in_case(i);
    };
    switch (node.kind) {
      case Kind::kVariable:
        return fill(
            [&](size_t i) { return node.is_bit ? i / strides_[n] % 2 : samples_[sample_index(n, i)]; });
      case Kind::kConstant: return fill([&](size_t) { return node.number; });
      case Kind::kInRange:
        return fill(
            [&](size_t i) { return ((a[i] - node.number) & mask_) < ((node.end - node.number) & mask_); });
      case Kind::kCompare: return fill([&](size_t i) { return holds(node.predicate, a[i], b[i]); });
      case Kind::kSelect: return fill([&](size_t i) { return a[i] != 0 ? b[i] : c[i]; });
      case Kind::kExtreme: return fill([&](size_t i) { return pick(node.predicate, a[i], b[i]); });
      case Kind::kBitwise: {
        const Opcode op = fn_.op_of(node.value);
        return fill([&](size_t i) {
          return op == Opcode::kAnd ? a[i] & b[i] : op == Opcode::kOr ? a[i] | b[i] : a[i] ^ b[i];
        });
      }
    }
  }

  // Finding a replacement.

  size_t last() const { return nodes_.size() - 1; }

  template <typename Candidate>
  bool agrees(Candidate in_case) const {
    for (size_t i = 0; i < cases_; ++i) {
      if (table_[last()][i] != static_cast<uint64_t>(in_case(i))) return false;
    }
    return true;
  }

  // Whether a replacement that uses the node is neither more poisonous nor less defined than the root.
  bool is_usable(size_t n) const {
    const OrderNode& node = nodes_[n];
    if (node.kind == Kind::kConstant || (nodes_.back().poisoners >> n & 1) != 0) return node.reads_once;
    return node.kind == Kind::kVariable && facts_.is_never_poison(node.value);
  }

  Value find_existing() const {
    const OrderNode& root = nodes_.back();
    const uint64_t first = table_[last()][0];
    if (agrees([&](size_t) { return first; }))
      return fn_.constants().integer(fn_[root_].type, static_cast<int64_t>(first));
    for (size_t n = 0; n < last(); ++n) {
      if (nodes_[n].is_bit == root.is_bit && agrees([&](size_t i) { return table_[n][i]; }) && is_usable(n))
        return nodes_[n].value;
    }
    return {};
  }

  // Tries the pairs of ordered values that share no variable. Only the second may be a constant.
  template <typename Try>
  Value find_pair(Try attempt) const {
    for (size_t a = 0; a < last(); ++a) {
      if (nodes_[a].is_bit || nodes_[a].kind == Kind::kConstant) continue;
      for (size_t b = 0; b < last(); ++b) {
        if (nodes_[b].is_bit || (b <= a && nodes_[b].kind != Kind::kConstant) ||
            (nodes_[a].variables & nodes_[b].variables) != 0)
          continue;
        if (const Value found = attempt(a, b)) return found;
      }
    }
    return {};
  }

  bool gains(size_t a, size_t b, unsigned cost) const {
    return is_usable(a) && is_usable(b) && cost < expression_.freed({nodes_[a].value, nodes_[b].value});
  }

  Value find_comparison() const {
    return find_pair([&](size_t a, size_t b) -> Value {
      for (auto code = static_cast<unsigned>(Predicate::kEq); code < kPredicateCount; ++code) {
        const auto predicate = Predicate(code);
        if (agrees([&](size_t i) { return holds(predicate, table_[a][i], table_[b][i]); }) && gains(a, b, 1))
          return Builder(edit_, root_).compare(predicate, nodes_[a].value, nodes_[b].value);
      }
      return {};
    });
  }

  Value build_extreme(const Extreme& extreme, Value a, size_t b) const {
    return Builder(edit_, root_).intrinsic(extreme.id, type_, {a, nodes_[b].value});
  }

  Value find_extreme() const {
    const Value single = find_pair([&](size_t a, size_t b) -> Value {
      for (const Extreme& extreme : kExtremes) {
        if (agrees([&](size_t i) { return pick(extreme.prefers_first, table_[a][i], table_[b][i]); }) &&
            gains(a, b, 1))
          return build_extreme(extreme, nodes_[a].value, b);
      }
      return {};
    });
    if (single || expression_.freed() <= 2) return single;
    return find_pair([&](size_t a, size_t b) { return find_clamp(a, b); });
  }

  Value find_clamp(size_t a, size_t low) const {
    for (size_t high = 0; high < last() && nodes_[low].kind == Kind::kConstant; ++high) {
      if (nodes_[high].kind != Kind::kConstant || nodes_[high].is_bit) continue;
      for (size_t k = 0; k < kExtremes.size(); k += 2) {
        const Extreme& max = kExtremes[k];
        const Extreme& min = kExtremes[k + 1];
        const auto clamped = [&](size_t i) {
          return pick(min.prefers_first, pick(max.prefers_first, table_[a][i], nodes_[low].number),
                      nodes_[high].number);
        };
        if (agrees(clamped) && gains(a, low, 2))
          return build_extreme(min, build_extreme(max, nodes_[a].value, low), high);
      }
    }
    return {};
  }

  Value find_range_test() const {
    for (size_t n = 0; n < last() && type_ != kPtr; ++n) {
      if (nodes_[n].kind != Kind::kVariable || nodes_[n].is_bit) continue;
      const auto at_sample = [&](size_t k) { return table_[last()][k * strides_[n]]; };
      if (!agrees([&](size_t i) { return at_sample(sample_index(n, i)); }) || !is_usable(n)) continue;
      // Where the test becomes false, and where it becomes true.
      std::array<uint64_t, 2> edges = {};
      size_t changes = 0;
      for (size_t k = 0; k < samples_.size(); ++k) {
        if (at_sample(k) == at_sample((k == 0 ? samples_.size() : k) - 1)) continue;
        edges[at_sample(k)] = samples_[k];
        ++changes;
      }
      if (changes == 2) return build_range_test(nodes_[n].value, edges[1], edges[0]);
    }
    return {};
  }

  Value build_range_test(Value x, uint64_t low, uint64_t end) const {
    Builder builder(edit_, root_);
    const auto number = [&](uint64_t bits) {
      return fn_.constants().integer(type_, static_cast<int64_t>(bits));
    };
    const uint64_t size = (end - low) & mask_;
    if (size == 1) return builder.compare(Predicate::kEq, x, number(low));
    if (size == mask_) return builder.compare(Predicate::kNe, x, number(end));
    if (low == sign_) return builder.compare(Predicate::kSlt, x, number(end));
    if (end == sign_) return builder.compare(Predicate::kSgt, x, number(low - 1));
    if (low == 0) return builder.compare(Predicate::kUlt, x, number(end));
    if (end == 0) return builder.compare(Predicate::kUgt, x, number(low - 1));
    if (expression_.freed({x}) <= 2) return {};
    return builder.compare(Predicate::kUlt, builder.binary(Opcode::kAdd, x, number(0 - low)), number(size));
  }

  Editor& edit_;
  const Function& fn_;
  ValueFacts& facts_;
  InstId root_;
  // A select or extreme with other users is more often a plain input, so it is tried as that first.
  bool opens_shared_;
  bool has_left_shared_ = false;
  bool has_failed_ = false;
  Expression expression_;
  SmallVector<OrderNode, kMaxOrderNodes> nodes_;
  unsigned variable_count_ = 0;
  unsigned repeats_ = 0;
  TypeId type_;
  uint64_t mask_ = 0;
  uint64_t sign_ = 0;
  SmallVector<uint64_t, 32> samples_;
  size_t cases_ = 1;
  // These are written before they are read, and too large to clear for each instruction.
  std::array<size_t, kMaxOrderNodes> strides_;
  std::array<std::array<uint64_t, kMaxOrderCases>, kMaxOrderNodes> table_;
};

}  // namespace

Value shorten_by_order(Editor& edit, ValueFacts& facts, InstId root) {
  for (const bool opens_shared : {false, true}) {
    OrderSearch search(edit, facts, root, opens_shared);
    const Value result = search.run();
    if (result || !search.has_left_shared()) return result;
  }
  return {};
}

}  // namespace theriac::simplify
