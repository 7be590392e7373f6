#include "refine/lockstep/lemma_store.h"

#include <sys/mman.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>

#include "base/error.h"
#include "base/hash.h"

namespace theriac::refine::lockstep {

// It starts as zeros, and only the pages that are used take memory.
struct LemmaStore::Shared {
  static constexpr size_t kBuckets = size_t{1} << 17;
  static constexpr size_t kTextSize = size_t{64} << 20;
  static constexpr size_t kMaxProbes = 16;

  // All zero in a bucket that is free.
  struct alignas(uint64_t) Entry {
    uint32_t start;
    uint32_t size : 30;
    uint32_t answer : 2;
  };

  uint64_t used;
  std::array<Entry, kBuckets> buckets;
  std::array<char, kTextSize> text;
};

LemmaStore::LemmaStore()
    : shared_(static_cast<Shared*>(mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE,
                                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  if (shared_ == MAP_FAILED) throw SystemError("cannot reserve memory for the prover", errno);
}

LemmaStore::~LemmaStore() { munmap(shared_, sizeof(Shared)); }

std::optional<Proof> LemmaStore::find(std::string_view question) const {
  std::optional<Proof> latest;
  const uint64_t hash = hash_bytes(question);
  for (size_t probe = 0; probe < Shared::kMaxProbes; ++probe) {
    const Shared::Entry entry = std::atomic_ref(shared_->buckets[(hash + probe) % Shared::kBuckets]).load();
    if (entry.size == 0) break;
    if (std::string_view(&shared_->text[entry.start], entry.size) == question)
      latest = static_cast<Proof>(entry.answer);
  }
  return latest;
}

void LemmaStore::add(std::string_view question, Proof answer) {
  const uint64_t start = std::atomic_ref(shared_->used).fetch_add(question.size());
  if (start + question.size() > Shared::kTextSize) return;
  question.copy(shared_->text.data() + start, question.size());
  const Shared::Entry entry{static_cast<uint32_t>(start), static_cast<uint32_t>(question.size()),
                            static_cast<uint32_t>(answer)};
  const uint64_t hash = hash_bytes(question);
  for (size_t probe = 0; probe < Shared::kMaxProbes; ++probe) {
    Shared::Entry free{};
    if (std::atomic_ref(shared_->buckets[(hash + probe) % Shared::kBuckets])
            .compare_exchange_strong(free, entry))
      return;
  }
}

}  // namespace theriac::refine::lockstep
