#include "refine/plain_inputs.h"

#include "base/float.h"

namespace theriac::refine {
namespace {

// Object number n lies at n times 2^16.
constexpr uint32_t kPlainAddressShift = 16;
constexpr uint32_t kMinPlainPointerWidth = 32;
constexpr int64_t kMaxPlainObject = 256;
constexpr std::array<int64_t, 2> kPlainObjectSizes = {1024, 16};
// Each wish that does not hold costs a query, so further arguments share one.
constexpr size_t kMaxSeparateWishes = 6;

Term is_between(Term value, int64_t low, int64_t high) {
  return ule(value - value.number(low), value.number(high - low));
}

class Wishes {
 public:
  Wishes(Query& query, Term formula)
      : query_(query),
        world_(query.world),
        symbols_(smt::symbols_in({&formula, 1})),
        always_(world_.terms.truth(true)) {}

  std::vector<Term> list() {
    add(for_all({Role::kPoison, Role::kUndefBits},
                [](Term symbol) { return symbol.width() == 0 ? !symbol : is_zero(symbol); }) &&
        for_all({Role::kMemory}, [](Term byte) { return !bit(byte, 8); }));
    add(for_all({Role::kHalts}, [](Term halts) { return !halts; }));
    add(for_all({Role::kDeath}, [](Term label) { return equal(label, label.number(-1)); }));
    add(for_all({Role::kWritable}, [](Term is_writable) { return is_writable; }));
    if (world_.pointer_width() >= kMinPlainPointerWidth && !world_.is_sample() && !world_.has_other_spaces())
      wish_for_layout();
    wish_for_numbers();
    return std::move(wishes_);
  }

 private:
  void add(Term wish) {
    if (!wish.is_constant()) wishes_.push_back(wish);
  }

  void add_each(std::span<const Term> wishes) {
    Term rest = always_;
    for (size_t i = 0; i < wishes.size(); ++i)
      i < kMaxSeparateWishes ? add(wishes[i]) : void(rest = rest && wishes[i]);
    add(rest);
  }

  Term for_all(std::initializer_list<Role> roles, FunctionRef<Term(Term)> wish) const {
    Term all = always_;
    for (const Term symbol : symbols_) {
      if (std::ranges::count(roles, world_.terms.role(symbol)) != 0 && !symbol.has(smt::kSourceChoice))
        all = all && wish(symbol);
    }
    return all;
  }

  // The pointers among the arguments, and the numbers that the formula mentions.
  std::vector<std::pair<Lane, LaneType>> arguments() {
    const Function& fn = world_.function(Side::kSource);
    std::vector<std::pair<Lane, LaneType>> all;
    for (uint32_t i = 0; i < fn.argument_count(); ++i) {
      const SmallVector<Slot, 1> slots = world_.slots(fn.types(), fn[Function::argument(i)].type);
      for (size_t k = 0; k < std::min(slots.size(), query_.arguments[0][i].size()); ++k) {
        const Lane lane = world_.without_undef(query_.arguments[0][i][k]);
        if (lane.is_pointer() || std::ranges::count(symbols_, lane.bits) != 0)
          all.emplace_back(lane, slots[k].type);
      }
    }
    return all;
  }

  void wish_for_layout() {
    std::vector<Term> objects;
    std::vector<Term> are_valid;
    std::vector<Term> are_at_start;
    Term are_near_start = always_;
    for (const auto& [lane, type] : arguments()) {
      if (!lane.is_pointer()) continue;
      const Term begin = world_.begin(Side::kSource, lane.object);
      objects.push_back(lane.object);
      are_valid.push_back(!is_zero(lane.object) && ule(begin, lane.bits) &&
                          ule(lane.bits, world_.end(Side::kSource, lane.object)));
      are_near_start = are_near_start && ule(lane.bits - begin, begin.number(kPlainObjectSizes[1]));
      are_at_start.push_back(equal(lane.bits, begin));
    }
    for (const Term symbol : symbols_) {
      if (world_.terms.role(symbol) == Role::kBegin && !symbol[0].is_constant() &&
          !symbol.has(smt::kSourceChoice) && std::ranges::count(objects, symbol[0]) == 0)
        objects.push_back(symbol[0]);
    }
    const auto for_objects = [&](FunctionRef<Term(Term, Term, Term)> wish) {
      Term all = always_;
      for (const Term object : objects)
        all = all && wish(object, world_.begin(Side::kSource, object), world_.end(Side::kSource, object));
      return all;
    };
    const auto are_at_most = [&](int64_t size) {
      return for_objects([&](Term, Term begin, Term end) { return ule(end - begin, begin.number(size)); });
    };
    add_each(are_valid);
    add(for_objects([&](Term object, Term, Term) {
      return !world_.is_global(object, [](const Object&) { return true; });
    }));
    add(for_objects([&](Term, Term begin, Term) {
      return ult(begin, begin.number(kMaxPlainObject << kPlainAddressShift));
    }));
    add(are_near_start);
    add(are_at_most(kPlainObjectSizes[0]));
    add(for_all({Role::kAddress},
                [&](Term symbol) {
                  return equal(symbol, world_.terms.constant(plain_address(world_, symbol)));
                }) &&
        for_objects([&](Term object, Term begin, Term) {
          const Term round = zext(concat(object, world_.terms.number(kPlainAddressShift, 0)), begin.width());
          return ult(object, object.number(kMaxPlainObject)) && equal(begin, round);
        }));
    add(are_at_most(kPlainObjectSizes[1]));
    add_each(are_at_start);
  }

  // A float is plain if it is zero, or has a small exponent and few digits.
  Term is_plain_float(Term bits, FloatFormat format) const {
    constexpr uint32_t kDigits = 3;
    const uint32_t fraction = float_precision(format) - 1;
    const Term magnitude = extract(bits, 0, bits.width() - 1);
    const auto bound = [&](double number) {
      return world_.terms.constant(Float::from_double(number).convert(format).bits().trunc(bits.width() - 1));
    };
    return is_zero(extract(bits, 0, fraction - kDigits)) &&
           (is_zero(magnitude) || (ule(bound(0.5), magnitude) && ule(magnitude, bound(16))));
  }

  void wish_for_numbers() {
    constexpr int64_t kByte = 128;
    constexpr int64_t kDigit = 7;
    std::vector<Term> are_modest;
    std::vector<Term> are_tiny;
    for (const auto& [lane, type] : arguments()) {
      if (type.is_float()) are_modest.push_back(is_plain_float(lane.bits, type.format));
      if (type.kind != LaneType::Kind::kInteger) continue;
      if (type.width > 8) are_modest.push_back(is_between(lane.bits, -kByte, kByte));
      if (type.width > 3) are_tiny.push_back(is_between(lane.bits, 0, kDigit));
    }
    add_each(are_modest);
    add_each(are_tiny);
    add(for_all({Role::kValue},
                [&](Term value) { return value.width() > 3 ? is_between(value, 0, kDigit) : always_; }));
    // Small numbers of four bytes, or else small bytes.
    const auto is_small = [&](Term byte) { return is_between(byte, 0, kDigit); };
    add(for_all({Role::kMemory}, is_small));
    add(for_all({Role::kMemory}, [&](Term byte) {
      return byte->operands.empty() ? always_ : is_zero(byte) || is_zero(zext(byte->operands.back(), 2));
    }));
  }

  Query& query_;
  World& world_;
  std::vector<Term> symbols_;
  Term always_;
  std::vector<Term> wishes_;
};

}  // namespace

std::vector<Term> wishes_for_plain_inputs(Query& query, Term formula) {
  return Wishes(query, formula).list();
}

// The symbol lacks the low bits that the alignment makes zero, and is named by the object's number.
WideInt plain_address(const World& world, Term symbol) {
  const uint64_t address = std::strtoull(world.terms.origin(symbol).name.c_str(), nullptr, 10)
                           << kPlainAddressShift;
  return WideInt(64, address).lshr(world.pointer_width() - symbol.width()).zext(symbol.width());
}

}  // namespace theriac::refine
