// Compares two logs of writes. They can differ only in the bytes that either has written since they parted.
#pragma once

#include "refine/encode/memory.h"
#include "refine/simulation/session.h"

namespace theriac::refine {

bool is_written_only_by_source(const Write* source, const Write* target, const Lane& place);
// How many ranges only one of the two sides has written, in the memory that both have.
size_t imbalance(const MemoryState& source, const MemoryState& target);

Term chunk_differs(Session& session, const Knowledge& knowledge, const Chunk& source, const Chunk& target);
// When the target's log fails to refine the source's in an object of the footprint. True if it cannot tell.
Term log_differs(Session& session, const Knowledge& knowledge, const Write* source, const Write* target,
                 const Footprint& observed = {true});
// The same for all that a callee or caller with this footprint can see.
Term memory_differs(Session& session, const Knowledge& knowledge, const MemoryState& source,
                    const MemoryState& target, const Footprint& observed);

// Narrows the source's logs to the target's wherever they are refined by them, so that later reads are alike.
void adopt_logs(Session& session, const Knowledge& knowledge, MemoryState& source, const MemoryState& target);

}  // namespace theriac::refine
