// Pointers of address spaces other than 0.
//
// Memory knows each byte by its object and a flat address, as address space 0 would see it. Each other space
// has its own *view* of an object: an unknown address at which the object starts there. So a pointer keeps
// the bits that the program sees, and is turned into a flat one where it meets memory. Nothing ties the views
// of two objects or of two spaces together. Hence objects may share an address or lie at zero, and pointers
// of different spaces may alias whatever their bits are. Only the low bits, which tell the alignment, agree
// in all views.
//
// That covers more machines than there are, so a counterexample must use one in which each space is a window
// onto the flat addresses.
#include <algorithm>

#include "refine/encode/world.h"

namespace theriac::refine {
namespace {

constexpr uint32_t kSharedLowBits = 8;

std::string in_space(const std::string& name, uint32_t space) {
  return name + " in space " + std::to_string(space);
}

}  // namespace

void World::find_spaces() {
  least_pointer_size_ = std::max(pointer_width_ / 8, 1U);
  const auto note = [&](const Type& type) {
    if (type.is_pointer() && type.address_space != 0) {
      has_other_spaces_ = true;
      least_pointer_size_ = std::min(least_pointer_size_, static_cast<uint32_t>(type.store_size()));
    }
    return false;
  };
  mentions_type(pair_.source, note);
  mentions_type(pair_.target, note);
}

Lane World::pointer_at(Term address, uint32_t space, const Leaks& leaks) {
  Lane lane =
      unknown_pointer(space == 0 ? "address" : in_space("address", space), address, {&address, 1}, leaks);
  lane.space = space;
  if (space == 0) assume_null_has_no_object(lane.bits, lane.object);
  return lane;
}

// Outside address space 0, null is an address like any other.
Lane World::null_in(uint32_t space) {
  return space == 0 ? null() : pointer_at(terms.number(layout_of(space).size.bits, 0), space, {});
}

Approximation World::differs_from_null(const Lane& pointer) {
  return provenance_of_integers(
      Direction::kStricter, is_zero(pointer.bits) && !equal(pointer.object, null_in(pointer.space).object),
      "the provenance of null in another address space");
}

// A pointer to address zero without provenance stands for null, as it does in memory.
void World::relate_to_null(const Lane& unknown) {
  const Approximation differs = differs_from_null(unknown);
  approximations.push_back(differs);
  if (!is_sample()) axioms_.push_back({unknown.bits, !(differs.applies && is_zero(unknown.object))});
}

// The bits of a pointer above its address may select a segment, so the view depends on them.
World::View World::view(Side side, Term object, uint32_t space, Term bits) {
  const uint32_t width = layout_of(space).index_bits;
  if (space == 0) return {begin(side, object), terms.truth(true)};
  if (object.is_zero()) return {terms.number(width, 0), terms.truth(true)};
  if (width > pointer_width_) throw Unsupported("an object in an address space that is wider than space 0");
  const Term flat_begin = begin(side, object);
  Term own_begin = extract(flat_begin, 0, width);
  if (width > kSharedLowBits) {
    std::vector<Term> key = {object, flat_begin};
    if (bits.width() > width) key.push_back(extract(bits, width, bits.width() - width));
    const uint32_t high = width - kSharedLowBits;
    own_begin = concat(
        extract(flat_begin, kSharedLowBits, high) ^ input({.name = in_space("view", space)}, high, key),
        extract(flat_begin, 0, kSharedLowBits));
  }
  const Term size = end(side, object) - flat_begin;
  const Term is_small = is_zero(extract(size, width - 1, pointer_width_ - width + 1));
  const Term fits = is_small && ule(own_begin, own_begin + extract(size, 0, width));
  // A global or a local surely fits its own space.
  const Object* known = find(side, object);
  const bool is_at_home = known != nullptr && known->space == space && bits.width() == width;
  if (inexact_views_.insert(own_begin).second) {
    const Term window =
        concat(input({.name = in_space("window", space)}, 2), terms.number(pointer_width_ - 2, 0));
    approximations.push_back({Direction::kStricter,
                              !fits || !equal(zext(own_begin, pointer_width_), flat_begin + window),
                              "how address spaces are laid out"});
    if (is_at_home && width > kSharedLowBits)
      axioms_.push_back({own_begin[0], implies(is_small, fits) && is_aligned(own_begin, known->align)});
  }
  return {own_begin, is_at_home ? is_small : fits};
}

Lane World::start_of(Side side, const Object& object, uint32_t number) {
  Lane lane = pointer(object.begin, object_number(number));
  if (object.space == 0) return lane;
  const DataLayout::Pointer& layout = layout_of(object.space);
  if (layout.size.bits != layout.index_bits)
    throw Unsupported("a variable whose pointer is wider than its address");
  lane.bits = view(side, lane.object, object.space, terms.number(layout.index_bits, 0)).begin;
  lane.space = object.space;
  return lane;
}

Lane World::flat(Side side, const Lane& pointer) {
  if (pointer.space == 0) return pointer;
  Lane result = pointer.whole();
  result.space = 0;
  result.bits = map_arms(pointer.object, [&](Term arm) {
    const Term start = view(side, arm, pointer.space, pointer.bits).begin;
    const Term offset = zext(zext(pointer.bits, start.width()) - start, pointer_width_);
    return arm.is_zero() ? offset : begin(side, arm) + offset;
  });
  return result;
}

Term World::fits_space(Side side, const Lane& pointer) {
  return map_arms(pointer.object,
                  [&](Term arm) { return view(side, arm, pointer.space, pointer.bits).fits; });
}

Term World::contains(Side side, const Lane& pointer, Term length) {
  const Term is_inside = contains(side, pointer.object, flat(side, pointer).bits, length);
  return pointer.space == 0 ? is_inside : is_inside && fits_space(side, pointer);
}

// A cast keeps the object and the offset in it. The target machine may lack the cast, which is then poison.
Lane World::cast_to_space(Side side, const Lane& pointer, uint32_t space) {
  const uint32_t width = layout_of(space).size.bits;
  if (width != layout_of(space).index_bits || pointer.bits.width() != layout_of(pointer.space).index_bits)
    throw Unsupported("an `addrspacecast` of a pointer that is wider than its address");
  assumptions.emplace("an `addrspacecast` keeps the offsets within an object, and alignment up to 256");
  const std::string name = in_space(in_space("cast", pointer.space), space);
  const Term zero = terms.number(width, 0);
  Lane result = pointer;
  result.space = space;
  result.bits = map_arms(pointer.object, [&](Term arm) {
    // Not even null need stay as it is.
    if (arm.is_zero()) return input({.name = "address after " + name}, width, {&pointer.bits, 1});
    const Term offset = pointer.bits - view(side, arm, pointer.space, pointer.bits).begin;
    return view(side, arm, space, zero).begin + sext(offset, width);
  });
  const Term is_missing = input({.name = "missing " + name}, 0);
  result.poison_if(is_missing || !fits_space(side, pointer));
  approximations.push_back(
      {Direction::kStricter, is_missing || is_zero(pointer.object), "what an `addrspacecast` does"});
  return result;
}

}  // namespace theriac::refine
