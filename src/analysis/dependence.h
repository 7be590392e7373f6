// Which loads and stores of a loop may touch the same bytes, and how many iterations apart.
//
//   for (i = 0; i < n; ++i) {
//     a[i + 2] = b[i];        // a flow dependence of distance 2 leads from this store
//     c[i] = a[i];            // to this load
//   }
//
// Two accesses whose addresses have one base and one constant step get their exact distances. With different
// steps they get the GCD test and the test of bounds; see Allen and Kennedy, "Optimizing Compilers for Modern
// Architectures", chapter 3. Accesses with different bases are left to alias analysis. What remains is a
// dependence of unknown distance, unless `llvm.loop.parallel_accesses` says that the loop carries none.
//
// All is about one run of the loop, and every access is assumed to run in every iteration. The cost is that
// of an alias query or two for each pair with a store.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/analyses.h"
#include "analysis/induction.h"

namespace theriac {

// A simple load or store, and the bytes that it touches in each iteration.
struct AccessPattern {
  // The bytes from one iteration's address to the next one's, if that is a moderate constant, and pointers
  // have 64 bits.
  std::optional<int64_t> constant_step() const;

  InstId id;
  bool is_store = false;
  int64_t size = 0;
  std::optional<AddRecurrence> addresses;
};

// How many bytes the second address is above the first, if that is the same constant in every iteration.
std::optional<int64_t> gap_between(const AddRecurrence& first, const AddRecurrence& second);

struct LoopAccesses {
  std::vector<AccessPattern> patterns;  // in the order of an iteration
  InstId unexplained;                   // the first other instruction that touches memory, such as a call
};

LoopAccesses accesses_of_loop(Analyses& analyses, LoopId loop);

// The source touches some bytes, and later the sink may touch them.
struct Dependence {
  enum class Kind : uint8_t {
    kFlow,    // a store, then a load
    kAnti,    // a load, then a store
    kOutput,  // two stores
  };

  // Whether it leads against the order of an iteration, so that the distance is at least one.
  bool is_backward() const { return source >= sink; }

  Kind kind = Kind::kFlow;
  uint32_t source = 0;  // this and the next are positions among the patterns
  uint32_t sink = 0;
  std::optional<uint64_t> distance;  // the least number of iterations between the two, if it is known
};

// At most one dependence for each pair and direction. A client that has checked something at run time, such
// as a step, may first change the patterns accordingly.
std::vector<Dependence> find_dependences(Analyses& analyses, LoopId loop,
                                         std::span<const AccessPattern> patterns);

}  // namespace theriac
