// Says what both sides mention in the same words, even if they are of two modules: types, constants, pure
// operations, attributes and type tags.
#pragma once

#include <map>
#include <string>

#include "base/hash_map.h"
#include "refine/encode/features.h"
#include "refine/encode/world.h"
#include "refine/lockstep/expression.h"

namespace theriac::refine::lockstep {

// A `!tbaa` tag. Zero is none, which may alias anything.
using Tag = uint32_t;

// Everything here throws Unsupported.
class Vocabulary {
 public:
  Vocabulary(const Pair& pair, Expressions& expressions) : pair_(pair), expressions_(expressions) {}

  const Function& function(Side side) const { return side == Side::kSource ? pair_.source : pair_.target; }
  TypeId type(Side side, TypeId own);
  Ref constant(Side side, Value value);
  // A pure instruction other than `freeze`.
  Ref operation(Side side, const Operation& operation, std::span<const Ref> operands);
  // With the poison that `range`, `nonnull` and `align` give.
  Ref with_promises(Side side, const AttributeSet& set, Ref value);
  // What the source loads from this place in a global that never changes, or null.
  Ref fixed_contents(Ref address, TypeId type);
  bool is_fixed(Ref global) const;

  // Without those that are harmless.
  const std::vector<Feature>& attributes(Side side, AttributeListId list, uint32_t slot);

  Tag tag(Side side, InstId id);
  bool may_alias(Tag a, Tag b);
  // Whether the second aliases all that the first does.
  bool is_within(Tag narrow, Tag wide);

 private:
  // Where the tag occurs in each module, if it does.
  using TagNodes = std::array<MetadataId, 2>;

  Module& module(Side side) const { return function(side).module(); }
  static uint64_t key(Side side, uint32_t id) { return uint64_t{id} << 1 | index_of(side); }
  uint32_t word(const std::string& text);
  Ref global(Side side, GlobalId id);
  Ref pooled(Side side, Value value);
  Ref address(Side side, const Operation& operation, std::span<const Ref> operands);

  const Pair& pair_;
  Expressions& expressions_;
  std::map<std::string, uint32_t> words_;
  HashMap<uint64_t, TypeId> types_;
  HashMap<uint64_t, Ref> constants_;
  HashMap<uint64_t, Ref> globals_;
  HashMap<uint32_t, Ref> plain_constants_;  // by word
  std::map<uint64_t, std::vector<Feature>> attributes_;
  HashMap<uint64_t, Tag> tags_;
  HashMap<Tag, TagNodes> tag_nodes_;
  HashMap<std::pair<Tag, Tag>, bool> aliases_;
  HashMap<std::pair<Tag, Tag>, bool> inclusions_;
};

}  // namespace theriac::refine::lockstep
