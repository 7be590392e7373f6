#include "interp/contracts.h"

#include <algorithm>

#include "text/printer.h"

namespace theriac::interp {
namespace {

bool can_make_poison(const AttributeSet& set) {
  return set.has(Attribute::kNonNull) || set.has_align || set.range_low;
}

uint64_t promised_bytes(const AttributeSet& set) {
  return std::max(set.dereferenceable, set.dereferenceable_or_null);
}

// A `byval` parameter is listed too, because the call has to copy it.
Promise promise_of(uint32_t index, const AttributeSet& set) {
  const bool has_more = can_make_poison(set) || promised_bytes(set) != 0 || set.has(Attribute::kByVal);
  if (!has_more && !set.has(Attribute::kNoUndef)) return {index};
  return {.index = index, .set = &set, .only_noundef = !has_more};
}

}  // namespace

const Contract& Contracts::of(AttributeListId list) {
  Contract& contract = known_[list.index()];
  if (contract.function != nullptr) return contract;
  const AttributePool& pool = module_.attributes;
  contract.function = &pool.function(list);
  contract.result = promise_of(0, pool.result(list));
  for (uint32_t i = 0; parameter_slot(i) < pool[list].size(); ++i) {
    if (const Promise promise = promise_of(i, pool.parameter(list, i)); promise.set != nullptr)
      contract.parameters.push_back(promise);
  }
  return contract;
}

// Why a known cell becomes poison, as the end of a sentence. Empty if it does not.
std::string Contracts::breach_of(const AttributeSet& set, const Layout::Piece& piece, uint64_t bits) const {
  if (piece.is_pointer) {
    if (set.has(Attribute::kNonNull) && bits == 0) return " is null, and it is marked nonnull";
    // On a `byval` parameter, `align` describes the copy.
    if (set.has_align && bits % set.align.bytes() != 0 && !set.passes_copy())
      return " is misaligned, and it is marked align " + std::to_string(set.align.bytes());
    return "";
  }
  // The range of an integer that is wider than a cell is not checked.
  if (!set.range_low || !set.range_high || piece.lane_width != piece.width) return "";
  const uint64_t mask = low_mask(piece.width);
  const uint64_t low = module_.constants.signed_value(set.range_low).value_or(0);
  const uint64_t size = (module_.constants.signed_value(set.range_high).value_or(0) - low) & mask;
  if (size == 0 || ((bits - low) & mask) < size) return "";
  return " is " + std::to_string(sign_extend(bits, piece.width)) + ", outside its range";
}

bool Contracts::is_dereferenceable(const Cell& pointer, uint64_t size) {
  const Object* object = memory_.find(pointer);
  if (object == nullptr) return false;
  // The size of an external object is unknown, so it gets the benefit of the doubt.
  if (object->storage == Storage::kExternal) return true;
  return !object->released && object->contains(pointer.bits) && object->contains(pointer.bits + size);
}

void Contracts::check(const AttributeSet& set, TypeId type, Cell* cells, std::string_view subject) {
  const Layout& layout = layouts_.of(type);
  const uint64_t size = promised_bytes(set);
  for (uint32_t i = 0; i < layout.cells(); ++i) {
    Cell& cell = cells[i];
    const Layout::Piece& piece = layout.pieces[i];
    if (can_make_poison(set)) {
      // An attribute that makes poison tests the whole value, so a single poison bit spoils all of it.
      if (cell.has_poison()) cell = Cell::poisoned(cell.origin, piece.width);
      if (const std::string breach = cell.unknown == 0 ? breach_of(set, piece, cell.bits) : "";
          !breach.empty())
        cell = Cell::poisoned(history_.create(std::string(subject) + breach), piece.width);
    }
    if (cell.unknown != 0 && (set.has(Attribute::kNoUndef) || size != 0)) {
      const char* const attribute = set.has(Attribute::kNoUndef) ? "noundef" : "dereferenceable";
      reject_unknown(cell, std::string(subject) + " is marked " + attribute + ", but is");
    }
    const bool is_allowed_null = cell.bits == 0 && set.dereferenceable == 0;
    if (size != 0 && piece.is_pointer && !is_allowed_null && !is_dereferenceable(cell, size))
      throw UndefinedBehavior{std::string(subject) + " is marked dereferenceable(" + std::to_string(size) +
                              "), but is not"};
  }
}

void Contracts::check_argument(const Promise& promise, TypeId type, Cell* cells) {
  check(*promise.set, type, cells, "argument " + std::to_string(promise.index + 1));
}

// Metadata on a load promises what attributes promise of a result.
void Contracts::check_loaded(const Function& fn, InstId load, Cell* cells) {
  const MetadataTable& metadata = module_.metadata;
  const auto operands = [&](AttachmentKind kind) {
    return metadata.tuple_operands(fn.attachment(load, kind));
  };
  const auto number = [&](AttachmentKind kind) -> uint64_t {
    const Value value = operands(kind).empty() ? Value{} : metadata.value(operands(kind)[0]);
    return value ? module_.constants.unsigned_value(value).value_or(0) : 0;
  };
  AttributeSet set{.dereferenceable = number(AttachmentKind::kDereferenceable),
                   .dereferenceable_or_null = number(AttachmentKind::kDereferenceableOrNull)};
  if (fn.attachment(load, AttachmentKind::kNonNull)) set.add(Attribute::kNonNull);
  if (fn.attachment(load, AttachmentKind::kNoUndef)) set.add(Attribute::kNoUndef);
  if (const uint64_t alignment = number(AttachmentKind::kAlign)) set.set_align(Align::of(alignment));
  // The ranges of a list are sorted, so one from the first start to the last end covers them all.
  if (const auto bounds = operands(AttachmentKind::kRange); bounds.size() >= 2) {
    set.range_low = metadata.value(bounds.front());
    set.range_high = metadata.value(bounds.back());
  }
  check(set, fn[load].type, cells, "the loaded value");
}

// C calls a function that has no prototype through another type, so only the values must agree.
void Contracts::check_signature(const Global& callee, const Site& site) const {
  const Type& actual = module_.types[callee.value_type];
  bool agrees = actual.members.size() <= site.arguments.size() &&
                (site.result_cells == 0 || module_.types[site.function_type].element == actual.element);
  for (size_t i = 0; agrees && i < actual.members.size(); ++i)
    agrees = actual.members[i] == site.arguments[i].type;
  if (!agrees)
    throw UndefinedBehavior{"call of @" + std::string(callee.name) + " as " +
                            print_type(module_, site.function_type) + ", but it is " +
                            print_type(module_, callee.value_type)};
}

}  // namespace theriac::interp
