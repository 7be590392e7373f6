#pragma once

#include <array>

namespace theriac {

// The attributes that the IR keeps as text, with their arguments as written.
// clang-format off
inline constexpr std::array kTextKeywords = {
    "alignstack", "allockind", "allocsize", "coro_elide_safe", "coro_only_destroy_when_complete",
    "disable_sanitizer_instrumentation", "fn_ret_thunk_extern", "hybrid_patchable", "initializes", "jumptable",
    "nocf_check", "nocreateundeforpoison", "nodivergencesource", "noext", "nonlazybind", "nooutline", "noprofile",
    "noredzone", "nosanitize_bounds", "nosanitize_coverage", "optdebug", "optforfuzzing", "safestack",
    "sanitize_address", "sanitize_alloc_token", "sanitize_hwaddress", "sanitize_memory", "sanitize_memtag",
    "sanitize_numerical_stability", "sanitize_realtime", "sanitize_realtime_blocking", "sanitize_thread",
    "sanitize_type", "shadowcallstack", "skipprofile", "speculative_load_hardening", "uwtable", "vscale_range"};
// clang-format on

}  // namespace theriac
