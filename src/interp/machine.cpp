#include "interp/machine.h"

#include "interp/library/library.h"

namespace theriac::interp {

Machine::Machine(Module& module, const SourceMap& source, const Settings& settings)
    : module_(module),
      types_(module.types),
      settings_(settings),
      memory_(settings.max_memory),
      stack_(memory_),
      layouts_(module),
      history_(stack_),
      choices_(settings.seed, stack_),
      monitor_(module, memory_, stack_, history_),
      call_terms_(module, monitor_.unchecked),
      endless_loops_(memory_, stack_, monitor_.pledges),
      scheduler_(stack_, choices_),
      access_(memory_, stack_, monitor_, layouts_, history_, settings.dialect.semantics.is_bitwise(),
              own_version(module)),
      lanes_(types_, settings.dialect.semantics, history_, choices_),
      operations_(layouts_, memory_, access_, monitor_.borrows, lanes_, history_, choices_),
      constants_(module, layouts_, operations_, history_, stack_, memory_, monitor_.borrows),
      contracts_(module, layouts_, memory_, history_),
      variadics_(module, memory_, access_),
      reporter_(source, module, layouts_, memory_, stack_, history_),
      library_(std::make_unique<Library>(*this)),
      intrinsics_(layouts_, memory_, access_, monitor_, lanes_, variadics_, *library_) {
  codes_.resize(module.global_id_limit());
  // No front end writes `local_unnamed_addr`, and an optimizer soon infers it.
  is_optimized_ = std::ranges::any_of(
      module.globals(), [&](GlobalId id) { return module[id].unnamed_addr == UnnamedAddr::kLocal; });
  if (settings.dialect.fresh_memory_is_poison)
    memory_.poison_fresh_memory(history_.create("the memory is uninitialized (--uninit=poison)"));
}

Machine::~Machine() = default;

void Machine::attach(Harness& harness, const Function& subject, bool is_strict) {
  harness_ = &harness;
  is_optimized_ = !is_strict;
  constants_.create_on_first_use(harness);
  call_terms_.set_subject(subject);
  monitor_.types.tolerate_nothing();
  endless_loops_.report_all();
}

Ending interpret(Module& module, const SourceMap& source, const Settings& settings) {
  return Machine(module, source, settings).run();
}

}  // namespace theriac::interp
