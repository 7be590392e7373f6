// A *slice* is the range of a slot's bytes that one instruction touches, and a *partition* is a range that
// gets a home of its own: a variable, which will become SSA values, or a smaller alloca. This file cuts a
// slice into one *piece* for each partition that it overlaps, and redoes the access piece by piece:
//
//   slot:  | i32 a | i32 b |          memcpy(slot, p, 8)     =>     a = load p;  b = load p + 4
//
// A read of a variable is a placeholder load, which variables.h replaces once all accesses are known. A write
// of less than a whole variable reads the variable, and overwrites some of its bits. A write to a partition
// that is never read is dropped.
//
// Memory keeps poison for each byte, while an integer is poison as a whole. So where bytes that were only
// copied are put together in an integer, they are frozen first; see the opening of sroa.cpp.
#include "passes/sroa/slice_rewriter.h"

#include "ir/call.h"
#include "ir/views.h"
#include "passes/util/byte_retyper.h"
#include "passes/util/flags_and_metadata.h"

namespace theriac::sroa {

SliceRewriter::Piece SliceRewriter::piece_in(const Partition& partition) const {
  const uint32_t begin = std::max(partition.begin, slice_.begin);
  return {partition, begin - partition.begin, begin - slice_.begin,
          std::min(partition.end, slice_.end) - begin};
}

TypeId SliceRewriter::bytes_for(const Piece& piece) const {
  return type_for_moving(fn_.types(), piece.size, slots_.uses_byte_types());
}

// Unknown bytes come in as bytes, unless the partition's own type loses nothing that is ever read.
TypeId SliceRewriter::type_for_copying_in(const Piece& piece) {
  const Partition& partition = piece.partition;
  const bool fits =
      partition.variable != nullptr && piece.size == partition.size() && !partition.freezes_copies;
  return fits ? partition.type : bytes_for(piece);
}

TypeId SliceRewriter::type_for_copying_out(const Piece& piece) {
  const Partition& partition = piece.partition;
  if (partition.variable == nullptr) return bytes_for(piece);
  if (piece.size == partition.size()) return partition.type;
  const bool keeps_provenance = slots_.uses_byte_types() && fn_.types().is_pointer(partition.type);
  return keeps_provenance || is_moved_bytes(fn_.types(), partition.type)
             ? bytes_for(piece)
             : builder_.integer_of_size(piece.size);
}

Value SliceRewriter::extract(Value whole, uint32_t offset, TypeId type) {
  if (!is_moved_bytes(fn_.types(), fn_.type_of(whole)) || is_moved_bytes(fn_.types(), type))
    return builder_.extract(whole, offset, type);
  const InstId placeholder = builder_.freeze(fn_.constants().poison(type));
  pending_.push_back({placeholder, whole, offset});
  return placeholder;
}

InstId SliceRewriter::report(InstId id) {
  slots_.add_user(id);
  return id;
}

SliceRewriter::AlignedPointer SliceRewriter::offset(AlignedPointer base, uint64_t bytes) {
  if (bytes == 0) return base;
  const Value pointer = builder_.pointer_add(base.pointer, static_cast<int64_t>(bytes),
                                             Flags::kInBounds | Flags::kNusw | Flags::kNuw);
  return {report(pointer.inst()), base.align.at_offset(bytes)};
}

SliceRewriter::AlignedPointer SliceRewriter::home_of(const Piece& piece) {
  const InstId alloca = piece.partition.alloca;
  return offset({alloca, fn_[alloca].allocation().align}, piece.in_partition);
}

SliceRewriter::AlignedPointer SliceRewriter::other_end_of_copy(const Piece& piece) {
  if (const std::optional<StoreRef> store = as<StoreRef>(fn_, slice_.inst)) {
    const AccessRef access(fn_, slice_.kind == Slice::Kind::kCopyIn ? store->value().inst() : slice_.inst);
    return offset({access.address(), access.align()}, piece.in_slice);
  }
  const MemCpyRef copy(fn_, slice_.inst);
  return offset(slice_.kind == Slice::Kind::kCopyIn
                    ? AlignedPointer{copy.source(), copy.source_align()}
                    : AlignedPointer{copy.destination(), copy.destination_align()},
                piece.in_slice);
}

Value SliceRewriter::length_of(const Piece& piece) const {
  const std::optional<MemIntrinsicRef> call = as<MemIntrinsicRef>(fn_, slice_.inst);
  return fn_.constants().integer(call ? fn_.type_of(call->length()) : kI32, piece.size);
}

InstId SliceRewriter::with_field_type(InstId access, const Piece& piece) {
  edit_.set_attachment(access, AttachmentKind::kTbaa,
                       type_tag_of_copy(fn_, slice_.inst, piece.in_slice, piece.size));
  return report(access);
}

Value SliceRewriter::read(const Piece& piece, TypeId type) {
  Variable* variable = piece.partition.variable;
  if (variable == nullptr) {
    const AlignedPointer home = home_of(piece);
    return report(builder_.load(type, home.pointer, home.align));
  }
  const InstId placeholder = builder_.load(variable->type, fn_.constants().poison(kPtr), {});
  variable->accesses.push_back({.place = slice_.inst, .load = placeholder});
  return extract(placeholder, piece.in_partition, type);
}

void SliceRewriter::write(const Piece& piece, Value value) {
  Variable* variable = piece.partition.variable;
  if (variable == nullptr) {
    const AlignedPointer home = home_of(piece);
    report(builder_.store(value, home.pointer, home.align));
    return;
  }
  const uint32_t whole_size = piece.partition.size();
  if (piece.size < whole_size) {
    value = builder_.overwrite(read({piece.partition, 0, 0, whole_size}, variable->type), piece.in_partition,
                               value);
  } else {
    // Memory would have kept the poison of each lane apart.
    if (fn_.types()[fn_.type_of(value)].is_vector() && !fn_.types()[variable->type].is_vector() &&
        !fn_.types()[variable->type].is_byte())
      value = builder_.freeze(value);
    value = builder_.extract(value, 0, variable->type);
  }
  variable->accesses.push_back({.place = slice_.inst, .stored = value});
}

void SliceRewriter::write_copied(const Piece& piece, Value value) {
  write(piece, piece.partition.freezes_copies ? builder_.freeze(value) : value);
}

Value SliceRewriter::rewrite_load_of_bytes(std::span<Partition> partitions) {
  const auto carries_pointers = [&](const Partition& partition) {
    return carries_provenance(fn_.types(), type_for_copying_out(piece_in(partition)));
  };
  if (fn_.types().has_byte_lanes(slice_.type) && std::ranges::any_of(partitions, carries_pointers)) {
    Value bytes = fn_.constants().poison(slice_.type);
    for (const Partition& partition : partitions) {
      const Piece piece = piece_in(partition);
      bytes = builder_.overwrite(bytes, piece.in_slice, read(piece, type_for_copying_out(piece)));
    }
    return bytes;
  }
  // Numbers are put together in an integer, so each is frozen first.
  const TypeId integer = builder_.integer_of_size(slice_.end - slice_.begin);
  Value result;
  for (const Partition& partition : partitions) {
    const Piece piece = piece_in(partition);
    result = builder_.assemble(result, integer, piece.in_slice,
                               builder_.freeze(read(piece, type_for_copying_out(piece))));
  }
  return builder_.cast(Opcode::kBitCast, result, slice_.type);
}

Value SliceRewriter::rewrite_load(std::span<Partition> partitions) {
  if (partitions.size() == 1) return read(piece_in(partitions[0]), slice_.type);
  if (is_moved_bytes(fn_.types(), slice_.type)) return rewrite_load_of_bytes(partitions);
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
  const AlignedPointer other = other_end_of_copy(piece);
  if (piece.partition.variable == nullptr) {
    const AlignedPointer home = home_of(piece);
    const AlignedPointer to = copies_in ? home : other;
    const AlignedPointer from = copies_in ? other : home;

    // An inline form promises that no function is called.
    const bool is_inline = intrinsic_of(fn_, slice_.inst) == Intrinsic::kMemCpyInline;
    report(builder_.transfer(is_inline ? Intrinsic::kMemCpyInline : Intrinsic::kMemCpy, to.pointer, to.align,
                             from.pointer, from.align, length_of(piece)));
  } else if (copies_in) {
    write_copied(
        piece, with_field_type(builder_.load(type_for_copying_in(piece), other.pointer, other.align), piece));
  } else {
    with_field_type(builder_.store(read(piece, type_for_copying_out(piece)), other.pointer, other.align),
                    piece);
  }
}

void SliceRewriter::rewrite_piece(const Piece& piece) {
  const InstId id = slice_.inst;
  Variable* variable = piece.partition.variable;
  switch (slice_.kind) {
    case Slice::Kind::kStore: {
      const Value value = StoreRef(fn_, id).value();
      if (is_moved_bytes(fn_.types(), slice_.type))
        return write_copied(piece, extract(value, piece.in_slice, type_for_copying_in(piece)));
      const bool is_whole = piece.size == slice_.end - slice_.begin;
      return write(
          piece,
          is_whole ? value : builder_.extract(value, piece.in_slice, builder_.integer_of_size(piece.size)));
    }
    case Slice::Kind::kFill: {
      if (variable != nullptr)
        return write(piece, builder_.repeat(MemSetRef(fn_, id).byte(), type_for_copying_out(piece)));
      const AlignedPointer home = home_of(piece);

      const AttributeListId aligned =
          fn_.module().attributes.with({}, parameter_slot(0), {.has_align = true, .align = home.align});
      // The same intrinsic, since `memset.inline` must stay one.
      report(builder_.intrinsic(intrinsic_of(fn_, id), kVoid,
                                std::array{home.pointer, MemSetRef(fn_, id).byte(), length_of(piece), kFalse},
                                aligned));
      return;
    }
    case Slice::Kind::kCopyIn:
    case Slice::Kind::kCopyOut: return rewrite_copy(piece);
    case Slice::Kind::kLifetimeStart:
      if (variable != nullptr) return write(piece, fn_.constants().undef(variable->type));
      [[fallthrough]];
    case Slice::Kind::kLifetimeEnd:
      if (variable == nullptr)
        report(builder_.insert(fn_[id].operation(), {called_value(fn_, id), piece.partition.alloca}));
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
  const AccessRef access(fn_, slice_.inst);
  return expand(slice_.type, {access.address(), access.align()}, access.is_load() ? Value{} : access.value());
}

Value SliceRewriter::expand(TypeId type, AlignedPointer address, Value stored) {
  const TypeTable& types = fn_.types();
  if (!types[type].is_aggregate())
    return report(stored ? builder_.store(stored, address.pointer, address.align)
                         : builder_.load(type, address.pointer, address.align));
  Value loaded = stored ? Value{} : fn_.constants().poison(type);
  for (uint32_t i = 0; i < types[type].element_count(); ++i) {
    const AlignedPointer place = offset(address, types.offset_of(type, i));
    const Value member =
        expand(types[type].element_at(i), place, stored ? builder_.extract_value(stored, i) : Value{});
    if (!stored) loaded = builder_.insert_value(loaded, member, i);
  }
  return loaded;
}

}  // namespace theriac::sroa
