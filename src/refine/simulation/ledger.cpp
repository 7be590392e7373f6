#include "refine/simulation/ledger.h"

#include "refine/encode/aliasing.h"
#include "refine/encode/features.h"

namespace theriac::refine {
namespace {

// Longer accesses count as covered only by one of the same length.
constexpr uint64_t kMaxTiledLength = 1 << 20;

MetadataId type_tag(Site site) {
  return site.fn != nullptr && site.inst ? site.fn->attachment(site.inst, AttachmentKind::kTbaa)
                                         : MetadataId();
}

std::optional<int64_t> tiled_length(const Access& access) {
  if (!access.length.is_constant() || access.length->value.low_word() > kMaxTiledLength) return std::nullopt;
  return access.length->value.low_word();
}

}  // namespace

Position::Position(Term address) : base(address) {
  const bool is_sum = address.is(smt::Op::kAdd) && address[1].is_constant();
  if (!is_sum && !address.is_constant()) return;
  // An offset this small cannot overflow in a sum with a length.
  const int64_t number = (is_sum ? address[1] : address)->value.signed_value();
  if (number != static_cast<int32_t>(number)) return;
  base = is_sum ? address[0] : address.number(0);
  offset = number;
}

Ledger::Ledger(World& world) : world_(world) {
  for (const Side side : {Side::kSource, Side::kTarget}) {
    const Function& fn = world.function(side);
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        if (const MetadataId tag = type_tag({&fn, id})) tags_[{&fn.module(), spelling({&fn, id})}] = tag;
      }
    }
  }
}

void Ledger::restrict(Side side, std::span<const Restriction> restrictions) {
  for (const Restriction& one : restrictions) restricted_[index_of(side)] |= uint64_t{1} << one.basis_bit;
}

const std::string& Ledger::spelling(Site site) {
  const auto [entry, is_new] = spellings_.try_emplace({&site.fn->module(), type_tag(site).index()});
  if (is_new) entry->second = spelling_of(site.fn->module(), type_tag(site));
  return entry->second;
}

bool Ledger::is_tag_within(Site site, Site other) {
  if (!type_tag(other) || !type_tag(site)) return !type_tag(other);
  const auto [entry, is_new] = inclusions_.try_emplace(
      {{&site.fn->module(), type_tag(site).index()}, {&other.fn->module(), type_tag(other).index()}});
  if (is_new)
    entry->second =
        refine::is_tag_within(site.fn->module(), type_tag(site), other.fn->module(), type_tag(other));
  return entry->second;
}

Term Ledger::record(const Access& access) {
  std::vector<Entry>& alike = entries_[Position(access.place.bits).base->id];
  auto found = std::ranges::find_if(alike, [&](const Entry& entry) {
    const Access& other = entry.access;
    return other.place == access.place && other.length == access.length && other.writes == access.writes &&
           other.kind == access.kind && type_tag(other.site) == type_tag(access.site) &&
           other.scopes == access.scopes && other.other_scopes == access.other_scopes;
  });
  if (found == alike.end()) found = alike.insert(found, {access, world_.terms.fresh("is accessed", 0)});
  return implies(access.when, found->is_made);
}

std::vector<Ledger::Entry> Ledger::made(const Knowledge& knowledge) const {
  std::vector<Entry> known;
  for (const auto& [base, entries] : entries_)
    std::ranges::copy_if(entries, std::back_inserter(known),
                         [&](const Entry& one) { return knowledge.lists(one.is_made); });
  return known;
}

// Each stretch between two ends of the source's accesses must lie in one of them.
Term Ledger::covers(const Access& access, FunctionRef<Term(const Access&)> is_enough) const {
  const Position start(access.place.bits);
  const auto alike = entries_.find(start.base->id);
  if (alike == entries_.end()) return world_.terms.truth(false);
  const std::optional<int64_t> length = tiled_length(access);
  Term whole = world_.terms.truth(false);
  std::vector<std::tuple<int64_t, int64_t, Term>> parts;
  std::set<int64_t> cuts = {start.offset};
  for (const auto& [other, is_made] : alike->second) {
    const int64_t begin = Position(other.place.bits).offset;
    const int64_t end = begin + tiled_length(other).value_or(0);
    const bool is_same = other.place.bits == access.place.bits && other.length == access.length;
    if (!is_same && !(length && begin < start.offset + *length && start.offset < end)) continue;
    const Term counts = is_made && is_enough(other) && equal(other.place.object, access.place.object);
    if (is_same) whole = whole || counts;
    if (!length) continue;
    parts.emplace_back(begin, end, counts);
    for (const int64_t cut : {begin, end})
      cuts.insert(cut > start.offset && cut < start.offset + *length ? cut : start.offset);
  }
  if (!length) return whole;
  Term all = world_.terms.truth(true);
  for (const int64_t cut : cuts) {
    Term any = world_.terms.truth(false);
    for (const auto& [begin, end, counts] : parts) any = begin <= cut && cut < end ? any || counts : any;
    all = all && any;
  }
  return all;
}

Term Ledger::is_made(const Access& access, Side side) {
  const Term mask = world_.terms.number(kBasisWidth, restricted_bases(side));
  const bool has_scopes = !access.scopes.empty() || !access.other_scopes.empty();
  return covers(access, [&](const Access& original) {
    const bool has_same_scopes = &original.site.fn->module() == &access.site.fn->module() &&
                                 original.scopes == access.scopes &&
                                 original.other_scopes == access.other_scopes;
    const bool says_as_much = (original.writes || !access.writes) && (has_same_scopes || !has_scopes) &&
                              is_tag_within(original.site, access.site);
    return world_.terms.truth(says_as_much) && equal(original.place.basis & mask, access.place.basis & mask);
  });
}

Term Ledger::adds_promise(const Access& access) {
  // No parameter points to a local.
  const bool is_restricted = restricted_bases(Side::kTarget) != 0 && !is_local(access.place.object);
  if (!type_tag(access.site) && !is_restricted && access.scopes.empty() && access.other_scopes.empty())
    return world_.terms.truth(false);
  return access.when && !is_made(access, Side::kTarget);
}

Term Ledger::adds_write(const Access& access) {
  if (!access.writes || access.kind == Access::Kind::kByCallee || is_local(access.place.object))
    return world_.terms.truth(false);
  return access.when &&
         !covers(access, [&](const Access& original) { return world_.terms.truth(original.writes); });
}

bool Ledger::is_promised_apart(Side side, Site site, const Lane& place, const Write& write) {
  if (write.site.fn == nullptr) return false;
  // The write may be the target's, which the source has then repeated with the target's restrictions.
  const bool is_own = write.site.fn == &world_.function(Side::kSource) && side == Side::kSource;
  const Term mask =
      world_.terms.number(kBasisWidth, restricted_bases(is_own ? Side::kSource : Side::kTarget));
  if (equal(place.basis & mask, write.place.basis & mask).is_false()) return true;
  if (!type_tag(site) || !type_tag(write.site)) return false;
  const auto other = tags_.find({&site.fn->module(), spelling(write.site)});
  return other != tags_.end() && !tags_may_alias(site.fn->module(), type_tag(site), other->second);
}

}  // namespace theriac::refine
