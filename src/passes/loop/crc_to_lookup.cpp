// Replaces a loop that computes a cyclic redundancy check bit by bit with lookups in a table (Sarwate,
// 1988). The loop is run on unknown bits. If its result is linear in them, it is the exclusive or of what
// each input byte contributes, and most bytes contribute no more than a shifted copy of themselves.
//
// The inputs are frozen, since a subscript must not be poison. The loop is left for others to delete.
#include "analysis/induction.h"
#include "analysis/linear_bits.h"
#include "passes/passes.h"
#include "passes/util/lookup_table.h"
#include "passes/util/loop_form.h"

namespace theriac {
namespace {

constexpr uint64_t kMinIterations = 8;
constexpr uint64_t kMaxIterations = 16;
constexpr uint32_t kMaxCrcLoopSize = 20;
constexpr size_t kMaxTables = 4;

// A value that enters the loop, and the number of its lowest bit among the unknowns.
struct Input {
  Value value;
  uint32_t width = 0;
  uint32_t first = 0;
};

// What one input adds to the result: some of its bits, shifted, and an entry for each remaining byte.
struct Contribution {
  Input input;
  int shift = 0;  // to the left
  uint64_t shifted_bits = 0;
  SmallVector<uint32_t, 2> looked_up;  // the lowest bit of each byte
};

class ChecksumFinder {
 public:
  explicit ChecksumFinder(PassContext& context) : context_(context), fn_(context.fn) {}

  void run(const LoopInfo& loops, LoopId loop, std::vector<ExitValue>& found) {
    const BlockId body = loops.header(loop);
    if (loops.blocks(loop).size() != 1 || !is_prepared(loops, loop) || !is_small_and_pure(body)) return;
    const std::optional<ExitCount> count = context_.analyses.inductions().back_edge_count(loop);
    const uint64_t iterations = (count ? count->as_constant() : std::nullopt).value_or(0) + 1;
    if (iterations < kMinIterations || iterations > kMaxIterations) return;
    const std::vector<InstId> results = values_used_outside(fn_, loops, loop);
    if (results.size() != 1) return;

    simulate(loops, loop, iterations);
    const LinearBits* result = known_.find(results[0]);
    if (result == nullptr) return;
    SmallVector<Contribution, 2> contributions;
    size_t tables = 0;
    for (const Input& input : inputs_)
      tables +=
          contributions.emplace_back(split(*result, input, static_cast<int>(iterations))).looked_up.size();
    if (tables == 0 || tables > kMaxTables) return;

    Builder builder(context_.edit, fn_.terminator(loops.preheader(loop)));
    Value sum = fn_.constants().integer(WideInt(result->width, result->constant));
    for (const Contribution& part : contributions) sum = add_contribution(builder, sum, *result, part);
    found.push_back({loop, results[0], sum});
  }

 private:
  bool is_small_and_pure(BlockId body) const {
    uint32_t size = 0;
    for (InstId id = fn_.first_non_phi(body); id != fn_.terminator(body); id = fn_.next(id)) {
      if (++size > kMaxCrcLoopSize || !is_pure(fn_[id].op)) return false;
    }
    return true;
  }

  std::optional<LinearBits> bits_of(Value value) const {
    const uint32_t width = fn_.types().integer_width(fn_.type_of(value));
    if (const std::optional<uint64_t> number = fn_.constants().unsigned_value(value))
      return width <= LinearBits::kMaxWidth ? std::optional(LinearBits{width, *number}) : std::nullopt;
    const LinearBits* found = known_.find(value);
    return found != nullptr ? std::optional(*found) : std::nullopt;
  }

  // Leaves in `known_` the values of the last iteration that are linear in the inputs.
  void simulate(const LoopInfo& loops, LoopId loop, uint64_t iterations) {
    const BlockId body = loops.header(loop);
    const uint32_t back_edge = fn_.predecessors(body)[0].block == body ? 0 : 1;
    inputs_.clear();
    std::vector<std::pair<InstId, LinearBits>> carried;
    uint32_t unknowns = 0;
    for (const InstId phi : fn_.phis(body)) {
      const uint32_t width = fn_.types().integer_width(fn_[phi].type);
      if (width == 0 || unknowns + width > LinearBits::kMaxWidth ||
          context_.analyses.inductions().induction_variable(loop, phi))
        continue;
      inputs_.push_back({fn_.operand(phi, 1 - back_edge), width, unknowns});
      carried.emplace_back(phi, LinearBits::unknown(width, std::exchange(unknowns, unknowns + width)));
    }
    for (uint64_t iteration = 0; iteration < iterations; ++iteration) {
      known_.clear();
      for (const auto& [phi, bits] : std::exchange(carried, {})) known_[phi] = bits;
      for (InstId id = fn_.first_non_phi(body); id != fn_.terminator(body); id = fn_.next(id)) evaluate(id);
      for (const InstId phi : fn_.phis(body)) {
        if (const std::optional<LinearBits> next = bits_of(fn_.operand(phi, back_edge)))
          carried.emplace_back(phi, *next);
      }
    }
  }

  void evaluate(InstId id) {
    SmallVector<LinearBits, 3> operands;
    for (const Value operand : fn_.operands(id)) {
      const std::optional<LinearBits> bits = bits_of(operand);
      if (!bits) return;
      operands.push_back(*bits);
    }
    if (const std::optional<LinearBits> result = LinearBits::of(fn_, id, operands)) known_[id] = *result;
  }

  // The register moves one way or the other. The way that leaves fewer bytes to look up is the right one.
  static Contribution split(const LinearBits& result, const Input& input, int distance) {
    std::array<Contribution, 2> ways = {{{input, distance}, {input, -distance}}};
    for (Contribution& way : ways) {
      for (uint32_t bit = 0; bit < input.width; ++bit) {
        const uint64_t influence = result.influence_of(input.first + bit);
        const auto target = static_cast<uint32_t>(static_cast<int>(bit) + way.shift);
        if (bit < result.width && target < result.width && influence == uint64_t{1} << target) {
          way.shifted_bits |= uint64_t{1} << bit;
        } else if (influence != 0 && std::ranges::count(way.looked_up, bit & ~7U) == 0) {
          way.looked_up.push_back(bit & ~7U);
        }
      }
      for (const uint32_t low : way.looked_up) way.shifted_bits &= ~(uint64_t{0xff} << low);
    }
    return ways[ways[0].looked_up.size() <= ways[1].looked_up.size() ? 0 : 1];
  }

  Value add_contribution(Builder& builder, Value sum, const LinearBits& result,
                         const Contribution& part) const {
    const auto number = [&](uint32_t width, uint64_t value) {
      return fn_.constants().integer(WideInt(width, value));
    };
    const Value input = builder.freeze(part.input.value);
    if (part.shifted_bits != 0) {
      const Value kept = builder.binary(Opcode::kAnd, builder.resize(input, fn_.type_of(sum), false),
                                        number(result.width, part.shifted_bits));
      const Value moved = builder.binary(part.shift > 0 ? Opcode::kShl : Opcode::kLShr, kept,
                                         number(result.width, static_cast<uint64_t>(std::abs(part.shift))));
      sum = builder.binary(Opcode::kXor, sum, moved);
    }
    for (const uint32_t low : part.looked_up) {
      std::vector<uint64_t> table = {0};
      for (uint32_t bit = low; bit < std::min(low + 8, part.input.width); ++bit) {
        const uint64_t influence = result.influence_of(part.input.first + bit);
        for (size_t i = 0, size = table.size(); i < size; ++i) table.push_back(table[i] ^ influence);
      }
      std::vector<Value> entries(table.size());
      std::ranges::transform(table, entries.begin(),
                             [&](uint64_t entry) { return number(result.width, entry); });
      const Value byte =
          builder.resize(builder.binary(Opcode::kLShr, input, number(part.input.width, low)), kI8, false);
      sum = builder.binary(Opcode::kXor, sum, load_from_table(fn_, builder, "crc.table.", entries, byte));
    }
    return sum;
  }

  PassContext& context_;
  const Function& fn_;
  SmallVector<Input, 2> inputs_;
  HashMap<Value, LinearBits> known_;
};

}  // namespace

void run_crc_to_lookup(PassContext& context) {
  if (context.fn.attributes().has_any({Attribute::kOptSize, Attribute::kMinSize}) ||
      !can_name_tables(context.fn))
    return;
  const LoopInfo& loops = prepare_loops(context);
  ChecksumFinder finder(context);
  std::vector<ExitValue> found;
  for (const LoopId loop : loops.innermost_first()) finder.run(loops, loop, found);
  replace_uses_outside(context, loops, found);
  context.count({"crc-to-lookup", "loops replaced"}, found.size());
}

}  // namespace theriac
