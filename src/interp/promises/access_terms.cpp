#include "interp/promises/access_terms.h"

#include "analysis/alias_tags.h"
#include "ir/views.h"

namespace theriac::interp {
namespace {

bool is_invariant_load(const Function& fn, InstId id) {
  if (fn[id].op != Opcode::kLoad) return false;
  const MetadataId tag = fn.attachment(id, AttachmentKind::kTbaa);
  return fn.attachment(id, AttachmentKind::kInvariantLoad) || (tag && is_immutable_type(fn.module(), tag));
}

uint64_t number_in(const Module& module, MetadataId node) {
  const Value value = module.metadata.value(node);
  return value ? module.constants.unsigned_value(value).value_or(0) : 0;
}

}  // namespace

Ordering ordering_among_threads(const Module& module, AccessInfo info, Ordering ordering) {
  const bool is_for_signals = info.sync_scope && module.sync_scopes[info.sync_scope] == "singlethread";
  return is_for_signals ? std::min(ordering, Ordering::kMonotonic) : ordering;
}

ValueTerms value_terms_of(const Function& fn, InstId id) {
  using enum AttachmentKind;
  if (!fn.annotations(id).attachments) return {};
  const Module& module = fn.module();
  const auto operands = [&](AttachmentKind kind) {
    return module.metadata.tuple_operands(fn.attachment(id, kind));
  };
  const auto number = [&](AttachmentKind kind) {
    return operands(kind).empty() ? 0 : number_in(module, operands(kind)[0]);
  };
  ValueTerms terms{.noundef = static_cast<bool>(fn.attachment(id, kNoUndef)),
                   .nonnull = static_cast<bool>(fn.attachment(id, kNonNull)),
                   .may_be_null = number(kDereferenceable) == 0,
                   .no_fp_class = static_cast<uint16_t>(number(kNoFpClass)),
                   .alignment = std::max<uint64_t>(1, number(kAlign)),
                   .dereferenceable = std::max(number(kDereferenceable), number(kDereferenceableOrNull))};
  for (std::span<const MetadataId> ends = operands(kRange); ends.size() >= 2; ends = ends.subspan(2)) {
    const std::optional<WideInt> low = module.constants.integer_value(module.metadata.value(ends[0]));
    const std::optional<WideInt> high = module.constants.integer_value(module.metadata.value(ends[1]));
    if (low && high) terms.ranges.emplace_back(*low, *high);
  }
  return terms;
}

AccessTermsReader::AccessTermsReader(const Function& fn, AccessTypes& types, bool is_optimized)
    : fn_(fn), module_(fn.module()), types_(types) {
  find_public_slots();
  for (const BlockId block : fn.blocks()) {
    if (is_optimized) find_speculated_loads(block);
  }
}

void AccessTermsReader::find_public_slots() {
  HashMap<InstId, MetadataId> tags;
  for (const BlockId block : fn_.blocks()) {
    for (const InstId id : fn_.insts(block)) {
      if (LifetimeRef::matches(fn_, id)) continue;
      has_invariant_load_ |= is_invariant_load(fn_, id);
      const std::optional<AccessRef> access = as<AccessRef>(fn_, id);
      const std::span<const Value> operands = fn_.operands(id);
      for (uint32_t i = 0; i < operands.size(); ++i) {
        if (fn_.op_of(operands[i]) != Opcode::kAlloca) continue;
        const MetadataId tag = fn_.attachment(id, AttachmentKind::kTbaa);
        const bool is_plain = access && i == access->address_position() && !is_invariant_load(fn_, id);
        if (!is_plain || (tag && *tags.insert(operands[i].inst(), tag).first != tag))
          public_.insert(operands[i].inst());
      }
    }
  }
}

// A load was surely asked for if its own block needs the value whatever happens. Speculation leaves one whose
// value goes only to other blocks, or to the arms of a select.
void AccessTermsReader::find_speculated_loads(BlockId block) {
  needed_.clear();
  for (InstId id = fn_.terminator(block); id; id = fn_.previous(id)) {
    const Inst& inst = fn_[id];
    const bool only_passes_on =
        is_pure(inst.op) || (inst.op == Opcode::kCall && only_computes(intrinsic_of(fn_, id)));
    if (inst.op == Opcode::kLoad && inst.is_simple() && inst.use_count != 0 && !needed_.contains(id))
      speculated_.insert(id);
    if (inst.op == Opcode::kPhi || (only_passes_on && !needed_.contains(id))) continue;
    const std::span<const Value> operands = fn_.operands(id);
    for (const Value operand : inst.op == Opcode::kSelect ? operands.first(1) : operands) {
      if (operand.is_local()) needed_.insert(operand.inst());
    }
  }
}

// `!tbaa.struct` is a list of offsets, sizes and tags.
void AccessTermsReader::read_fields(InstId call, AccessTerms& terms) {
  const Trace place{fn_.id(), call};
  const auto add = [&](uint64_t offset, uint64_t size, MetadataId tag) {
    terms.fields.push_back({offset, size, types_.probe_for(tag, place), types_.stamp_for(tag, place)});
  };
  if (const MetadataId tag = fn_.attachment(call, AttachmentKind::kTbaa)) return add(0, UINT64_MAX, tag);
  std::span<const MetadataId> list =
      module_.metadata.tuple_operands(fn_.attachment(call, AttachmentKind::kTbaaStruct));
  for (uint64_t end = 0; list.size() >= 3; list = list.subspan(3)) {
    const uint64_t offset = number_in(module_, list[0]);
    // An old clang lists all members of a union, of which the copy has only one.
    if (offset < end) return terms.fields.clear();
    end = offset + number_in(module_, list[1]);
    add(offset, end - offset, list[2]);
  }
}

uint8_t AccessTermsReader::captures_of(InstId store) const {
  const MetadataTable& metadata = module_.metadata;
  for (const Attachment attachment : metadata[fn_.annotations(store).attachments]) {
    if (metadata.name(attachment.kind) != "captures") continue;
    uint8_t kept = 0;
    for (const MetadataId part : metadata.tuple_operands(attachment.node)) {
      const std::string_view name = metadata.text(part);
      kept |= name == "address"           ? Captures::kAddress
              : name == "address_is_null" ? Captures::kAddressIsNull
              : name == "read_provenance" ? Captures::kReadProvenance
                                          : Captures::kProvenance;
    }
    return kept;
  }
  return Captures::kAll;
}

std::optional<AccessTerms> AccessTermsReader::read(InstId id) {
  const Inst& inst = fn_[id];
  const Trace place{fn_.id(), id};
  const MetadataId tag = fn_.attachment(id, AttachmentKind::kTbaa);
  AccessTerms terms{.is_volatile = inst.has(Flags::kVolatile),
                    .scopes = fn_.attachment(id, AttachmentKind::kAliasScope),
                    .excluded_scopes = fn_.attachment(id, AttachmentKind::kNoAlias)};
  if (is_call_like(inst.op)) {
    if (MemIntrinsicRef::matches(fn_, id) || MaskedAccessRef::matches(fn_, id)) read_fields(id, terms);
    terms.is_volatile = CallRef(fn_, id).is_volatile();
  } else {
    terms.ordering = ordering_among_threads(module_, inst.access(), inst.access().ordering);
  }
  if (inst.op == Opcode::kStore) {
    // An invariant load has to find the stores of its own function, whether or not they are tagged.
    if ((tag || has_invariant_load_) && !is_private(StoreRef(fn_, id).address()))
      terms.type_key = types_.stamp_for(tag, place);
    if (terms.type_key != 0) terms.store_probe = types_.probe_for(tag, place);
    terms.captures = captures_of(id);
  } else {
    terms.loaded = value_terms_of(fn_, id);
  }
  if (inst.op == Opcode::kLoad) {
    if (!is_private(LoadRef(fn_, id).address())) terms.type_key = types_.probe_for(tag, place);
    terms.is_invariant = is_invariant_load(fn_, id);
    terms.may_be_speculated = speculated_.contains(id);
  }
  const bool is_usual = !terms.is_demanding() && !terms.is_atomic() && !terms.is_volatile &&
                        !terms.may_be_speculated && terms.captures == Captures::kAll &&
                        !terms.loaded.noundef && !terms.loaded.says_more_than_noundef();
  return is_usual ? std::nullopt : std::optional(std::move(terms));
}

}  // namespace theriac::interp
