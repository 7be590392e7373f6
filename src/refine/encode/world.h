// What the two sides of a rewrite share: the objects in memory, the inputs, the nondeterministic values of
// each side, the facts that hold of any environment, and the places where the encoding is not exact.
//
// Undef is a set of values, from which each use picks. A term for such a value has variables with the trait
// `kUndef`, and each use draws new ones. An input that may be undef comes in two forms:
//  - An argument is any set. It is written `base ^ pick`, where the target picks freely. If the pair is wrong
//  for
//    some set, it is wrong for the subset that the target picked, so the source may pick only what the target
//    did.
//  - Memory and the results of calls have a mask of the bits that are undef.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "refine/encode/approximation.h"
#include "refine/encode/globals.h"
#include "refine/encode/guide.h"
#include "refine/encode/sample.h"
#include "semantics/poison/semantics.h"

namespace theriac::refine {

// Objects are numbered. Those that a function allocates itself have the top bit set.
inline constexpr uint32_t kObjectWidth = 12;
inline constexpr uint32_t kFirstLocal = 1U << (kObjectWidth - 1);
// No global has this number. Guessed and sampled pointers point into it.
inline constexpr uint32_t kLargeObject = kFirstLocal - 1;
inline constexpr uint32_t kBasisWidth = 64;
// Events are numbered from one, in an order in which the source may run them.
inline constexpr uint32_t kLabelWidth = 12;

inline const GlobalMap kPartOfOneModule;

// The two functions of a rewrite.
struct Pair {
  const Function& source;
  const Function& target;
  const GlobalMap& globals = kPartOfOneModule;
  uint32_t vscale = 0;  // zero leaves it open, and scalable vectors are then unsupported
};

struct Object {
  enum class Kind : uint8_t { kGlobal, kStack, kByVal, kHeap };

  bool is_heap() const { return kind == Kind::kHeap; }
  bool is_on_stack() const { return kind == Kind::kStack || kind == Kind::kByVal; }

  Kind kind = Kind::kGlobal;
  std::string name;
  Term size;
  Align align;
  uint32_t frame = 0;           // of a stack slot: the activation that it belongs to
  bool is_short_lived = false;  // a stack slot that is not alive all the time, so another may take its place
  Term begin;
  uint64_t least_size = 0;  // of a global that may be larger than its type
  uint32_t position = 0;    // of a local, in the order of allocation
  bool is_writable = true;
  bool is_visible = false;  // of a local: something outside the function may learn its address
  bool is_paired = false;   // of a local: one of the other side stands for it
  bool is_private = false;  // of a global: no pointer but its name reaches it
  bool is_unread = false;   // of a global: nothing in the program reads it
  bool is_mergeable = false;
  bool is_replaceable = false;  // of a global: another module may define it, perhaps as an alias
  Value initializer;            // of a global that never changes, in the module of its side
  GlobalId global;
  uint32_t space = 0;
};

// A local of the source that one of the target stands for.
struct LocalMatch {
  uint32_t source;  // positions in the order of allocation
  uint32_t target;
  Align align;
};

// An object, under a condition.
struct Reachable {
  Term object;
  Term condition;
};

// What the pointers that the environment makes up may be derived from, besides its own objects.
struct Leaks {
  std::vector<Reachable> locals;
  Term bases;  // need not exist
};

// Which environments an encoding covers.
struct Coverage {
  semantics::Dialect dialect;
  bool has_undef_inputs = false;
  std::optional<Sample> sample;  // if so, only that one
  Guide* guide = nullptr;
};

// What a function's `vscale_range` allows: the powers of two from one exponent to another.
struct VscaleRange {
  bool operator==(const VscaleRange&) const = default;

  uint32_t least = 0;
  uint32_t most = 0;
};
std::optional<VscaleRange> vscale_range_of(const Function& fn);

// A fact about the environment that a counterexample must mention, since its inputs do not show it.
struct Circumstance {
  Term holds;
  std::string what;
};

// Whether it is a vector whose lanes share bytes.
bool is_packed(const TypeTable& types, TypeId type);
inline bool is_local(Term object) { return object.is_constant() && object->value.low_word() >= kFirstLocal; }

class World {
 public:
  World(const Pair& pair, Coverage coverage, std::vector<LocalMatch> matches = {});

  const Function& function(Side side) const { return side == Side::kSource ? pair_.source : pair_.target; }
  const AttributeSet& attributes(Side side, uint32_t slot = kFunctionSlot) const {
    return function(side).attributes(slot);
  }
  const GlobalMap& globals() const { return pair_.globals; }
  const semantics::Dialect& dialect() const { return coverage_.dialect; }
  bool has_undef_inputs() const { return coverage_.has_undef_inputs; }
  bool is_sample() const { return coverage_.sample.has_value(); }
  // Null except in a proof by simulation.
  Guide* guide() const { return coverage_.guide; }
  uint32_t pointer_width() const { return pointer_width_; }
  // Whether an object may lie at address zero.
  bool null_is_valid() const { return null_is_valid_; }
  // Whether either side can take a pointer apart: it uses a byte type, or copies memory under LLVM 23.
  bool has_byte_types() const { return has_byte_types_; }
  // Whether memory has poison for each bit. Otherwise no access could tell that from poison for each byte.
  bool has_poison_bits() const { return has_poison_bits_; }
  Term object_number(uint32_t number) { return terms.number(kObjectWidth, number); }
  Term label(uint32_t number) { return terms.number(kLabelWidth, number); }
  Term bytes(uint64_t count) { return terms.number(pointer_width_, count); }
  Term no_bases() { return terms.number(kBasisWidth, 0); }
  Lane pointer(Term address, Term object) { return {address, terms.truth(false), object, no_bases()}; }
  Lane null() { return pointer(bytes(0), object_number(0)); }

  // Scalable vectors: vscale.cpp. The first three throw Unsupported if the pair leaves `vscale` open.
  SmallVector<Slot, 1> slots(const TypeTable& types, TypeId type) const {
    return slots_of(types, type, pair_.vscale);
  }
  // What the sizes and offsets of the type must be multiplied by.
  uint64_t scale(const Type& type) const;
  uint64_t element_count(const Type& type) const {
    return type.element_count() * (type.is_vector() ? scale(type) : 1);
  }
  // 64 bits wide. If it is open, it is any that the source allows.
  Term vscale();
  Term is_vscale_allowed(const Function& fn);

  // Other address spaces: address_spaces.cpp.
  // The size of the narrowest pointer that the pair has.
  uint32_t least_pointer_size() const { return least_pointer_size_; }
  bool has_other_spaces() const { return has_other_spaces_; }
  Lane null_in(uint32_t space);
  // Optimizers take each pointer to address zero for null, so no counterexample may tell the two apart.
  Approximation differs_from_null(const Lane& pointer);
  // A pointer to this address, with a provenance that the environment picks by the address.
  Lane pointer_at(Term address, uint32_t space, const Leaks& leaks);
  // Whether a pointer that is made from an integer may have provenance.
  Term may_reach_objects(const Lane& pointer) {
    return pointer.space != 0 || null_is_valid_ ? terms.truth(true) : !is_zero(pointer.bits);
  }
  // The pointer of address space 0 to the same byte, which is how memory knows it.
  Lane flat(Side side, const Lane& pointer);
  // Whether the pointer's object lies wholly in the pointer's address space.
  Term fits_space(Side side, const Lane& pointer);
  Term contains(Side side, const Lane& pointer, Term length);
  Lane cast_to_space(Side side, const Lane& pointer, uint32_t space);

  // Objects: objects.cpp.
  // The same for twins, and for nothing else.
  std::string identity(Side side, GlobalId id) const;
  Lane global(Side side, GlobalId id);
  // Fills in the address and the position.
  Lane allocate(Side side, Object object);
  // Null unless the term is the number of a global or local.
  Object* find(Side side, Term object);
  std::vector<Object> locals(Side side) const;
  uint32_t local_count(Side side) const {
    return static_cast<uint32_t>(sides_[index_of(side)].locals.size());
  }
  // Whether the object is a global or local for which the test holds.
  Term is_known(Side side, Term object, FunctionRef<bool(const Object&)> test);
  // The same for an object that the environment has picked, and any global of either side.
  Term is_global(Term object, FunctionRef<bool(const Object&)> test);
  // Marks the locals on whose address the term depends.
  void expose(Side side, Term term);
  Term begin(Side side, Term object);
  Term end(Side side, Term object);
  Term is_writable(Side side, Term object);
  Term is_heap(Side side, Term object);
  // The label of the event that frees an object, if any does. Zero if it is dead on entry.
  Term death(Term object) { return input({Role::kDeath}, kLabelWidth, {&object, 1}); }
  // Whether so many bytes from the address lie in the object. With none, its end counts too.
  Term contains(Side side, Term object, Term address, Term length);
  // The facts about the environment that bear on a formula.
  Term axioms(Term formula);
  // That the objects of a formula do not overlap, which few proofs need.
  struct Separation {
    Term certain;  // holds in every environment
    Term usual;  // also keeps apart objects that can take each other's place, such as a freed and a new block
  };
  // Nothing if the objects are too many.
  std::optional<Separation> separation(Term formula);

  // Inputs: one for each origin and operands.
  Term input(const Origin& origin, uint32_t width, std::span<const Term> operands = {});
  // Any value, perhaps poison, but not undef.
  Lanes unknown(const std::string& name, std::span<const Slot> slots, std::span<const Term> operands = {},
                const Leaks& leaks = {}, Role role = Role::kValue);
  // A pointer to this address, with any provenance.
  Lane unknown_pointer(const std::string& name, Term address, std::span<const Term> operands,
                       const Leaks& leaks, Role role = Role::kPointee);
  // Any position in a pointer. Samples have the usual one.
  Term unknown_position(const std::string& name, Term usual, std::span<const Term> operands);
  // The four bytes of `errno`.
  Lane errno_place();
  void assume_null_has_no_object(Term address, Term object);
  // Each of these two gives what it is given unless inputs may be undef.
  Lane as_any_set(Side side, const std::string& name, Lane base);
  Term undef_mask(const std::string& name, uint32_t width, std::span<const Term> operands);
  // The bits of an answer of the environment, any of which may be undef.
  Term maybe_undef(Side side, const std::string& name, Term bits, std::span<const Term> operands);
  // Makes the bits under the mask undef.
  Term with_undef_bits(Side side, Term bits, Term mask);
  // The bits and the mask, if the value is just what `with_undef_bits` has made of an input.
  std::optional<std::pair<Term, Term>> as_masked_input(Term value) const;
  // Whether any input was asked for that could be undef.
  bool meets_undef_inputs() const { return meets_undef_inputs_; }
  // The member besides the base that a set surely has. Zero if the set has only the one.
  Term other_member(Term pick);

  // Nondeterministic values. Those of the source are first tried with the target's of the same origin.
  Term choice(Side side, const Origin& origin, uint32_t width, Term subject = {});
  Term undef(Side side, const Origin& origin, uint32_t width);
  uint32_t choice_count() const { return choice_count_; }
  // Whether the source picks a value once and for all, as `freeze` does.
  bool source_has_choices() const { return source_has_choices_; }
  // What another use of the lane sees.
  Lane draw(const Lane& lane);
  // The same for the lanes of one value, which keep the choices that they share.
  void draw_together(Lanes& lanes);
  // Chooses its undef parts once and for all.
  Lane pin(Side side, const Lane& lane);
  // With zero for each undef.
  Lane without_undef(const Lane& lane);
  Term without_undef(Term term) { return without_undef(Lane{term, terms.truth(false)}).bits; }
  // With a fixed variable for the nth undef of each origin, which keeps only these of its traits.
  Lane with_numbered_undef(const Lane& lane, uint8_t traits);
  // The source's lane, if its nth undef of each origin picks what the nth of the target's lane does.
  Lane imitating(const Lane& source, const Lane& target);
  // Returns when the lane is poison or could differ between uses. Otherwise it equals what it is changed to.
  Term settle(Lane& lane);

  smt::Terms terms;
  std::vector<Approximation> approximations;
  // What a proof takes for granted about this pair, beyond what docs/prove.md says of all.
  std::set<std::string> assumptions;
  std::vector<Circumstance> circumstances;
  // Whether either side calls `free`.
  bool frees_memory = false;

 private:
  struct PerSide {
    std::map<uint32_t, Object> objects;
    std::vector<uint32_t> locals;
  };
  struct Axiom {
    Term subject;  // it matters only to formulas that mention this
    Term fact;
  };
  struct Extent;
  // How one address space sees an object.
  struct View {
    Term begin;
    Term fits;
  };

  const DataLayout::Pointer& layout_of(uint32_t space) const {
    return pair_.source.module().layout().pointer(space);
  }
  void find_spaces();
  View view(Side side, Term object, uint32_t space, Term bits);
  void relate_to_null(const Lane& unknown);
  Lane start_of(Side side, const Object& object, uint32_t number);
  Object describe_global(Side side, GlobalId id, uint32_t number);
  Term aligned_address(uint32_t number, Align align, uint8_t traits);
  void add_bounds_axiom(const Object& object, uint32_t number);
  std::pair<Term, Term> unknown_bounds(Term object);
  Term may_be_one_global(Term a, Term b);
  Term may_overlap(const Extent& a, const Extent& b);
  Lane replace_undef(const Lane& lane, FunctionRef<Term(Term)> replacement);

  Pair pair_;
  Coverage coverage_;
  std::array<PerSide, 2> sides_;
  std::vector<LocalMatch> matches_;
  uint32_t pointer_width_;
  bool null_is_valid_;
  bool has_byte_types_;
  bool has_poison_bits_;
  bool has_other_spaces_ = false;
  uint32_t least_pointer_size_ = 0;
  smt::TermSet inexact_views_;
  std::map<std::string, uint32_t> global_numbers_;
  std::vector<Axiom> axioms_;
  smt::TermSet bounded_;
  std::vector<Term> unknown_objects_;
  std::map<Origin, std::pair<Term, Term>> masked_inputs_;
  uint32_t choice_count_ = 0;
  bool source_has_choices_ = false;
  bool meets_undef_inputs_ = false;
};

}  // namespace theriac::refine
