#include "refine/concrete/account.h"

#include <fmt/format.h>

namespace theriac::refine::concrete {
namespace {

class Accountant {
 public:
  Accountant(const Difference& difference, const std::array<Record, 2>& records, Describer& describer)
      : difference_(difference), records_(records), describer_(describer) {}

  Account run() {
    account_.culprit = seen(Side::kTarget).site;
    account_.last_steps = {seen(Side::kSource).step, seen(Side::kTarget).step};
    switch (difference_.kind) {
      case Difference::Kind::kDeed: tell_of_deeds(); break;
      case Difference::Kind::kValue: tell_of_values(); break;
      case Difference::Kind::kMemory: tell_of_memory(); break;
      case Difference::Kind::kLifetime:
        account_.detail =
            fmt::format("the target has ended the life of an object{}: {}", when(), object_text());
        account_.seen =
            fmt::format("{} is alive in the source{}, and not in the target", object_text(), when());
        break;
      case Difference::Kind::kSize:
        account_.seen = fmt::format("{} has {} bytes in the source, and {} in the target", object_text(),
                                    image(Side::kSource).bytes.size(), image(Side::kTarget).bytes.size());
        account_.detail = "an allocation is smaller: " + account_.seen;
    }
    return std::move(account_);
  }

 private:
  const Record& record(Side side) const { return records_[index_of(side)]; }
  const Observation& seen(Side side) const { return record(side).run.observations[difference_.observation]; }
  const Image& image(Side side) const { return seen(side).memory.at(difference_.objects[index_of(side)]); }
  std::string text(Side side, const Datum& datum) {
    return describer_.text(datum, allocations_of(record(side).run));
  }
  std::string object_text() { return text(Side::kSource, Datum::pointer(difference_.objects[0], 0)); }

  std::string when() const {
    switch (seen(Side::kSource).kind) {
      case Observation::Kind::kReturn: return " when the function returns";
      case Observation::Kind::kUnwind: return " when the function unwinds";
      case Observation::Kind::kCall: return " at a call";
      default: return " at an atomic access";
    }
  }

  std::string result_text(Side side) {
    const Function& fn = *seen(side).site.fn;
    if (fn.result_type() == kVoid) return "";
    return fmt::format(
        " {} {}", print_type(fn.module(), fn.result_type()),
        describer_.text(seen(side).values, fn.types()[fn.result_type()], allocations_of(record(side).run)));
  }

  std::string list_text(Side side, std::span<const Datum> values) {
    std::string list;
    for (const Datum& value : values) list += (list.empty() ? "" : ", ") + text(side, value);
    return list;
  }

  std::string deed(Side side) {
    const Observation& own = seen(side);
    const std::span<const Datum> values = own.values;
    switch (own.kind) {
      case Observation::Kind::kCall:
        return fmt::format("calls {}({})", text(side, values[0]), list_text(side, values.subspan(1)));
      case Observation::Kind::kAccess: {
        const std::string instruction = describer_.printer(*own.site.fn).bare_instruction(own.site.inst);
        return fmt::format("runs `{}`{}", instruction,
                           values.empty() ? "" : " on " + list_text(side, values));
      }
      case Observation::Kind::kReturn: return "returns" + result_text(side);
      case Observation::Kind::kUnwind: return "unwinds";
      case Observation::Kind::kHalt:
        return own.message.empty() ? "stays in a call that never returns" : "traps";
      case Observation::Kind::kEndless: return "loops forever";
      default: return "has undefined behavior: " + own.message;
    }
  }

  void tell_of_deeds() {
    const std::string before = deed(Side::kSource);
    const std::string after = deed(Side::kTarget);
    account_.seen = fmt::format("the source {}, and the target {}", before, after);
    account_.detail = fmt::format("the target {} where the source {}", after, before);
    if (seen(Side::kTarget).kind != Observation::Kind::kUndefined) return;
    account_.detail = "the target " + after;
    account_.harm = Harm::kNewUndefinedBehavior;
    account_.poison_origin = seen(Side::kTarget).poison_origin;
  }

  // Two pointers can read alike, if each side names its own objects.
  std::array<std::string, 2> contrast(const Datum& before, const Datum& after) {
    account_.harm = (after.poison & ~before.poison).is_zero() ? Harm::kDifferentValue : Harm::kMorePoison;
    account_.poison_origin = after.poison_origin;
    std::array texts = {text(Side::kSource, before), text(Side::kTarget, after)};
    if (texts[0] == texts[1]) texts[1] = "a pointer to another object";
    return texts;
  }

  void tell_of_values() {
    const Observation& source = seen(Side::kSource);
    const size_t position = difference_.position;
    const auto [before, after] = contrast(source.values[position], seen(Side::kTarget).values[position]);
    if (source.kind == Observation::Kind::kReturn) {
      account_.detail =
          "the result differs" + (source.values.size() > 1 ? fmt::format(" in element {}", position) : "");
      account_.seen =
          fmt::format("the source {}, and the target{}", deed(Side::kSource), result_text(Side::kTarget));
    } else {
      account_.detail = source.kind == Observation::Kind::kCall ? "a call gets a different argument"
                                                                : "a volatile or atomic access differs";
      account_.seen =
          fmt::format("the source {}, and the target {}", deed(Side::kSource), deed(Side::kTarget));
    }
    account_.detail += fmt::format(": {} in the source, {} in the target", before, after);
    if (account_.seen.find(after) == std::string::npos) account_.seen += ", with " + after;
  }

  // The scalar around the byte that differs, as the last store saw it.
  Part element_of(const StoreLog::Entry* store) const {
    const Image& before = image(Side::kSource);
    if (before.pointers.contains(difference_.offset) ||
        image(Side::kTarget).pointers.contains(difference_.offset))
      return {LaneType::pointer(interp::kCellBits), difference_.offset};
    if (store != nullptr && store->type) {
      for (Part part : parts_of(store->site.fn->types(), store->type)) {
        part.offset += store->offset;
        const int64_t end = part.offset + part.type.width / 8;
        if (part.type.width % 8 == 0 && part.offset <= difference_.offset && difference_.offset < end &&
            end <= before.end())
          return part;
      }
    }
    return {LaneType::integer(8), difference_.offset};
  }

  void tell_of_memory() {
    std::array<const StoreLog::Entry*, 2> stores{};
    for (const Side side : {Side::kSource, Side::kTarget}) {
      const size_t i = index_of(side);
      stores[i] = record(side).stores.last_store(difference_.objects[i], difference_.offset, seen(side).step);
      if (stores[i] == nullptr) continue;
      account_.last_steps[i] = stores[i]->step;
      account_.culprit = stores[i]->site;
      account_.side = side;
    }
    const Part part = element_of(stores[0] != nullptr ? stores[0] : stores[1]);
    const auto read = [&](Side side) { return image(side).read(part.offset, part.type); };
    const auto [before, after] = contrast(read(Side::kSource), read(Side::kTarget));
    const std::string place =
        fmt::format("the {} at {}", part.type == LaneType::integer(8) ? "byte" : type_text(part.type),
                    text(Side::kSource, Datum::pointer(difference_.objects[0], part.offset)));
    const auto note = [&](Side side) {
      return stores[index_of(side)] == nullptr && stores[index_of(opposite(side))] != nullptr
                 ? ", which does not write it"
                 : "";
    };
    account_.detail = fmt::format("memory differs{}, in {}: {} in the source{}, {} in the target{}", when(),
                                  place, before, note(Side::kSource), after, note(Side::kTarget));
    account_.seen =
        fmt::format("{} holds {} in the source{}, and {} in the target", place, before, when(), after);
  }

  const Difference& difference_;
  const std::array<Record, 2>& records_;
  Describer& describer_;
  Account account_;
};

}  // namespace

Account account_of(const Difference& difference, const std::array<Record, 2>& records, Describer& describer) {
  return Accountant(difference, records, describer).run();
}

}  // namespace theriac::refine::concrete
