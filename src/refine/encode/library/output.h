// One form for the calls that print the same text: `printf("%s\n", s)` and `puts(s)` are the same event.
//
// C defines each of these functions as a series of `fputc`, so two calls that give one stream the same bytes
// differ only in their results. A call therefore takes this form only if nothing uses its result.
#pragma once

#include <optional>

#include "refine/encode/accesses.h"
#include "refine/encode/callee.h"

namespace theriac::refine {

bool is_output_function(std::string_view name);

// A call that prints nothing is no event, but it still needs a stream that is open.
void claim_stream(Context& context, const State& state, const Lane& stream);

// Runs the current call. Nothing, and no change, if it has no such form.
std::optional<CallResult> run_output(Context& context, PromiseChecker& promises, AccessEncoder& accesses,
                                     const Callee& callee, const State& state);

}  // namespace theriac::refine
