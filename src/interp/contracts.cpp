#include "interp/contracts.h"

#include <algorithm>

#include "base/small_vector.h"
#include "interp/scalar.h"
#include "ir/call.h"
#include "ir/views.h"
#include "semantics/evaluate.h"

namespace theriac::interp {
namespace {

// Of the mask of `llvm.is.fpclass`.
constexpr uint16_t kNanClasses = 3;
constexpr uint16_t kInfinityClasses = 516;

ValueTerms terms_of(const Module& module, const AttributeSet& set) {
  ValueTerms terms{.noundef = set.has(Attribute::kNoUndef),
                   .nonnull = set.has(Attribute::kNonNull),
                   .may_be_null = set.dereferenceable == 0,
                   .writable = set.has(Attribute::kWritable),
                   .no_fp_class = set.no_fp_class,
                   .dereferenceable = std::max(set.dereferenceable, set.dereferenceable_or_null)};
  // On a `byval` parameter, `align` describes the copy.
  if (set.has_align && !set.passes_copy()) terms.alignment = set.align.bytes();
  if (set.has_any({Attribute::kStructRet, Attribute::kByRef}) && module.types[set.type].has_fixed_size()) {
    terms.dereferenceable = std::max(terms.dereferenceable, module.types[set.type].store_size());
    terms.may_be_null = false;
  }
  if (set.range_low && set.range_high)
    terms.ranges.emplace_back(*module.constants.integer_value(set.range_low),
                              *module.constants.integer_value(set.range_high));
  return terms;
}

// A `byval` parameter is listed too, because the call has to copy it.
Promise promise_of(const Module& module, uint32_t index, const AttributeSet& set) {
  ValueTerms terms = terms_of(module, set);
  if (!terms.noundef && !terms.says_more_than_noundef() && !set.has(Attribute::kByVal)) return {index};
  return {index, &set, std::move(terms)};
}

// Those aggregates that may be promised anything about their lanes have lanes of one type.
TypeId lane_of(const TypeTable& types, TypeId type) {
  while ((types[type].is_aggregate() || types[type].is_vector()) && types[type].element_count() != 0)
    type = types[type].element_at(0);
  return type;
}

bool is_in_classes(FloatFormat format, const WideInt& bits, uint16_t classes) {
  if (!Float(format, bits).is_computable()) return false;
  const semantics::Operation test{.op = Opcode::kCall,
                                  .intrinsic = Intrinsic::kIsFPClass,
                                  .operand = semantics::LaneType::real(format),
                                  .result = semantics::LaneType::integer(1)};
  const std::array<semantics::ConcreteLane, 2> in = {{{bits, false}, {WideInt(32, classes), false}}};
  return !semantics::evaluate(test, in).bits.is_zero();
}

}  // namespace

const Contract& Contracts::of(AttributeListId list) {
  Contract& contract = known_[list.index()];
  if (contract.function != nullptr) return contract;
  const AttributePool& pool = module_.attributes;
  contract.function = &pool.function(list);
  contract.result = promise_of(module_, 0, pool.result(list));
  for (uint32_t i = 0; parameter_slot(i) < pool[list].size(); ++i) {
    if (Promise promise = promise_of(module_, i, pool.parameter(list, i)); promise.set != nullptr)
      contract.parameters.push_back(std::move(promise));
  }
  return contract;
}

// Why a known lane becomes poison, as the end of a sentence. Empty if it does not.
std::string Contracts::breach_of(const ValueTerms& terms, TypeId type, const WideInt& bits) const {
  if (terms.nonnull && bits.is_zero()) return " is null, and it is marked nonnull";
  if ((bits.low_word() & (terms.alignment - 1)) != 0)
    return " is misaligned, and it is marked align " + std::to_string(terms.alignment);
  const auto contains = [&](const auto& range) {
    return range.first.width() != bits.width() || (bits - range.first).ult(range.second - range.first);
  };
  if (!terms.ranges.empty() && std::ranges::none_of(terms.ranges, contains))
    return " is " + bits.to_signed_string() + ", outside its range";
  if (terms.no_fp_class == 0) return "";
  const Type& lane = module_.types[lane_of(module_.types, type)];
  if (lane.is_float() && lane.bits == bits.width() && is_in_classes(lane.format, bits, terms.no_fp_class))
    return " is " + std::to_string(Float(lane.format, bits).to_double()) +
           ", which nofpclass or a fast-math flag rules out";
  return "";
}

void Contracts::check_lane(const ValueTerms& terms, TypeId type, const Layout::Piece& piece, Cell* cells,
                           Subject subject) {
  // Most promises are about pointers, and are kept.
  if (piece.is_pointer && cells->unknown == 0 && cells->bits != 0 &&
      (cells->bits & (terms.alignment - 1)) == 0)
    return;
  const Scalar lane = Scalar::read(cells, piece.lane_width);
  // An attribute that makes poison tests the whole value, so a single poison bit spoils all of it.
  if (lane.has_poison()) return Scalar::poisoned(piece.lane_width, lane.origin).write(cells);
  if (!lane.unknown.is_zero()) return;
  if (const std::string breach = breach_of(terms, type, lane.bits); !breach.empty())
    Scalar::poisoned(piece.lane_width, history_.create(subject.text() + breach)).write(cells);
}

void Contracts::check_pointee(const ValueTerms& terms, const Cell& pointer, Subject subject) {
  if (pointer.bits == 0 && terms.may_be_null) return;
  const Object* object = memory_.find(pointer);
  // The size of an external object is unknown, so it gets the benefit of the doubt.
  if (object != nullptr && object->storage == Storage::kExternal) return;
  if (object == nullptr || object->released || !object->contains(pointer.bits) ||
      terms.dereferenceable > object->base + object->size - pointer.bits)
    throw UndefinedBehavior{subject.text() + " is marked dereferenceable(" +
                                std::to_string(terms.dereferenceable) + "), but is not",
                            0, object != nullptr ? history_of(*object) : std::vector<Remark>()};
  if (terms.writable && object->storage == Storage::kConstant)
    throw UndefinedBehavior{subject.text() + " is marked writable, but points to " + object->description()};
}

void Contracts::check(const ValueTerms& terms, TypeId type, Cell* cells, Subject subject) {
  const Layout& layout = layouts_.of(type);
  for (uint32_t i = 0; i < layout.cells(); ++i) {
    const Layout::Piece& piece = layout.pieces[i];
    if (piece.lane_width != 0 && terms.can_make_poison()) check_lane(terms, type, piece, cells + i, subject);
    if (cells[i].unknown != 0 && (terms.noundef || terms.dereferenceable != 0))
      reject_unknown(cells[i], subject.text() + " is marked " +
                                   (terms.noundef ? "noundef" : "dereferenceable") + ", but is");
    if (terms.dereferenceable != 0 && piece.is_pointer) check_pointee(terms, cells[i], subject);
  }
}

void Contracts::check_fast_math(Flags flags, TypeId type, Cell* cells) {
  const int classes =
      (has(flags, Flags::kNoNans) ? kNanClasses : 0) | (has(flags, Flags::kNoInfs) ? kInfinityClasses : 0);
  if (classes != 0) check({.no_fp_class = static_cast<uint16_t>(classes)}, type, cells, {"the result"});
}

void Contracts::check_bundle(std::string_view tag, std::span<const Operand> in) {
  if (in.empty() || layouts_.cells(in[0].type) == 0) return;
  const auto reject = [&] {
    throw UndefinedBehavior{"the assumed \"" + std::string(tag) + "\" bundle is false"};
  };
  const auto number = [&](size_t index) {
    return index < in.size() && layouts_.cells(in[index].type) != 0
               ? known(in[index].cell(), "an operand of the bundle is")
               : 0;
  };
  if (tag == "noundef") {
    for (const Cell& cell : std::span(in[0].cells, layouts_.cells(in[0].type)))
      known(cell, "the value that is assumed noundef is");
  } else if (tag == "nonnull") {
    if (number(0) == 0) reject();
  } else if (tag == "align") {
    // A third operand is an offset to subtract.
    const uint64_t address = number(0) - number(2);
    if (std::has_single_bit(number(1)) ? address % number(1) != 0 : number(0) != 0) reject();
  } else if ((tag == "dereferenceable" || tag == "dereferenceable_or_null") && number(1) != 0) {
    number(0);
    check_pointee({.may_be_null = tag != "dereferenceable", .dereferenceable = number(1)}, in[0].cell(),
                  {"the pointer in the bundle"});
  } else if (tag == "separate_storage" && in.size() == 2 && number(0) != 0 && number(1) != 0) {
    const Object* object = memory_.find(in[0].cell());
    if (object != nullptr && object == memory_.find(in[1].cell())) reject();
  }
}

void Contracts::check_assumptions(const Frame& frame) {
  const CallRef call(frame.fn(), frame.op().inst);
  uint32_t position = argument_position(call.argument_count());
  for (const Bundle bundle : module_.bundles[call.site().bundles]) {
    SmallVector<Operand> in;
    while (in.size() < bundle.operand_count) in.push_back(frame.operand_at(position++));
    check_bundle(module_.strings[bundle.tag], in);
  }
}

}  // namespace theriac::interp
