// A small question for the solver: whether one expression refines another, given some facts.
//
// A lemma mentions nothing of the function that it came from, so the same question from another place has the
// same bytes. Its variables stand for any expressions, which may be poison or undef.
//
// Each mention of a variable in the target reads its own member of the set. The source may read any of those,
// and the facts hold for all of them.
#pragma once

#include <string>
#include <vector>

#include "refine/lockstep/expression.h"
#include "refine/lockstep/lemma_store.h"
#include "refine/smt/solver.h"

namespace theriac::refine::lockstep {

struct Lemma {
  // What is known of a node.
  enum Trait : uint8_t {
    kPointer = 1,
    kNotPoison = 2,
    kStable = 4,
    kFromOutside = 8,   // a pointer without an object if its address is zero
    kWholeObject = 16,  // its `bytes` are all of its object
  };

  // The fields are those of `Expression`.
  struct Node {
    uint64_t detail = 0;
    uint64_t limit = 0;
    uint64_t bytes = 0;  // of a pointer: so many lie in its object
    Flags flags = Flags::kNone;
    Kind kind = Kind::kVariable;
    Opcode op = Opcode::kNone;
    uint8_t width = 0;
    uint8_t traits = 0;
    uint8_t align_log2 = 0;
    uint8_t operand_count = 0;
    std::array<uint16_t, 3> operands{};
  };

  std::string bytes() const;

  std::vector<Node> nodes;  // operands first
  uint16_t source = 0;
  uint16_t target = 0;
  std::vector<uint16_t> facts;
};

// A guess gets a small part of the time that a claim gets on which the proof rests.
enum class Stake : uint8_t { kGuess, kProof };

// Nothing if the solver's time ran out before the lemma had had its own.
std::optional<Proof> try_to_prove(const Lemma& lemma, Stake stake, smt::Solver& solver);

}  // namespace theriac::refine::lockstep
