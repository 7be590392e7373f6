// A module as the C interface sees it. Whoever uses a session must hold its mutex.
#pragma once

#include <map>
#include <mutex>

#include "capi/body.h"
#include "capi/promises.h"
#include "passes/pass.h"

namespace theriac::capi {

class OwnPass;

// What the callback of a user's pass can reach while it runs.
struct RunningPass {
  OwnPass& pass;
  Report& report;
  const PassOptions& options;
  Function* function = nullptr;  // the working copy of a function pass
};

class Session : public TicketHolder, public std::enable_shared_from_this<Session> {
 public:
  // Both take a module with all its bodies. The second is for one that belongs to the command line.
  static std::shared_ptr<Session> open(std::unique_ptr<Module> module);
  static std::shared_ptr<Session> open_borrowed(Module& module);
  // Null if the module has none.
  static std::shared_ptr<Session> of(const Module& module);
  // Makes all handles stale.
  void close();

  explicit Session(Module& shown) : module(shown) {}

  uint32_t ticket() const { return ticket_; }
  theriac_module handle() const { return Handle{ticket_, HandleKind::kModule}.encode<theriac_module>(); }
  // Each gives null for none.
  theriac_type handle(TypeId type) const;
  theriac_value handle(Value constant) const;
  theriac_value handle(GlobalId id) const { return id ? handle(Value(id)) : nullptr; }

  // Null for a declaration.
  Body* body_of(GlobalId function);
  Body* body_with(uint32_t ticket) const { return bodies_by_ticket_.get(ticket); }
  // Makes the handles into all bodies stale. Call it before anything renumbers them.
  void forget_bodies();
  // Forgets also what has been learned about the module as a whole.
  void forget_all();
  // Prepares the module for passes, after edits.
  void compact_edited_bodies();
  // An independent module, with the edits so far.
  std::unique_ptr<Module> copy();
  // The input, or once the module has changed, its text. So the places in a report are lines that the user
  // can see.
  SourceFile current_source();
  const ShapeFinder& shapes() { return shapes_ ? *shapes_ : shapes_.emplace(module); }

  // Call this for an instruction that is new, or has a new callee.
  void note_new_effects(Body& body, InstId id);
  // Drops the promises that a change of the instruction may have made false.
  void note_breach(Body& body, InstId id, Breach breach);
  // A function pass cannot touch the callers of its function, so their promises wait for this.
  void drop_promises_of_callers();

  Module& module;
  std::recursive_mutex mutex;
  std::string source_program;  // the path of the C, C++ or Rust file, if it was compiled from one
  bool is_changed = false;     // since it was read
  uint32_t edits = 0;          // of bodies, even those that were refused
  bool is_optimizing = false;
  bool is_broken = false;  // by an internal error
  RunningPass* running = nullptr;

 private:
  std::unique_ptr<Module> owned_;
  uint32_t ticket_ = 0;              // zero once it is closed
  std::map<uint32_t, Body> bodies_;  // by the index of the global
  HashMap<uint32_t, Body*> bodies_by_ticket_;
  std::optional<ShapeFinder> shapes_;
  std::optional<CallerIndex> callers_;
  std::vector<std::pair<GlobalId, Breach>> breaches_;  // that the callers do not know of yet
};

}  // namespace theriac::capi
