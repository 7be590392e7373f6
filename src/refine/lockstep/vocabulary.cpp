#include "refine/lockstep/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>

#include "refine/encode/aliasing.h"

namespace theriac::refine::lockstep {

uint32_t Vocabulary::word(const std::string& text) {
  return words_.try_emplace(text, words_.size() + 1).first->second;
}

TypeId Vocabulary::type(Side side, TypeId own) {
  if (own.index() <= kPtr.index()) return own;
  if (const TypeId* found = types_.find(key(side, own.index()))) return *found;
  for (const Side other : {Side::kSource, Side::kTarget}) {
    // A type is known by the first of the same structure, in the source if that has one.
    const TypeTable& types = module(other).types;
    for (uint32_t id = kPtr.index() + 1; id < types.size(); ++id) {
      if (!are_same_types(types, TypeId(id), module(side).types, own)) continue;
      return types_[key(side, own.index())] = TypeId(kPtr.index() + static_cast<uint32_t>(key(other, id)));
    }
  }
  throw Unsupported("this type");
}

// Several constants of the source may have been merged into one, so a global is known by the target's.
Ref Vocabulary::global(Side side, GlobalId id) {
  const GlobalId twin = pair_.globals.twin(side, id);
  const GlobalId in_source = side == Side::kSource ? id : twin;
  const GlobalId in_target = side == Side::kTarget ? id : twin;
  Ref& entry = globals_[in_target ? key(Side::kTarget, in_target.index()) : key(side, id.index())];
  if (entry != nullptr) return entry;
  const Global& own = module(side)[id];
  for (const Attachment attachment : module(side).metadata[own.attachments])
    require_support(Category::kMetadata, module(side).metadata.name(attachment.kind));
  Expression* result = expressions_.variable(type(side, own.address_type), Nature::kConstant, nullptr);
  if (!in_source || !in_target || own.address_type != kPtr) return entry = result;
  const Module& source = module(Side::kSource);
  const Global& original = source[in_source];
  if (!original.is_variable() || original.linkage == Linkage::kExternWeak) return entry = result;
  result->nature = source.has_exact_definition(in_source) ? Nature::kGlobal : Nature::kSharedGlobal;
  result->index = in_source.index();
  if (const Type& contents = source.types[original.value_type]; contents.has_fixed_size())
    result->detail = contents.store_size();
  result->limit = std::min(alignment_of_address(source, in_source),
                           alignment_of_address(module(Side::kTarget), in_target))
                      .bytes();
  return entry = result;
}

Ref Vocabulary::pooled(Side side, Value value) {
  const Constant& own = module(side).constants[value];
  const TypeId common = type(side, own.type);
  if (own.kind == ConstantKind::kUndef) return expressions_.undef(common);
  if (own.kind == ConstantKind::kPoison) return expressions_.poison(common);
  if (own.kind == ConstantKind::kZero && common == kPtr) return expressions_.number(kPtr, 0);
  if (own.kind == ConstantKind::kMetadata && &module(Side::kSource) == &module(Side::kTarget))
    return expressions_.opaque(Opcode::kNone, Flags::kNone, common, own.extra, {});
  if (own.kind > ConstantKind::kExpression && own.kind != ConstantKind::kInlineAsm)
    throw Unsupported("this kind of constant");
  std::vector<Ref> operands;
  for (const Value operand : own.operands) operands.push_back(constant(side, operand));
  if (own.kind == ConstantKind::kExpression) {
    if (!own.bytes.empty()) throw Unsupported("`inrange`");
    if (own.op == Opcode::kIntToPtr && !operands[0]->is_number()) throw Unsupported("this kind of constant");
    return operation(side, {own.op, own.type, own.flags, own.extra}, operands);
  }
  if (!operands.empty()) {
    return expressions_.opaque(Opcode::kNone, Flags::kNone, common, static_cast<uint64_t>(own.kind),
                               operands);
  }
  Ref& entry = plain_constants_[word(
      fmt::format("{} {} {} {}", static_cast<int>(own.kind), common.index(), own.extra, own.bytes))];
  return entry != nullptr ? entry : entry = expressions_.variable(common, Nature::kConstant, nullptr);
}

Ref Vocabulary::constant(Side side, Value value) {
  if (const Ref* found = constants_.find(key(side, value.bits()))) return *found;
  const std::optional<WideInt> number = module(side).constants.integer_value(value);
  Ref result = nullptr;
  if (number && number->width() <= 64) {
    result = expressions_.number(TypeId(number->width()), number->low_word());
  } else if (number) {
    const TypeId common = type(side, module(side).type_of_constant(value));
    Ref& entry = plain_constants_[word(fmt::format("i{} {}", number->width(), number->to_hex_string()))];
    result = entry != nullptr ? entry : entry = expressions_.variable(common, Nature::kConstant, nullptr);
  } else {
    result = value.is_global() ? global(side, value.global()) : pooled(side, value);
  }
  return constants_[key(side, value.bits())] = result;
}

// One step for each index gives the same poison as all at once, except that `nusw` alone also bounds their
// sum.
Ref Vocabulary::address(Side side, const Operation& operation, std::span<const Ref> operands) {
  const TypeTable& types = module(side).types;
  const TypeId index_type = expressions_.index_type();
  if (operation.type != kPtr ||
      (operands.size() > 2 && has(operation.flags, Flags::kNusw) && !has(operation.flags, Flags::kInBounds)))
    return nullptr;
  Ref result = operands[0];
  TypeId element(operation.extra);
  for (size_t i = 1; i < operands.size(); ++i) {
    Ref index = operands[i];
    const uint32_t width = expressions_.width(index->type);
    if (width == 0 || width > index_type.index() || !types[element].has_fixed_size()) return nullptr;
    uint64_t scale = 1;
    if (i > 1 && types[element].is_struct()) {
      const uint64_t member = index->detail;
      index = expressions_.number(index_type, types.offset_of(element, member));
      if (member != 0 && index->is_number(0)) return nullptr;
      element = types[element].members[member];
    } else {
      if (i > 1 && !types[element].is_array()) return nullptr;
      if (i > 1) element = types[element].element;
      scale = types[element].alloc_size();
      if (index->type != index_type)
        index = expressions_.operation(Opcode::kSExt, Flags::kNone, index_type, 0, {&index, 1});
    }
    if (index->is_number(0)) continue;
    if (scale == 0 || scale > low_mask(index_type.index() - 1)) return nullptr;
    result = expressions_.offset(operation.flags, result, index, scale);
  }
  return result;
}

Ref Vocabulary::operation(Side side, const Operation& operation, std::span<const Ref> operands) {
  uint64_t detail = operation.extra;
  if (operation.op == Opcode::kGetElementPtr) {
    if (const Ref result = address(side, operation, operands)) return result;
    detail = type(side, TypeId(operation.extra)).index();
  }
  return expressions_.operation(operation.op, operation.flags, type(side, operation.type), detail, operands);
}

Ref Vocabulary::with_promises(Side side, const AttributeSet& set, Ref value) {
  if (expressions_.width(value->type) == 0) return value;
  if (set.range_low)
    return expressions_.in_range(value, constant(side, set.range_low)->detail,
                                 constant(side, set.range_high)->detail);
  if (value->type != kPtr) return value;
  if (set.has(Attribute::kNonNull)) value = expressions_.in_range(value, 1, 0);
  return set.has_align && !set.passes_copy() ? expressions_.aligned(value, set.align) : value;
}

bool Vocabulary::is_fixed(Ref global) const {
  return global->nature == Nature::kGlobal &&
         pair_.globals.fixed_contents(Side::kSource, module(Side::kSource), GlobalId(global->index));
}

Ref Vocabulary::fixed_contents(Ref address, TypeId type) {
  const Place place(address);
  if (!is_fixed(place.base) || place.offset < 0) return nullptr;
  Module& source = module(Side::kSource);
  Value part = source[GlobalId(place.base->index)].initializer;
  for (auto offset = static_cast<uint64_t>(place.offset); part;) {
    const TypeId whole = source.type_of_constant(part);
    const Type& info = source.types[whole];
    if (offset == 0 && whole == type) return constant(Side::kSource, part);
    if (!info.is_aggregate() || offset >= info.store_size()) break;
    const uint64_t index = info.is_array()
                               ? offset / source.types[info.element].alloc_size()
                               : std::ranges::upper_bound(info.numbers, offset) - info.numbers.begin() - 1;
    offset -= source.types.offset_of(whole, index);
    part = source.constants.element(part, index);
  }
  return nullptr;
}

const std::vector<Feature>& Vocabulary::attributes(Side side, AttributeListId list, uint32_t slot) {
  const AttributeSetId set = module(side).attributes.id_at(list, slot);
  if (const auto found = attributes_.find(key(side, set.index())); found != attributes_.end())
    return found->second;
  std::vector<Feature> features = attributes_in(module(side), module(side).attributes[set]);
  std::erase_if(features, [](const Feature& feature) {
    return require_support(Category::kAttribute, feature.name) == Treatment::kHarmless;
  });
  return attributes_[key(side, set.index())] = std::move(features);
}

Tag Vocabulary::tag(Side side, InstId id) {
  const MetadataId node = function(side).attachment(id, AttachmentKind::kTbaa);
  if (!node) return 0;
  if (const Tag* found = tags_.find(key(side, node.index()))) return *found;
  const bool is_one_module = &module(Side::kSource) == &module(Side::kTarget);
  const Tag result = is_one_module ? node.index() : word("!" + spelling_of(module(side), node));
  if (!is_struct_path_tag(module(side), node) || module(side).metadata.tuple_operands(node).size() != 3)
    throw Unsupported("this form of `!tbaa`");
  tag_nodes_[result][index_of(side)] = node;
  if (is_one_module) tag_nodes_[result] = {node, node};
  return tags_[key(side, node.index())] = result;
}

bool Vocabulary::may_alias(Tag a, Tag b) {
  if (a == 0 || b == 0 || a == b) return true;
  if (const bool* found = aliases_.find({a, b})) return *found;
  for (const Side side : {Side::kSource, Side::kTarget}) {
    const MetadataId first = tag_nodes_[a][index_of(side)];
    const MetadataId second = tag_nodes_[b][index_of(side)];
    if (first && second) return aliases_[{a, b}] = tags_may_alias(module(side), first, second);
  }
  return true;
}

bool Vocabulary::is_within(Tag narrow, Tag wide) {
  if (wide == 0 || narrow == wide) return true;
  if (narrow == 0) return false;
  if (const bool* found = inclusions_.find({narrow, wide})) return *found;
  const auto side_of = [&](Tag tag) { return tag_nodes_[tag][0] ? Side::kSource : Side::kTarget; };
  const auto node_of = [&](Tag tag) { return tag_nodes_[tag][index_of(side_of(tag))]; };
  return inclusions_[{narrow, wide}] =
             is_tag_within(module(side_of(narrow)), node_of(narrow), module(side_of(wide)), node_of(wide));
}

}  // namespace theriac::refine::lockstep
