#include "refine/concrete/input.h"

#include "interp/cell.h"
#include "interp/promises/unchecked.h"
#include "semantics/evaluate.h"
#include "text/printer.h"

namespace theriac::refine::concrete {
namespace {

constexpr size_t kMaxParts = 4096;
// For an array that is declared without its length.
constexpr int64_t kUnknownArraySize = 1024;
constexpr uint64_t kGapBetweenBlocks = 64;
// A data layout may promise that all functions are aligned.
constexpr Align kFunctionAlignment = Align::of(64);

void add_parts(const TypeTable& types, TypeId id, uint64_t bit_offset, std::vector<Part>& parts) {
  const Type& type = types[id];
  if (id == kVoid || id == kMetadataType) return;
  if (type.scalable) throw interp::Failure{"cannot model scalable vectors"};
  if (type.is_vector() || type.is_aggregate()) {
    if (parts.size() + type.element_count() > kMaxParts)
      throw interp::Failure{"a value has too many elements"};
    // Nested arrays of empty structs have no parts, but any number of elements.
    if (type.is_array() && type.has_fixed_size() && type.alloc_size() == 0 && type.element_count() > 1)
      throw interp::Failure{"cannot model an array of empty elements"};
    for (uint64_t i = 0; i < type.element_count(); ++i) {
      const uint64_t start = type.is_vector() ? i * types[type.element].bits : 8 * types.offset_of(id, i);
      add_parts(types, type.element_at(i), bit_offset + start, parts);
    }
    return;
  }
  const std::optional<LaneType> lane =
      type.is_byte() ? LaneType::integer(static_cast<uint32_t>(type.bits)) : semantics::lane_type(types, id);
  if (!lane || (type.is_float() && type.format == FloatFormat::kPpcDoubleDouble))
    throw interp::Failure{"cannot model a value of this type"};
  parts.push_back({*lane, static_cast<int64_t>(bit_offset / 8)});
}

int64_t size_of(const Module& module, GlobalId id) {
  const Global& global = module[id];
  if (!global.is_variable()) return 0;
  const Type& type = module.types[global.value_type];
  const auto size = static_cast<int64_t>(type.has_fixed_size() ? type.alloc_size() : 0);
  return size == 0 && !global.is_definition ? kUnknownArraySize : size;
}

}  // namespace

Datum Datum::pointer(uint32_t object, int64_t offset, uint32_t width) {
  Datum datum = number(LaneType::pointer(width), WideInt::from_signed(width, offset));
  datum.object = object;
  return datum;
}

std::vector<Part> parts_of(const TypeTable& types, TypeId type) {
  std::vector<Part> parts;
  add_parts(types, type, 0, parts);
  return parts;
}

uint32_t Input::add(Block block, Align align, uint64_t room) {
  block.address = align.round_up(next_address + room) | align.bytes();
  next_address = block.address + room + kGapBetweenBlocks;
  blocks.push_back(std::move(block));
  return static_cast<uint32_t>(blocks.size());
}

uint32_t Input::add_global(const Pair& pair, Side side, GlobalId id) {
  const Module& module = function_of(pair, side).module();
  const Module& other = function_of(pair, opposite(side)).module();
  const Global& global = module[id];
  if (!global.is_function() && !global.is_variable()) throw interp::Failure{"cannot model an alias"};
  for (const Attachment attachment : module.metadata[global.attachments]) {
    if (!interp::is_accounted_for(features::Category::kMetadata, module.metadata.name(attachment.kind)))
      throw interp::Failure{"cannot model the metadata of a global"};
  }
  const GlobalId twin = pair.globals.twin(side, id);
  const bool is_fixed = global.is_function() || pair.globals.fixed_contents(side, module, id);
  Block block{.name = global.name.empty() ? print_constant(module, id) : "@" + std::string(global.name),
              .high = size_of(module, id),
              .is_writable = global.is_variable() && !global.is_constant,
              .is_fixed = is_fixed,
              .is_read = pair.globals.usage(side, id).is_read,
              .is_internal = global.has_local_linkage()};
  block.global[index_of(side)] = id;
  block.global[index_of(opposite(side))] = twin;
  Align align = std::max(alignment_of(module, id), global.is_function() ? kFunctionAlignment : Align());
  block.is_understood = pair.globals.spans_two_modules() && !is_fixed && (block.is_internal || !twin);
  if (twin) {
    align = std::max(align, alignment_of(other, twin));
    const bool is_twin_fixed =
        other[twin].is_function() || pair.globals.fixed_contents(opposite(side), other, twin);
    block.is_understood |= is_twin_fixed != is_fixed || size_of(other, twin) != block.high;
    block.high = std::max(block.high, size_of(other, twin));
  }
  block.is_movable = !twin || block.is_understood || (is_fixed && global.is_definition) ||
                     global.unnamed_addr == UnnamedAddr::kGlobal;
  const uint64_t room = block.size();
  return add(std::move(block), align, room);
}

}  // namespace theriac::refine::concrete
