#include "capi/session.h"

#include "ir/compact.h"

namespace theriac::capi {
namespace {

// A pass gets only a module from the pipeline, and finds its session here.
struct OpenSessions {
  std::mutex mutex;
  HashMap<const Module*, Session*> by_module;
};

OpenSessions& open_sessions() {
  static OpenSessions& all = *new OpenSessions;
  return all;
}

// Drops the forwarders and erased instructions that edits leave, and mends the debug records that name them.
// The function stays the same object, so that its versions keep rising.
void compact(Function& body) { Compactor().copy(Function(body), body); }

}  // namespace

std::shared_ptr<Session> Session::open_borrowed(Module& module) {
  auto session = std::make_shared<Session>(module);
  session->ticket_ = issue_ticket(session);
  const std::scoped_lock lock(open_sessions().mutex);
  open_sessions().by_module[&module] = session.get();
  return session;
}

std::shared_ptr<Session> Session::open(std::unique_ptr<Module> module) {
  std::shared_ptr<Session> session = open_borrowed(*module);
  session->owned_ = std::move(module);
  return session;
}

std::shared_ptr<Session> Session::of(const Module& module) {
  const std::scoped_lock lock(open_sessions().mutex);
  Session* session = open_sessions().by_module.get(&module);
  return session != nullptr ? session->shared_from_this() : nullptr;
}

void Session::close() {
  forget_all();
  {
    const std::scoped_lock lock(open_sessions().mutex);
    open_sessions().by_module.erase(&module);
  }
  return_ticket(std::exchange(ticket_, 0));
}

theriac_type Session::handle(TypeId type) const {
  return type ? Handle{ticket_, HandleKind::kType, type.index()}.encode<theriac_type>() : nullptr;
}

theriac_value Session::handle(Value constant) const {
  return constant ? Handle{ticket_, HandleKind::kValue, constant.bits()}.encode<theriac_value>() : nullptr;
}

Body* Session::body_of(GlobalId function) {
  if (const auto found = bodies_.find(function.index()); found != bodies_.end()) return &found->second;
  const bool is_working_copy =
      running != nullptr && running->function != nullptr && running->function->id() == function;
  Function* fn = is_working_copy ? running->function : module[function].body.get();
  if (fn == nullptr || !module[function].is_definition) return nullptr;
  const uint32_t ticket = issue_ticket(shared_from_this());
  return bodies_by_ticket_[ticket] =
             &bodies_.try_emplace(function.index(), *fn, ticket, ticket_).first->second;
}

void Session::forget_bodies() {
  for (const auto& [index, body] : bodies_) return_ticket(body.ticket());
  bodies_by_ticket_.clear();
  bodies_.clear();
  callers_.reset();
}

void Session::forget_all() {
  forget_bodies();
  shapes_.reset();
}

void Session::compact_edited_bodies() {
  std::vector<GlobalId> edited;
  for (const auto& [index, body] : bodies_) {
    if (body.is_edited()) edited.emplace_back(index);
  }
  forget_all();
  for (const GlobalId id : edited) compact(*module[id].body);
}

std::unique_ptr<Module> Session::copy() {
  // The module gets the working copy of a function pass only when the pass returns. It borrows it meanwhile.
  Function* working = running != nullptr ? running->function : nullptr;
  const auto exchange_bodies = [&] {
    if (working != nullptr) std::swap(*working, *module[working->id()].body);
  };
  std::unique_ptr<Module> copy;
  exchange_bodies();
  try {
    copy = std::make_unique<Module>(module);
  } catch (...) {
    exchange_bodies();
    throw;
  }
  exchange_bodies();
  copy->settle_globals();
  for (const auto& [index, body] : bodies_) {
    if (body.is_edited()) compact(*(*copy)[GlobalId(index)].body);
  }
  return copy;
}

SourceFile Session::current_source() {
  const SourceFile& input = module.origin.source;
  return is_changed ? SourceFile(input.name() + " (as changed)", print_module(*copy())) : input;
}

void Session::note_new_effects(Body& body, InstId id) {
  if (callers_) callers_->note_call(body.fn, id);
  note_breach(body, id, breach_by(body.fn, id));
}

void Session::note_breach(Body& body, InstId id, Breach breach) {
  if (breach.has(Promise::kMemory) && !body.has_lost_tail_marks && uses_frame(body.fn, id)) {
    body.has_lost_tail_marks = true;
    drop_tail_marks(body.editor());
    body.forget_analyses();
  }
  if (body.lost_promises.has_all(breach)) return;
  body.lost_promises |= breach;
  // Even a function without promises may have calls and callers that make some.
  breaches_.emplace_back(body.fn.id(), breach);
  const AttributeListId weaker = without_promises(module.attributes, body.fn.attribute_list(), breach);
  if (weaker != body.fn.attribute_list()) body.forget_analyses();
  if (running != nullptr && running->function != nullptr) return body.editor().set_attributes(weaker);
  module[body.fn.id()].attributes = weaker;
  drop_promises_of_callers();
}

void Session::drop_promises_of_callers() {
  if (!callers_) callers_.emplace(module);
  for (const auto& [function, breach] : std::exchange(breaches_, {})) {
    callers_->drop_promises_above(function, breach, [&](GlobalId caller) {
      if (const auto found = bodies_.find(caller.index()); found != bodies_.end())
        found->second.forget_analyses();
    });
  }
}

}  // namespace theriac::capi
