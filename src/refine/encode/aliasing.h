// The promises that two accesses do not overlap: `noalias` parameters, alias scopes and `!tbaa`.
#pragma once

#include <vector>

#include "refine/encode/execution.h"

namespace theriac::refine {

// Whether it is a `!tbaa` tag in the form that the LangRef describes.
bool is_struct_path_tag(const Module& module, MetadataId tag);

bool tags_may_alias(const Module& module, MetadataId a, MetadataId b);
// Whether the other tag, which may be of another module, aliases all that the first does.
bool is_tag_within(const Module& module, MetadataId tag, const Module& other_module, MetadataId other);

Term accesses_overlap(const Access& a, const Access& b);

// One for each pair of accesses that could break a promise. Throws smt::TooLarge.
std::vector<UbCondition> aliasing_violations(const Execution& execution);

// The loads whose bytes an unknown call has changed, though it is promised not to write to them.
std::vector<UbCondition> forbidden_clobbers(World& world, Memory& memory, const Execution& source);

// A condition under which every promise of the target is one that the source makes too. It takes a term for
// each access, not for each pair.
Term repeats_promises(const Execution& source, const Execution& target);

// Whether the target gives this byte a type that the source does not give it. The caller's accesses may then
// break a promise of `!tbaa`, though no two of the function's own do.
Term adds_type_promise(const Execution& source, const Execution& target, const Lane& byte);

// Whether the target makes less atomic what the source accesses with `unordered`: without `atomic`, in
// smaller parts, for fewer threads, or by reading twice.
Term weakens_atomics(const Execution& source, const Execution& target);
// Whether the two sides plainly access the same shared memory in the same order.
bool have_same_accesses(const Execution& source, const Execution& target);
// Whether the target writes to shared memory where the source does not, which another thread could notice.
Term adds_writes(const Execution& source, const Execution& target);

}  // namespace theriac::refine
