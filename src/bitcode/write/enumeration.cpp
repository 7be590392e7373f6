#include "bitcode/write/enumeration.h"

#include <algorithm>

#include "base/check.h"
#include "base/error.h"
#include "base/strings.h"
#include "bitcode/codes.h"

namespace theriac::bitcode {

bool mentions_erased_global(const Module& module, Value value) {
  if (value.is_global()) return module[value.global()].erased;
  return module.constants.mentions_global(value) &&
         std::ranges::any_of(module.constants[value].operands,
                             [&](Value part) { return mentions_erased_global(module, part); });
}

bool is_plain_data(const Module& module, const Constant& constant) {
  const Type& lane = module.types[module.types[constant.type].element];
  const auto is_number = [&](Value element) { return module.constants.bits_of(element).has_value(); };
  return (constant.kind == ConstantKind::kAggregate || constant.kind == ConstantKind::kSplat) &&
         (lane.is_integer() || lane.is_float() || lane.is_byte()) && lane.bits >= 8 && lane.bits <= 64 &&
         std::has_single_bit(lane.bits) && std::ranges::all_of(constant.operands, is_number);
}

Value described_value(const Function& fn, Value operand) {
  const bool is_gone =
      operand.is_local() ? fn.is_erased(operand.inst()) : mentions_erased_global(fn.module(), operand);
  return is_gone ? fn.constants().poison(fn.type_of(operand)) : operand;
}

Enumeration::Enumeration(Module& module, LlvmVersion version)
    : module(module), version(version), metadata(module, version) {
  for (const GlobalId id : module.globals()) globals.add(id);
  for (const NamedMetadata& list : module.named_metadata) {
    for (const MetadataId node : list.operands) metadata.add(node);
  }
  for (const GlobalId id : globals.items()) add_header(module[id]);
  for (const GlobalId id : globals.items()) {
    if (module[id].body) add_body(*module[id].body);
  }
  metadata.finish();
  for (const MetadataId id : metadata.values()) add_constant(module.metadata.value(id));

  if (block_numbers_.empty()) return;
  for (const GlobalId id : globals.items()) {
    if (!module[id].body) continue;
    const Function& fn = *module[id].body;
    for (const BlockId block : fn.blocks()) {
      for (const InstId inst : fn.insts(block)) {
        for (const Value operand : fn.operands(inst)) find_block_address_users(id, operand);
      }
    }
  }
}

void Enumeration::add_new_type(TypeId id) {
  const Type& type = module.types[id];
  if (type.element) add_type(type.element);
  for (const TypeId member : type.members) add_type(member);
  types.add(id);
}

void Enumeration::add_constant(Value value) {
  if (value.is_small()) {
    if (!small_numbers_.contains(value)) small_numbers_.insert(value, add_new_constant(value));
  } else if (value.is_pooled()) {
    if (!numbered_constants_.insert(value.constant())) return;
    const uint32_t number = add_new_constant(value);
    pooled_numbers_.grow_to(value.constant()) = number;
  } else if (value.is_global() && !globals.contains(value.global())) {
    throw InputError(module[value.global()].source_offset,
                     quoted(module[value.global()].name) + " needs a declaration to be written as bitcode");
  }
}

// Bitcode has no record for some constants, and needs all operands of others.
Value Enumeration::written_form(Value value) {
  ConstantPool& pool = module.constants;
  if (!value.is_pooled()) return value;
  const Constant& constant = pool[value];
  const auto expression = [&](Opcode op, std::initializer_list<Value> operands) {
    return pool.expression(op, Flags::kNone, constant.type, 0, operands);
  };
  if (constant.kind == ConstantKind::kSplat && module.types[constant.type].scalable && !pool.is_zero(value)) {
    const Value poison = pool.poison(constant.type);
    const Value first =
        expression(Opcode::kInsertElement, {poison, constant.operands[0], pool.integer(kI64, 0)});
    return expression(Opcode::kShuffleVector,
                      {first, poison, pool.zero(module.types.with_shape_of(constant.type, kI32))});
  }
  if (constant.kind == ConstantKind::kPtrAuth) {
    std::array operands = {Value{}, Value{}, pool.zero(kI64), pool.zero(kPtr), pool.zero(kPtr)};
    if (constant.operands.size() > operands.size())
      throw InputError(module.origin.source.first_mention("ptrauth"), "a 'ptrauth' has too many operands");
    std::ranges::copy(constant.operands, operands.begin());
    return pool.with_operands(value, std::span(operands).first(pool.is_zero(operands.back()) ? 4 : 5));
  }
  if (constant.kind == ConstantKind::kBlockAddress) {
    const Global& owner = module[constant.operands[0].global()];
    if (owner.body && !owner.erased) number_address_taken_blocks(*owner.body);
    // If the block is gone, all that is left of its address is that it is not null.
    if (!block_numbers_.contains({constant.operands[0], StringId(constant.extra)}))
      return expression(Opcode::kIntToPtr, {pool.integer(kI32, 1)});
  }
  return value;
}

uint32_t Enumeration::add_new_constant(Value value) {
  value = written_form(value);
  add_type(module.type_of_constant(value));
  if (value.is_pooled() && !module.constants.is_zero(value)) {
    const Constant& constant = module.constants[value];
    if (constant.kind == ConstantKind::kInlineAsm || constant.kind == ConstantKind::kMetadata)
      throw InputError(0, "bitcode can have inline assembly only as a callee, and metadata only in a call");
    if (constant.op == Opcode::kGetElementPtr) add_type(TypeId(constant.extra));
    if (!is_plain_data(module, constant)) {
      for (const Value operand : constant.operands) add_constant(operand);
    }
  }
  constants.push_back({value});
  return value_count() - 1;
}

void Enumeration::add_attributes(AttributeListId list) {
  if (!attribute_lists.add(list)) return;
  for (const AttributeSetId set : module.attributes[list]) {
    if (const TypeId type = module.attributes[set].type) add_type(type);
  }
}

void Enumeration::add_convention(StringId name) {
  if (!name || convention_codes_.contains(name)) return;
  const std::string_view word = module.strings[name];
  const std::optional<uint64_t> code = code_of_convention(word);
  if (!code) {
    throw InputError(
        module.origin.source.first_mention(word),
        "the calling convention " + quoted(word) + " is not known, so it cannot be written as bitcode");
  }
  convention_codes_[name] = *code;
}

void Enumeration::add_attachments(AttachmentsId attachments) {
  if (!attachments || !seen_attachments_.insert(attachments)) return;
  for (const Attachment attachment : module.metadata[attachments]) {
    attachment_kinds.add(StringId(static_cast<uint32_t>(attachment.kind)));
    metadata.add(attachment.node);
  }
}

void Enumeration::add_header(const Global& global) {
  check(global.body || !global.is_definition || !global.is_function(),
        "a definition is written with its body");
  add_type(global.value_type);
  add_type(global.address_type);
  for (const Value value : {global.initializer, global.prefix, global.prologue, global.personality})
    add_constant(value);
  add_attributes(global.attributes);
  add_convention(global.calling_convention);
  add_attachments(global.attachments);
  comdats.add(global.comdat);
  sections.add(global.section);
  collectors.add(global.garbage_collector);
}

void Enumeration::add_body(const Function& fn) {
  for (const BlockId block : fn.blocks()) {
    if (fn.has_records()) add_records(fn, fn.leading_records(block));
    for (const InstId id : fn.insts(block)) {
      add_instruction(fn, id);
      add_location(fn.location(id));
      add_attachments(fn.annotations(id).attachments);
      if (fn.has_records()) add_records(fn, fn.records_after(id));
    }
  }
}

void Enumeration::add_instruction(const Function& fn, InstId id) {
  const Inst& inst = fn[id];
  add_type(inst.type);
  if (is_call_like(inst.op)) return add_call(fn, id);
  std::span<const Value> operands = fn.operands(id);
  switch (inst.op) {
    case Opcode::kGetElementPtr: add_type(inst.source_element_type()); break;
    case Opcode::kAlloca: add_type(inst.allocation().type); break;
    case Opcode::kExtractValue: operands = operands.first(1); break;
    case Opcode::kInsertValue: operands = operands.first(2); break;
    case Opcode::kLoad:
    case Opcode::kStore:
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw:
    case Opcode::kFence:
      if (const StringId scope = inst.access().sync_scope;
          scope && module.sync_scopes[scope] != kFixedSyncScopes[0])
        sync_scopes.add(scope);
      break;
    default: break;
  }
  for (const Value operand : operands) {
    if (!operand.is_local()) add_constant(operand);
  }
}

void Enumeration::add_call(const Function& fn, InstId id) {
  const CallSite& site = module.call_sites[fn[id].call().site];
  if (seen_sites_.insert(fn[id].call().site)) {
    add_type(site.function_type);
    add_attributes(site.attributes);
    add_convention(site.calling_convention);
    for (const Bundle bundle : module.bundles[site.bundles]) {
      // An empty tag would have the null id.
      if (!bundle.tag) throw InputError(fn.annotations(id).source_offset, "a bundle needs a tag");
      bundle_tags.add(bundle.tag);
    }
  }
  std::span<const Value> operands = fn.operands(id);
  if (module.constants.kind(operands[0]) == ConstantKind::kInlineAsm) {
    add_type(kPtr);
    if (assembly_numbers_.insert({operands[0], site.function_type}, value_count()).second)
      constants.push_back({operands[0], site.function_type});
    operands = operands.subspan(1);
  }
  for (const Value operand : operands) {
    if (operand.is_local()) continue;
    module.constants.kind(operand) == ConstantKind::kMetadata
        ? metadata.add(MetadataId(module.constants[operand].extra))
        : add_constant(operand);
  }
}

// An instruction's location is written in place, and needs no number.
void Enumeration::add_location(MetadataId location) {
  if (!location || location == std::exchange(last_location_, location)) return;
  const Location place = module.metadata.location(location);
  metadata.add(place.scope);
  metadata.add(place.inlined_at);
}

void Enumeration::add_records(const Function& fn, Function::RecordRange records) {
  for (const RecordId id : records) {
    const DebugRecord& record = fn[id];
    for (const MetadataId node :
         {record.variable, record.expression, record.assign_id, record.address_expression})
      metadata.add(node);
    version >= kDebugRecordsSince ? metadata.add(record.location) : add_location(record.location);
    if (fn.operands(id).size() == (record.kind == DebugRecord::Kind::kAssign ? 1 : 0))
      metadata.add(module.metadata.tuple({}));
    for (const Value operand : fn.operands(id)) {
      module.constants.kind(operand) == ConstantKind::kMetadata
          ? metadata.add(MetadataId(module.constants[operand].extra))
          : add_constant(described_value(fn, operand));
    }
  }
}

void Enumeration::number_address_taken_blocks(const Function& fn) {
  if (!has_block_numbers_.insert(fn.id())) return;
  uint32_t count = 0;
  for (const BlockId block : fn.blocks()) {
    ++count;
    if (const StringId label = fn.address_label(block)) block_numbers_[{fn.id(), label}] = count;
  }
}

void Enumeration::find_block_address_users(GlobalId user, Value value) {
  if (!value.is_pooled() || !module.constants.mentions_global(value)) return;
  const Constant& constant = module.constants[value];
  for (const Value operand : constant.operands) find_block_address_users(user, operand);
  if (constant.kind != ConstantKind::kBlockAddress || constant.operands[0] == Value(user)) return;
  std::vector<GlobalId>& users = block_address_users_[constant.operands[0].global()];
  if (users.empty() || users.back() != user) users.push_back(user);
}

std::span<const GlobalId> Enumeration::block_address_users(GlobalId id) const {
  const std::vector<GlobalId>* users = block_address_users_.find(id);
  return users != nullptr ? std::span(*users) : std::span<const GlobalId>();
}

}  // namespace theriac::bitcode
