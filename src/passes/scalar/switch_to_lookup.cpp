// A switch that only chooses constants for the phis of one block becomes a load from a table, a
// multiplication where the constants lie on a line, or a shift where they are truth values. This hides the
// constants from other passes, so it runs last.
#include "ir/builder.h"
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"
#include "passes/util/lookup_table.h"

namespace theriac {
namespace {

constexpr size_t kMinCases = 3;
constexpr uint64_t kMaxTableSize = 4096;
// In percent: the least share of a table's entries that are cases.
constexpr uint64_t kMinDensity = 40;
constexpr size_t kMaxTables = 4;

class TableBuilder {
 public:
  TableBuilder(Editor& edit, BlockId block)
      : edit_(edit), fn_(edit.function()), block_(block), switch_(fn_.terminator(block)) {}

  bool run() {
    if (fn_.operand_count(switch_) <= kMinCases ||
        fn_.types().integer_width(fn_.type_of(BranchRef(fn_, switch_).condition())) > 64)
      return false;
    join_ = arrival(1).block;
    if (!fn_.has_phis(join_) || !find_rows()) return false;
    SmallVector<InstId> phis;
    for (const InstId phi : fn_.phis(join_)) {
      if (!may_tabulate(phi)) return false;
      phis.push_back(phi);
    }
    if (std::ranges::count_if(phis, [&](InstId phi) { return !common_value(phi); }) >
        std::ptrdiff_t{kMaxTables})
      return false;
    rewrite(phis);
    return true;
  }

 private:
  static constexpr uint32_t kImpossible = ~0U;

  // Where a successor leads, past an empty block.
  Edge arrival(uint32_t successor) const {
    const Edge edge = fn_.successors(block_)[successor];
    const bool is_empty =
        fn_.first(edge.block) == fn_.terminator(edge.block) && ends_in_jump(fn_, edge.block);
    return is_empty ? fn_.successors(edge.block)[0] : edge;
  }

  int64_t label(uint32_t position) const {
    return fn_.constants().signed_value(BranchRef(fn_, switch_).label_of(position)).value_or(0);
  }

  // For each entry of the table, the join's predecessor whose values it holds.
  bool find_rows() {
    const uint32_t count = fn_.operand_count(switch_);
    int64_t high = low_ = label(1);
    for (uint32_t i = 1; i < count; ++i) {
      if (arrival(i).block != join_) return false;
      low_ = std::min(low_, label(i));
      high = std::max(high, label(i));
    }
    const uint64_t span = static_cast<uint64_t>(high) - static_cast<uint64_t>(low_);
    if (span >= kMaxTableSize || 100 * (count - 1) < kMinDensity * (span + 1)) return false;
    is_exhaustive_ = fn_[fn_.first(fn_.successor(block_, 0))].op == Opcode::kUnreachable;
    if (span + 1 != count - 1 && !is_exhaustive_ && arrival(0).block != join_) return false;
    rows_.assign(span + 1, is_exhaustive_ ? kImpossible : arrival(0).index);
    for (uint32_t i = 1; i < count; ++i) rows_[static_cast<size_t>(label(i) - low_)] = arrival(i).index;
    return true;
  }

  Value entry(InstId phi, uint32_t row) const {
    return fn_.operand(phi, row == kImpossible ? rows_[0] : row);
  }

  Value common_value(InstId phi) const {
    const Value first = entry(phi, rows_[0]);
    return std::ranges::all_of(rows_, [&](uint32_t row) { return entry(phi, row) == first; }) ? first
                                                                                              : Value{};
  }

  bool may_tabulate(InstId phi) const {
    const Type& type = fn_.types()[fn_[phi].type];
    const auto is_static = [&](uint32_t row) {
      const Value value = entry(phi, row);
      if (!value.is_global()) return value.is_constant() && !fn_.constants().mentions_global(value);
      const Global& global = fn_.module()[value.global()];
      return global.thread_local_mode == ThreadLocal::kNone && global.dll_storage != DllStorage::kImport;
    };
    return common_value(phi) || ((type.is_integer() || type.is_float() || type.is_pointer()) &&
                                 type.bits <= 64 && std::ranges::all_of(rows_, is_static));
  }

  Value on_a_line(Builder& builder, InstId phi, Value index) const {
    ConstantPool& constants = fn_.constants();
    const std::optional<WideInt> first = constants.integer_value(entry(phi, rows_[0]));
    const std::optional<WideInt> second = constants.integer_value(entry(phi, rows_[1]));
    if (!first || !second) return {};
    const WideInt step = *second - *first;
    for (size_t i = 2; i < rows_.size(); ++i) {
      if (constants.integer_value(entry(phi, rows_[i])) != *first + step * WideInt(step.width(), i))
        return {};
    }
    const Value scaled =
        builder.binary(Opcode::kMul, builder.resize(index, fn_[phi].type, false), constants.integer(step));
    return builder.binary(Opcode::kAdd, scaled, constants.integer(*first));
  }

  Value from_bit_mask(Builder& builder, InstId phi, Value index) const {
    if (fn_[phi].type != kI1 || rows_.size() > 64) return {};
    uint64_t mask = 0;
    for (size_t i = 0; i < rows_.size(); ++i) mask |= entry(phi, rows_[i]) == kTrue ? uint64_t{1} << i : 0;
    const TypeId type = rows_.size() > 32 ? kI64 : kI32;
    const Value bits =
        builder.binary(Opcode::kLShr, fn_.constants().integer(type, static_cast<int64_t>(mask)),
                       builder.resize(index, type, false));
    return builder.cast(Opcode::kTrunc, bits, kI1);
  }

  Value look_up(Builder& builder, InstId phi, Value index) const {
    if (const Value common = common_value(phi)) return common;
    if (const Value computed = on_a_line(builder, phi, index)) return computed;
    if (const Value bit = from_bit_mask(builder, phi, index)) return bit;
    SmallVector<Value> entries;
    for (const uint32_t row : rows_) entries.push_back(entry(phi, row));
    return load_from_table(fn_, builder, "switch.table.", entries, index);
  }

  void rewrite(std::span<const InstId> phis) {
    const Value subject = BranchRef(fn_, switch_).condition();
    const TypeId type = fn_.type_of(subject);
    const Value index =
        Builder(edit_, switch_).binary(Opcode::kSub, subject, fn_.constants().integer(type, low_));
    const BlockId lookup = edit_.create_block_after(block_, fn_.name(block_).empty() ? "" : "switch.lookup");
    Builder builder(edit_, lookup, switch_);
    SmallVector<Value> values;
    for (const InstId phi : phis) values.push_back(look_up(builder, phi, index));
    builder.jump(join_);
    for (size_t i = 0; i < phis.size(); ++i)
      edit_.set_operand(phis[i], fn_.successors(lookup)[0].index, values[i]);

    keep_only_successor(edit_, block_, 0);
    if (is_exhaustive_) {
      edit_.redirect_edge(block_, 0, lookup);
      return;
    }
    edit_.add_edge(block_, lookup);
    const Value last = fn_.constants().integer(type, static_cast<int64_t>(rows_.size() - 1));
    edit_.set_operands(switch_, {Builder(edit_, switch_).compare(Predicate::kUgt, index, last)});
  }

  Editor& edit_;
  const Function& fn_;
  BlockId block_;
  InstId switch_;
  BlockId join_;
  int64_t low_ = 0;
  bool is_exhaustive_ = false;
  std::vector<uint32_t> rows_;
};

}  // namespace

void run_switch_to_lookup(PassContext& context) {
  const Function& fn = context.fn;
  if (!can_name_tables(fn) || fn.module().attributes.find(fn.attributes(), "no-jump-tables") == "true")
    return;
  for (const BlockId block : fn.blocks()) {
    if (fn[fn.terminator(block)].op == Opcode::kSwitch && TableBuilder(context.edit, block).run())
      context.count({"switch-to-lookup", "switches turned into tables"});
  }
  context.remove_unreachable_blocks();
}

}  // namespace theriac
