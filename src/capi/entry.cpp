#include "capi/entry.h"

#include <algorithm>

#include "base/strings.h"
#include "text/reader.h"

namespace theriac::capi {

Entry::Entry(const void* opaque, HandleKind kind) {
  const uint32_t ticket = Handle::decode(opaque, kind).ticket;
  session_ = std::dynamic_pointer_cast<Session>(holder_of(ticket));
  if (!session_) fail_stale(kind);
  lock_ = std::unique_lock(session_->mutex);
  // The ticket may have been returned while this thread waited.
  body_ = session_->body_with(ticket);
  if (body_ == nullptr && ticket != session_->ticket()) fail_stale(kind);
  if (session_->is_broken) throw Failure(THERIAC_INTERNAL, "an internal error has spoiled this module");
}

uint32_t Entry::checked_id(const void* opaque, HandleKind kind, bool is_local) const {
  const Handle handle = Handle::decode(opaque, kind);
  if (is_local ? body_ != nullptr && handle.ticket == body_->ticket() : handle.ticket == session_->ticket())
    return handle.id;
  const std::shared_ptr<TicketHolder> holder = holder_of(handle.ticket);
  if (!holder) fail_stale(kind);
  misuse(holder == session_ ? "the handles belong to different functions"
                            : "the handles belong to different modules");
}

TypeId Entry::type_of(theriac_type type) const {
  const uint32_t id = checked_id(type, HandleKind::kType, false);
  if (id == 0 || id >= module().types.size()) fail_stale(HandleKind::kType);
  return TypeId(id);
}

// Passes erase globals, but not the constants that mention them.
bool Entry::is_alive(Value constant) const {
  if (constant.is_global()) {
    const GlobalId id = constant.global();
    return id && id.index() < module().global_id_limit() && !module()[id].erased;
  }
  if (!constant.is_pooled()) return constant.is_small();
  const ConstantPool& constants = module().constants;
  if (constant.constant().index() >= constants.size()) return false;
  return !constants.mentions_global(constant) ||
         std::ranges::all_of(constants[constant].operands, [&](Value part) { return is_alive(part); });
}

Value Entry::value_of(theriac_value value) const {
  const Value named = Value::from_bits(Handle::decode(value, HandleKind::kValue).id);
  checked_id(value, HandleKind::kValue, named.is_local());
  const bool exists = named.is_local() ? named.bits() != 0 && named.bits() < fn().inst_id_limit() &&
                                             !fn().is_erased(named.inst())
                                       : is_alive(named);
  if (!exists) fail_stale(HandleKind::kValue);
  return named;
}

std::vector<Value> Entry::values_of(const theriac_value* values, size_t count) const {
  if (values == nullptr && count != 0) misuse("the list of values is NULL");
  std::vector<Value> found;
  for (theriac_value value : std::span(values, count)) found.push_back(value_of(value));
  return found;
}

InstId Entry::instruction_of(theriac_value instruction) const {
  const Value value = value_of(instruction);
  if (!value.is_local() || !fn().block_of(value)) misuse("this value is not an instruction");
  return value.inst();
}

BlockId Entry::block_of(theriac_block block) const {
  const BlockId id(checked_id(block, HandleKind::kBlock, true));
  if (id.index() >= fn().block_id_limit() || fn().is_erased(id)) fail_stale(HandleKind::kBlock);
  return id;
}

LoopId Entry::loop_of(theriac_loop loop) const {
  const BlockId header(checked_id(loop, HandleKind::kLoop, true));
  const LoopInfo& loops = body_->analyses().loops();
  if (!loops.is_header(header)) fail_stale(HandleKind::kLoop);
  return loops.loop_of(header);
}

void Entry::require_layout() const {
  located_in(module().origin.source, [&] { require_known_layout(module()); });
}

Editor& Entry::editor() const {
  const RunningPass* running = session_->running;
  if (running != nullptr && running->function != nullptr && running->function != &fn())
    misuse("a function pass may edit only its own function; make it a module pass");
  session_->is_changed = true;
  ++session_->edits;
  return body_->editor();
}

void Entry::refuse(InstId at, const std::string& message) const {
  const std::string full = "in @" + std::string(fn().global().name) + ": " + message;
  const uint32_t offset = fn().annotations(at).source_offset;
  if (offset == 0) throw Failure(THERIAC_INVALID_EDIT, full);
  throw Failure(THERIAC_INVALID_EDIT, module().origin.source, InputError(offset, full));
}

AtModule::AtModule(theriac_module handle) : Entry(handle, HandleKind::kModule) {
  checked_id(handle, HandleKind::kModule, false);
}

AtFunction::AtFunction(theriac_value handle) : Entry(handle, HandleKind::kValue) {
  const Value value = value_of(handle);
  if (!value.is_global() || !module()[value.global()].is_function()) misuse("this value is not a function");
  id = value.global();
  enter_body(session().body_of(id));
}

void AtFunction::require_body() const {
  if (body_if_any() == nullptr) misuse(quoted(module()[id].name) + " is only declared, and has no body");
}

std::string AtFunction::symbol() const {
  require_body();
  if (module()[id].name.empty()) misuse("this needs a function with a name");
  return std::string(module()[id].name);
}

std::vector<std::string> words_of(const char* const* list) {
  std::vector<std::string> words;
  for (; list != nullptr && *list != nullptr; ++list) words.emplace_back(*list);
  return words;
}

}  // namespace theriac::capi
