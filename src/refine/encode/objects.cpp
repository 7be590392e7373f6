// The objects in memory: their addresses and sizes, and the facts that hold of any layout.
#include <algorithm>

#include "refine/encode/features.h"
#include "refine/encode/world.h"
#include "text/printer.h"

namespace theriac::refine {
namespace {

constexpr uint32_t kMaxLocals = kFirstLocal / 2;
constexpr uint32_t kMaxGlobals = kFirstLocal / 2;
// Separating objects takes a comparison for each pair.
constexpr size_t kMaxSeparatedObjects = 48;

// The variable in an address, without the zeros of its alignment.
Term variable_of(const Object& object) {
  return object.begin.is(smt::Op::kConcat) ? object.begin[0] : object.begin;
}

smt::TermSet terms_of(Term formula) {
  const std::vector<Term> all = smt::subterms({&formula, 1});
  return {all.begin(), all.end()};
}

}  // namespace

struct World::Extent {
  Term object;
  Term begin;
  Term end;
  const Object* known = nullptr;
  std::optional<Side> side;  // of a local
};

Term World::aligned_address(uint32_t number, Align align, uint8_t traits) {
  const uint32_t low = std::min<uint32_t>(align.log2, pointer_width_ - 1);
  const Term high = terms.symbol({Role::kAddress, std::to_string(number)}, pointer_width_ - low, {}, traits);
  return low == 0 ? high : concat(high, terms.number(low, 0));
}

void World::add_bounds_axiom(const Object& object, uint32_t number) {
  const Term subject = variable_of(object);
  // An allocation that is too large fails, so nothing is known of its place.
  axioms_.push_back({subject, !is_zero(object.begin) && (bit(object.size, pointer_width_ - 1) ||
                                                         ule(object.begin, object.begin + object.size))});
  if (number >= kFirstLocal || is_sample()) return;
  // An unknown pointer may point to this global.
  const std::array self{object_number(number)};
  axioms_.push_back(
      {subject, equal(input({Role::kBegin}, pointer_width_, self), object.begin) &&
                    equal(input({Role::kEnd}, pointer_width_, self), object.begin + object.size) &&
                    equal(input({Role::kWritable}, 0, self), terms.truth(object.is_writable)) &&
                    !input({.name = "heap"}, 0, self) && equal(death(self[0]), ~label(0))});
}

std::string World::identity(Side side, GlobalId id) const {
  const GlobalId in_target = side == Side::kTarget ? id : globals().twin(side, id);
  return in_target ? "@" + std::to_string(in_target.index())
                   : "@ of the source " + std::to_string(id.index());
}

// Twins must get the same size, alignment and right to write, or their axioms would contradict each other.
Object World::describe_global(Side side, GlobalId id, uint32_t number) {
  const Module& module = function(side).module();
  const Global& global = module[id];
  const GlobalId twin = globals().twin(side, id);
  const Side last_side = twin ? Side::kTarget : side;
  const Module& last_module = function(last_side).module();
  const GlobalId last = side == last_side ? id : twin;
  const Usage usage = globals().usage(side, id);
  const Usage twin_usage = twin ? globals().usage(opposite(side), twin) : usage;
  Object object{.name = global.name.empty() ? print_constant(module, id) : "@" + std::string(global.name),
                .align = alignment_of_address(last_module, last),
                .is_writable = global.is_variable() && !last_module[last].is_constant,
                .is_private = global.is_variable() && !usage.escapes && !twin_usage.escapes,
                .is_unread = global.is_variable() && !usage.is_read && !twin_usage.is_read,
                .is_mergeable = global.unnamed_addr == UnnamedAddr::kGlobal &&
                                (global.is_constant || global.is_function()),
                .is_replaceable = !module.has_exact_definition(id),
                .initializer = globals().fixed_contents(side, module, id),
                .global = id,
                .space = module.types[global.address_type].address_space};
  // A pass may raise the alignment of a definition, but not of a declaration.
  if (twin && !last_module.has_exact_definition(last))
    object.align = std::min(alignment_of_address(module, id),
                            alignment_of_address(function(opposite(side)).module(), twin));
  object.begin = aligned_address(number, object.align, 0);
  const Type& type = module.types[global.value_type];
  object.least_size = !global.is_variable() ? 1 : type.has_fixed_size() ? type.alloc_size() : 0;
  object.size = bytes(object.least_size);
  // The definition that the linker picks may be larger.
  if (!global.is_variable() || !last_module[last].is_definition || last_module.is_interposable(last)) {
    object.size = object.size +
                  zext(input({.name = "more of " + identity(side, id)}, pointer_width_ - 2), pointer_width_);
  }
  if (globals().spans_two_modules() && global.is_variable() && global.has_local_linkage() &&
      !object.initializer)
    approximations.push_back(
        {Direction::kStricter, terms.truth(true), "what the module does with " + object.name});
  if (!twin && !global.is_function())
    approximations.push_back(
        {Direction::kStricter, terms.truth(true), object.name + " as the other module has it"});
  return object;
}

Lane World::global(Side side, GlobalId id) {
  const Global& global = function(side).module()[id];
  if (global.address_type != kPtr && !global.is_variable())
    throw Unsupported("a function in another address space");
  if (global.kind == GlobalKind::kAlias || global.kind == GlobalKind::kIFunc)
    throw Unsupported("an ifunc, or an alias that another module may replace");
  const Module& module = function(side).module();
  for (const Attachment attachment : module.metadata[global.attachments])
    require_support(Category::kMetadata, module.metadata.name(attachment.kind));
  slots_of(module.types, global.address_type);
  const std::string key = identity(side, id);
  const uint32_t number = global_numbers_.try_emplace(key, global_numbers_.size() + 1).first->second;
  if (number == kMaxGlobals) throw Unsupported("this many globals");

  std::map<uint32_t, Object>& objects = sides_[index_of(side)].objects;
  if (!objects.contains(number))
    add_bounds_axiom(objects[number] = describe_global(side, id, number), number);
  const Lane address = start_of(side, objects[number], number);
  if (global.linkage != Linkage::kExternWeak) return address;
  return choose(input({.name = "missing " + key}, 0), null_in(address.space), address);
}

Lane World::allocate(Side side, Object object) {
  PerSide& own = sides_[index_of(side)];
  object.position = local_count(side);
  if (object.position == kMaxLocals) throw Unsupported("this many allocations");
  uint32_t number = kFirstLocal + object.position + (side == Side::kTarget ? kMaxLocals : 0);
  Align placed = object.align;
  for (const LocalMatch& match : matches_) {
    if (object.position != (side == Side::kSource ? match.source : match.target)) continue;
    number = kFirstLocal + match.source;
    object.is_paired = true;
    placed = std::max(object.align, match.align);
  }
  object.begin = aligned_address(number, placed, smt::kLocalAddress);
  own.locals.push_back(number);
  add_bounds_axiom(object, number);
  return start_of(side, own.objects[number] = std::move(object), number);
}

Object* World::find(Side side, Term object) {
  std::map<uint32_t, Object>& objects = sides_[index_of(side)].objects;
  const auto found = object.is_constant() ? objects.find(object->value.low_word()) : objects.end();
  return found == objects.end() ? nullptr : &found->second;
}

std::vector<Object> World::locals(Side side) const {
  const PerSide& own = sides_[index_of(side)];
  std::vector<Object> result;
  result.reserve(own.locals.size());
  for (const uint32_t number : own.locals) result.push_back(own.objects.at(number));
  return result;
}

Term World::is_known(Side side, Term object, FunctionRef<bool(const Object&)> test) {
  return map_arms(
      object, [&](Term arm) { return terms.truth(find(side, arm) != nullptr && test(*find(side, arm))); });
}

Term World::is_global(Term object, FunctionRef<bool(const Object&)> test) {
  Term result = terms.truth(false);
  for (const PerSide& side : sides_) {
    for (const auto& [number, known] : side.objects) {
      if (known.global && test(known)) result = result || equal(object, object_number(number));
    }
  }
  return result;
}

void World::expose(Side side, Term term) {
  const std::vector<Term> addresses = smt::symbols_in({&term, 1}, smt::kLocalAddress);
  for (auto& [number, object] : sides_[index_of(side)].objects) {
    if (std::ranges::find(addresses, variable_of(object)) != addresses.end()) object.is_visible = true;
  }
}

std::pair<Term, Term> World::unknown_bounds(Term object) {
  const Term begin = input({Role::kBegin}, pointer_width_, {&object, 1});
  const Term end = input({Role::kEnd}, pointer_width_, {&object, 1});
  if (bounded_.insert(object).second) {
    unknown_objects_.push_back(object);
    const Term is_placed = null_is_valid_ ? terms.truth(true) : !is_zero(begin);
    axioms_.push_back({begin, ite(is_zero(object), is_zero(begin) && is_zero(end),
                                  is_placed && ule(begin, end) && !bit(end - begin, pointer_width_ - 1))});
  }
  return {begin, end};
}

Term World::begin(Side side, Term object) {
  return map_arms(
      object, [&](Term arm) { return find(side, arm) ? find(side, arm)->begin : unknown_bounds(arm).first; });
}

Term World::end(Side side, Term object) {
  return map_arms(object, [&](Term arm) {
    const Object* known = find(side, arm);
    return known != nullptr ? known->begin + known->size : unknown_bounds(arm).second;
  });
}

Term World::is_writable(Side side, Term object) {
  return map_arms(object, [&](Term arm) {
    return find(side, arm) ? terms.truth(find(side, arm)->is_writable)
                           : input({Role::kWritable}, 0, {&arm, 1});
  });
}

Term World::is_heap(Side side, Term object) {
  return map_arms(object, [&](Term arm) {
    return find(side, arm) ? terms.truth(find(side, arm)->is_heap())
                           : !is_zero(arm) && input({.name = "heap"}, 0, {&arm, 1});
  });
}

Term World::contains(Side side, Term object, Term address, Term length) {
  // Without the null arm of an allocation that may fail, the start of the block cancels out of the address.
  if (object.is(smt::Op::kIte) && address.is(smt::Op::kIte) && object[0] == address[0] &&
      (object[1].is_zero() || object[2].is_zero()))
    return ite(object[0], contains(side, object[1], address[1], length),
               contains(side, object[2], address[2], length));
  return map_arms(object, [&](Term arm) {
    if (arm.is_zero()) return is_zero(address) && is_zero(length);
    if (const Object* known = find(side, arm)) {
      const auto fits = [&](Term size) {
        return ule(length, size) && ule(address - known->begin, size - length);
      };
      return known->global && fits(bytes(known->least_size)).is_true() ? terms.truth(true)
                                                                       : fits(known->size);
    }
    const auto [begin, end] = unknown_bounds(arm);
    // The axioms imply this, but a proof that hides the common terms does without them.
    const Term is_placed =
        null_is_valid_ ? terms.truth(true) : implies(is_zero(address), is_zero(arm) && is_zero(length));
    return is_placed && ule(begin, address) && ule(address, address + length) && ule(address + length, end);
  });
}

void World::assume_null_has_no_object(Term address, Term object) {
  while (object.is(smt::Op::kIte)) object = object[2];
  if (!null_is_valid_ && object.is(smt::Op::kConcat))
    axioms_.push_back({object[1], implies(is_zero(address), is_zero(object))});
}

Term World::axioms(Term formula) {
  const smt::TermSet subjects = terms_of(formula);
  Term facts = terms.truth(true);
  for (const Axiom& axiom : axioms_) {
    // An unknown pointer may point to any global, even one whose address does not matter.
    const bool is_of_global =
        !axiom.subject.has(smt::kLocalAddress) && terms.role(axiom.subject) == Role::kAddress;
    if (subjects.contains(axiom.subject) || (is_of_global && formula.has(smt::kFunction)))
      facts = facts && axiom.fact;
  }
  return facts;
}

// Whether the linker may give two globals the same address: it merges constants, and resolves aliases.
Term World::may_be_one_global(Term a, Term b) {
  const auto is_fixed = [](const Object& known) { return !known.is_writable; };
  const auto is_mergeable = [](const Object& known) { return known.is_mergeable; };
  const auto is_replaceable = [](const Object& known) { return known.is_replaceable; };
  return (is_global(a, is_replaceable) && is_global(b, is_replaceable)) ||
         (is_global(a, is_mergeable) && is_global(b, is_fixed)) ||
         (is_global(a, is_fixed) && is_global(b, is_mergeable));
}

// Whether two objects can share an address, at the same time or one after the other.
Term World::may_overlap(const Extent& a, const Extent& b) {
  const auto is_global = [](const Extent& one) { return one.known != nullptr && one.known->global; };
  const auto is_on_stack = [](const Extent& one) { return one.known != nullptr && one.known->is_on_stack(); };
  // An allocation that is not made, or that fails, may be too large to find room.
  const auto has_any_size = [](const Extent& one) { return one.side && !one.known->size.is_constant(); };
  if (has_any_size(a) || has_any_size(b)) return terms.truth(true);
  if (is_global(a) || is_global(b)) return may_be_one_global(a.object, b.object);
  if (is_on_stack(a) || is_on_stack(b))
    return terms.truth(is_on_stack(a) && is_on_stack(b) &&
                       (a.known->is_short_lived || b.known->is_short_lived));
  return terms.truth(frees_memory) || !equal(death(a.object) & death(b.object), ~label(0)) ||
         may_be_one_global(a.object, b.object);
}

std::optional<World::Separation> World::separation(Term formula) {
  const smt::TermSet subjects = terms_of(formula);
  std::vector<Extent> extents;
  for (const Term object : unknown_objects_) {
    const auto [begin, end] = unknown_bounds(object);
    if (subjects.contains(begin) || begin.is_constant()) extents.push_back({object, begin, end});
  }
  for (const Side side : {Side::kSource, Side::kTarget}) {
    for (const auto& [number, object] : sides_[index_of(side)].objects) {
      if (!subjects.contains(variable_of(object))) continue;
      extents.push_back({object_number(number), object.begin, object.begin + object.size, &object,
                         object.global ? std::nullopt : std::optional(side)});
    }
  }
  if (extents.size() > kMaxSeparatedObjects) return std::nullopt;
  // Constants with equal contents really are merged, so a counterexample may rest on that.
  const auto are_merged = [&](const Extent& a, const Extent& b) {
    const bool are_equal = a.known != nullptr && b.known != nullptr && !globals().spans_two_modules() &&
                           a.known->initializer && a.known->initializer == b.known->initializer;
    return are_equal && (a.known->is_mergeable || b.known->is_mergeable) ? equal(a.begin, b.begin)
                                                                         : terms.truth(false);
  };
  Separation facts{terms.truth(true), terms.truth(true)};
  for (size_t i = 0; i < extents.size(); ++i) {
    for (const Extent& other : std::span(extents).first(i)) {
      const Extent& one = extents[i];
      if (one.side && other.side && one.side != other.side) continue;
      const Term are_apart =
          equal(one.object, other.object) || ule(one.end, other.begin) || ule(other.end, one.begin);
      facts.certain = facts.certain && (are_apart || may_overlap(one, other));
      facts.usual = facts.usual && (are_apart || are_merged(one, other));
    }
  }
  return facts;
}

}  // namespace theriac::refine
