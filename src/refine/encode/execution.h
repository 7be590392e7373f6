// All runs of a function at once: what each instruction computes and what the environment sees, with the
// condition under which it happens.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "refine/encode/attributes.h"
#include "refine/encode/call_records.h"
#include "refine/encode/memory.h"
#include "refine/encode/safeguards.h"

namespace theriac::refine {

// A slot forgets the types of its bytes when its lifetime starts.
struct LifetimeStart {
  Term when;
  Term slot;
  size_t next_access;
};

struct Step {
  Site site;
  Term when;
  Lanes value;
};

struct UbCondition {
  Term when;
  Site site;
  std::string what;
  size_t step = 0;  // how many come before it, if that is known
  bool concerns_poison = false;
};

// A promise whose consequences are not encoded, at a point where it takes effect. The source gains nothing
// from one. The target may make one only if the source, in the same run, makes one with equal key and
// operands.
struct Claim {
  // Whether a target that makes the claim alone is known to be wrong.
  enum class Alone : uint8_t { kMayBeRight, kIsWrong };

  std::string key;
  std::string what;  // names the promise
  Term when;
  std::vector<Term> operands;
  Alone alone = Alone::kMayBeRight;
  Site site;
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
  std::string shape;   // the kind of event, its types and its ABI
  std::string callee;  // the identity of the function; empty if the call is indirect
  Lanes inputs;
  MemoryState memory;
  std::optional<MemoryState> afterwards;  // if the environment may write, for a counterexample
  Footprint observed;
  Lanes contents;                  // of memory that the event reads besides `observed`
  std::string imprecision;         // why a change to the event may be right after all
  bool has_attributes = false;     // whether the declaration of the callee has any
  std::vector<size_t> candidates;  // of the target: the events of the source that it may repeat
  CallDetails call;
};

// A way out of the function.
struct Exit {
  Term when;
  Lanes value;
  MemoryState memory;
};

// An alias scope is new in each call of its function, and after each declaration.
using ScopeId = std::pair<uint32_t, uint32_t>;  // the activation and the node
struct Scope {
  bool operator==(const Scope&) const = default;

  uint32_t domain = 0;
  Term declarations;  // how many have run
};

// An access to memory, for the promises that are about several.
struct Access {
  enum class Kind : uint8_t {
    kPlain,
    kUnordered,
    kOrdered,   // volatile, or atomic with an ordering
    kByCallee,  // one byte that the environment picks from all that an unknown function accesses
  };

  Term when;
  Lane place;
  Term length;
  bool writes = false;
  Kind kind = Kind::kPlain;
  Site site;
  Term last_event;
  std::map<ScopeId, Scope> scopes;        // from `!alias.scope`
  std::map<ScopeId, Scope> other_scopes;  // from `!noalias`
};

// A `noalias` parameter, and the accesses made while its function runs.
struct Restriction {
  uint32_t basis_bit;
  size_t first_access;
  size_t end_access;
  bool is_of_callee;
};

// What a loop must do to be defined, from the weakest demand to the strongest.
enum class Progress : uint8_t { kNothing, kEndOrInteract, kEnd };

// The attributes that the calls of one function have at their sites.
struct SiteAttributes {
  CallAttributes at_all;
  CallAttributes at_some;
};

using BlockSite = std::pair<const Function*, BlockId>;

// A place where runs go beyond the bound.
struct Cut {
  Term when;
  BlockSite block;
  Progress progress;
};

struct Execution {
  Term enters(BlockSite block) const {
    const auto blocks = entered.find(block.first);
    return blocks != entered.end() && blocks->second.contains(block.second) ? blocks->second.at(block.second)
                                                                            : is_cut.number(0);
  }

  std::vector<Step> steps;
  std::vector<UbCondition> ub;
  std::vector<Claim> claims;
  std::vector<Safeguard> safeguards;
  std::vector<Event> events;
  std::optional<Exit> returned;
  std::optional<Exit> unwound;
  std::vector<Access> accesses;
  std::vector<LifetimeStart> lifetime_starts;
  std::vector<Restriction> restrictions;
  std::map<std::string, SiteAttributes> call_sites;  // by `Event::callee`
  // The memory that the first call of each function without side effects has read.
  std::map<std::string, std::string> first_reads;
  // Those of these functions that one run may call more than once.
  std::set<std::string> repeated_callees;
  // When each argument of such a call is poison.
  std::vector<std::pair<Term, Site>> pure_poison_arguments;
  CallRecords calls;
  std::map<const Function*, OrderedMap<BlockId, Term>> entered;

  bool has_skipped_a_body = false;  // a function with a body has counted as unknown

  Term is_cut;  // the run goes beyond the bound on iterations
  std::vector<Cut> cuts;
};

}  // namespace theriac::refine
