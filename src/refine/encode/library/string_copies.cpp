// The functions that write.
#include "refine/encode/aliasing.h"
#include "refine/encode/library/formats.h"
#include "refine/encode/library/strings.h"

namespace theriac::refine {
namespace {

Lane advanced(Lane pointer, Term bytes) {
  pointer.bits = pointer.bits + bytes;
  return pointer;
}

Term smaller(Term a, Term b) { return ite(ult(a, b), a, b); }

}  // namespace

Chunk StringModels::constant_byte(uint8_t value) {
  return context_.memory.chunk_of({context_.terms.number(8, value), context_.never()});
}

void StringModels::fill(State& state, const Lane& to, const Chunk& byte, Term length) {
  const Lane place = checked_pointer(state, to, length, true);
  context_.has_stored_undef |= byte.lane.has(smt::kUndef) || !byte.uninitialized.is_zero();
  context_.memory.fill(state.memory, place, length, byte);
}

void StringModels::copy(State& state, const Lane& to, const Lane& from, Term length, Overlap overlap) {
  const Lane source = checked_pointer(state, from, length, false);
  const Lane place = checked_pointer(state, to, length, true);
  context_.has_stored_undef |= !context_.memory.locals_among(source.object).empty();
  if (overlap == Overlap::kForbidden) {
    const Term overlaps = ult(place.bits - source.bits, length) || ult(source.bits - place.bits, length);
    context_.undefined_if(state,
                          equal(place.object, source.object) && !equal(place.bits, source.bits) && overlaps,
                          "the two ranges of a memcpy overlap");
  }
  promises_.note_copy(state, place, source);
  context_.memory.copy(state.memory, place, source, length);
}

// Unlike `memcpy`, a function on strings may not even copy one onto itself.
void StringModels::forbid_overlap(const State& state, const Lane& to, Term written, const Lane& from,
                                  Term read) {
  const Term overlaps = accesses_overlap({.place = to, .length = written}, {.place = from, .length = read});
  context_.undefined_if(state, overlaps && !is_zero(written) && !is_zero(read), "a string overlaps its copy");
}

Lanes StringModels::run_writer(std::string_view name, const Callee& callee, State& state) {
  const auto given = [&](size_t i) { return callee.arguments[i].lanes[0]; };
  const auto argument = [&](size_t i) { return defined(state, given(i)); };
  const Term one = context_.world.bytes(1);
  if (name == "sprintf" || name == "snprintf") return {print(state, callee, name == "snprintf")};
  if (name == "bzero") {
    fill(state, given(0), constant_byte(0), argument(1).bits);
    return {};
  }
  if (name == "bcopy") {
    copy(state, given(1), given(0), argument(2).bits, Overlap::kAllowed);
    return {};
  }
  if (name == "memset") {
    const Chunk byte = context_.memory.chunk_of({extract(given(1).bits, 0, 8), given(1).poison});
    fill(state, given(0), byte, argument(2).bits);
    return {given(0)};
  }
  if (name.starts_with("mem")) {
    const Term length = argument(2).bits;
    copy(state, given(0), given(1), length, name == "memmove" ? Overlap::kAllowed : Overlap::kForbidden);
    return {name == "mempcpy" ? advanced(given(0), length) : given(0)};
  }

  const Term limit = name == "strncpy" || name == "stpncpy" || name == "strncat" ? argument(2).bits : Term();
  const Lane to = argument(0);
  const Lane from = argument(1);
  const bool appends = name.ends_with("cat");
  const Lane start = appends ? advanced(to, length_of(state, to)) : to;
  const Term length = length_of(state, from, limit);
  const Term zeros = limit.exists() && !appends ? limit - length : one;
  forbid_overlap(state, start, length + zeros, from,
                 limit.exists() ? smaller(length + one, limit) : length + one);
  const Lane end = advanced(start, length);
  copy(state, start, from, length, Overlap::kAllowed);
  fill(state, end, constant_byte(0), zeros);
  return {name.starts_with("stp") ? end : to};
}

Lane StringModels::print(State& state, const Callee& callee, bool is_bounded) {
  World& world = context_.world;
  std::vector<Piece> pieces = formatted_pieces(context_, state, callee, is_bounded ? 2 : 1).value();
  std::vector<Term> lengths;
  for (Piece& piece : pieces) {
    piece.value = defined(state, piece.value);
    lengths.push_back(piece.kind == Piece::Kind::kString ? length_of(state, piece.value)
                      : piece.kind == Piece::Kind::kText ? world.bytes(piece.text.size())
                                                         : world.bytes(1));
  }
  const Term size = is_bounded ? defined(state, callee.arguments[1].lanes[0]).bits : ~world.bytes(0);
  const Term terminator = world.bytes(size.is_zero() ? 0 : 1);
  const Lane to = defined(state, callee.arguments[0].lanes[0], !is_zero(size));
  Term total = world.bytes(0);
  Term written = total;
  for (size_t i = 0; i < pieces.size(); ++i) {
    const Term length = is_bounded ? smaller(lengths[i], size - terminator - written) : lengths[i];
    if (pieces[i].kind == Piece::Kind::kCharacter) {
      const Chunk byte = context_.memory.chunk_of({extract(pieces[i].value.bits, 0, 8), context_.never()});
      fill(state, advanced(to, written), byte, length);
    } else {
      copy(state, advanced(to, written), pieces[i].value, length, Overlap::kForbidden);
    }
    total = total + lengths[i];
    written = written + length;
  }
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (pieces[i].kind == Piece::Kind::kString)
      forbid_overlap(state, to, written + terminator, pieces[i].value, lengths[i] + terminator);
  }
  fill(state, advanced(to, written), constant_byte(0), terminator);
  return {zext(total, context_.types().integer_width(context_.inst().type)), context_.never()};
}

}  // namespace theriac::refine
