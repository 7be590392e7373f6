#include "refine/encode/world.h"

#include <algorithm>

#include "text/printer.h"

namespace theriac::refine {
namespace {

constexpr uint32_t kMaxLocals = kFirstLocal / 2;
constexpr uint32_t kMaxGlobals = kFirstLocal / 2;
// Separating objects takes a comparison for each pair.
constexpr size_t kMaxSeparatedObjects = 48;

uint8_t choice_trait(Side side) { return side == Side::kSource ? smt::kSourceChoice : smt::kTargetChoice; }

Value constant_initializer(const Module& module, GlobalId id) {
  return module[id].is_variable() && module[id].is_constant && module.has_definitive_initializer(id)
             ? module[id].initializer
             : Value{};
}

Align alignment_of(const Module& module, GlobalId id) {
  const Global& global = module[id];
  return global.align.value_or(global.is_variable() ? module.types[global.value_type].abi_align : Align{});
}

bool holds_packed(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  if (type.is_struct())
    return std::ranges::any_of(type.members, [&](TypeId member) { return holds_packed(types, member); });
  return type.is_aggregate() ? holds_packed(types, type.element) : is_packed(types, id);
}

bool accesses_bits(const Function& fn) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].op == Opcode::kLoad && holds_packed(fn.types(), fn[id].type)) return true;
      if (fn[id].op == Opcode::kStore && holds_packed(fn.types(), fn.type_of(fn.operand(id, 0)))) return true;
    }
  }
  return false;
}

}  // namespace

bool is_packed(const TypeTable& types, TypeId type) {
  return types[type].is_vector() && types[types[type].element].bits % 8 != 0;
}

World::World(const Function& source, const Function& target, std::vector<LocalMatch> matches,
             semantics::Dialect poison_dialect)
    : dialect(poison_dialect),
      sides_{{{&source}, {&target}}},
      matches_(std::move(matches)),
      pointer_width_(static_cast<uint32_t>(source.types()[kPtr].bits)),
      null_is_valid_(source.attributes().has(Attribute::kNullPointerIsValid) ||
                     target.attributes().has(Attribute::kNullPointerIsValid)),
      has_poison_bits_(dialect.semantics.is_bitwise() || accesses_bits(source) || accesses_bits(target)) {}

Term World::aligned_address(uint32_t number, Align align, uint8_t traits) {
  const uint32_t low = std::min<uint32_t>(align.log2, pointer_width_ - 1);
  const Term high = terms.symbol("address " + std::to_string(number), pointer_width_ - low, {}, traits);
  return low == 0 ? high : concat(high, terms.number(low, 0));
}

void World::add_bounds_axiom(const Object& object, uint32_t number) {
  const Term subject = object.begin.is(smt::Op::kConcat) ? object.begin[0] : object.begin;
  // An allocation that is too large fails, so nothing is known of its place.
  axioms_.push_back({subject, !is_zero(object.begin) && (bit(object.size, pointer_width_ - 1) ||
                                                         ule(object.begin, object.begin + object.size))});
  if (number >= kFirstLocal) return;
  const Term self = object_number(number);
  axioms_.push_back(
      {subject, equal(terms.symbol("begin", pointer_width_, {self}), object.begin) &&
                    equal(terms.symbol("end", pointer_width_, {self}), object.begin + object.size) &&
                    equal(terms.symbol("writable", 0, {self}), terms.truth(object.is_writable)) &&
                    !terms.symbol("heap", 0, {self}) && equal(death(self), ~label(0))});
}

Object World::describe_global(Side side, GlobalId id, uint32_t number) {
  const Module& module = function(side).module();
  const Global& global = module[id];
  Object object{.name = "@" + std::string(global.name),
                .align = alignment_of(module, id),
                .is_writable = global.is_variable() && !global.is_constant,
                .initializer = constant_initializer(module, id),
                .global = id};
  // A pass may raise the alignment of a definition.
  const Module& other = function(side == Side::kSource ? Side::kTarget : Side::kSource).module();
  if (const GlobalId twin = global.name.empty() ? GlobalId{} : other.find_global(global.name)) {
    object.align = std::max(object.align, alignment_of(other, twin));
    if (other[twin].is_constant != global.is_constant)
      approximations.push_back({terms.truth(true), "a global that became constant"});
  } else if (&other != &module) {
    approximations.push_back({terms.truth(true), "a global that only one of the modules has"});
  }
  object.begin = aligned_address(number, object.align, 0);
  const Type& type = module.types[global.value_type];
  object.size =
      terms.number(pointer_width_, global.is_variable() && type.has_fixed_size() ? type.alloc_size() : 1);
  // A declaration such as `extern char end[]` says nothing of the size.
  if (global.is_variable() && !global.is_definition && (!type.has_fixed_size() || type.alloc_size() == 0)) {
    object.size = zext(terms.symbol("size " + object.name, pointer_width_ - 1), pointer_width_);
  }
  return object;
}

Lane World::global(Side side, GlobalId id) {
  const Module& module = function(side).module();
  const Global& global = module[id];
  if (global.address_type != kPtr) throw Unsupported("this address space");
  if (global.kind == GlobalKind::kAlias || global.kind == GlobalKind::kIFunc) throw Unsupported("an alias");
  std::string key = global.name.empty() ? std::to_string(id.index()) : "@" + std::string(global.name);
  // Constants of one name in two modules are the same object only if they hold the same.
  const Value initializer = constant_initializer(module, id);
  const bool is_one_module = &function(Side::kSource).module() == &function(Side::kTarget).module();
  if (initializer && !is_one_module) key += " " + print_constant(module, initializer);
  const uint32_t number = global_numbers_.try_emplace(key, global_numbers_.size() + 1).first->second;
  if (number == kMaxGlobals) throw Unsupported("this many globals");

  std::map<uint32_t, Object>& objects = sides_[index(side)].objects;
  if (!objects.contains(number)) {
    add_bounds_axiom(objects[number] = describe_global(side, id, number), number);
    const auto is_namesake = [&](const auto& entry) {
      return entry.first != number && entry.second.name == objects[number].name;
    };
    if (side == Side::kTarget && std::ranges::any_of(sides_[0].objects, is_namesake)) {
      approximations.push_back({terms.truth(true), "a constant that differs between the modules"});
    }
  }
  const Lane address = pointer(objects[number].begin, object_number(number));
  if (global.linkage != Linkage::kExternWeak) return address;
  return choose(terms.symbol("missing " + key, 0), pointer(address.bits.number(0), object_number(0)),
                address);
}

Lane World::allocate(Side side, std::string name, Term size, Align align, bool is_heap) {
  PerSide& own = sides_[index(side)];
  const auto position = static_cast<uint32_t>(own.locals.size());
  if (position == kMaxLocals) throw Unsupported("this many allocations");
  uint32_t number = kFirstLocal + position + (side == Side::kTarget ? kMaxLocals : 0);
  Align placed = align;
  for (const LocalMatch& match : matches_) {
    if (position != (side == Side::kSource ? match.source : match.target)) continue;
    number = kFirstLocal + match.source;
    placed = std::max(align, match.align);
  }
  own.locals.push_back(number);
  const Object& object = own.objects[number] = {
      std::move(name), aligned_address(number, placed, smt::kLocalAddress), size, align, is_heap};
  add_bounds_axiom(object, number);
  return pointer(object.begin, object_number(number));
}

Object* World::find(Side side, Term object) {
  std::map<uint32_t, Object>& objects = sides_[index(side)].objects;
  const auto found = object.is_constant() ? objects.find(object->value.low_word()) : objects.end();
  return found == objects.end() ? nullptr : &found->second;
}

std::vector<Object> World::locals(Side side) const {
  std::vector<Object> result;
  for (const uint32_t number : sides_[index(side)].locals)
    result.push_back(sides_[index(side)].objects.at(number));
  return result;
}

void World::expose(Side side, Term term) {
  const std::vector<Term> addresses = smt::symbols_in({&term, 1}, smt::kLocalAddress);
  for (auto& [number, object] : sides_[index(side)].objects) {
    const Term symbol = object.begin.is(smt::Op::kConcat) ? object.begin[0] : object.begin;
    if (std::ranges::find(addresses, symbol) != addresses.end()) object.is_visible = true;
  }
}

std::pair<Term, Term> World::unknown_bounds(Term object) {
  const Term begin = terms.symbol("begin", pointer_width_, {object});
  const Term end = terms.symbol("end", pointer_width_, {object});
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

Term World::is_writable(Side side, Term object) {
  return map_arms(object, [&](Term arm) {
    return find(side, arm) ? terms.truth(find(side, arm)->is_writable) : terms.symbol("writable", 0, {arm});
  });
}

Term World::is_heap(Side side, Term object) {
  return map_arms(object, [&](Term arm) {
    return find(side, arm) ? terms.truth(find(side, arm)->is_heap)
                           : !is_zero(arm) && terms.symbol("heap", 0, {arm});
  });
}

Term World::death(Term object) { return terms.symbol("death", kLabelWidth, {object}); }

Term World::contains(Side side, Term object, Term address, Term length) {
  return map_arms(object, [&](Term arm) {
    if (arm.is_zero()) return is_zero(address) && is_zero(length);
    if (const Object* known = find(side, arm))
      return ule(length, known->size) && ule(address - known->begin, known->size - length);
    const auto [begin, end] = unknown_bounds(arm);
    // The axioms imply this, but a proof in outline does without them.
    const Term is_placed =
        null_is_valid_ ? terms.truth(true) : implies(is_zero(address), is_zero(arm) && is_zero(length));
    return is_placed && ule(begin, address) && ule(address, address + length) && ule(address + length, end);
  });
}

Term World::is_constant_global(Term object) {
  Term result = terms.truth(false);
  for (const PerSide& side : sides_) {
    for (const auto& [number, known] : side.objects) {
      if (known.initializer) result = result || equal(object, object_number(number));
    }
  }
  return result;
}

Term World::unknown_object(const std::string& name, std::span<const Term> operands,
                           std::span<const Reachable> reachable) {
  Term object = zext(terms.symbol("object of " + name, kObjectWidth - 1, operands), kObjectWidth);
  for (const Reachable& local : reachable) {
    object =
        ite(local.condition && equal(terms.symbol("local of " + name, kObjectWidth, operands), local.object),
            local.object, object);
  }
  return object;
}

void World::assume_null_has_no_object(Term address, Term object) {
  while (object.is(smt::Op::kIte)) object = object[2];
  if (!null_is_valid_ && object.is(smt::Op::kConcat))
    axioms_.push_back({object[1], implies(is_zero(address), is_zero(object))});
}

Lanes World::unknown(const std::string& name, std::span<const Slot> slots, std::span<const Term> operands,
                     std::span<const Reachable> reachable) {
  Lanes lanes;
  for (const Slot& slot : slots) {
    const std::string part = name + "." + std::to_string(lanes.size());
    Lane lane{terms.symbol(part, slot.type.width, operands)};
    if (slot.type.kind == LaneType::Kind::kPointer) {
      lane = pointer(lane.bits, unknown_object(part, operands, reachable));
      assume_null_has_no_object(lane.bits, lane.object);
    }
    if (dialect.semantics.is_bitwise()) {
      lane.set_poison_bits(terms.symbol("poison " + part, slot.type.width, operands));
    } else {
      lane.poison = terms.symbol("poison " + part, 0, operands);
    }
    lanes.push_back(lane);
  }
  return lanes;
}

Term World::choice(Side side, const std::string& origin, uint32_t width) {
  ++choice_count_;
  // The others are about the bits of a NaN or the sign of a zero, which cannot stand in for undef.
  source_has_choices_ |= side == Side::kSource && !origin.starts_with("NaN") && origin != "sign of zero";
  return terms.fresh(origin, width, choice_trait(side));
}

Term World::undef(Side side, const std::string& origin, uint32_t width) {
  return terms.fresh(origin, width, smt::kUndef | choice_trait(side));
}

Lane World::replace_undef(const Lane& lane, FunctionRef<Term(Term)> replacement) {
  if (!lane.has(smt::kUndef)) return lane;
  std::array parts{lane.bits, lane.poison, lane.object, lane.basis, lane.mask};
  smt::rewrite(parts, smt::kUndef, [&](Term term, std::span<const Term> operands) {
    return operands.empty() ? replacement(term) : Term();
  });
  return {parts[0], parts[1], parts[2], parts[3], parts[4]};
}

Lane World::draw(const Lane& lane) {
  return replace_undef(
      lane, [&](Term old) { return terms.fresh(std::string(terms.name(old)), old.width(), old->traits); });
}

Lane World::pin(Side side, const Lane& lane) {
  return replace_undef(lane,
                       [&](Term old) { return choice(side, std::string(terms.name(old)), old.width()); });
}

Term World::without_undef(Term term) {
  return replace_undef({term, terms.truth(false)}, [](Term old) { return old.number(0); }).bits;
}

Term World::settle(Lane& lane) {
  const Lane other = replace_undef(
      lane, [&](Term old) { return terms.fresh("other " + terms.name(old), old.width(), old->traits); });
  lane = replace_undef(lane, [](Term old) { return old.number(0); });
  Term unsettled = lane.poison || other.poison || !equal(lane.bits, other.bits);
  if (lane.is_pointer()) unsettled = unsettled || !equal(lane.object, other.object);
  lane.clear_poison();
  return unsettled;
}

Term World::axioms(Term formula) {
  const std::vector<Term> mentioned = smt::subterms({&formula, 1});
  const smt::TermSet subjects(mentioned.begin(), mentioned.end());
  Term facts = terms.truth(true);
  for (const Axiom& axiom : axioms_) {
    // An unknown pointer may point to any global, even one whose address does not matter.
    const bool is_of_global =
        !axiom.subject.has(smt::kLocalAddress) && terms.name(axiom.subject).starts_with("address ");
    if (subjects.contains(axiom.subject) || (is_of_global && formula.has(smt::kFunction)))
      facts = facts && axiom.fact;
  }
  return facts;
}

Term World::separation(Term formula) {
  struct Extent {
    Term object;
    Term begin;
    Term end;
    unsigned sides;
  };
  const std::vector<Term> mentioned = smt::subterms({&formula, 1});
  const smt::TermSet subjects(mentioned.begin(), mentioned.end());
  std::vector<Extent> extents;
  for (const Term object : unknown_objects_) {
    const auto [begin, end] = unknown_bounds(object);
    if (subjects.contains(begin)) extents.push_back({object, begin, end, 3});
  }
  for (unsigned side = 0; side < 2; ++side) {
    for (const auto& [number, object] : sides_[side].objects) {
      if (!subjects.contains(object.begin.is(smt::Op::kConcat) ? object.begin[0] : object.begin)) continue;
      extents.push_back({object_number(number), object.begin, object.begin + object.size,
                         number < kFirstLocal ? 3 : 1U << side});
    }
  }
  if (extents.size() > kMaxSeparatedObjects) return {};
  Term facts = terms.truth(true);
  for (size_t i = 0; i < extents.size(); ++i) {
    for (const Extent& other : std::span(extents).first(i)) {
      const Extent& one = extents[i];
      if ((one.sides & other.sides) == 0) continue;
      facts = facts &&
              (equal(one.object, other.object) || ule(one.end, other.begin) || ule(other.end, one.begin));
    }
  }
  return facts;
}

}  // namespace theriac::refine
