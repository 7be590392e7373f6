#include "refine/concrete/shrink.h"

namespace theriac::refine::concrete {
namespace {

constexpr unsigned kShrinkingRounds = 2;
// An argument may be a trip count, of which only some values show the fault. So each small one is tried.
constexpr int64_t kSmallArguments = 70;
constexpr int64_t kSmallElements = 3;
// More elements than this are not worth a search each.
constexpr size_t kMaxShrunkElements = 100;

class Shrinker {
 public:
  // Finds a scalar in an input, unless that no longer has it.
  using Locator = FunctionRef<Datum*(Input&)>;

  Shrinker(Draft draft, Generator& generator, FunctionRef<std::optional<Draft>(Draft)> retry,
           FunctionRef<bool()> has_time)
      : draft_(std::move(draft)), generator_(generator), retry_(retry), has_time_(has_time) {}

  Draft run() {
    for (unsigned round = 0; round < kShrinkingRounds && std::exchange(has_changed_, false); ++round) {
      shrink_arguments();
      shrink_memory();
      shrink_answers();
    }
    if (draft_.is_padded) accept([](Draft& draft) { draft.is_padded = false; });
    return std::move(draft_);
  }

 private:
  bool accept(FunctionRef<void(Draft&)> change) {
    if (!has_time_()) return false;
    Draft changed = draft_;
    change(changed);
    std::optional<Draft> failing = retry_(std::move(changed));
    if (failing) draft_ = std::move(*failing);
    has_changed_ |= failing.has_value();
    return failing.has_value();
  }

  bool replace(Locator locate, const Datum& value) {
    return locate(draft_.input) != nullptr && accept([&](Draft& draft) { *locate(draft.input) = value; });
  }

  void shrink_number(Locator locate, int64_t small_numbers) {
    if (locate(draft_.input) == nullptr) return;
    Datum datum = *locate(draft_.input);
    if (datum.is_pointer()) return;
    for (int64_t number = 0; number <= small_numbers; ++number) {
      const Datum small = datum_of(datum.type, number == small_numbers ? -1 : number);
      if (small.bits == datum.bits || replace(locate, small)) return;
    }
    if (datum.type.is_float()) return;
    const WideInt two(datum.type.width, 2);
    for (WideInt step = datum.bits.sdiv(two); datum.type.width > 2 && !step.is_zero();
         step = step.sdiv(two)) {
      if (replace(locate, Datum::number(datum.type, datum.bits - step))) datum.bits = datum.bits - step;
    }
  }

  void shrink_arguments() {
    for (uint32_t i = 0; i < draft_.input.arguments.size(); ++i) {
      const Data data = draft_.input.arguments[i];
      const auto shares_object = [&](const Data& other) {
        return other.size() == 1 && other[0].object == data[0].object;
      };
      if (data.size() == 1 && data[0].object != 0 &&
          (draft_.input.block(data[0].object).is_global() ||
           std::ranges::any_of(std::span(draft_.input.arguments).first(i), shares_object)))
        accept([&](Draft& draft) { generator_.separate(draft, i); });
    }
    for (size_t i = 0; i < draft_.input.arguments.size(); ++i) {
      const size_t count = draft_.input.arguments[i].size();
      for (size_t k = 0; k < count; ++k)
        shrink_number([&](Input& input) { return &input.arguments[i][k]; },
                      count == 1 ? kSmallArguments : kSmallElements);
    }
  }

  // An earlier zero or null ends a string or a list sooner.
  void shrink_memory() {
    size_t visited = 0;
    for (uint32_t object = 1; object <= draft_.input.blocks.size(); ++object) {
      for (const auto& element : std::map(draft_.input.block(object).contents)) {
        if (++visited > kMaxShrunkElements) return;
        const auto locate = [&](Input& input) {
          const auto found = input.block(object).contents.find(element.first);
          return found != input.block(object).contents.end() && found->second.type == element.second.type
                     ? &found->second
                     : nullptr;
        };
        if (element.second.object != 0) replace(locate, Datum::pointer(0, 0));
        shrink_number(locate, kSmallElements);
      }
    }
  }

  void shrink_answers() {
    for (size_t i = 0; i < std::min(draft_.input.answers.size(), kMaxShrunkElements); ++i) {
      if (!draft_.input.answers[i].stores.empty())
        accept([&](Draft& draft) { draft.input.answers[i].stores.clear(); });
      shrink_number(
          [&](Input& input) {
            return i < input.answers.size() && !input.answers[i].stores.empty()
                       ? &input.answers[i].stores[0].value
                       : nullptr;
          },
          kSmallElements);
      shrink_number(
          [&](Input& input) {
            return i < input.answers.size() && !input.answers[i].result.empty()
                       ? input.answers[i].result.data()
                       : nullptr;
          },
          kSmallElements);
    }
  }

  Draft draft_;
  Generator& generator_;
  FunctionRef<std::optional<Draft>(Draft)> retry_;
  FunctionRef<bool()> has_time_;
  bool has_changed_ = true;
};

}  // namespace

Draft shrunk(Draft draft, Generator& generator, FunctionRef<std::optional<Draft>(Draft)> retry,
             FunctionRef<bool()> has_time) {
  return Shrinker(std::move(draft), generator, retry, has_time).run();
}

}  // namespace theriac::refine::concrete
