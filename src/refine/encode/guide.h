// What the encoder leaves to a proof by simulation, which runs the two sides by turns.
//
// With a guide the encoding serves only proofs, and is coarser:
//  - An input that may be undef is one variable with the trait `kUndef`. It stands for any member of the
//    input's set, and all uses share it unless the guide says otherwise.
//  - Memory holds words. A read that a write may or may not reach gives an unknown word.
//  - No body is entered, and each function of the library is an unknown one.
//  - A pointer escapes as soon as it is stored.
#pragma once

#include <span>
#include <string>

#include "refine/encode/value.h"

namespace theriac::refine {

struct Chunk;
struct Write;

// Some bytes of one object.
struct Bytes {
  Term object;
  Term address;
  uint32_t size;
};

class Guide {
 public:
  virtual ~Guide() = default;

  // The label of the next event.
  virtual Term label() = 0;
  // The parameters on which a pointer from the environment may be based, and a report of one more.
  virtual Term leaked_bases() = 0;
  virtual void note_leak(Term basis) = 0;
  // The components of a pointer parameter that the source's body may capture, whatever its attributes allow.
  virtual uint8_t captured_by_source(uint32_t parameter) = 0;

  // The variable for an input that may be undef.
  virtual Term reading(const std::string& name, uint32_t width) = 0;
  // `subject`, which need not exist, is the value that the choice is about.
  virtual Term choice(Side side, const Origin& origin, uint32_t width, Term subject) = 0;
  // Chooses the undef parts of the lane once and for all.
  virtual Lane pinned(Side side, const Lane& lane) = 0;
  // Gives the operands of one operation readings of their own.
  virtual void untangle(Side side, std::span<Lane> operands) = 0;
  // The run is undefined if the lane is undef.
  virtual void note_settled(Term when, const Lane& lane) = 0;

  // An equal place for the current instruction's access, in the terms that the other side uses.
  virtual Lane located(Side side, Term when, const Lane& place, Term length) = 0;
  // What the current instruction stores. For the source that may be more defined than its operand.
  virtual Chunk stored(Side side, const Lane& place, const Chunk& data) = 0;
  // The instruction whose promises about aliasing a new write carries.
  virtual Site writer() = 0;
  // The latest write of the log that may matter to a read, or any later one.
  virtual const Write* skip_unrelated(Side side, const Write* log, const Bytes& bytes) = 0;
  // The read gives an unknown word, because this write may or may not reach it.
  virtual void note_unknown_word(Side side, const Write* write, const Bytes& bytes) = 0;
};

}  // namespace theriac::refine
