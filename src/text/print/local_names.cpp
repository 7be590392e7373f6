#include "text/print/local_names.h"

namespace theriac {

void LocalNames::assign(const Function& fn) {
  text_.clear();
  values_.assign(fn.inst_id_limit());
  blocks_.assign(fn.block_id_limit());
  next_number_ = 0;
  last_suffixes_.clear();
  duplicates_.clear();

  for (uint32_t i = 0; i < fn.argument_count(); ++i)
    add(fn.name(Function::argument(i)), values_[Function::argument(i)]);
  for (const BlockId block : fn.blocks()) {
    add(fn.name(block), blocks_[block]);
    for (const InstId id : fn.insts(block)) {
      if (fn[id].type != kVoid) add(fn.name(id), values_[id]);
    }
  }

  // Two different names never get the same `name.N`, so only the original names can be in the way.
  std::string candidate;
  for (const Duplicate& duplicate : duplicates_) {
    uint32_t& suffix = last_suffixes_[duplicate.name];
    do {
      candidate.assign(duplicate.name).append(".").append(std::to_string(++suffix));
    } while (last_suffixes_.contains(candidate));
    *duplicate.place = write_name(candidate);
  }
}

void LocalNames::add(std::string_view name, TextRange& place) {
  if (name.empty()) {
    const auto start = static_cast<uint32_t>(text_.size());
    text_ << '%' << next_number_++;
    place = {start, static_cast<uint32_t>(text_.size()) - start};
  } else if (last_suffixes_.insert(name, 0).second) {
    place = write_name(name);
  } else {
    duplicates_.push_back({name, &place});
  }
}

TextRange LocalNames::write_name(std::string_view name) {
  const auto start = static_cast<uint32_t>(text_.size());
  (text_ << '%').append_name(name);
  return {start, static_cast<uint32_t>(text_.size()) - start};
}

}  // namespace theriac
