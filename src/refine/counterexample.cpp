#include "refine/counterexample.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "ir/call.h"
#include "refine/concrete/replay.h"
#include "semantics/poison/numbers.h"
#include "text/printer.h"

namespace theriac::refine {
namespace {

using fmt::format;

class Explainer {
 public:
  Explainer(Query& query, const smt::Model& model, const Fault& fault)
      : query_(query), world_(query.world), model_(model), fault_(fault), reader_(query, model, fault) {}

  Verdict run(bool replays) {
    Verdict verdict{.kind = Verdict::Kind::kWrong};
    Counterexample& example = verdict.counterexample.emplace();
    for (uint32_t i = 0; i < world_.function(Side::kSource).argument_count(); ++i)
      example.inputs.push_back(input(i));
    verdict.detail = describe(fault_);
    const std::vector<const Step*> steps =
        steps_run(Side::kTarget, fault_.side == Side::kTarget ? fault_.site : Site{}, fault_.happens);
    example.source = bindings(Side::kSource, steps_run(Side::kSource, {}, {}));
    example.target = bindings(Side::kTarget, steps);

    const auto [site, side] = culprit(steps);
    verdict.place = place_of(site, side);
    if (fault_.side == Side::kTarget && fault_.site.inst)
      example.target.push_back({verdict.place->text, "at fault"});
    const bool is_about_poison = fault_.value ? model_.holds(fault_.value->poison) : fault_.concerns_poison;
    if (is_about_poison && side == Side::kTarget)
      example.poison_origin = place_of(poison_origin(steps, site), Side::kTarget);
    example.harm = harm_of(fault_);
    for (const auto& [holds, what] : world_.circumstances) {
      if (model_.holds(holds) && std::ranges::count(verdict.warnings, what) == 0)
        verdict.warnings.push_back(what);
    }
    if (replays) concrete::replay(query_, model_, fault_, reader_, describer_, example);
    // The solver and the interpreter share little, so where they disagree neither is trusted.
    if (example.replay.starts_with(concrete::kDisagreement))
      return {Verdict::Kind::kUndecided, example.replay, verdict.place};
    example.memory = describer_.memory();
    return verdict;
  }

 private:
  WideInt poison_bits(const Lane& lane) const { return model_.value(lane.poison_bits()); }

  Harm harm_of(const Fault& fault) const {
    if (!fault.value) return fault.is_undefined ? Harm::kNewUndefinedBehavior : Harm::kOtherEffect;
    return (poison_bits(*fault.value) & ~poison_bits(*fault.expected)).is_zero() ? Harm::kDifferentValue
                                                                                 : Harm::kMorePoison;
  }

  // An undef argument is shown as the members of its set that the target has seen.
  Binding input(uint32_t position) {
    const Function& source = world_.function(Side::kSource);
    const InstId argument = Function::argument(position);
    const std::vector<Lanes> members = reader_.members_of(position);
    const bool is_copied = source.attributes(parameter_slot(position)).has(Attribute::kByVal);
    if (source[argument].type == kPtr && (members.size() == 1 || is_copied) &&
        !reader_.input().arguments[position].empty())
      return describer_.argument(source, position);
    std::vector<std::string> texts;
    texts.reserve(members.size());
    for (const Lanes& member : members)
      texts.push_back(text_of(Side::kSource, member, source, source[argument].type));
    return {printer(source).typed_value(argument),
            texts.size() == 1 ? texts[0] : format("undef: each use sees any of {}", fmt::join(texts, "; "))};
  }

  FunctionPrinter& printer(const Function& fn) { return describer_.printer(fn); }

  // A float only if the instruction has no integer of that width.
  LaneType type_of(const Fault& fault) const {
    const uint32_t width = fault.value->bits.width();
    const Function& fn = fault.site.fn != nullptr ? *fault.site.fn : world_.function(Side::kTarget);
    std::vector<TypeId> types = {fn.result_type()};
    if (fault.site.inst) {
      types.clear();
      for (const Value operand : fn.operands(fault.site.inst)) types.push_back(fn.type_of(operand));
    }
    std::optional<LaneType> real;
    for (const TypeId type : fault.place ? std::vector<TypeId>() : types) {
      for (const Slot& slot : world_.slots(fn.types(), type)) {
        if (slot.type == LaneType::integer(width)) return slot.type;
        if (slot.type.is_float() && slot.type.width == width) real = slot.type;
      }
    }
    return real.value_or(LaneType::integer(width));
  }

  // For two values that have the same bits in the model.
  std::string hidden_difference(const Fault& fault, const std::string& shown) {
    const auto object = [&](const Lane& lane) {
      return lane.has_provenance() ? model_.value(lane.object).low_word() : 0;
    };
    if (object(*fault.expected) != 0 && object(*fault.expected) != object(*fault.value)) {
      return object(*fault.value) == 0
                 ? "it is part of a pointer in the source, and has lost its provenance in the target"
                 : "it is part of a pointer to another object in the target";
    }
    if (fault.value->has(smt::kUndef))
      return "it is undef in the target, where two uses can see values that the source cannot give them";
    if (object(*fault.expected) != 0) return "it is another byte of the pointer in the target";
    return shown + " in the source, undef in the target";
  }

  // Empty unless the fault is in whom a call calls, or how.
  std::string difference_of_calls(const Fault& fault) const {
    if (fault.is_undefined || fault.place || !fault.site.inst ||
        !is_call_like((*fault.site.fn)[fault.site.inst].op))
      return "";
    const CallRef call(*fault.site.fn, fault.site.inst);
    for (const Event* event : reader_.events(Side::kTarget)) {
      if (event->site.fn != fault.site.fn || event->site.inst != fault.site.inst) continue;
      const bool has_pointer =
          !call.is_inline_asm() && !fault.site.fn->module()[call.callee()].is_intrinsic();
      if (fault.value && has_pointer && event->inputs[0] == *fault.value)
        return "the target calls another function";
      const auto is_other_form = [&](const Event* own) {
        return own->callee == event->callee && own->shape != event->shape &&
               model_.value(own->previous) == model_.value(event->previous);
      };
      if (!fault.value && std::ranges::any_of(reader_.events(Side::kSource), is_other_form))
        return "the target makes this call with another type, convention or attribute of the ABI than the "
               "source";
    }
    return "";
  }

  std::string describe(const Fault& fault) {
    if (const std::string text = difference_of_calls(fault); !text.empty()) return text;
    if (!fault.value) return fault.what;
    const bool is_byte = fault.place.has_value();
    const auto show = [&](Side side, Lane lane) {
      if (is_byte) lane.object = {};
      return text_of(side, lane, type_of(fault));
    };
    const std::string text =
        fault.what + (is_byte ? ", in the byte at " + text_of(Side::kSource, *fault.place, {}) : "");
    const std::string before = show(Side::kSource, *fault.expected);
    const std::string after = show(Side::kTarget, *fault.value);
    const WideInt poison = poison_bits(*fault.expected);
    const bool has_same_bits =
        poison == poison_bits(*fault.value) &&
        (model_.value(fault.expected->bits) | poison) == (model_.value(fault.value->bits) | poison);
    const bool is_pointer = !is_byte && fault.value->is_pointer() && !fault.value->has(smt::kUndef);
    if (before != after && (!has_same_bits || is_pointer)) {
      return format("{}: {} in the source, {} in the target{}", text, before, after,
                    has_same_bits ? ", which is the same address with another provenance" : "");
    }
    return text + ": " +
           (is_pointer ? "it points to another object in the target" : hidden_difference(fault, before));
  }

  // Up to the instruction at fault, if there is one.
  std::vector<const Step*> steps_run(Side side, Site last, Term fault) const {
    std::vector<const Step*> steps;
    for (const Step& step : query_.execution(side).steps) {
      if (model_.holds(step.when)) steps.push_back(&step);
    }
    const auto is_last = [&](const Step* step) {
      return step->site.fn == last.fn && step->site.inst == last.inst;
    };
    const std::vector<UbCondition>& conditions = query_.execution(side).ub;
    const auto condition = std::ranges::find(conditions, fault, &UbCondition::when);
    if (condition != conditions.end() && condition->step != 0) {
      std::erase_if(steps, [&](const Step* step) {
        return step >= query_.execution(side).steps.data() + condition->step;
      });
    } else if (std::ranges::count_if(steps, is_last) == 1) {
      steps.erase(std::ranges::find_if(steps, is_last), steps.end());
    }
    return steps;
  }

  std::vector<Binding> bindings(Side side, std::span<const Step* const> steps) {
    std::vector<Binding> result;
    for (const Step* step : steps) {
      const Function& fn = *step->site.fn;
      const Inst& inst = fn[step->site.inst];
      if (inst.op == Opcode::kArgument) continue;
      result.push_back(
          {printer(fn).bare_instruction(step->site.inst),
           text_of(side, step->value, fn, inst.op == Opcode::kRet ? fn.result_type() : inst.type)});
    }
    return result;
  }

  // For a byte that differs, its last store. If only the source has one, the target has lost that.
  std::pair<Site, Side> culprit(std::span<const Step* const> steps) const {
    if (fault_.site.fn != nullptr) return {fault_.site, fault_.side};
    for (const Side side : {Side::kTarget, Side::kSource}) {
      const std::vector<Access>& accesses = query_.execution(side).accesses;
      for (auto access = accesses.rbegin(); fault_.place && access != accesses.rend(); ++access) {
        const Term covers = access->when && equal(access->place.object, fault_.place->object) &&
                            ult(fault_.place->bits - access->place.bits, access->length);
        if (access->writes && model_.holds(covers)) return {access->site, side};
      }
    }
    const Site last = steps.empty() ? Site{} : steps.back()->site;
    return {last.inst && (*last.fn)[last.inst].op != Opcode::kArgument
                ? last
                : Site{&world_.function(Side::kTarget)},
            Side::kTarget};
  }

  // Follows poison operands back to an instruction that has none.
  Site poison_origin(std::span<const Step* const> steps, Site site) const {
    Site origin;
    for (size_t i = steps.size(); site.fn != nullptr && i-- > 0;) {
      const Step& step = *steps[i];
      const bool is_itself =
          !origin.fn && step.site.inst == site.inst && (*site.fn)[site.inst].op == Opcode::kRet;
      const bool is_operand = std::ranges::count(site.fn->operands(site.inst), Value(step.site.inst)) != 0;
      if (step.site.fn != site.fn || (!is_operand && !is_itself)) continue;
      if (std::ranges::any_of(step.value, [&](const Lane& lane) { return model_.holds(lane.poison); }))
        origin = site = step.site;
    }
    return origin;
  }

  std::string text_of(Side side, const Lanes& lanes, const Function& fn, TypeId type) {
    const SmallVector<Slot, 1> slots = world_.slots(fn.types(), type);
    std::string text;
    for (size_t i = 0, count = 1; i < lanes.size(); i += count) {
      count = slots[i].is_byte ? fn.types()[slots[i].id].store_size() : 1;
      text += i == 0 ? "" : ", ";
      text += slots[i].is_byte ? text_of_bytes(side, std::span(lanes).subspan(i, count), fn)
                               : text_of(side, lanes[i], slots[i].type);
    }
    const Type& info = fn.types()[type];
    return info.is_vector() ? "<" + text + ">" : info.is_aggregate() ? "{" + text + "}" : text;
  }

  std::string text_of_bytes(Side side, std::span<const Lane> bytes, const Function& fn) {
    Lane all{bytes[0].bits, bytes[0].poison, {}, {}, bytes[0].poison_bits()};
    const auto append = [&](Term before, Term next) {
      return fn.module().layout().big_endian() ? concat(before, next) : concat(next, before);
    };
    for (const Lane& byte : bytes.subspan(1)) {
      all.bits = append(all.bits, byte.bits);
      all.mask = append(all.mask, byte.poison_bits());
    }
    const bool has_provenance = std::ranges::any_of(bytes, [&](const Lane& byte) {
      return !model_.holds(byte.poison) && !model_.value(byte.object).is_zero();
    });
    return text_of(side, all, LaneType::integer(all.bits.width())) +
           (has_provenance ? " (with bytes of a pointer)" : "");
  }

  std::string text_of(Side side, const Lane& lane, const LaneType& type) {
    const WideInt mask = poison_bits(lane);
    if (mask.is_all_ones()) return "poison";
    const std::string text = mask.is_zero() ? number_text(side, lane, type)
                                            : semantics::to_bit_string({model_.value(lane.bits), mask});
    // Whether another choice of undef changes it.
    smt::Model other = model_.assignments();
    for (const Term undef : smt::symbols_in({&lane.bits, 1}, smt::kUndef))
      other.assign(undef, ~model_.value(undef));
    return lane.bits.has(smt::kUndef) && (other.value(lane.bits) | mask) != (model_.value(lane.bits) | mask)
               ? text + " (by a choice of undef)"
               : text;
  }

  std::string number_text(Side side, const Lane& lane, const LaneType& type) {
    if (lane.is_pointer() && lane.space != 0)
      return format("address {} in space {}", model_.value(lane.bits).to_unsigned_string(), lane.space);
    return describer_.text(
        reader_.datum(side, lane, lane.is_pointer() ? LaneType::pointer(lane.bits.width()) : type),
        [&](uint32_t object) { return reader_.allocation(side, object); });
  }

  Query& query_;
  World& world_;
  const smt::Model& model_;
  const Fault& fault_;
  concrete::ModelReader reader_;
  concrete::Describer describer_{reader_.input()};
};

}  // namespace

Verdict explain(Query& query, const smt::Model& model, bool replays) {
  const Fault& fault =
      *std::ranges::find_if(query.faults, [&](const Fault& one) { return model.holds(one.happens); });
  const smt::Model ordinary = concrete::with_ordinary_defaults(query, model);
  const bool is_same = ordinary.holds(fault.happens) && !ordinary.holds(query.is_undefined);
  return Explainer(query, is_same ? ordinary : model, fault).run(replays);
}

std::optional<Place> place_of(Site site, Side side) {
  if (site.fn == nullptr) return std::nullopt;
  const Function& fn = *site.fn;
  if (!site.inst) return Place{side == Side::kTarget, fn.global().source_offset};
  FunctionPrinter printer(fn);
  if (fn[site.inst].op == Opcode::kArgument)
    return Place{side == Side::kTarget, fn.global().source_offset, printer.typed_value(site.inst)};
  return Place{side == Side::kTarget, fn.annotations(site.inst).source_offset,
               printer.bare_instruction(site.inst)};
}

}  // namespace theriac::refine
