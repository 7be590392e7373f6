#include "interp/promises/alias_scopes.h"

#include "analysis/alias_tags.h"

namespace theriac::interp {

void AliasScopes::declare(MetadataId scopes) {
  ++clock_;
  for (const MetadataId scope : metadata_.tuple_operands(scopes)) declared_at_[scope] = clock_;
}

bool AliasScopes::is_current(const Witness& witness) const {
  return witness.frame < stack_.depth() && stack_.frames()[witness.frame].serial == witness.frame_serial;
}

// The scopes that LLVM's vectorizer adds hold for only one pass through their loop, and nothing marks where
// that begins.
bool AliasScopes::counts(MetadataId scope) {
  const std::span<const MetadataId> parts = metadata_.tuple_operands(scope);
  const std::span<const MetadataId> domain =
      metadata_.tuple_operands(parts.size() < 2 ? MetadataId{} : parts[1]);
  if (domain.size() < 2 || metadata_.text(domain[1]) != "LVerDomain") return true;
  unchecked_.add("the alias scopes of a versioned loop", stack_.here().trace());
  return false;
}

bool AliasScopes::excludes(MetadataId scopes, MetadataId excluded, uint64_t since) {
  if (!scopes || !excluded) return false;
  const auto [may_exclude, is_new] = may_exclude_.insert({scopes, excluded}, false);
  if (is_new)
    *may_exclude = scopes_are_disjoint(metadata_, scopes, excluded, [](MetadataId) { return true; });
  return *may_exclude && scopes_are_disjoint(metadata_, scopes, excluded, [&](MetadataId scope) {
    return declared_at_.get(scope) <= since && counts(scope);
  });
}

void AliasScopes::check(const Touch& touch, const AccessTerms& terms, size_t frame) {
  // It bounds the cost of an access in deep recursion. The oldest witnesses are then forgotten.
  constexpr size_t kMaxInLine = 48;
  const Frame& owner = stack_.frames()[frame];
  const Witness own{&terms,          owner.serial,    clock_,          static_cast<uint32_t>(frame),
                    touch.object.id, owner.op().inst, touch.is_write()};
  witnesses_.visit(touch.address(), touch.size, [&](auto& list, ByteMask bytes) {
    for (auto& [other_bytes, other] : list) {
      if (other.frame_serial != own.frame_serial) {
        if (!is_current(other)) other_bytes = 0;
      } else if (other.terms == own.terms) {
        if (own.is_write || !other.is_write) other_bytes &= ~bytes;
      } else if ((other_bytes & bytes) != 0 && (own.is_write || other.is_write) &&
                 (excludes(terms.scopes, other.terms->excluded_scopes, other.time) ||
                  excludes(other.terms->scopes, terms.excluded_scopes, other.time))) {
        const std::string verb = other.is_write ? "written" : "read";
        throw UndefinedBehavior{touch.description() + ", which another instruction has " + verb +
                                    ", though !alias.scope and !noalias say that the two never alias",
                                0,
                                {{"the bytes were " + verb + " here", {owner.fn().id(), other.inst}}}};
      }
    }
    if (list.size() >= kMaxInLine) list.erase(list.begin());
    if (!touch.terms.may_be_speculated) witnesses_.add(list, bytes, own);
  });
  if (witnesses_.is_crowded())
    witnesses_.sweep([&](const Witness& witness) {
      return is_current(witness) && memory_.live(witness.object) != nullptr;
    });
}

}  // namespace theriac::interp
