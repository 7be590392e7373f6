// The answers to lemmas, in memory that is shared with each process forked later. Inlining copies the same
// code to many places, so the proofs of one run ask the same questions again and again.
//
// An entry holds its whole question, and is published by one atomic write once it is complete. So a process
// that is killed leaves nothing wrong behind. A full store takes no more entries.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace theriac::refine::lockstep {

enum class Proof : uint8_t { kFound, kNotFound, kNotFoundQuickly };

class LemmaStore {
 public:
  // Throws SystemError.
  LemmaStore();
  ~LemmaStore();
  LemmaStore(const LemmaStore&) = delete;
  LemmaStore& operator=(const LemmaStore&) = delete;

  std::optional<Proof> find(std::string_view question) const;
  // The latest answer counts.
  void add(std::string_view question, Proof answer);

 private:
  struct Shared;

  Shared* shared_;
};

}  // namespace theriac::refine::lockstep
