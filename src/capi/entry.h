// One call's entry into a module: it finds the session behind a handle, locks it, and checks the other
// handles of the call against it. Everything here throws Failure.
#pragma once

#include <span>
#include <vector>

#include "capi/errors.h"
#include "capi/session.h"

namespace theriac::capi {

class Entry {
 public:
  Entry(const void* opaque, HandleKind kind);

  Session& session() const { return *session_; }
  Module& module() const { return session_->module; }
  // Of a handle that points into one. Otherwise null, unless `enter_body` has set it.
  Body* body_if_any() const { return body_; }
  Body& body() const { return *body_; }
  const Function& fn() const { return body_->fn; }

  // Each is for a further handle of the call, which must belong to the same module, and if it is local, to
  // the same body.
  TypeId type_of(theriac_type type) const;
  Value value_of(theriac_value value) const;
  std::vector<Value> values_of(const theriac_value* values, size_t count) const;
  InstId instruction_of(theriac_value instruction) const;
  BlockId block_of(theriac_block block) const;
  LoopId loop_of(theriac_loop loop) const;

  // For an answer that depends on the sizes of types.
  void require_layout() const;
  // Refuses a function pass that would edit another function.
  Editor& editor() const;
  // Throws THERIAC_INVALID_EDIT, at the instruction's place in the input.
  [[noreturn]] void refuse(InstId at, const std::string& message) const;

 protected:
  void enter_body(Body* body) { body_ = body; }
  // The id in a handle, once its ticket is found to be this module's, or this body's.
  uint32_t checked_id(const void* opaque, HandleKind kind, bool is_local) const;

 private:
  bool is_alive(Value constant) const;

  std::shared_ptr<Session> session_;
  std::unique_lock<std::recursive_mutex> lock_;
  Body* body_ = nullptr;
};

struct AtModule : Entry {
  explicit AtModule(theriac_module handle);
};

struct AtType : Entry {
  explicit AtType(theriac_type handle) : Entry(handle, HandleKind::kType), type(type_of(handle)) {}

  TypeId type;
};

struct AtValue : Entry {
  explicit AtValue(theriac_value handle) : Entry(handle, HandleKind::kValue), value(value_of(handle)) {}

  TypeId type() const { return value.is_local() ? fn().type_of(value) : module().type_of_constant(value); }

  Value value;
};

struct AtInstruction : Entry {
  explicit AtInstruction(theriac_value handle)
      : Entry(handle, HandleKind::kValue), id(instruction_of(handle)) {}

  InstId id;
};

// The body is null for a declaration.
struct AtFunction : Entry {
  explicit AtFunction(theriac_value handle);
  void require_body() const;
  // Of a function that must have a name and a body.
  std::string symbol() const;

  GlobalId id;
};

struct AtBlock : Entry {
  explicit AtBlock(theriac_block handle) : Entry(handle, HandleKind::kBlock), block(block_of(handle)) {}

  BlockId block;
};

struct AtLoop : Entry {
  explicit AtLoop(theriac_loop handle) : Entry(handle, HandleKind::kLoop), loop(loop_of(handle)) {}

  const LoopInfo& loops() const { return body().analyses().loops(); }

  LoopId loop;
};

// A list of texts that ends with null, or null for none.
std::vector<std::string> words_of(const char* const* list);

}  // namespace theriac::capi
