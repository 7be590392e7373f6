// All runs of a function at once: what each instruction computes and what the environment sees, with the
// condition under which it happens.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "refine/encode/memory.h"

namespace theriac::refine {

struct Step {
  Site site;
  Term when;
  Lanes value;
};

// Undefined behavior.
struct Hazard {
  Term when;
  Site site;
  std::string what;
  size_t step = 0;  // how many come before it, if that is known
};

// A call with side effects, a volatile or atomic access, or the head of a loop in a proof by induction.
//
// The environment's answer to an event is a function of its label. Each event of the target takes the label
// of the source's event that it repeats, so the two get the same answer.
struct Event {
  Site site;
  Term when;
  Term label;
  Term previous;       // the label of the event before, or zero
  std::string shape;   // the kind of event and its types
  std::string callee;  // empty if the call is indirect
  Lanes inputs;
  MemoryState memory;
  Footprint observed;
  std::set<std::string> promises;  // of the call site
  MemoryEffects effects;           // of the call site
  std::string doubt;               // why a change to the event may be right after all
  bool has_attributes = false;     // whether the declaration of the callee has any
  std::vector<size_t> candidates;  // of the target: the events of the source that it may repeat
};

// A way out of the function.
struct Exit {
  Term when;
  Lanes value;
  MemoryState memory;
};

// A load or store, for the promises that are about pairs of accesses.
struct Access {
  Site site;
  Term when;
  Lane place;
  Term length;
  bool writes = false;
  // Each has the number of its domain first.
  std::set<std::pair<uint64_t, uint64_t>> scopes;
  std::set<std::pair<uint64_t, uint64_t>> other_scopes;
};

// A `noalias` parameter, and the accesses made while its function runs.
struct Restriction {
  uint32_t basis_bit;
  size_t first_access;
  size_t end_access;
  bool is_of_callee;
};

struct Execution {
  std::vector<Step> steps;
  std::vector<Hazard> hazards;
  std::vector<Event> events;
  std::optional<Exit> returned;
  std::optional<Exit> unwound;
  Term is_cut;  // the run goes beyond the bound on iterations
  std::vector<Access> accesses;
  std::vector<Restriction> restrictions;
  Term captured_bases;  // may be reached through other pointers
};

}  // namespace theriac::refine
