// What a pass is given. A function pass may change only its own body; see ir/module.h for what else
// it may touch while other threads run.
#pragma once

#include <memory>
#include <vector>

#include "analysis/analyses.h"
#include "cfg/edit.h"
#include "ir/editor.h"
#include "passes/report.h"

namespace theriac {

class BodyReferences;
class CallGraph;

// One per thread. Its Function holds one body after another.
class PassContext {
 public:
  PassContext(Function& function, Report& thread_report)
      : fn(function), edit(function), analyses(function), report(thread_report) {}

  // In unreachable code an instruction may use itself, so most passes start with this.
  void remove_unreachable_blocks() { unreachable_blocks_.run(edit); }

  void count(const Statistic& statistic, uint64_t amount = 1) { report.count(statistic, amount); }
  // Ask `report.wants_remarks` before composing a message.
  void remark(Remark remark) {
    remark.function = fn.id();
    report.remarks.push_back(std::move(remark));
  }

  // This thread's only T, made from this context. Most functions are tiny, so a pass that allocated
  // its tables anew for each would spend its time on that.
  template <typename T>
  T& reuse() {
    for (const Reused& entry : reused_) {
      if (entry.type == &kTypeTag<T>) return *static_cast<T*>(entry.object.get());
    }
    const std::shared_ptr<T> object = std::make_shared<T>(*this);
    reused_.push_back({&kTypeTag<T>, object});
    return *object;
  }

  const Function& fn;
  Editor edit;
  Analyses analyses;
  Report& report;
  unsigned level = 2;                     // as in -O2
  const CallGraph* call_graph = nullptr;  // as it was when the bottom-up round began
  // An inlined body makes an indirect call, and was given a global that may be the table behind it.
  bool may_know_more_callees = false;

 private:
  struct Reused {
    const void* type;
    std::shared_ptr<void> object;
  };
  template <typename T>
  static constexpr char kTypeTag = 0;

  UnreachableBlockRemover unreachable_blocks_;
  std::vector<Reused> reused_;
};

// A module pass runs alone, and edits the bodies in `Global::body`.
struct ModuleContext {
  Module& module;
  Report& report;
  BodyReferences& bodies;
  std::string_view loop_hook;  // for count-loops
};

}  // namespace theriac
