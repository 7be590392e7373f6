// What an execution keeps of its unknown calls, beyond their events.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "refine/encode/memory.h"

namespace theriac::refine {

// Memory that a callee gets in place of a whole slot of the source: see loans.h.
struct Loan {
  uint32_t position;  // of the argument
  uint64_t offset;    // of the argument in the slot
  uint64_t size;
  Align align;
  bool is_written;
  bool is_fresh;  // nothing has been stored in the source's slot
  Lane start;     // on the own side
};

// These belong to one event.
struct CallDetails {
  std::vector<Loan> loans;
  std::vector<size_t> blind_inputs;  // the pointers whose address the callee cannot see
  std::string memory_imprecision;    // why the callee may not notice that memory differs
};

// The writes of one unknown call.
struct Clobber {
  size_t access;  // one that the call has reported, which has its alias scopes
  Term when;
  MemoryState before;
  MemoryState after;
  std::vector<Lane> arguments;  // those through which it may write
  Term leaked_bases;            // exists if it may write through other pointers too
};

// The bytes that a `noalias` and `writable` parameter of the pair has stored to on entry.
struct EntryStore {
  Lane place;
  uint64_t size;
  uint32_t basis_bit;
};

struct CallRecords {
  std::map<std::string, std::vector<std::vector<Loan>>> loans;  // of each call of each function
  std::vector<Clobber> clobbers;                                // of the source, if it promises something
  std::vector<EntryStore> entry_stores;
};

}  // namespace theriac::refine
