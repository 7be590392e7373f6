#include "refine/encode/library/integers.h"

#include <algorithm>

#include "refine/encode/library/standard_functions.h"

namespace theriac::refine {
namespace {

constexpr int64_t kAsciiMask = 0x7F;
constexpr int64_t kLargestCharacter = 0xFF;

// The model of `ffs` fits any width, so it also serves targets whose `int` is not the catalogue's.
bool is_find_first_set(const Callee& callee, const Function& fn, InstId call) {
  constexpr uint32_t kMinIntWidth = 16;
  const TypeTable& types = fn.types();
  const LibraryFunction* row = library_function_named(callee.name);
  return row != nullptr && row->id == Library::kFindFirstSet && callee.arguments.size() == 1 &&
         types.integer_width(callee.arguments[0].type) >= kMinIntWidth &&
         types.integer_width(fn[call].type) >= kMinIntWidth &&
         !callee.all.function.has(Attribute::kNoBuiltin) && !is_ruled_out(fn, CallRef(fn, call), callee.name);
}

}  // namespace

// A test may give any number for "yes". As an unknown function it gives the same one each time.
bool has_optional_integer_model(std::string_view name) { return name == "isdigit" || name == "isascii"; }

bool has_integer_model(const Context& context, const Callee& callee) {
  const std::string_view name = callee.standard_name;
  if (has_optional_integer_model(name)) return context.strategy.view.models(callee.name);
  if (callee.library == Library::kAbs) return callee.arguments[0].type == context.inst().type;
  return name.starts_with("fls") || name == "toascii" ||
         is_find_first_set(callee, context.fn(), context.current);
}

Lane run_integer_function(Context& context, const Callee& callee, const State& state) {
  const std::string_view name = callee.standard_name;
  const uint32_t width = context.types().integer_width(context.inst().type);
  const Term x = callee.arguments[0].lanes[0].bits;
  const Term poison = callee.arguments[0].lanes[0].poison;
  const Term zero = context.terms.number(width, 0);
  if (callee.library == Library::kAbs) {
    const Term overflows = !poison && equal(x, context.terms.constant(WideInt::signed_min(width)));
    context.undefined_if(state, overflows, "it takes the absolute value of the least number");
    return {ite(slt(x, zero), zero - x, x), poison};
  }
  if (name == "toascii") return {zext(x & x.number(kAsciiMask), width), poison};
  if (name.starts_with("fls"))
    return {zext(x.number(x.width()) - smt::TermDomain::leading_zeros(x), width), poison};
  if (name == "isdigit") {
    // C defines it only for a character and for `EOF`.
    const Term is_outside = poison || ult(x.number(kLargestCharacter + 1), x + x.number(1));
    context.claim_without_gain(state,
                               {"isdigit", "an argument of `isdigit` that is no character", is_outside});
  }
  if (has_optional_integer_model(name)) {
    const Term passes =
        name == "isdigit" ? ult(x - x.number('0'), x.number(10)) : ule(x, x.number(kAsciiMask));
    const Term yes = context.world.choice(context.side, {.name = "yes"}, width);
    return {ite(passes, ite(is_zero(yes), zero.number(1), yes), zero), poison};
  }
  return {ite(is_zero(x), zero, zext(smt::TermDomain::trailing_zeros(x), width) + zero.number(1)), poison};
}

}  // namespace theriac::refine
