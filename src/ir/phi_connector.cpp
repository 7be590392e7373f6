#include "ir/phi_connector.h"

#include <string>

#include "base/error.h"

namespace theriac {

void PhiConnector::connect(Editor& edit, InstId phi, std::span<const PhiEntry> entries) {
  const Function& fn = edit.function();
  const std::span<const Edge> edges = fn.predecessors(fn[phi].block);
  const auto fail = [&](const std::string& message) {
    throw InputError(fn.annotations(phi).source_offset, message);
  };
  if (entries.size() != edges.size()) {
    fail("a phi needs one entry for each edge into its block, but this one has " +
         std::to_string(entries.size()) + " for " + std::to_string(edges.size()));
  }
  first_edge_.clear();
  value_from_.clear();
  next_edge_.resize(edges.size());
  for (auto i = static_cast<uint32_t>(edges.size()); i > 0; --i)
    next_edge_[i - 1] = std::exchange(first_edge_[edges[i - 1].block], i);

  operands_.resize(edges.size());
  written_order_.clear();
  bool reordered = false;
  for (const PhiEntry& entry : entries) {
    uint32_t& edge = first_edge_[entry.block];
    if (edge == 0)
      fail("entry " + std::to_string(written_order_.size() + 1) +
           " of this phi matches no edge into its block");
    const uint32_t position = edge - 1;
    edge = next_edge_[position];
    operands_[position] = fn.resolve(entry.value);
    const Value earlier = std::exchange(value_from_[entry.block], operands_[position]);
    if (earlier && earlier != operands_[position])
      fail("this phi has different values for the same predecessor");
    reordered |= position != written_order_.size();
    written_order_.push_back(fn.constants().integer(kI32, position));
  }
  edit.set_operands(phi, operands_);
  if (reordered) edit.set_written_phi_order(phi, written_order_);
}

}  // namespace theriac
