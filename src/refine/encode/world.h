// What the two sides of a rewrite share: the objects in memory, the choices that each side makes, the facts
// that hold of any environment, and the places where the encoding is not exact.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "refine/encode/value.h"
#include "semantics/poison/semantics.h"

namespace theriac::refine {

// Objects are numbered. Those that a function allocates itself have the top bit set.
inline constexpr uint32_t kObjectWidth = 12;
inline constexpr uint32_t kFirstLocal = 1U << (kObjectWidth - 1);
inline constexpr uint32_t kBasisWidth = 24;
// Events are numbered from one, in an order in which the source may run them.
inline constexpr uint32_t kLabelWidth = 12;

// A global, a stack slot or a block of the heap.
struct Object {
  std::string name;
  Term begin;
  Term size;
  Align align;
  bool is_heap = false;
  bool is_writable = true;
  bool is_visible = false;  // of a local: something outside the function may learn its address
  Value initializer;        // of a constant, in the module of its side
  GlobalId global;
};

// A local of the source that one of the target stands for.
struct LocalMatch {
  uint32_t source;  // positions in the order of allocation
  uint32_t target;
  Align align;
};

// Proofs hold regardless, but a counterexample counts only if no approximation applies to it.
struct Approximation {
  Term applies;
  std::string what;
  Site site;
  Side side = Side::kSource;
};

// A local that the environment can reach if the condition holds.
struct Reachable {
  Term object;
  Term condition;
};

// Whether it is a vector whose lanes share bytes.
bool is_packed(const TypeTable& types, TypeId type);

class World {
 public:
  World(const Function& source, const Function& target, std::vector<LocalMatch> matches,
        semantics::Dialect poison_dialect);

  const Function& function(Side side) const { return *sides_[index(side)].fn; }
  uint32_t pointer_width() const { return pointer_width_; }
  bool null_is_valid() const { return null_is_valid_; }
  // Whether memory has poison for each bit. Otherwise no access could tell that from poison for each byte.
  bool has_poison_bits() const { return has_poison_bits_; }
  Term object_number(uint32_t number) { return terms.number(kObjectWidth, number); }
  Term label(uint32_t number) { return terms.number(kLabelWidth, number); }
  Lane pointer(Term address, Term object) {
    return {address, terms.truth(false), object, terms.number(kBasisWidth, 0)};
  }

  // Objects.
  Lane global(Side side, GlobalId id);
  Lane allocate(Side side, std::string name, Term size, Align align, bool is_heap);
  // Null unless the term is the number of a global or local.
  Object* find(Side side, Term object);
  std::vector<Object> locals(Side side) const;
  // Marks the locals on whose address the term depends.
  void expose(Side side, Term term);
  Term begin(Side side, Term object);
  Term is_writable(Side side, Term object);
  Term is_heap(Side side, Term object);
  // The label of the call that frees an object, if any does.
  Term death(Term object);
  // Whether so many bytes from the address lie in the object. With none, its end counts too.
  Term contains(Side side, Term object, Term address, Term length);
  Term is_constant_global(Term object);

  // A value that the environment makes up: one for each name and operands.
  Lanes unknown(const std::string& name, std::span<const Slot> slots, std::span<const Term> operands,
                std::span<const Reachable> reachable);
  Term unknown_object(const std::string& name, std::span<const Term> operands,
                      std::span<const Reachable> reachable);
  void assume_null_has_no_object(Term address, Term object);

  // Choices. Those of the source are first tried with the target's choices of the same origin.
  Term choice(Side side, const std::string& origin, uint32_t width);
  Term undef(Side side, const std::string& origin, uint32_t width);
  uint32_t choice_count() const { return choice_count_; }
  bool source_has_choices() const { return source_has_choices_; }
  // What another use of the lane sees.
  Lane draw(const Lane& lane);
  // Chooses its undef parts once and for all.
  Lane pin(Side side, const Lane& lane);
  // With zero for each undef.
  Term without_undef(Term term);
  // Returns when the lane is poison or could differ between uses. Otherwise it equals what it is changed to.
  Term settle(Lane& lane);

  // The facts about the environment that bear on a formula.
  Term axioms(Term formula);
  // That the objects of a formula do not overlap, which few proofs need.
  Term separation(Term formula);

  const semantics::Dialect dialect;
  smt::Terms terms;
  std::vector<Approximation> approximations;
  // The result of a float operation, and the same without the choice of a NaN.
  smt::TermMap<Term> plain_floats;
  // The arguments whose bits under the poison have served the target as a filling.
  smt::TermSet filled_arguments;
  // The memory that the first call of each function without side effects has read.
  std::map<std::string, std::string> first_reads;

 private:
  struct PerSide {
    const Function* fn = nullptr;
    std::map<uint32_t, Object> objects;
    std::vector<uint32_t> locals;
  };
  struct Axiom {
    Term subject;  // it matters only to formulas that mention this
    Term fact;
  };

  static size_t index(Side side) { return static_cast<size_t>(side); }
  Object describe_global(Side side, GlobalId id, uint32_t number);
  Term aligned_address(uint32_t number, Align align, uint8_t traits);
  void add_bounds_axiom(const Object& object, uint32_t number);
  std::pair<Term, Term> unknown_bounds(Term object);
  Lane replace_undef(const Lane& lane, FunctionRef<Term(Term)> replacement);

  std::array<PerSide, 2> sides_;
  std::vector<LocalMatch> matches_;
  uint32_t pointer_width_;
  bool null_is_valid_;
  bool has_poison_bits_;
  std::map<std::string, uint32_t> global_numbers_;
  std::vector<Axiom> axioms_;
  smt::TermSet bounded_;
  std::vector<Term> unknown_objects_;
  uint32_t choice_count_ = 0;
  bool source_has_choices_ = false;
};

}  // namespace theriac::refine
