#include "refine/counterexample.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "semantics/poison/numbers.h"
#include "text/printer.h"

namespace theriac::refine {
namespace {

using fmt::format;

class Explainer {
 public:
  Explainer(Query& query, const smt::Model& model) : query_(query), world_(query.world), model_(model) {}

  Verdict run() {
    const Fault& fault =
        *std::ranges::find_if(query_.faults, [&](const Fault& f) { return model_.holds(f.happens); });
    Verdict verdict{.kind = Verdict::Kind::kWrong, .detail = describe(fault)};
    Counterexample& example = verdict.counterexample.emplace();
    const Function& source = world_.function(Side::kSource);
    for (uint32_t i = 0; i < source.argument_count(); ++i) {
      const InstId argument = Function::argument(i);
      example.inputs.push_back({printer(source).typed_value(argument), input_text(i)});
    }
    const std::vector<const Step*> steps =
        steps_run(Side::kTarget, fault.side == Side::kTarget ? fault.site : Site{}, fault.happens);
    example.source = bindings(Side::kSource, steps_run(Side::kSource, {}, {}));
    example.target = bindings(Side::kTarget, steps);

    const Site site = fault.site.fn != nullptr ? fault.site : culprit(steps, fault);
    verdict.place = place_of(site, fault.side);
    if (fault.side == Side::kTarget && fault.site.fn != nullptr)
      example.target.push_back({verdict.place->text, "at fault"});
    const bool is_about_poison = fault.value ? model_.holds(fault.value->poison) : fault.concerns_poison;
    if (is_about_poison) example.poison_origin = place_of(poison_origin(steps, site), Side::kTarget);
    example.harm = harm_of(fault);
    for (const auto& [holds, what] : world_.circumstances) {
      if (model_.holds(holds) && std::ranges::count(verdict.warnings, what) == 0)
        verdict.warnings.push_back(what);
    }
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
  std::string input_text(uint32_t position) {
    const Function& source = world_.function(Side::kSource);
    const TypeId type = source[Function::argument(position)].type;
    const Lanes& lanes = query_.arguments[0][position];
    std::vector<Term> picks;
    for (const Lane& lane : lanes) {
      std::ranges::copy(smt::symbols_in({&lane.bits, 1}, smt::kUndef), std::back_inserter(picks));
    }
    if (picks.empty() || world_.terms.role(picks[0]) != Role::kMember)
      return text_of(Side::kSource, lanes, source, type);
    std::vector<std::string> members;
    const auto add_member = [&](FunctionRef<Term(Term)> pick_for) {
      smt::TermMap<Term> values;
      for (const Term pick : picks) values[pick] = world_.terms.constant(model_.value(pick_for(pick)));
      Lanes member = lanes;
      for (Lane& lane : member) smt::substitute({&lane.bits, 1}, smt::kUndef, values);
      const std::string text = text_of(Side::kSource, member, source, type);
      if (std::ranges::count(members, text) == 0) members.push_back(text);
    };
    add_member([](Term pick) { return pick.number(0); });
    add_member([&](Term pick) { return world_.other_member(pick); });
    for (const Term seen : smt::symbols_in(query_.roots[1], smt::kTargetChoice)) {
      const auto is_seen = [&](Term pick) {
        return world_.terms.role(seen) == Role::kMember &&
               world_.terms.origin(seen).name == world_.terms.origin(pick).name;
      };
      add_member([&](Term pick) { return is_seen(pick) ? seen : pick.number(0); });
    }
    return members.size() == 1 ? members[0]
                               : format("undef: each use sees any of {}", fmt::join(members, "; "));
  }

  FunctionPrinter& printer(const Function& fn) { return printers_.try_emplace(&fn, fn).first->second; }

  std::string describe(const Fault& fault) {
    if (!fault.value) return fault.what;
    const bool is_byte = fault.place.has_value();
    const auto show = [&](Side side, Lane lane) {
      if (is_byte) lane.object = {};
      return text_of(side, lane, LaneType::integer(lane.bits.width()));
    };
    const std::string before = show(Side::kSource, *fault.expected);
    const std::string after = show(Side::kTarget, *fault.value);
    std::string text =
        fault.what + (is_byte ? ", in the byte at " + text_of(Side::kSource, *fault.place, {}) : "");
    if (model_.value(fault.expected->bits) == model_.value(fault.value->bits) &&
        poison_bits(*fault.expected) == poison_bits(*fault.value)) {
      return text + (fault.value->has(smt::kUndef)
                         ? ": it is undef in the target, where two uses can see values that the source "
                           "cannot give them"
                         : ": it is less defined in the target, or has lost its provenance");
    }
    const Function& fn = world_.function(Side::kSource);
    const bool is_real =
        fn.types()[fn.types().scalar(fn.result_type())].is_float() && fault.site.fn == nullptr && !is_byte;
    return is_real && !model_.holds(fault.value->poison)
               ? text
               : format("{}: {} in the source, {} in the target", text, before, after);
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

  // The last store of the byte that differs, or else the `ret`.
  Site culprit(std::span<const Step* const> steps, const Fault& fault) const {
    const std::vector<Access>& accesses = query_.execution(Side::kTarget).accesses;
    for (auto access = accesses.rbegin(); fault.place && access != accesses.rend(); ++access) {
      const Term covers = access->when && equal(access->place.object, fault.place->object) &&
                          ult(fault.place->bits - access->place.bits, access->length);
      if (access->writes && model_.holds(covers)) return access->site;
    }
    return steps.empty() ? Site{} : steps.back()->site;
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
    const WideInt bits = model_.value(lane.bits);
    if (lane.is_pointer() && lane.space != 0)
      return format("address {} in space {}", bits.to_unsigned_string(), lane.space);
    if (lane.is_pointer()) return pointer_text(side, bits, world_.terms.constant(model_.value(lane.object)));
    if (bits.width() == 1) return bits.is_one() ? "true" : "false";
    if (!type.is_float()) return bits.to_signed_string();
    const Float real(type.format, bits);
    return real.is_computable() && !real.is_nan() ? format("{}", real.to_double())
                                                  : "NaN 0x" + bits.to_hex_string();
  }

  std::string pointer_text(Side side, const WideInt& address, Term object) {
    if (object.is_zero())
      return address.is_zero() ? "null" : "address " + address.to_unsigned_string() + " of no object";
    const Object* known = world_.find(side, object);
    const WideInt begin = model_.value(world_.begin(side, object));
    const std::string name = known == nullptr      ? "object " + object->value.to_unsigned_string()
                             : known->name.empty() ? "a local"
                             : known->global       ? known->name
                                                   : "%" + known->name;
    if (known == nullptr) return format("address {} in {}", address.to_unsigned_string(), name);
    return address == begin ? name : format("{} + {}", name, (address - begin).to_signed_string());
  }

  Query& query_;
  World& world_;
  const smt::Model& model_;
  std::map<const Function*, FunctionPrinter> printers_;
};

}  // namespace

Verdict explain(Query& query, const smt::Model& model) { return Explainer(query, model).run(); }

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
