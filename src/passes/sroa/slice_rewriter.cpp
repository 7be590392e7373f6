#include "passes/sroa/slice_rewriter.h"

#include "ir/call.h"

namespace theriac::sroa {

SliceRewriter::Piece SliceRewriter::piece_in(const Partition& partition) const {
  const uint32_t begin = std::max(partition.begin, slice_.begin);
  return {partition, begin - partition.begin, begin - slice_.begin,
          std::min(partition.end, slice_.end) - begin};
}

TypeId SliceRewriter::type_for_copying(const Piece& piece) {
  return piece.size == piece.partition.size() ? piece.partition.type : builder_.integer_of_size(piece.size);
}

InstId SliceRewriter::report(InstId id) {
  slots_.add_user(id);
  return id;
}

SliceRewriter::Address SliceRewriter::offset(Address base, uint64_t bytes) {
  if (bytes == 0) return base;
  const Value pointer = builder_.pointer_add(base.pointer, static_cast<int64_t>(bytes),
                                             Flags::kInBounds | Flags::kNusw | Flags::kNuw);
  return {report(pointer.inst()), base.align.at_offset(bytes)};
}

SliceRewriter::Address SliceRewriter::home_of(const Piece& piece) {
  const InstId alloca = piece.partition.alloca;
  return offset({alloca, fn_[alloca].allocation().align}, piece.in_partition);
}

SliceRewriter::Address SliceRewriter::argument_address(uint32_t argument, const Piece& piece) {
  const CallRef call(fn_, slice_.inst);
  return offset({call.argument(argument), call.site_attributes(parameter_slot(argument)).align},
                piece.in_slice);
}

// `!tbaa.struct` lists the offset, size and type of each field that a copy moves.
InstId SliceRewriter::with_field_type(InstId access, const Piece& piece) {
  const MetadataTable& metadata = fn_.module().metadata;
  const std::span<const MetadataId> fields =
      metadata.tuple_operands(fn_.attachment(slice_.inst, AttachmentKind::kTbaaStruct));
  const auto number = [&](size_t i) { return fn_.constants().unsigned_value(metadata.value(fields[i])); };
  for (size_t i = 0; i + 2 < fields.size(); i += 3) {
    if (number(i) == piece.in_slice && number(i + 1) == piece.size)
      edit_.set_attachment(access, AttachmentKind::kTbaa, fields[i + 2]);
  }
  return report(access);
}

Value SliceRewriter::read(const Piece& piece, TypeId type) {
  Variable* variable = piece.partition.variable;
  if (variable == nullptr) {
    const Address home = home_of(piece);
    return report(builder_.load(type, home.pointer, home.align));
  }
  const InstId placeholder = builder_.load(variable->type, fn_.constants().poison(kPtr), {});
  variable->accesses.push_back({.place = slice_.inst, .load = placeholder});
  return builder_.extract(placeholder, piece.in_partition, type);
}

void SliceRewriter::write(const Piece& piece, Value value) {
  Variable* variable = piece.partition.variable;
  if (variable == nullptr) {
    const Address home = home_of(piece);
    report(builder_.store(value, home.pointer, home.align));
    return;
  }
  const uint32_t whole_size = piece.partition.size();
  if (piece.size < whole_size) {
    value = builder_.overwrite(read({piece.partition, 0, 0, whole_size}, variable->type), piece.in_partition,
                               value);
  } else {
    // Memory would have kept the poison of each lane apart.
    if (fn_.types()[fn_.type_of(value)].is_vector() && !fn_.types()[variable->type].is_vector())
      value = builder_.freeze(value);
    value = builder_.extract(value, 0, variable->type);
  }
  variable->accesses.push_back({.place = slice_.inst, .stored = value});
}

Value SliceRewriter::rewrite_load(std::span<Partition> partitions) {
  if (partitions.size() == 1) return read(piece_in(partitions[0]), slice_.type);
  Value result;
  for (const Partition& partition : partitions) {
    const Piece piece = piece_in(partition);
    result = builder_.assemble(result, slice_.type, piece.in_slice,
                               read(piece, builder_.integer_of_size(piece.size)));
  }
  return result ? result : fn_.constants().undef(slice_.type);
}

void SliceRewriter::rewrite_copy(const Piece& piece) {
  const bool copies_in = slice_.kind == Slice::Kind::kCopyIn;
  const Address other = argument_address(copies_in ? 1 : 0, piece);
  if (piece.partition.variable == nullptr) {
    const Address home = home_of(piece);
    const Address to = copies_in ? home : other;
    const Address from = copies_in ? other : home;
    const Value length = fn_.constants().integer(fn_.type_of(fn_.operand(slice_.inst, 3)), piece.size);
    report(builder_.transfer(Intrinsic::kMemCpy, to.pointer, to.align, from.pointer, from.align, length));
  } else if (copies_in) {
    write(piece, with_field_type(builder_.load(type_for_copying(piece), other.pointer, other.align), piece));
  } else {
    with_field_type(builder_.store(read(piece, type_for_copying(piece)), other.pointer, other.align), piece);
  }
}

void SliceRewriter::rewrite_piece(const Piece& piece) {
  const InstId id = slice_.inst;
  Variable* variable = piece.partition.variable;
  switch (slice_.kind) {
    case Slice::Kind::kStore: {
      const Value value = fn_.operand(id, 0);
      const bool is_whole = piece.size == slice_.end - slice_.begin;
      return write(
          piece,
          is_whole ? value : builder_.extract(value, piece.in_slice, builder_.integer_of_size(piece.size)));
    }
    case Slice::Kind::kFill: {
      if (variable != nullptr)
        return write(piece, builder_.repeat(fn_.operand(id, 2), type_for_copying(piece)));
      const Address home = home_of(piece);
      const Value length = fn_.constants().integer(fn_.type_of(fn_.operand(id, 3)), piece.size);
      report(builder_.fill(home.pointer, home.align, fn_.operand(id, 2), length));
      return;
    }
    case Slice::Kind::kCopyIn:
    case Slice::Kind::kCopyOut: return rewrite_copy(piece);
    case Slice::Kind::kLifetimeStart:
      if (variable != nullptr) return write(piece, fn_.constants().undef(variable->type));
      [[fallthrough]];
    case Slice::Kind::kLifetimeEnd:
      if (variable == nullptr)
        report(builder_.insert(fn_[id].operation(), {fn_.operand(id, 0), piece.partition.alloca}));
      return;
    default: return;
  }
}

Value SliceRewriter::rewrite(std::span<Partition> partitions) {
  partitions = overlapping(partitions, slice_);
  if (slice_.kind == Slice::Kind::kLoad) return rewrite_load(partitions);
  for (const Partition& partition : partitions) {
    if (partition.is_read) rewrite_piece(piece_in(partition));
  }
  return {};
}

Value SliceRewriter::expand() {
  const InstId id = slice_.inst;
  const Align align = fn_[id].access().align;
  if (slice_.kind == Slice::Kind::kLoad) return expand(slice_.type, {fn_.operand(id, 0), align}, {});
  return expand(slice_.type, {fn_.operand(id, 1), align}, fn_.operand(id, 0));
}

Value SliceRewriter::expand(TypeId type, Address address, Value stored) {
  const TypeTable& types = fn_.types();
  if (!types[type].is_aggregate())
    return report(stored ? builder_.store(stored, address.pointer, address.align)
                         : builder_.load(type, address.pointer, address.align));
  Value loaded = stored ? Value{} : fn_.constants().poison(type);
  for (uint32_t i = 0; i < types[type].element_count(); ++i) {
    const Address place = offset(address, types.offset_of(type, i));
    const Value member =
        expand(types[type].element_at(i), place, stored ? builder_.extract_value(stored, i) : Value{});
    if (!stored) loaded = builder_.insert_value(loaded, member, i);
  }
  return loaded;
}

}  // namespace theriac::sroa
