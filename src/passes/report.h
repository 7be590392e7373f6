// What passes tell the user besides the code: counts, remarks and printed text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash_map.h"
#include "ir/function.h"

namespace theriac {

// A line of `-stats`. Its texts must live as long as the program.
struct Statistic {
  std::string_view pass;
  std::string_view what;
};

// Where an instruction came from: in the source program if it has a location, and in the IR.
struct Place {
  static Place of(const Function& fn, InstId id) {
    return {fn.location(id), fn.annotations(id).source_offset};
  }

  MetadataId location;
  uint32_t source_offset = 0;
};

struct Remark {
  enum class Kind : uint8_t { kPassed, kMissed };

  Kind kind = Kind::kPassed;
  std::string_view pass;
  std::string_view name;  // one word in CamelCase, for programs
  Place place;
  std::string message;
  std::optional<Place> culprit;  // what the message blames
  GlobalId function;
};

// One thread's share of the report.
class Report {
 public:
  struct Count {
    Statistic statistic;
    uint64_t total = 0;
  };

  void count(const Statistic& statistic, uint64_t amount = 1) {
    if (wants_counts) [[unlikely]]
      add(statistic, amount);
  }
  std::span<const Count> counts() const { return counts_; }

  bool wants_counts = false;
  bool wants_remarks = false;
  std::vector<Remark> remarks;
  std::string text;  // for standard error, where it appears in the order of the functions

 private:
  void add(const Statistic& statistic, uint64_t amount);

  std::vector<Count> counts_;
  HashMap<std::pair<const char*, const char*>, size_t> positions_;
};

}  // namespace theriac
