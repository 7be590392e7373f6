// Copies a callee's body into the caller, folding constants on the way, so that a branch which the
// arguments decide is never copied.
#pragma once

#include <vector>

#include "passes/inline/argument_scopes.h"
#include "passes/inline/metadata_mapper.h"
#include "passes/pass.h"

namespace theriac::inlining {

// What the caller must still connect.
struct CopiedBody {
  struct Exit {
    BlockId block;  // it has no terminator yet
    Value value;
    Annotations annotations;
  };

  BlockId entry;
  std::vector<Exit> returns;
  std::vector<InstId> resumes;
  std::vector<InstId> landing_pads;
  std::vector<InstId> funclet_insts;     // each cleanuppad, catchswitch and cleanupret
  std::vector<InstId> calls;             // and invokes; in order within each block
  std::vector<InstId> unmarked_allocas;  // static ones without lifetime markers
  bool grows_stack = false;
};

class BodyCopier {
 public:
  explicit BodyCopier(PassContext& context) : edit_(context.edit), fn_(context.fn) {}

  // The blocks go after the call's. If `in_line`, the callee is a single block that returns, and its
  // instructions go before the call instead.
  const CopiedBody& copy(InstId call, const Function& callee, std::span<const Value> arguments, bool in_line);

 private:
  Value mapped(Value value) const { return value.is_local() ? fn_.resolve(values_[value.inst()]) : value; }
  BlockId reach(BlockId original);
  void copy_block(BlockId original, BlockId block);
  void copy_inst(InstId original, BlockId block);
  void copy_terminator(BlockId original, BlockId block);
  InstId create(InstId original);
  void adapt_tail_kind(InstId copy);
  void insert(BlockId block, InstId id);
  void copy_records(Function::RecordRange records, BlockId block);
  void finish_phis(BlockId original);
  void finish_records();

  Editor& edit_;
  const Function& fn_;
  const Function* callee_ = nullptr;
  InstId call_;
  InstId before_;
  MetadataId access_group_;  // which the copied accesses take over from the call
  MetadataMapper metadata_;
  ArgumentScopes scopes_;
  CopiedBody body_;
  IdVector<InstId, Value> values_;
  IdVector<BlockId, BlockId> blocks_;
  IdVector<BlockId, uint32_t> only_successor_;  // one more than its position, if the branch was folded
  std::vector<BlockId> reached_;
  std::vector<Value> operands_;
  std::vector<std::pair<RecordId, RecordId>> records_;  // original and copy
};

}  // namespace theriac::inlining
