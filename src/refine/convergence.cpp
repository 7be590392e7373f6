#include "refine/convergence.h"

#include <algorithm>

#include "ir/call.h"

namespace theriac::refine {
namespace {

// The arguments of a kernel are the same in all threads, and so are those in scalar registers.
bool may_get_different_arguments(const Function& fn) {
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    if (fn.attributes(parameter_slot(i)).has(Attribute::kInReg)) return false;
  }
  return !fn.global().calling_convention;
}

bool is_convergent_call(const Event& event) {
  const auto& [fn, id] = event.site;
  return is_call_like((*fn)[id].op) && CallRef(*fn, id).has(Attribute::kConvergent);
}

Term in_another_thread(Term condition) {
  smt::Terms& terms = *condition->table;
  smt::TermMap<Term> arguments;
  for (const Term symbol : smt::symbols_in({&condition, 1})) {
    if (terms.role(symbol) == Role::kArgument)
      arguments[symbol] = terms.symbol(terms.origin(symbol).name + " of another thread", symbol.width());
  }
  smt::substitute({&condition, 1}, 0, arguments);
  return condition;
}

}  // namespace

std::optional<Divergence> find_divergence(World& world, const Execution& source, const Execution& target,
                                          Term is_defined) {
  if (!may_get_different_arguments(world.function(Side::kSource))) return std::nullopt;
  for (const Event& event : target.events) {
    if (event.candidates.size() != 1 || !is_convergent_call(event)) continue;
    const Event& original = source.events[event.candidates[0]];
    // Which threads share the iterations of a loop is the implementation's choice.
    const auto has_its_site = [&](const Event& other) {
      return other.site.fn == original.site.fn && other.site.inst == original.site.inst;
    };
    if (!is_convergent_call(original) || std::ranges::count_if(source.events, has_its_site) != 1) continue;
    Term makes_a_copy = world.terms.truth(false);
    for (const Event& copy : target.events) {
      if (copy.candidates == event.candidates && copy.site.fn == event.site.fn &&
          copy.site.inst != event.site.inst)
        makes_a_copy = makes_a_copy || (copy.when && equal(copy.previous, original.previous));
    }
    const Term other = makes_a_copy && original.when && is_defined;
    if (!other.is_false() && !other.has(smt::kSourceChoice))
      return Divergence{event.when && original.when && in_another_thread(other), event.site};
  }
  return std::nullopt;
}

}  // namespace theriac::refine
