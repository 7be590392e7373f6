#include "pipeline/registry.h"

#include <algorithm>
#include <array>

#include "passes/pass.h"
#include "passes/passes.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

void verify(PassContext& context) { verify_function(context.fn, Scrutiny::kInternals); }

constexpr std::array kPasses = {
    Pass{.name = "verify", .on_function = verify, .is_required = true},

    Pass{"mem2reg", promote_allocas},
    Pass{"sroa", replace_aggregates},
    Pass{"dce", remove_dead_code},
    Pass{"lower-expect", lower_expectations},

    Pass{.name = "globaldce", .on_module = remove_dead_globals},
};

}  // namespace

std::span<const Pass> all_passes() { return kPasses; }

const Pass* find_pass(std::string_view name) {
  const auto* const found = std::ranges::find(kPasses, name, &Pass::name);
  return found == kPasses.end() ? nullptr : found;
}

}  // namespace theriac
