#include "analysis/alias.h"

#include <numeric>

#include "analysis/alias_tags.h"
#include "cfg/dominators.h"
#include "ir/views.h"

namespace theriac {
namespace {

using Wide = __int128;

constexpr size_t kMaxOrigins = 6;
constexpr size_t kMaxDerivations = 12;
constexpr size_t kMaxAlternatives = 16;

bool is_number_of_bytes(uint64_t size) { return size < MemoryLocation::kOnwards; }

// Whether a value is computed at most once in each call of the function.
bool is_computed_once(const Function& fn, Value value) {
  const BlockId block = fn.block_of(value);
  return !block || block == fn.entry();
}

}  // namespace

void AliasAnalysis::reset(const Function& fn) {
  fn_ = &fn;
  version_ = 0;
  has_scanned_ = has_found_scopes_ = false;
  if (module_ != &fn.module()) disjoint_types_.clear();
  module_ = &fn.module();
}

void AliasAnalysis::notice_edits() {
  if (version_ == fn_->versions().body) return;
  version_ = fn_->versions().body;
  address_positions_.clear();
  addresses_.clear();
  traced_.address.base = {};
  facts_.reset(*fn_);
}

const Escapes& AliasAnalysis::scanned() {
  if (!has_scanned_) escapes_.build(*fn_);
  has_scanned_ = true;
  return escapes_;
}

const Address& AliasAnalysis::address_of(Value pointer) {
  notice_edits();
  if (!pointer.is_local()) return uncached_address_ = decompose(*fn_, pointer);
  uint32_t& position = address_positions_[pointer.inst()];
  if (position == 0) {
    addresses_.push_back(decompose(*fn_, pointer));
    position = static_cast<uint32_t>(addresses_.size());
  }
  return addresses_[position - 1];
}

AliasResult AliasAnalysis::alias(const Footprint& a, const MemoryLocation& b) {
  assert(b.trusted.type && b.trusted.scopes && "the first location says which tags count");
  if (a.size == 0 || b.size == 0) return answer(AliasResult::kNo, AliasReason::kEmpty);
  const Address& other = address_of(b.address);
  const AliasResult direct = compare(a.address, a.size, other, b.size);
  if (direct != AliasResult::kMay) return direct;
  const AliasReason doubt = reason_;
  if (a.tags && b.tags && tags_are_disjoint(a, b.tags)) return AliasResult::kNo;
  if (a.address.base == other.base || (!is_derived(a.address.base) && !is_derived(other.base)))
    return answer(AliasResult::kMay, doubt);

  const Origins* firsts = origins_of(a);
  Origins seconds;
  if (firsts == nullptr || !find_origins(other, b.size, seconds)) return answer(AliasResult::kMay, doubt);
  for (const Origin& first : *firsts) {
    for (const Origin& second : seconds) {
      if (compare(first.address, first.size, second.address, second.size) != AliasResult::kNo)
        return answer(AliasResult::kMay,
                      reason_ == AliasReason::kUnknownPointers ? reason_ : AliasReason::kUnknownOffset);
    }
  }
  return AliasResult::kNo;
}

AliasResult AliasAnalysis::compare(const Address& a, uint64_t a_size, const Address& b, uint64_t b_size) {
  if (a.base == b.base) {
    if (a.base_is_foreign || b.base_is_foreign) return answer(AliasResult::kMay, AliasReason::kUnknownOffset);
    return compare_offsets(a, a_size, b, b_size);
  }
  const Value first = fn_->resolve(a.base);
  const Value second = fn_->resolve(b.base);
  if (first != second && (are_separate(first, second, b_size) || are_separate(second, first, a_size)))
    return AliasResult::kNo;
  return answer(AliasResult::kMay, AliasReason::kUnknownPointers);
}

// Whether an access of `other_size` bytes, based on `other`, surely misses the object.
bool AliasAnalysis::are_separate(Value object, Value other, uint64_t other_size) {
  const auto because = [&](AliasReason reason) {
    reason_ = reason;
    return true;
  };
  if (object.is_pooled()) {
    const bool is_null = fn_->type_of(object) == kPtr && fn_->constants().is_zero(object) &&
                         !fn_->attributes().has(Attribute::kNullPointerIsValid);
    return (is_null || fn_->constants().is_undef_or_poison(object)) && because(AliasReason::kInvalidPointer);
  }
  if (!is_identified_object(*fn_, object)) return false;
  const bool is_parameter = fn_->op_of(object) == Opcode::kArgument;
  if (is_identified_object(*fn_, other) || (object.is_local() && fn_->op_of(other) == Opcode::kArgument)) {
    const bool rests_on_promise =
        is_parameter || (object.is_global() && other.is_local() && !fn_->block_of(other));
    return because(rests_on_promise ? AliasReason::kNoAliasArgument : AliasReason::kDistinctObjects);
  }
  if (is_number_of_bytes(other_size) && other_size > object_size(*fn_, object).value_or(other_size))
    return because(AliasReason::kObjectTooSmall);
  return object.is_local() && !scanned().escapes(object.inst()) &&
         !escapes_.may_be_related(object.inst(), other) &&
         because(is_parameter ? AliasReason::kNoAliasArgument : AliasReason::kDoesNotEscape);
}

AliasResult AliasAnalysis::compare_offsets(const Address& a, uint64_t a_size, const Address& b,
                                           uint64_t b_size) {
  const auto unknown = [&] { return answer(AliasResult::kMay, AliasReason::kUnknownOffset); };
  Address difference = a;
  difference.no_wrap &= b.no_wrap;
  difference.add_offset(-1, b.offset);
  for (Address::Term term : b.terms()) {
    difference.no_wrap &= !__builtin_sub_overflow(int64_t{0}, term.scale, &term.scale);
    if (!difference.add_term(term)) return unknown();
  }
  const bool is_bounded = a_size != MemoryLocation::kAnywhere && b_size != MemoryLocation::kAnywhere;
  if (!difference.has_constant_offset()) {
    if (!is_bounded || !terms_keep_apart(difference, a_size, b_size)) return unknown();
    return answer(AliasResult::kNo, AliasReason::kDisjointOffsets);
  }

  const uint32_t width = std::min(fn_->types().index_width(fn_->type_of(a.base)), 64U);
  const int64_t distance = sign_extend(static_cast<uint64_t>(difference.offset), width);
  if (!is_bounded) return unknown();
  if (distance == 0) return answer(AliasResult::kMust, AliasReason::kSameAddress);
  const uint64_t lower_size = distance > 0 ? b_size : a_size;
  if (!is_number_of_bytes(lower_size)) return unknown();
  return magnitude(distance) >= lower_size ? answer(AliasResult::kNo, AliasReason::kDisjointOffsets)
                                           : answer(AliasResult::kPartial, AliasReason::kOverlap);
}

// The accesses overlap only if the difference lies strictly between -a_size and b_size.
bool AliasAnalysis::terms_keep_apart(const Address& difference, uint64_t a_size, uint64_t b_size) {
  const uint32_t width = fn_->types().index_width(fn_->type_of(difference.base));
  uint64_t stride = 0;
  for (const Address::Term& term : difference.terms()) stride = std::gcd(stride, magnitude(term.scale));
  // A sum that may wrap around keeps its remainder only for the part of the stride that is a power of two.
  if (!difference.no_wrap) stride = std::min(stride & (0 - stride), uint64_t{1} << (width - 1));
  const auto remainder = static_cast<uint64_t>((Wide{difference.offset} % stride + stride) % stride);
  if (remainder >= b_size && stride - remainder >= a_size) return true;

  Wide low = difference.offset;
  Wide high = difference.offset;
  for (const Address::Term& term : difference.terms()) {
    const uint32_t index_width = fn_->types().integer_width(fn_->type_of(term.index));
    if (index_width > width || magnitude(term.scale) > UINT32_MAX) return false;
    const IntRange range = facts_.range(fn_->resolve(term.index));
    Wide least = term.zero_extended ? Wide{range.umin().low_word()} : Wide{range.smin().signed_value()};
    const Wide most = term.zero_extended ? Wide{range.umax().low_word()} : Wide{range.smax().signed_value()};
    if (term.non_negative) least = std::max<Wide>(least, 0);
    low += term.scale * (term.scale > 0 ? least : most);
    high += term.scale * (term.scale > 0 ? most : least);
  }
  const Wide limit = Wide{1} << (width - 1);
  if (!difference.no_wrap && (low < -limit || high >= limit)) return false;
  return (is_number_of_bytes(b_size) && low >= Wide{b_size}) ||
         (is_number_of_bytes(a_size) && high <= -Wide{a_size});
}

bool AliasAnalysis::tags_are_disjoint(const Footprint& a, AttachmentsId b) {
  const MetadataTable& metadata = module_->metadata;
  const MetadataId first = metadata.find(a.tags, AttachmentKind::kTbaa);
  const MetadataId second = metadata.find(b, AttachmentKind::kTbaa);
  if (a.trusted.type && first && second && first != second) {
    const auto [disjoint, is_new] =
        disjoint_types_.insert(uint64_t{first.index()} << 32 | second.index(), false);
    if (is_new) *disjoint = types_are_disjoint(*module_, first, second);
    reason_ = AliasReason::kTypes;
    if (*disjoint) return true;
  }

  const auto spans_iterations = [&](MetadataId scope) {
    if (!a.repeats_from) return true;
    if (!has_found_scopes_) find_scope_declarations();
    const InstId* declaration = scope_declarations_.find(scope);
    if (declaration == nullptr) return true;
    const BlockId block = (*fn_)[*declaration].block;
    return block && a.dominators->strictly_dominates(block, a.repeats_from);
  };
  const auto excludes = [&](AttachmentsId own, AttachmentsId other) {
    const MetadataId scopes = metadata.find(own, AttachmentKind::kAliasScope);
    return scopes && scopes_are_disjoint(metadata, scopes, metadata.find(other, AttachmentKind::kNoAlias),
                                         spans_iterations);
  };
  reason_ = AliasReason::kScopes;
  return a.trusted.scopes && (excludes(a.tags, b) || excludes(b, a.tags));
}

void AliasAnalysis::find_scope_declarations() {
  has_found_scopes_ = true;
  scope_declarations_.clear();
  for (const BlockId block : fn_->blocks()) {
    for (const InstId id : fn_->insts(block)) {
      if (intrinsic_of(*fn_, id) != Intrinsic::kNoAliasScopeDecl) continue;
      const Value list = IntrinsicRef(*fn_, id).argument(0);
      if (fn_->constants().kind(list) != ConstantKind::kMetadata) continue;
      for (const MetadataId scope :
           module_->metadata.tuple_operands(MetadataId(fn_->constants()[list].extra))) {
        if (const auto [declaration, is_new] = scope_declarations_.insert(scope, id); !is_new)
          *declaration = {};
      }
    }
  }
}

// Whether the base is itself computed from other pointers.
bool AliasAnalysis::is_derived(Value base) const {
  const Opcode op = fn_->op_of(base);
  return op == Opcode::kPhi || op == Opcode::kSelect || (op != Opcode::kLoad && source_pointer(*fn_, base));
}

// One footprint is usually compared with many accesses in a row.
const AliasAnalysis::Origins* AliasAnalysis::origins_of(const Footprint& place) {
  notice_edits();
  if (traced_.size != place.size || !(traced_.address == place.address)) {
    traced_ = {place.address, place.size};
    traced_origins_.clear();
    if (!find_origins(place.address, place.size, traced_origins_)) traced_origins_.clear();
  }
  return traced_origins_.empty() ? nullptr : &traced_origins_;
}

// Replaces each phi or select by its operands. Fails if there are too many.
bool AliasAnalysis::find_origins(const Address& address, uint64_t size, Origins& origins) {
  SmallVector<Value, kMaxDerivations> seen;
  bool has_cycle = false;
  origins.push_back({address, size});
  for (size_t i = 0; i < origins.size();) {
    const Value base = fn_->resolve(origins[i].address.base);
    if (!is_derived(base)) {
      origins[i++].address.base = base;
      if (i > kMaxOrigins) return false;
      continue;
    }
    Origin origin = origins[i];
    origins[i] = origins.back();
    origins.pop_back();
    if (std::find(seen.begin(), seen.end(), base) != seen.end()) {
      has_cycle = true;
      continue;
    }
    if (seen.size() == kMaxDerivations) return false;
    seen.push_back(base);

    const std::optional<PhiOrSelectRef> merge = as<PhiOrSelectRef>(*fn_, base);
    if (!merge) {
      origins.push_back(
          {{.base = decompose(*fn_, source_pointer(*fn_, base)).base}, MemoryLocation::kAnywhere});
      continue;
    }
    if (merge->alternative_count() > kMaxAlternatives) return false;
    for (const Value alternative : merge->alternatives()) {
      Address chosen = origin.address;
      // What a phi chose may have been computed again since.
      for (Address::Term& term : chosen.terms()) term.is_foreign |= !is_computed_once(*fn_, term.index);
      rebase(*fn_, chosen, alternative);
      for (Address::Term& term : chosen.terms()) term.is_foreign |= !is_computed_once(*fn_, term.index);
      chosen.base_is_foreign = !is_computed_once(*fn_, chosen.base);
      origins.push_back({chosen, origin.size});
    }
  }
  // Each round of a cycle may add to the offset.
  for (Origin& origin : origins) {
    if (has_cycle) origin.size = MemoryLocation::kAnywhere;
  }
  return !origins.empty();
}

}  // namespace theriac
