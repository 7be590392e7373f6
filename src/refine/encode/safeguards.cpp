#include "refine/encode/safeguards.h"

#include <map>

namespace theriac::refine {
namespace {

using ByKey = std::map<std::string_view, std::vector<const Safeguard*>>;

ByKey kept_among(std::span<const Safeguard> all) {
  ByKey kept;
  for (const Safeguard& one : all) {
    if (!one.is_kept.is_false()) kept[one.key].push_back(&one);
  }
  return kept;
}

Term protects(const Safeguard& safeguard, Term subject) {
  const Term is_kept = safeguard.when && safeguard.is_kept;
  return subject.exists() ? is_kept && equal(safeguard.subject, subject) : is_kept;
}

}  // namespace

std::vector<Loss> lost_safeguards(std::span<const Safeguard> source, std::span<const Safeguard> target) {
  ByKey in_source = kept_among(source);
  ByKey in_target = kept_among(target);
  std::vector<Loss> losses;
  for (const Safeguard& own : target) {
    if (own.is_kept.is_true()) continue;
    Term is_missed = own.when.number(0);
    for (const Safeguard* original : in_source[own.key]) {
      Term is_alone = protects(*original, own.subject);
      for (const Safeguard* other : in_target[own.key]) {
        const Term is_repeated = protects(*other, original->subject);
        is_alone = is_repeated == protects(*original, {}) ? own.when.number(0) : is_alone && !is_repeated;
      }
      is_missed = is_missed || is_alone;
    }
    if (const Term happens = own.when && !own.is_kept && is_missed; !happens.is_false())
      losses.push_back({happens, &own});
  }
  return losses;
}

}  // namespace theriac::refine
