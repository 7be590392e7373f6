// Memory as a log of writes. A read walks back through the log, past the writes that cannot overlap it.
//
// Each local has a log of its own, so that an unoptimized function, which keeps its variables on the stack,
// gives the same terms as one in SSA form. All other objects share one. A call that may write is an entry
// too, whose bytes are an unknown function of the call's label, the object and the address.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "refine/encode/operations.h"

namespace theriac::refine {

inline constexpr uint32_t kErrnoSize = 4;

// Some bytes, the first of them lowest.
struct Chunk {
  Lane lane;           // the provenance is that of the first byte
  Term uninitialized;  // a mask of the bits that are undef
};

struct Write;

struct MemoryState {
  struct Local {
    bool operator==(const Local&) const = default;

    const Write* log = nullptr;
    Term is_alive;
    Term has_escaped;
    Term is_writable_outside;  // it has escaped with the right to write
  };

  bool operator==(const MemoryState&) const = default;

  const Write* shared = nullptr;
  std::map<uint32_t, Local> locals;
  size_t frees = 0;        // how many of the function's own calls of `free` come before
  Term last_freeing_call;  // the label of the last event at which the environment could free
  Term allocator;          // stands for the inaccessible memory that `malloc` and `free` write
};

// The objects that a call may read or write.
struct Footprint {
  bool is_empty() const { return !has_all_reachable && objects.empty(); }
  Term covers(Term object, Term is_reachable) const;

  bool has_all_reachable = false;
  std::vector<Term> objects;
};

struct Write {
  enum class Kind : uint8_t { kUnknown, kUninitialized, kStore, kFill, kCopy, kEither, kKnown };

  Kind kind;
  const Write* older = nullptr;
  Term condition;  // of kEither, which is `chosen` if this holds and `older` if not
  const Write* chosen = nullptr;
  Lane place;
  Term length;
  Align align;
  Chunk data;
  Lane from;                              // of kCopy
  const MemoryState* snapshot = nullptr;  // of kCopy
  Term label;                             // of kUnknown, like the next two
  Footprint footprint;
  Leaks leaks;

  // Only with a guide. A `kKnown` entry changes nothing: it says that `place` already holds `data`.
  Term name;  // logs with the same name have the same contents
  Site site;
};

// Accesses must be valid: AccessEncoder checks that. Their places may be in any address space.
class Memory {
 public:
  Memory(World& world, Side side, Operations& operations)
      : world_(world), side_(side), operations_(operations) {}

  MemoryState initial();
  MemoryState merge(Term condition, const MemoryState& a, const MemoryState& b);
  // Starts the life of a local, or a new one.
  void begin_life(MemoryState& state, Term object);
  // Gives a local the contents that the environment has under this label.
  void fill_unknown(MemoryState& state, Term object, Term label);
  void end_life(MemoryState& state, Term object, Term condition);
  void free(MemoryState& state, Term object, Term when);
  Term is_alive(const MemoryState& state, Term object);

  // A stack slot that is not alive holds poison.
  Chunk read(const MemoryState& state, const Lane& place, uint32_t size, Align align);
  void store(MemoryState& state, const Lane& place, const Chunk& data, Align align);
  void fill(MemoryState& state, const Lane& place, Term length, const Chunk& byte);
  void copy(MemoryState& state, const Lane& to, const Lane& from, Term length);
  // Only with a guide: some bytes for a comparison. Each bit counts, so those that no store has written are
  // unlike any value that is loaded.
  Chunk read_raw(const Write* log, const Bytes& bytes);
  // A log of any contents, which are those of all others with this label.
  const Write* unknown_log(Term label, const Leaks& leaks);
  // The log with an entry of the kind `kKnown` or `kStore`.
  const Write* with_word(const Write* log, Write::Kind kind, const Lane& place, const Lane& word, Site site);
  // A call writes whatever it likes.
  void clobber(MemoryState& state, Term label, const Footprint& footprint, const Leaks& leaks);
  // A call, or another thread, frees whichever blocks it likes.
  void let_environment_free(MemoryState& state, Term label, const Footprint& footprint);
  void clobber_errno(MemoryState& state, Term label);
  // The allocator notes a request in its books, if the condition holds.
  void update_allocator(MemoryState& state, const std::string& request, Term operand, Term condition);

  // Lets the environment reach the locals that the object may be, and those whose addresses they hold.
  void escape(MemoryState& state, Term object, Term condition, ModRef lasting_access = ModRef::kReadWrite);
  // Lets integers stand for the pointer's provenance from now on.
  void expose(MemoryState& state, const Lane& pointer, Term when);
  bool has_exposed() const { return !exposed_.empty(); }
  // Gives an address the provenance of an object that the program has exposed, or of one of the environment.
  Lane from_integer(const MemoryState& state, Lane address, Term when, Term leaked_bases);
  // Notes that the pointer is stored in `holder`.
  void keep_in(MemoryState& state, Term holder, Term object);
  std::vector<Reachable> escaped(const MemoryState& state);
  // The locals that the object may be, each with the condition.
  std::vector<Reachable> locals_among(Term object);

  Chunk chunk_of(Lane lane);
  Chunk uninitialized(uint32_t size);
  std::vector<Approximation> take_approximations() { return std::exchange(approximations_, {}); }

 private:
  struct Query {
    Term object;
    Term address;
    uint32_t size;
    Align align;
    bool is_raw = false;
  };

  const Write* add(Write write);
  Term name_of(const Write& write);
  const Write* either(Term condition, const Write* a, const Write* b);
  void append(MemoryState& state, const Write& write);
  void note_held(MemoryState& state, Term holder, uint32_t local, Term condition);
  Chunk read(const Write* log, const Query& query);
  Chunk read_through(const Write* write, const Query& query);
  Chunk read_word(const Write* log, const Query& query, std::map<const Write*, Chunk>& done);
  Chunk read_written_word(const Write* write, const Query& query, std::map<const Write*, Chunk>& done);
  Chunk unknown_word(Term label, const Query& query, const Leaks& leaks);
  Chunk read_written(const Write* write, const Query& query, Term is_same_object);
  Chunk read_inside(const Write* write, const Query& query);
  Chunk read_in_halves(const Write* log, const Query& query);
  Chunk read_unknown(Term label, const Query& query, const Leaks& leaks);
  Chunk read_constant(const Object& object, const Query& query);
  Chunk read_initializer(Value value, uint64_t offset, uint32_t size);

  World& world_;
  Side side_;
  Operations& operations_;
  std::deque<Write> writes_;
  std::deque<MemoryState> snapshots_;
  std::map<std::tuple<const Write*, uint32_t, uint32_t, uint32_t, uint8_t>, Chunk> reads_;
  std::vector<Reachable> frees_;
  std::vector<Reachable> exposed_;
  std::map<uint32_t, std::set<uint32_t>> held_;  // the locals whose address a local may hold
  std::vector<Approximation> approximations_;
};

}  // namespace theriac::refine
