// Inputs and values in words. An object is named after its global, after the argument that points into it, or
// after the instruction that allocates it. The others are numbered as they come up.
#pragma once

#include <functional>

#include "refine/concrete/run.h"
#include "refine/verdict.h"
#include "text/printer.h"

namespace theriac::refine::concrete {

// The instruction that has allocated an object of a run.
using Allocations = std::function<Site(uint32_t object)>;
Allocations allocations_of(const Run& run);

class Describer {
 public:
  explicit Describer(const Input& input) : input_(input) {}

  FunctionPrinter& printer(const Function& fn) { return printers_.try_emplace(&fn, fn).first->second; }
  std::string text(const Datum& datum, const Allocations& allocations = {});
  // With the brackets of that type.
  std::string text(const Data& data, const Type& type, const Allocations& allocations = {});
  // A pointer that names its object is described by that.
  Binding argument(const Function& fn, uint32_t position);
  // The globals with contents, and the objects that have come up.
  std::vector<Binding> memory();
  std::vector<Binding> calls(const Run& run, const Allocations& allocations);

 private:
  std::string name_of(uint32_t object, const Allocations& allocations);
  void add_contents(uint32_t object, std::vector<Binding>& lines);

  const Input& input_;
  std::vector<uint32_t> mentioned_;
  std::map<uint32_t, std::string> names_;
  size_t numbered_ = 0;
  std::map<const Function*, FunctionPrinter> printers_;
};

std::string type_text(const LaneType& type);

}  // namespace theriac::refine::concrete
