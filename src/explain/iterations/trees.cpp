// Turns formulas from their normal form into what people would write.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "explain/iterations/leaves.h"

namespace theriac::iterations {
namespace {

using symbolic::Facts;
using symbolic::Kind;
using symbolic::kInfinity;
using symbolic::Number;

CountTree number_tree(Number number) { return {.op = "number", .name = fmt::to_string(number)}; }

class TreeMaker {
 public:
  TreeMaker(Leaves& leaves, Facts& facts) : leaves_(leaves), facts_(facts) {}

  // The tree may have another value where both are at most `floor`, since its user takes all those alike.
  CountTree make(Formula formula, Number floor = -kInfinity) {
    using enum Kind;
    switch (formula->kind) {
      case kSum: return make_sum(formula, floor);
      case kSymbol: return make_leaf(leaves_[formula]);
      case kProduct: return with_operands("mul", formula);
      case kQuotient:
        return with_operands(floor >= 0 || facts_.prove(is_not_negative(formula[0])) ? "div" : "floor_div",
                             formula);
      case kTruncatedQuotient: return with_operands("div", formula);
      case kWrap: return make_wrap(formula);
      case kMin: return with_operands("min", formula, floor);
      case kMax:
        if (!formula[1]->is_constant()) return with_operands("max", formula, floor);
        return {"max", {make(formula[0], std::max(floor, formula[1]->constant)), make(formula[1])}};
      case kChoice:
        return {
            "if",
            {make(formula[0]), make_if(formula[0], formula[1]), make_if(negation(formula[0]), formula[2])}};
      case kBitAnd: return with_operands("bit_and", formula);
      case kBitOr: return with_operands("bit_or", formula);
      case kBitXor: return with_operands("bit_xor", formula);
      case kPowerOfTwo: return {"shl", {number_tree(1), make(formula[0])}};
      case kDigits:
        if (formula[1]->constant == 2) return {"bit_length", {make(formula[0], 0)}};
        return {"digits", {make(formula[0], 0), make(formula[1])}};
      case kSquareRoot: return with_operands("isqrt", formula);
      case kPopCount: return with_operands("popcount", formula);
      // Without operands, these are the constants true and false.
      case kAll: return formula->operands.empty() ? number_tree(1) : with_operands("and", formula);
      case kAny: return formula->operands.empty() ? number_tree(0) : with_operands("or", formula);
      default: return make_comparison(formula);
    }
  }

 private:
  CountTree with_operands(std::string_view op, Formula formula, Number floor = -kInfinity) {
    CountTree tree{op};
    for (const Formula operand : formula->operands) tree.operands.push_back(make(operand, floor));
    return tree;
  }

  CountTree make_if(Formula condition, Formula arm) {
    const Facts::Scope scope(facts_, condition);
    return make(arm);
  }

  CountTree make_leaf(const Leaf& leaf) {
    CountTree tree{.op = leaf.address ? "load" : "value",
                   .name = (leaf.is_object ? "&" : "") + leaf.source.name,
                   .value = leaf.value,
                   .bits = leaf.width,
                   .is_signed = leaf.is_signed};
    if (leaf.address) tree.operands.push_back(make(leaf.address));
    return tree;
  }

  CountTree make_wrap(Formula formula) {
    const symbolic::Interval window = formula->range;
    const uint32_t bits = symbolic::bit_length(window.size()) - 1;
    const bool is_usual_type = bits >= 8 && std::has_single_bit(bits) && window.size() == Number{1} << bits;
    if (window.low == 0 && !is_usual_type) return {"mod", {make(formula[0]), number_tree(window.size())}};
    return {.op = "wrap", .operands = {make(formula[0])}, .bits = bits, .is_signed = window.low < 0};
  }

  CountTree make_sum(Formula sum, Number floor) {
    const bool is_shifted_atom = sum->terms.size() == 1 && sum->terms[0].factor == 1 && floor != -kInfinity;
    std::optional<CountTree> tree;
    const auto append = [&](bool is_added, CountTree part) {
      if (tree) {
        tree = CountTree{is_added ? "add" : "sub", {std::move(*tree), std::move(part)}};
      } else {
        tree = is_added ? std::move(part) : CountTree{"neg", {std::move(part)}};
      }
    };
    const auto append_terms = [&](bool is_added) {
      for (const auto& [atom, factor] : sum->terms) {
        if ((factor > 0) != is_added) continue;
        CountTree part = make(atom, is_shifted_atom ? floor - sum->constant : -kInfinity);
        const Number size = symbolic::absolute(factor);
        append(is_added,
               size == 1 ? std::move(part) : CountTree{"mul", {number_tree(size), std::move(part)}});
      }
    };
    append_terms(true);
    const bool starts_with_constant = !tree && (sum->constant > 0 || sum->is_constant());
    if (starts_with_constant) tree = number_tree(sum->constant);
    append_terms(false);
    if (!starts_with_constant && sum->constant != 0)
      append(sum->constant > 0, number_tree(symbolic::absolute(sum->constant)));
    return std::move(*tree);
  }

  CountTree make_comparison(Formula condition) {
    Formula value = condition[0];
    std::string_view op = condition->kind == Kind::kZero ? "eq" : "ne";
    if (condition->kind == Kind::kNotNegative) {
      // A test that singles out the end of a range is one of equality.
      const bool is_single = value->terms.size() == 1;
      op = is_single && value->range.high == 0 ? "eq" : is_single && value->range.low == -1 ? "ne" : "ge";
      if (op == "ge" && value->constant == -1) op = "gt";
      if (op == "ne" || op == "gt") value = value + 1;
    }
    Formula left = value * 0;
    for (const auto& [atom, factor] : value->terms) left = left + atom * std::max<Number>(factor, 0);
    if (!left->is_constant()) return {op, {make(left), make(left - value)}};
    return {op == "ge"   ? "le"
            : op == "gt" ? "lt"
                         : op,
            {make(-value + value->constant), number_tree(value->constant)}};
  }

  Leaves& leaves_;
  Facts& facts_;
};

std::string listed(const Names& names, std::string_view one, std::string_view several) {
  return fmt::format("{} {}", fmt::join(names, ", "), names.size() == 1 ? one : several);
}

}  // namespace

CountTree Leaves::tree_of(Formula formula, Facts& facts) { return TreeMaker(*this, facts).make(formula); }

std::string Leaves::text_of(Formula formula) {
  Facts none;
  return tree_of(formula, none).text();
}

Names Leaves::legend_of(std::span<const Formula> formulas) {
  std::vector<Formula> symbols;
  for (const Formula formula : formulas) collect_symbols(formula, symbols);
  const size_t shown = symbols.size();
  Names legend;
  Names addresses;
  Names unsigned_values;
  for (size_t i = 0; i < symbols.size(); ++i) {
    const Leaf leaf = (*this)[symbols[i]];
    if (leaf.address) collect_symbols(leaf.address, symbols);
    if (leaf.instruction && leaf.source.name == leaf.value) {
      const Mention mention = printer_.mention(leaf.instruction);
      legend.push_back(mention.instruction + (mention.place.line == 0 ? "" : " at " + mention.place.text()));
    }
    if (i >= shown || leaf.is_object) continue;
    // The type that the source gives the pointer is not that of the access.
    if (leaf.address && leaf.rank == Rank::kInstruction && leaf.source.name.starts_with('*') &&
        !leaf.source.type && !leaf.is_pointer && copy_.variables().has_source_names())
      legend.push_back(
          fmt::format("{} is the integer of {} bits at that address", leaf.source.name, leaf.width));
    if (leaf.is_pointer) {
      addresses.push_back(leaf.source.name);
    } else if (!leaf.is_signed && !leaf.source.type && leaf.width > 1 &&
               leaf.source.name.find_first_of("%@*") != std::string::npos) {
      unsigned_values.push_back(leaf.source.name);
    }
  }
  if (!addresses.empty())
    legend.push_back(listed(addresses, "is an address, in bytes", "are addresses, in bytes"));
  if (!unsigned_values.empty()) legend.push_back(listed(unsigned_values, "is unsigned", "are unsigned"));
  return legend;
}

}  // namespace theriac::iterations
