// Runs one side of a pair in the interpreter, with an input in place of the rest of the program.
#pragma once

#include "refine/concrete/moment.h"
#include "refine/concrete/objects.h"

namespace theriac::refine::concrete {

class Runner;

// A call of a function that has no body here and no model.
struct UnknownCall {
  Site site;
  GlobalId callee;  // none if the pointer is to no function of the module
  std::vector<Data> arguments;
};

// These and a watcher's functions may throw interp::Failure to give the run up.
class Environment {
 public:
  virtual ~Environment() = default;

  virtual Sight sight(Runner& runner, const UnknownCall& call) = 0;
  virtual Answer answer(Runner& runner, const UnknownCall& call) = 0;
  // Whether a clause of this landing pad takes the exception of an unknown function.
  virtual bool catches(Site /*pad*/) { return false; }
};

class Watcher {
 public:
  virtual ~Watcher() = default;

  // A phi is seen only afterwards, and an instruction that does not finish only before.
  virtual void before(Runner& /*runner*/, const Moment& /*moment*/) {}
  virtual void after(Runner& /*runner*/, const Moment& /*moment*/) {}
  virtual void finish(Runner& /*runner*/, const Observation& /*ending*/) {}
};

struct Setup {
  semantics::Dialect dialect;
  uint64_t max_steps = 0;
  // Whether a load that breaks a promise about aliasing is undefined even if it may be speculative.
  bool is_strict = true;
  std::vector<Watcher*> watchers;  // a run without any is several times as fast
};

class Runner : private interp::Harness {
 public:
  Runner(const Pair& pair, Side side, Input& input, Environment& environment, Setup setup);

  // Call it once.
  Run run();

  // For the environment and the watchers.
  const Pair& pair() const { return pair_; }
  Side side() const { return side_; }
  Input& input() { return input_; }
  interp::Machine& machine() { return machine_; }
  Objects& objects() { return objects_; }
  // How many instructions the watchers have seen begin.
  uint64_t step() const { return step_; }
  size_t event_count() const { return run_.observations.size(); }
  void observe(Observation::Kind kind, Site site, Data values, Sight sight);
  // All but the result and the way out.
  void apply_effects(Site site, Answer answer);

 private:
  // The instruction of a frame whose end the watchers have not yet seen.
  struct Unfinished {
    uint64_t frame = 0;
    const interp::Op* op = nullptr;
  };

  interp::Cell create_global(GlobalId id) override { return objects_.global(id); }
  const Function* body_of(GlobalId id) override;
  bool answer(interp::Frame& caller, GlobalId callee, const interp::Site& site,
              const interp::Cell* arguments) override;
  bool catches(interp::Place pad) override { return environment_.catches({pad.fn, pad.inst}); }
  void will_step(interp::Frame& frame) override;

  void call_function();
  Observation ending_of_call();
  void finish_step(const Moment& moment);
  Data values_passed(const interp::Frame& caller, const interp::Site& site, const interp::Cell* arguments);

  const Pair& pair_;
  Side side_;
  const Function& fn_;
  Input& input_;
  Environment& environment_;
  std::vector<Watcher*> watchers_;
  interp::Settings settings_;
  interp::Machine machine_;
  Run run_;
  Objects objects_;
  std::vector<Unfinished> unfinished_;  // by depth
  bool is_unwinding_ = false;
  Site last_site_;
  uint64_t step_ = 0;
};

}  // namespace theriac::refine::concrete
