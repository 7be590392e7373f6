// The accesses that the source is known to make, and what they promise about aliasing.
//
// Each gets a Boolean variable that says "the source makes this access at some time in the run". That is a
// fact like any other, so it survives joins and loops. The target may promise of an access only what the
// source promises of one that covers the same bytes.
#pragma once

#include <map>
#include <set>

#include "refine/encode/execution.h"
#include "refine/simulation/knowledge.h"

namespace theriac::refine {

// An address as a base and a constant.
struct Position {
  explicit Position(Term address);

  Term base;
  int64_t offset = 0;
};

class Ledger {
 public:
  struct Entry {
    Access access;
    Term is_made;
  };

  explicit Ledger(World& world);

  // Returns the fact that the access gives.
  Term record(const Access& access);
  // The accesses that are known to be made.
  std::vector<Entry> made(const Knowledge& knowledge) const;
  // When the source makes an access that promises as much as this one of the side.
  Term is_made(const Access& access, Side side);
  // When the target's access promises more than the source does.
  Term adds_promise(const Access& access);
  // When the source does not write all that the target's access does.
  Term adds_write(const Access& access);

  // Whether the promises of an access by `site` to this place rule out that the write has touched it.
  bool is_promised_apart(Side side, Site site, const Lane& place, const Write& write);
  uint64_t restricted_bases(Side side) const { return restricted_[index_of(side)]; }
  void restrict(Side side, std::span<const Restriction> restrictions);

 private:
  Term covers(const Access& access, FunctionRef<Term(const Access&)> is_enough) const;
  const std::string& spelling(Site site);
  bool is_tag_within(Site site, Site other);

  World& world_;
  std::map<uint32_t, std::vector<Entry>> entries_;  // by the id of the base
  std::array<uint64_t, 2> restricted_{};            // the bases of `noalias` parameters
  using Tag = std::pair<const Module*, uint32_t>;
  std::map<Tag, std::string> spellings_;
  std::map<std::pair<const Module*, std::string>, MetadataId> tags_;
  std::map<std::pair<Tag, Tag>, bool> inclusions_;
};

}  // namespace theriac::refine
