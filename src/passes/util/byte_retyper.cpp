#include "passes/util/byte_retyper.h"

#include <algorithm>
#include <ranges>

#include "ir/views.h"
#include "passes/util/bytes.h"
#include "semantics/fold.h"

namespace theriac {
namespace {

// The values that one question may be traced through.
constexpr size_t kMaxWebSize = 256;

// Whether the constant keeps its bits when it is stored as a value of the type. An x87 changes some floats.
bool fits(const Function& fn, Value constant, TypeId type) {
  const ConstantPool& constants = fn.constants();
  if (constants.is_zero(constant) || constants.is_undef_or_poison(constant)) return true;
  return !fn.types()[fn.types().scalar(type)].is_float() &&
         std::ranges::all_of(constants[constant].operands, &Value::is_small);
}

}  // namespace

// The value that the bytes were made from, or none.
Value ByteRetyper::origin_of(Value bytes) const {
  const Value whole = source_of(fn_, Opcode::kBitCast, bytes);
  const Value pointer = source_of(fn_, Opcode::kPtrToInt, whole);
  const bool is_whole_pointer =
      pointer && fn_.types().is_pointer(fn_.type_of(pointer)) &&
      fn_.types()[fn_.type_of(pointer)].bits == fn_.types()[fn_.type_of(whole)].bits;
  if (is_whole_pointer) return pointer;
  if (!whole || fn_.types().has_byte_lanes(fn_.type_of(whole))) return {};
  return has_plain_bytes(fn_.types(), fn_.type_of(whole)) ? whole : Value{};
}

// The value of which these are consecutive bytes, and where in it they begin.
std::optional<std::pair<Value, uint32_t>> ByteRetyper::larger_whole(Value bytes) const {
  const TypeTable& types = fn_.types();
  ConstantPool& constants = fn_.constants();
  const auto has_single_bytes = [&](Value vector) {
    const TypeId type = fn_.type_of(vector);
    return is_moved_bytes(types, type) && types[types[type].element].bits == 8;
  };
  if (const Value whole = source_of(fn_, Opcode::kBitCast, bytes)) {
    const TypeId type = fn_.type_of(whole);
    return types.has_byte_lanes(type) && is_moved_bytes(types, type) ? std::optional(std::pair(whole, 0U))
                                                                     : std::nullopt;
  }
  if (const std::optional<ExtractElementRef> extract = as<ExtractElementRef>(fn_, bytes)) {
    const std::optional<uint64_t> lane = constants.unsigned_value(extract->index());
    if (!has_single_bytes(extract->vector()) || !lane || *lane >= types[fn_.type_of(extract->vector())].count)
      return std::nullopt;
    return std::pair(extract->vector(), static_cast<uint32_t>(*lane));
  }
  const std::optional<ShuffleRef> shuffle = as<ShuffleRef>(fn_, bytes);
  if (!shuffle || !has_single_bytes(shuffle->first())) return std::nullopt;
  const auto lane = [&](uint64_t i) {
    return constants.unsigned_value(constants.element(shuffle->mask(), i));
  };
  const uint64_t count = types[fn_.type_of(bytes)].count;
  const uint64_t first = lane(0).value_or(0);
  if (first + count > types[fn_.type_of(shuffle->first())].count ||
      !std::ranges::all_of(std::views::iota(uint64_t{0}, count),
                           [&](uint64_t i) { return lane(i) == first + i; }))
    return std::nullopt;
  return std::pair(shuffle->first(), static_cast<uint32_t>(first));
}

std::pair<Value, uint32_t> ByteRetyper::without_shuffles(Value bytes, uint32_t offset) const {
  while (const auto whole = larger_whole(bytes)) {
    bytes = whole->first;
    offset += whole->second;
  }
  return {bytes, offset};
}

// Fails if there are too many, or if one has no place after its definition.
bool ByteRetyper::find_sources(Value bytes) {
  web_.assign(1, bytes);
  for (size_t i = 0; i < web_.size(); ++i) {
    const Value value = without_shuffles(web_[i], 0).first;
    if (is_terminator(fn_.op_of(value)) || web_.size() > kMaxWebSize) return false;
    if (!PhiOrSelectRef::matches(fn_, value)) continue;
    if (PhiOrSelectRef(fn_, value).alternative_count() > kMaxWebSize) return false;
    for (const Value alternative : PhiOrSelectRef(fn_, value).alternatives()) {
      if (std::ranges::count(web_, alternative) == 0) web_.push_back(alternative);
      if (web_.size() > kMaxWebSize) return false;
    }
  }
  return true;
}

Value ByteRetyper::retyped_source(Value bytes, uint32_t offset, TypeId type) {
  if (bytes.is_constant()) {
    if (const Value constant = read_constant(fn_.module(), bytes, offset, type)) return constant;
  }
  ByteBuilder builder(edit_, fn_.block_of(bytes) ? fn_.next(bytes.inst()) : fn_.first(fn_.entry()));
  if (const Value origin = origin_of(bytes)) return builder.extract(origin, offset, type);
  const std::optional<LoadRef> load = as<LoadRef>(fn_, bytes);
  if (!load || !load->is_simple()) return builder.extract(bytes, offset, type);
  const Value address =
      builder.pointer_add(load->address(), offset, Flags::kInBounds | Flags::kNusw | Flags::kNuw);
  const InstId twin = builder.load(type, address, load->align().at_offset(offset));
  edit_.set_location(twin, fn_.location(load->id()));
  for (const AttachmentKind kind :
       {AttachmentKind::kTbaa, AttachmentKind::kAliasScope, AttachmentKind::kNoAlias})
    edit_.set_attachment(twin, kind, fn_.attachment(load->id(), kind));
  return twin;
}

// The twin of a phi or select gets its operands later, because a loop may lead back to it.
Value ByteRetyper::retyped(Value bytes, uint32_t offset, TypeId type) {
  std::tie(bytes, offset) = without_shuffles(bytes, offset);
  const Part part = {bytes, offset, type};
  if (const Value known = retyped_.get(part)) return fn_.resolve(known);
  if (!PhiOrSelectRef::matches(fn_, bytes)) return retyped_[part] = retyped_source(bytes, offset, type);
  const InstId original = bytes.inst();
  const std::optional<SelectRef> select = as<SelectRef>(fn_, original);
  if (select && fn_.type_of(select->condition()) != kI1)
    return retyped_[part] = retyped_source(bytes, offset, type);
  const Value nothing = fn_.constants().poison(type);
  incomplete_.push_back(part);
  traced_.push_back(original);
  return retyped_[part] = select ? Builder(edit_, original).select(select->condition(), nothing, nothing)
                                 : edit_.create_phi(fn_[original].block, type, fn_.name(original));
}

Value ByteRetyper::extract(Value bytes, uint32_t offset, TypeId type, InstId place) {
  if (!find_sources(bytes)) return ByteBuilder(edit_, place).extract(bytes, offset, type);
  const Value result = retyped(bytes, offset, type);
  while (!incomplete_.empty()) {
    const Part part = incomplete_.back();
    incomplete_.pop_back();
    const PhiOrSelectRef original(fn_, std::get<Value>(part));
    const InstId twin = retyped_.get(part).inst();
    for (uint32_t i = original.first_position(); i < fn_.operand_count(twin); ++i)
      edit_.set_operand(twin, i, retyped(fn_.operand(original.id(), i), std::get<uint32_t>(part), type));
  }
  edit_.suspect_dead(bytes);
  return result;
}

bool ByteRetyper::retype_store(InstId store) {
  const Value bytes = StoreRef(fn_, store).value();
  if (!is_moved_bytes(fn_.types(), fn_.type_of(bytes)) || !find_sources(bytes)) return false;
  const auto typed =
      std::ranges::find_if(web_, [&](Value value) { return static_cast<bool>(origin_of(value)); });
  if (typed == web_.end()) return false;
  const TypeId type = fn_.type_of(origin_of(*typed));
  const bool are_all_of_the_type = std::ranges::all_of(web_, [&](Value value) {
    if (value.is_constant()) return fits(fn_, value, type);
    if (const std::optional<SelectRef> select = as<SelectRef>(fn_, value))
      return fn_.type_of(select->condition()) == kI1;
    return fn_.op_of(value) == Opcode::kPhi || (origin_of(value) && fn_.type_of(origin_of(value)) == type);
  });
  if (!are_all_of_the_type) return false;
  edit_.set_operand(store, StoreRef::kValue, extract(bytes, 0, type, store));
  return true;
}

void ByteRetyper::erase_dead_phis() {
  edit_.erase_dead();
  HashMap<Value, uint32_t> uses_by_others;
  std::erase_if(traced_, [&](InstId id) {
    return fn_.is_erased(id) || !uses_by_others.insert(id, fn_[id].use_count).second;
  });
  for (const InstId id : traced_) {
    for (const Value operand : fn_.operands(id)) {
      if (uint32_t* count = uses_by_others.find(operand)) --*count;
    }
  }
  std::vector<InstId> live;
  std::ranges::copy_if(traced_, std::back_inserter(live),
                       [&](InstId id) { return uses_by_others.get(id) != 0; });
  for (size_t i = 0; i < live.size(); ++i) {
    for (const Value operand : fn_.operands(live[i])) {
      if (uint32_t* count = uses_by_others.find(operand); count != nullptr && (*count)++ == 0)
        live.push_back(operand.inst());
    }
  }
  for (const InstId id : traced_) {
    if (uses_by_others.get(id) == 0) edit_.erase(id);
  }
  traced_.clear();
  retyped_.clear();
}

}  // namespace theriac
