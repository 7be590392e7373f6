// Fixed-point and carry-less multiplication.
#include "refine/encode/intrinsics/value_models.h"

namespace theriac::refine {
namespace {

// Applies an operation to the lanes of the first two arguments, which have the integer type of the result.
Lanes for_each_pair(const ModelledCall& call, FunctionRef<Term(Term, Term, Term is_poison)> operation) {
  const TypeTable& types = call.context.types();
  call.require(call.argument_count() >= 2 && types.integer_width(types.scalar(call.type())) != 0 &&
               call.callee.arguments[0].type == call.type() && call.callee.arguments[1].type == call.type());
  Lanes result;
  for (size_t i = 0; i < call.lanes(0).size(); ++i) {
    std::array operands{call.lanes(0)[i], call.lanes(1)[i]};
    call.context.operations.untangle(operands);
    const Term is_poison = operands[0].poison || operands[1].poison;
    result.push_back({operation(operands[0].bits, operands[1].bits, is_poison), is_poison});
  }
  return result;
}

// A product that is not exact may be rounded either way.
Lanes fixed_product(const ModelledCall& call) {
  Context& context = call.context;
  const bool is_signed = call.is_named("smul.fix");
  const bool saturates = call.is_named("smul.fix.sat") || call.is_named("umul.fix.sat");
  return for_each_pair(call, [&](Term a, Term b, Term is_poison) {
    const uint32_t width = a.width();
    const uint32_t scale = call.number(2).clamped(width + 1);
    call.require(scale <= width);
    const auto widen = [&](Term x, uint32_t to) { return is_signed ? sext(x, to) : zext(x, to); };
    const Term product = widen(widen(a, 2 * width) * widen(b, 2 * width), 2 * width + 1);
    Term rounded = extract(product, scale, product.width() - scale);
    if (scale != 0) {
      const Term goes_up = !is_zero(extract(product, 0, scale)) &&
                           context.world.choice(context.side, {.name = "rounding"}, 0, product);
      rounded = ite(goes_up, rounded + rounded.number(1), rounded);
    }
    const Term narrow = extract(rounded, 0, width);
    const Term fits = equal(widen(narrow, rounded.width()), rounded);
    if (!saturates) {
      context.undefined_if(call.state, !fits && !is_poison, "a fixed-point product overflows");
      return narrow;
    }
    const Term most =
        context.terms.constant(is_signed ? WideInt::signed_max(width) : WideInt::all_ones(width));
    return ite(fits, narrow, ite(bit(rounded, rounded.width() - 1), ~most, most));
  });
}

Lanes carryless_product(const ModelledCall& call) {
  return for_each_pair(call, [](Term a, Term b, Term /*is_poison*/) {
    if (a.is_constant() || (!b.is_constant() && a->id > b->id)) std::swap(a, b);
    Term sum = a.number(0);
    for (uint32_t i = 0; i < a.width(); ++i)
      sum = sum ^ ite(bit(b, i), binary(smt::Op::kShl, a, a.number(i)), a.number(0));
    return sum;
  });
}

}  // namespace

ValueModel find_fixed_point_model(std::string_view name) {
  static constexpr auto kModels = std::to_array<NamedModel>(
      {{"smul.fix", fixed_product}, {"umul.fix", fixed_product}, {"clmul", carryless_product}});
  return model_named(name, kModels);
}

}  // namespace theriac::refine
