// What the parts of one proof by simulation share. It is also the guide of both sides' encoders.
//
// The target runs first, and the source follows. Wherever the source has a liberty, or computes something
// that the target's value is proved to refine, it takes the target's term. That only narrows the source, and
// keeps the two sides' later terms alike.
#pragma once

#include <memory>
#include <set>

#include "refine/encode/executor.h"
#include "refine/simulation/judge.h"
#include "refine/simulation/layout.h"
#include "refine/simulation/ledger.h"
#include "refine/simulation/readings.h"

namespace theriac::refine {

// The proof has failed, which says nothing of the pair.
class Mismatch : public std::runtime_error {
 public:
  Mismatch(const std::string& what, Site where) : std::runtime_error(what), site(where) {}

  Site site;  // in the target
};

// The environment may get pointers from more parameters than the proof has assumed so far.
class NewLeak : public std::exception {};

// A use that is undefined unless the value is stable.
struct SettledUse {
  Term when;
  Term bits;
  Term outcome;  // of a truth value: a condition that is enough as well, since it fixes the value
  Site site;
};

// What some instructions have done, apart from computing values.
struct Effects {
  void append(Effects later);

  std::vector<UbCondition> ub;
  std::vector<SettledUse> settled;
  std::vector<Claim> claims;
  std::vector<Safeguard> safeguards;
  std::vector<Access> accesses;
  std::vector<Event> events;
  std::vector<std::pair<Lane, Chunk>> stores;
  std::vector<std::pair<std::string, Term>> choices;
  std::vector<Term> facts;  // that hold by the definition of a variable
};

// A condition that must be ruled out for the proof to count.
struct Obligation {
  std::shared_ptr<const Knowledge> knowledge;
  Term violation;
  std::string what;
  Site site;
};

// The two sides at corresponding points of their runs.
struct Joint {
  // What the source has done since the target was at the head of a loop.
  struct Lap {
    BlockId source_loop;  // the innermost that it has not left
    bool has_moved = false;
  };

  Cursor& operator[](Side side) { return cursors[index_of(side)]; }
  const Cursor& operator[](Side side) const { return cursors[index_of(side)]; }

  std::array<Cursor, 2> cursors;
  Knowledge knowledge;
  uint32_t label = 0;     // the last that an event or a loop has taken
  std::vector<Lap> laps;  // of the target's loops that the runs are in, outermost first
  std::vector<Access>
      held_cells;  // the words of memory that the target has had in registers at the last head
  std::vector<Access> initializers;  // the writes that count for the target's `initializes`
};

// Whether the source follows the target, or runs a loop that the target lacks.
enum class Company : uint8_t { kTogether, kAlone };

// The parameters on which a pointer with this basis may be based.
uint64_t possible_bases(Term basis);

class Session final : public Guide {
 public:
  // What the guide knows while an instruction runs.
  struct Scene {
    const Knowledge* knowledge = nullptr;
    uint32_t label = 0;
    const Effects* followed = nullptr;  // of the source: what the target has done in this leg
    const Effects* own = nullptr;       // and what it has done itself
    // Alone, the source takes none of the target's choices, since each of its laps must be free to make its
    // own.
    Company company = Company::kTogether;
    std::span<const Access> held_cells;
    // What the knowledge has shown of a write and some bytes: their object, address and size.
    std::map<std::tuple<const Write*, uint32_t, uint32_t, uint32_t>, bool> are_apart;
  };

  Session(const Pair& pair, std::vector<LocalMatch> matches, bool undef_inputs, smt::Solver& solver);

  Executor& executor(Side side) { return side == Side::kSource ? source_ : target_; }
  Memory& memory(Side side) { return executor(side).memory(); }
  const Layout& layout(Side side) const { return layouts_[index_of(side)]; }
  const Lanes& value(Side side, const State& state, InstId id) {
    return executor(side).context().recall(state.values[id]);
  }
  void set_value(Side side, State& state, InstId id, Lanes lanes) {
    state.values[id] = executor(side).context().remember(std::move(lanes));
  }

  Term never() { return world.terms.truth(false); }

  // Does something with one side's executor, and returns what has happened.
  Effects perform(Side side, const Scene& scene, FunctionRef<void(Executor&)> action);
  // Adds an obligation, unless it is plainly met.
  void require(const std::shared_ptr<const Knowledge>& knowledge, Term violation, std::string what,
               Site site);
  // For runs that cannot be followed. Throws Mismatch unless there are none.
  void require_no_runs(const Knowledge& knowledge, const std::string& what, Site site);
  // The strongest demand of the loop with this head and of those around it.
  Progress demand(Side side, BlockId loop);
  void note_history(const Effects& source, const Effects& target);
  // Some bytes for a comparison. Those that no known store has written may be poison, though the chunk does
  // not say so.
  Chunk read_raw(Side side, const Write* log, const Bytes& bytes);
  Term is_unwritten(const Chunk& raw);

  Term label() override { return world.label(scene_.label + 1); }
  Term leaked_bases() override { return world.terms.number(kBasisWidth, leaked_); }
  void note_leak(Term basis) override;
  uint8_t captured_by_source(uint32_t parameter) override;
  Term reading(const std::string& name, uint32_t width) override;
  Term choice(Side side, const Origin& origin, uint32_t width, Term subject) override;
  Lane pinned(Side side, const Lane& lane) override;
  void untangle(Side side, std::span<Lane> operands) override;
  void note_settled(Term when, const Lane& lane) override;
  Lane located(Side side, Term when, const Lane& place, Term length) override;
  Chunk stored(Side side, const Lane& place, const Chunk& data) override;
  Site writer() override;
  const Write* skip_unrelated(Side side, const Write* log, const Bytes& bytes) override;
  void note_unknown_word(Side side, const Write* write, const Bytes& bytes) override;

  World world;
  Judge judge;
  Readings readings{world.terms};
  Ledger ledger{world};
  std::vector<Obligation> obligations;
  // The heads of the target's loops that each loop of the source has followed.
  std::map<uint32_t, std::vector<BlockId>> partner_loops;
  uint32_t lone_invariants = 0;  // how many there have been of the source alone
  // A guess: each `select` of the target stands for a branch of the source.
  bool selects_are_branches = false;
  // The conditions on which the target selects, so that the source must follow both ways.
  smt::TermSet selections;
  // The keys of the safeguards that the target goes without somewhere, and of those that the source keeps in
  // a leg in which the target has none. No key may be in both.
  std::set<std::string> waived_safeguards;
  std::set<std::string> lone_safeguards;
  bool has_defined_end = false;
  std::array<Execution, 2> history;  // the accesses and events, for naming assumptions

 private:
  friend class Focus;

  // The access that is being made, whose promises a read may rely on.
  struct Subject {
    Side side;
    Site site;
    Lane place;
    Term length;
    Term when;
  };

  Site site() { return executor(side_).context().site(); }
  Term unless_undefined(Term when);
  Lane as_in_target(Term when, const Lane& place);
  std::vector<Lane> likely_places(Term when, const Lane& place, std::span<const Access> accesses);
  std::optional<Term> offered(const std::string& key);
  const Write* skip_to_target(const Write* log, const Bytes& bytes);
  bool is_proved_apart(const Write* log, const Bytes& bytes);
  void note_touch(const Write* log, Term address) { touches_[address].insert(log->name); }

  const bool undef_inputs_;
  const Strategy strategy_{.by_induction = true};
  std::array<Layout, 2> layouts_;
  Executor source_;
  Executor target_;
  uint64_t leaked_ = 0;
  Side side_ = Side::kSource;
  Scene scene_;
  Effects effects_;
  std::optional<Subject> subject_;
  bool is_reading_raw_ = false;
  smt::TermSet raw_bytes_;  // the variables that `read_raw` has made
  std::map<uint32_t, uint8_t> captures_;
  std::map<std::string, Term> latest_choices_;
  std::map<std::pair<uint32_t, uint32_t>, Lane> pinned_;
  smt::TermMap<smt::TermSet> touches_;  // the logs in which the target has read or written each address
  std::set<std::pair<uint32_t, uint32_t>> unknown_words_;  // the logs and addresses of the target's
};

// While it lives, reads of these bytes may rely on the promises of this access, if the source is known to
// make it.
class Focus {
 public:
  Focus(Session& session, const Knowledge& knowledge, Site site, const Lane& place, Term length);
  ~Focus();
  Focus(const Focus&) = delete;
  Focus& operator=(const Focus&) = delete;

 private:
  Session& session_;
  Session::Scene scene_;
  std::optional<Session::Subject> subject_;
};

}  // namespace theriac::refine
