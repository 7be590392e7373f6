// The words of the interpreter: values, lines of the trace, and the report of a stop.
#pragma once

#include <string>

#include "base/source_map.h"
#include "interp/layouts.h"
#include "interp/poison_history.h"

namespace theriac::interp {

class Reporter {
 public:
  Reporter(const SourceMap& source, const Module& module, Layouts& layouts, Memory& memory,
           const CallStack& stack, const PoisonHistory& history)
      : source_(source),
        module_(module),
        layouts_(layouts),
        memory_(memory),
        stack_(stack),
        history_(history) {}

  // "file:line:column".
  std::string position(Place place) const;
  // Without its type.
  std::string format(Operand value);
  // The instruction in progress, and the values of its operands.
  std::string describe_step();
  // The message, that step, the calls in progress, and the history of the poison with that origin, if any.
  std::string describe_stop(std::string_view severity, const std::string& message, uint32_t origin = 0);
  std::string describe_remarks(std::span<const Remark> remarks) const;

 private:
  std::string format_pointer(const Cell& pointer);
  std::string describe_operands();
  std::string describe_call(Place place) const;
  std::string describe_stack() const;
  std::string describe_history(uint32_t origin) const;

  SourceMap source_;
  const Module& module_;
  Layouts& layouts_;
  Memory& memory_;
  const CallStack& stack_;
  const PoisonHistory& history_;
};

}  // namespace theriac::interp
