// What a pass is given. A function pass may change only its own body; see ir/module.h for what else
// it may touch while other threads run.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/analyses.h"
#include "cfg/edit.h"
#include "ir/editor.h"
#include "ir/module_editor.h"
#include "passes/report.h"

namespace theriac {

class BodyReferences;
class CallGraph;

// The values that a step of a pipeline gives to the options of its pass, as in `count-loops<hook=tick>`.
class PassOptions {
 public:
  bool empty() const { return values_.empty(); }
  // Empty if the option was not given.
  std::string_view operator[](std::string_view name) const {
    const auto found = values_.find(name);
    return found != values_.end() ? std::string_view(found->second) : std::string_view();
  }
  void set(std::string_view name, std::string_view value) { values_[std::string(name)] = value; }

 private:
  std::map<std::string, std::string, std::less<>> values_;
};

// One per thread. Its Function holds one body after another.
class PassContext {
 public:
  PassContext(Function& function, Report& thread_report)
      : fn(function), edit(function), analyses(function), report(thread_report) {}

  // In unreachable code an instruction may use itself, so most passes start with this.
  void remove_unreachable_blocks() { unreachable_blocks_.run(edit); }

  // In a bottom-up round: the body of a function that the round has finished before this one. Otherwise null.
  const Function* finished_callee(GlobalId callee) const {
    const CalleeView* view = fn.module().callee_view;
    return view != nullptr ? view->finished_body(callee, fn.id()) : nullptr;
  }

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
  PassOptions options;                    // of the step that is running
  uint32_t version_at_start = 0;          // of the body, when the current round came to it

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

// A module pass runs alone. It changes globals through `edit`, and a body in `Global::body` through an
// Editor, or through a PassContext of its own if it needs analyses.
struct ModuleContext {
  Module& module;
  ModuleEditor edit;
  Report& report;
  BodyReferences& bodies;
  const PassOptions& options;
};

}  // namespace theriac
