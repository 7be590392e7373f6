// Tells what stands at an offset of a bitcode file. By the time that a message is made, passes may have
// changed the module or an error may have destroyed it, so this reads the file again, and only when it is
// asked.
#include <algorithm>
#include <map>
#include <mutex>

#include "bitcode/read/bodies.h"
#include "bitcode/reader.h"
#include "text/printer.h"

namespace theriac::bitcode {
namespace {

class Places {
 public:
  explicit Places(const SourceFile& file) { module_.origin.source = file; }

  BinaryPlace describe(uint32_t offset) {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(is_read_, true)) read_module();
    const auto after = spans_.upper_bound(offset);
    if (after == spans_.begin()) return {};
    Span& span = std::prev(after)->second;
    if (offset >= span.end) return {};
    if (std::exchange(span.has_unread_body, false)) read_body(span);
    return {print_constant(module_, span.global), span.instructions.get(offset)};
  }

 private:
  // The record of a global, or a body.
  struct Span {
    uint32_t end = 0;
    GlobalId global;
    bool has_unread_body = false;
    HashMap<uint32_t, std::string> instructions;
  };

  void read_module() {
    try {
      bodies_.emplace(module_, OldIntrinsics::kKeep);
    } catch (const InputError&) {
      // The damage is what the message is about. The globals before it can still be named.
      bodies_.reset();
    }
    for (const GlobalId id : module_.globals()) {
      spans_[module_[id].source_offset] = {module_[id].source_offset + 1, id};
      if (bodies_ && bodies_->body_size(id) != 0)
        spans_[bodies_->body_offset(id)] = {bodies_->body_offset(id) + bodies_->body_size(id), id, true};
    }
  }

  void read_body(Span& span) {
    Function fn;
    try {
      bodies_->new_reader()->read(span.global, fn);
    } catch (const InputError& error) {
      // A damaged body cannot be printed, but the instructions before the damage can be counted.
      uint32_t count = 1;
      for (const BlockId block : fn.blocks()) {
        for (const InstId id : fn.insts(block))
          count += fn.annotations(id).source_offset < error.offset() ? 1 : 0;
      }
      span.instructions[error.offset()] = "at its instruction " + std::to_string(count);
      return;
    }
    FunctionPrinter printer(fn);
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        const std::string text = printer.bare_instruction(id);
        span.instructions[fn.annotations(id).source_offset] = text.substr(0, text.find('\n'));
      }
    }
  }

  std::mutex mutex_;
  bool is_read_ = false;
  Module module_;
  std::optional<Bodies> bodies_;
  std::map<uint32_t, Span> spans_;  // by their first offsets
};

}  // namespace

SourceFile with_named_places(const SourceFile& file) {
  return file.as_binary(
      [places = std::make_shared<Places>(file)](uint32_t offset) { return places->describe(offset); });
}

}  // namespace theriac::bitcode
