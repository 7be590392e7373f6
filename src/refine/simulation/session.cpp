#include "refine/simulation/session.h"

#include <fmt/format.h>

#include "compat/version.h"
#include "ir/call.h"
#include "refine/encode/features.h"
#include "refine/prepare/pointers.h"
#include "refine/simulation/contents.h"

namespace theriac::refine {
namespace {

constexpr unsigned kMaxComparedBases = 6;

template <typename T>
void move_to_end(std::vector<T>& from, std::vector<T>& to) {
  std::ranges::move(from, std::back_inserter(to));
  from.clear();
}

uint64_t possible_bases(Term basis, smt::TermMap<uint64_t>& done) {
  if (basis.is_constant()) return basis->value.low_word();
  if (const auto found = done.find(basis); found != done.end()) return found->second;
  const auto of = [&](size_t operand) { return possible_bases(basis[operand], done); };
  uint64_t bits = low_mask(basis.width());
  if (basis.is(smt::Op::kIte)) bits = of(1) | of(2);
  if (basis.is(smt::Op::kBitOr)) bits = of(0) | of(1);
  if (basis.is(smt::Op::kBitAnd)) bits = of(0) & of(1);
  if (basis.is(smt::Op::kConcat)) bits = of(0) << basis[1].width() | of(1);
  return done[basis] = bits;
}

// Whether the access holds the byte at this distance from its start.
bool holds_byte(const Access& access, const std::optional<WideInt>& gap) {
  return gap && (gap->is_zero() || (access.length.is_constant() && gap->ult(access.length->value)));
}

// Only a part of a word in memory has provenance and is narrower than a pointer.
bool are_unlike_parts(std::span<const Lane> lanes, uint32_t pointer_width) {
  return lanes.size() == 2 && lanes[0].has_provenance() && lanes[0].bits.width() < pointer_width &&
         lanes[0].object != lanes[1].object;
}

// Nothing is lost by assuming that a parameter has leaked, unless an attribute rests on its not having done
// so.
uint64_t harmless_leaks(const Pair& pair) {
  const auto is_unchanged = [&](uint32_t slot) {
    return attributes_in(pair.source.module(), pair.source.attributes(slot)) ==
           attributes_in(pair.target.module(), pair.target.attributes(slot));
  };
  uint64_t bits = 0;
  for (uint32_t i = 0, bit = 0; i < pair.source.argument_count() && bit < kBasisWidth; ++i) {
    if (pair.source[Function::argument(i)].type != kPtr) continue;
    if (is_unchanged(kFunctionSlot) && is_unchanged(parameter_slot(i)) &&
        !pair.source.attributes(parameter_slot(i)).has(Attribute::kNoAlias))
      bits |= uint64_t{1} << bit;
    ++bit;
  }
  return bits;
}

}  // namespace

uint64_t possible_bases(Term basis) {
  smt::TermMap<uint64_t> done;
  return possible_bases(basis, done);
}

void Effects::append(Effects later) {
  move_to_end(later.ub, ub);
  move_to_end(later.settled, settled);
  move_to_end(later.claims, claims);
  move_to_end(later.safeguards, safeguards);
  move_to_end(later.accesses, accesses);
  move_to_end(later.events, events);
  move_to_end(later.stores, stores);
  move_to_end(later.choices, choices);
  move_to_end(later.facts, facts);
}

Session::Session(const Pair& pair, std::vector<LocalMatch> matches, bool undef_inputs, smt::Solver& solver)
    : world(pair, {.guide = this}, std::move(matches)),
      judge(world, solver),
      undef_inputs_(undef_inputs),
      layouts_{Layout(pair.source), Layout(pair.target)},
      source_(world, Side::kSource, strategy_, nullptr),
      target_(world, Side::kTarget, strategy_, &source_.context().execution),
      leaked_(harmless_leaks(pair)) {}

Effects Session::perform(Side side, const Scene& scene, FunctionRef<void(Executor&)> action) {
  side_ = side;
  scene_ = scene;
  subject_.reset();
  effects_ = {};
  Execution& execution = executor(side).context().execution;
  // An exception may have ended the last action halfway.
  execution = {.restrictions = std::move(execution.restrictions), .is_cut = never()};
  world.approximations.clear();
  action(executor(side));
  subject_.reset();
  scene_ = {};
  // The ledger knows only the restrictions of the function's own parameters.
  if (side == Side::kTarget && std::ranges::any_of(execution.restrictions, &Restriction::is_of_callee))
    throw Unsupported("`noalias` at the call of an intrinsic");
  effects_.append({.ub = std::move(execution.ub),
                   .claims = std::move(execution.claims),
                   .safeguards = std::move(execution.safeguards),
                   .accesses = std::move(execution.accesses),
                   .events = std::move(execution.events)});
  for (const Approximation& approximation : world.approximations) {
    if (approximation.blocks_proof()) throw Unsupported(approximation.what);
  }
  return std::move(effects_);
}

void Session::require(const std::shared_ptr<const Knowledge>& knowledge, Term violation, std::string what,
                      Site site) {
  if (violation.is_true()) return require_no_runs(*knowledge, what, site);
  if (!knowledge->refutes(violation)) obligations.push_back({knowledge, violation, std::move(what), site});
}

void Session::require_no_runs(const Knowledge& knowledge, const std::string& what, Site site) {
  if (!judge.rules_out(knowledge, !never())) throw Mismatch(what, site);
}

Progress Session::demand(Side side, BlockId loop) {
  Progress strongest = Progress::kNothing;
  for (; loop; loop = layout(side).parent(loop))
    strongest = std::max(strongest, executor(side).progress_of(loop));
  return strongest;
}

void Session::note_history(const Effects& source, const Effects& target) {
  for (const auto& [effects, all] : {std::pair(&source, &history[0]), std::pair(&target, &history[1])}) {
    all->accesses.insert(all->accesses.end(), effects->accesses.begin(), effects->accesses.end());
    for (const Event& event : effects->events) all->events.push_back({event.site});
  }
}

void Session::note_leak(Term basis) {
  const uint64_t bits = possible_bases(basis);
  if ((bits & ~leaked_) == 0) return;
  leaked_ |= bits;
  throw NewLeak();
}

uint8_t Session::captured_by_source(uint32_t parameter) {
  const auto [entry, is_new] = captures_.try_emplace(parameter);
  if (is_new)
    entry->second = captured_components(world.function(Side::kSource), Function::argument(parameter));
  return entry->second;
}

Term Session::reading(const std::string& name, uint32_t width) {
  const Term term =
      world.terms.symbol({Role::kValue, "reading of " + name}, width, {}, undef_inputs_ ? smt::kUndef : 0);
  if (is_reading_raw_) raw_bytes_.insert(term);
  return term;
}

Chunk Session::read_raw(Side side, const Write* log, const Bytes& bytes) {
  is_reading_raw_ = true;
  const Chunk chunk = memory(side).read_raw(log, bytes);
  is_reading_raw_ = false;
  return chunk;
}

Term Session::is_unwritten(const Chunk& raw) {
  return map_arms(raw.lane.bits, [&](Term arm) {
    return world.terms.truth(std::ranges::any_of(smt::symbols_in({&arm, 1}),
                                                 [&](Term symbol) { return raw_bytes_.contains(symbol); }));
  });
}

// The source's nth choice about a subject in a leg is the target's nth, or else its latest.
std::optional<Term> Session::offered(const std::string& key) {
  if (scene_.company == Company::kAlone) return std::nullopt;
  const auto is_alike = [&](const auto& made) { return made.first == key; };
  auto earlier = scene_.own != nullptr ? std::ranges::count_if(scene_.own->choices, is_alike) : 0;
  earlier += std::ranges::count_if(effects_.choices, is_alike);
  for (const auto& made : scene_.followed != nullptr ? scene_.followed->choices : effects_.choices) {
    if (is_alike(made) && earlier-- == 0) return made.second;
  }
  const auto latest = latest_choices_.find(key);
  return latest != latest_choices_.end() ? std::optional(latest->second) : std::nullopt;
}

Term Session::choice(Side side, const Origin& origin, uint32_t width, Term subject) {
  const std::string key = fmt::format("{} {} {} {}", static_cast<int>(origin.role), origin.name, width,
                                      subject.exists() ? subject->id : 0);
  const Term fresh = world.terms.fresh(origin, width);
  const Term chosen = side == Side::kTarget ? latest_choices_[key] = fresh : offered(key).value_or(fresh);
  effects_.choices.emplace_back(key, chosen);
  return chosen;
}

Lane Session::pinned(Side side, const Lane& lane) {
  const std::pair key(lane.bits->id, lane.poison->id);
  // The target leaves the parts alone that it takes to be stable, which the source may not know them to be.
  if (const auto found = pinned_.find(key); side == Side::kSource && scene_.company == Company::kTogether &&
                                            found != pinned_.end() && found->second.object == lane.object &&
                                            found->second.basis == lane.basis &&
                                            readings.is_pinned(*scene_.knowledge, found->second))
    return found->second;
  const Lane result = readings.pinned(*scene_.knowledge, lane);
  if (result == lane) return lane;
  // A member of a set of one is that one.
  Term is_stable = readings.mark(judge.sums.representative(lane.bits));
  if (judge.is_thorough) is_stable = is_stable || readings.future_stability(lane.bits);
  effects_.facts.push_back(implies(is_stable, equal(lane.bits, result.bits)));
  if (side == Side::kTarget) pinned_[key] = result;
  return result;
}

void Session::untangle(Side side, std::span<Lane> operands) {
  // A read that joins two parts keeps the provenance of the first, which a torn pointer loses since LLVM 23.
  if (side_ == Side::kTarget && are_unlike_parts(operands, world.pointer_width()) &&
      own_version(world.function(side_).module()) >= kByteTypeSince)
    throw Unsupported("a read of what may be parts of a pointer");
  const Knowledge none;
  const Term fact = readings.untangle(side, scene_.knowledge != nullptr ? *scene_.knowledge : none, operands);
  if (!fact.is_true()) effects_.facts.push_back(fact);
}

void Session::note_settled(Term when, const Lane& lane) {
  if (!lane.bits.has(smt::kUndef) || when.is_false()) return;
  const Term bits = judge.sums.representative(lane.bits);
  effects_.settled.push_back({when, bits, bits.width() == 1 ? bit(bits, 0) : never(), site()});
  if (bits != lane.bits && side_ == Side::kSource)
    effects_.settled.push_back({when, lane.bits, never(), site()});
}

// The tag of a call says nothing of its write to `errno`.
Site Session::writer() {
  const Site own = site();
  return (*own.fn)[own.inst].op == Opcode::kStore || is_memory_intrinsic(intrinsic_of(*own.fn, own.inst))
             ? own
             : Site();
}

// The follower learns of the current instruction's undefined behavior only when that has run.
Term Session::unless_undefined(Term when) {
  for (const UbCondition& ub : source_.context().execution.ub) when = when && !ub.when;
  return when;
}

Lane Session::located(Side side, Term when, const Lane& place, Term length) {
  Lane result = place;
  result.bits = judge.sums.representative(place.bits);
  if (side == Side::kSource && scene_.followed != nullptr)
    result = as_in_target(when && !is_zero(length), result);
  // A call has two places, and its reads come later.
  subject_ = is_call_like(executor(side).context().inst().op)
                 ? std::nullopt
                 : std::optional(Subject{side, site(), result, length, when});
  return result;
}

// The places in these accesses that may equal this one. The solver is asked only if the terms suggest none.
std::vector<Lane> Session::likely_places(Term when, const Lane& place, std::span<const Access> accesses) {
  std::vector<Lane> likely;
  for (const Access& access : accesses) {
    const std::optional<WideInt> gap = judge.likely_difference(place.bits, access.place.bits);
    if (holds_byte(access, gap)) likely.push_back(offset_by(access.place, gap->low_word()));
  }
  if (!likely.empty() || !judge.is_thorough) return likely;
  smt::TermMap<std::optional<WideInt>> gaps;  // to each base
  for (const Access& access : accesses) {
    const Position position(access.place.bits);
    if (!gaps.contains(position.base) && gaps.size() < kMaxComparedBases &&
        (access.place.object == place.object || place.object.is(smt::Op::kIte) ||
         access.place.object.is(smt::Op::kIte)))
      gaps[position.base] = judge.difference(*scene_.knowledge, when, place.bits, position.base);
    const auto found = gaps.find(position.base);
    if (found == gaps.end() || !found->second) continue;
    const WideInt gap = *found->second - WideInt::from_signed(place.bits.width(), position.offset);
    if (holds_byte(access, gap)) return {offset_by(access.place, gap.low_word())};
  }
  return {};
}

// Looks among the target's accesses in this leg for one that holds this place.
Lane Session::as_in_target(Term when, const Lane& place) {
  if (is_local(place.object) &&
      Position(place.bits).base == Position(world.begin(Side::kSource, place.object)).base)
    return place;
  std::vector<Access> accesses;
  const auto may_hold_it = [&](const Access& access) {
    return access.kind != Access::Kind::kByCallee && !equal(access.place.object, place.object).is_false();
  };
  std::ranges::copy_if(scene_.followed->accesses, std::back_inserter(accesses), may_hold_it);
  std::ranges::copy_if(scene_.held_cells, std::back_inserter(accesses), may_hold_it);
  const auto is_known = [&](const Access& access) {
    return access.place.object == place.object &&
           holds_byte(access, judge.sums.difference(place.bits, access.place.bits));
  };
  if (std::ranges::any_of(accesses, is_known)) return place;
  for (Lane& other : likely_places(unless_undefined(when), place, accesses)) {
    const Term is_same = equal(place.bits, other.bits) && equal(place.object, other.object);
    if (!judge.rules_out(*scene_.knowledge, unless_undefined(when) && !is_same)) continue;
    other.basis = place.basis;
    effects_.facts.push_back(implies(when, is_same));
    note_settled(when, other);
    return other;
  }
  return place;
}

Chunk Session::stored(Side side, const Lane& place, const Chunk& data) {
  if (side == Side::kTarget) {
    effects_.stores.emplace_back(place, data);
    touches_.try_emplace(place.bits);
    target_.context().has_stored_undef |= !data.uninitialized.is_zero();
  }
  if (scene_.followed == nullptr || !subject_) return data;
  std::vector<const Chunk*> candidates;
  for (const auto& [other, chunk] : scene_.followed->stores) {
    if (other.bits != place.bits || other.object != place.object ||
        chunk.lane.bits.width() != data.lane.bits.width())
      continue;
    if (chunk.lane == data.lane && chunk.uninitialized == data.uninitialized) return data;
    candidates.push_back(&chunk);
  }
  for (const Chunk* chunk : candidates) {
    if (candidates.size() > 1 && !judge.look_alike(chunk->lane.bits, data.lane.bits)) continue;
    // Escapes have been noted for the source's own value, so the other must point to the same locals.
    if (chunk->lane.object != data.lane.object && !memory(side).locals_among(chunk->lane.object).empty())
      continue;
    if (judge.rules_out(*scene_.knowledge, unless_undefined(subject_->when) &&
                                               chunk_differs(*this, *scene_.knowledge, data, *chunk)))
      return *chunk;
  }
  return data;
}

Focus::Focus(Session& session, const Knowledge& knowledge, Site site, const Lane& place, Term length)
    : session_(session),
      scene_(std::exchange(session.scene_, {&knowledge})),
      subject_(std::exchange(session.subject_, {})) {
  if (site.fn == nullptr) return;
  const Side side = site.fn == &session.world.function(Side::kSource) ? Side::kSource : Side::kTarget;
  const Term always = !session.never();
  if (knowledge.refutes(
          !session.ledger.is_made({always, place, length, false, Access::Kind::kPlain, site}, side)))
    session.subject_ = {side, site, place, length, always};
}

Focus::~Focus() {
  session_.scene_ = std::move(scene_);
  session_.subject_ = subject_;
}

}  // namespace theriac::refine
