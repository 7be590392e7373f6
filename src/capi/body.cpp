#include "capi/body.h"

#include <algorithm>

namespace theriac::capi {

theriac_value Body::handle(Value value) const {
  if (!value) return nullptr;
  return Handle{value.is_local() ? ticket_ : module_ticket_, HandleKind::kValue, value.bits()}
      .encode<theriac_value>();
}

theriac_block Body::handle(BlockId block) const {
  return block ? Handle{ticket_, HandleKind::kBlock, block.index()}.encode<theriac_block>() : nullptr;
}

// The ids of loops change with each build of the analysis, so the header names the loop.
theriac_loop Body::handle(LoopId loop) {
  if (!loop) return nullptr;
  return Handle{ticket_, HandleKind::kLoop, analyses().loops().header(loop).index()}.encode<theriac_loop>();
}

void Body::forget_analyses() {
  hoisting_.clear();
  iterations_.value.reset();
  access_names_.value.reset();
  analyses_.reset();
  printer_.value.reset();
}

FunctionPrinter& Body::printer() {
  if (!printer_.is_for(fn)) printer_.value.emplace(fn);
  printer_.version = fn.versions().body;
  return *printer_.value;
}

const AccessNames& Body::access_names() {
  if (!access_names_.is_for(fn)) access_names_.value.emplace(analyses().memory_ssa(), printer());
  access_names_.version = fn.versions().body;
  return *access_names_.value;
}

Iterations& Body::iterations(const ShapeFinder& shapes, uint32_t edits) {
  if (!iterations_.value || iterations_.version != edits) iterations_.value.emplace(analyses(), shapes);
  iterations_.version = edits;
  return *iterations_.value;
}

HoistingVerdicts& Body::hoisting(LoopId loop) {
  const LoopInfo& loops = analyses().loops();
  last_hoisting_ = loops.header(loop);
  std::unique_ptr<HoistingVerdicts>& known = hoisting_[last_hoisting_];
  if (known && known->version == fn.versions().body) return *known;
  known = std::make_unique<HoistingVerdicts>();
  known->header = loops.header(loop);
  known->hoisting.enter(fn, analyses().dominators(), loops, analyses().alias(), loop);
  for (const BlockId block : loops.blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      const HoistVerdict verdict = known->verdicts[id] = known->hoisting.judge(id);
      if (verdict.can_hoist()) known->hoisting.assume_hoisted(id);
    }
  }
  known->version = fn.versions().body;
  return *known;
}

void Body::note_move(InstId id, uint32_t version_before) {
  const std::unique_ptr<HoistingVerdicts>* found = hoisting_.find(last_hoisting_);
  if (found == nullptr || (*found)->version != version_before) return;
  HoistingVerdicts& known = **found;
  const LoopInfo& loops = analyses().loops();
  const HoistVerdict* verdict = known.verdicts.find(id);
  if (verdict != nullptr && verdict->can_hoist() &&
      fn[id].block == loops.preheader(loops.loop_of(known.header)))
    known.version = fn.versions().body;
}

std::vector<InstId> Body::users(InstId id) {
  if (users_.size() == 0) {
    users_.resize(fn.inst_id_limit());
    for (const BlockId block : fn.blocks()) {
      for (const InstId user : fn.insts(block)) {
        for (const Value operand : fn.operands(user)) note_use(user, operand);
      }
    }
  }
  std::vector<InstId>& users = users_.grow_to(id);
  std::ranges::sort(users, {}, &InstId::index);
  users.erase(std::unique(users.begin(), users.end()), users.end());
  std::erase_if(users, [&](InstId user) {
    return fn.is_erased(user) || std::ranges::count(fn.operands(user), Value(id)) == 0;
  });
  return users;
}

void Body::note_use(InstId user, Value operand) {
  if (users_.size() != 0 && operand.is_local()) users_.grow_to(operand.inst()).push_back(user);
}

bool Body::has_funclets() {
  if (has_funclets_) return *has_funclets_;
  has_funclets_ = false;
  for (const BlockId block : fn.blocks()) {
    if (fn.is_exception_pad(block) && fn[fn.first_non_phi(block)].op != Opcode::kLandingPad)
      has_funclets_ = true;
  }
  return *has_funclets_;
}

void Body::restore(const Function& copy) {
  function_ = copy;
  // The versions have gone back too, so they no longer tell what is outdated.
  forget_analyses();
  forget_users();
}

}  // namespace theriac::capi
