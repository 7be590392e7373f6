// Writes a report piece by piece, so that only the piece at hand takes memory.
#pragma once

#include <functional>
#include <memory>

#include "explain/loop_report.h"
#include "explain/memory_report.h"

namespace theriac {

class ReportWriter {
 public:
  using Sink = std::function<void(std::string_view)>;

  virtual ~ReportWriter() = default;

  virtual void add(const FunctionLoops& function) = 0;
  // The accesses that are added next belong to this function.
  virtual void start_function(const std::string& name, const std::string& demangled) = 0;
  virtual void add(const AccessReport& access) = 0;
  virtual void finish() = 0;

 protected:
  explicit ReportWriter(Sink sink) : sink_(std::move(sink)) {}

  // Hands the text to the sink if there is much of it, or if this is the end.
  void flush(bool is_final = false) {
    constexpr size_t kPieceSize = size_t{64} << 10;
    if (!is_final && out_.size() < kPieceSize) return;
    sink_(out_);
    out_.clear();
  }

  std::string out_;

 private:
  Sink sink_;
};

// A list of blocks or instructions is cut after `max_listed` items. `if_empty` is all that is written if
// there is nothing to report.
std::unique_ptr<ReportWriter> make_text_writer(ReportWriter::Sink sink, std::string_view if_empty,
                                               size_t max_listed = 100);
std::unique_ptr<ReportWriter> make_json_writer(ReportWriter::Sink sink);

}  // namespace theriac
