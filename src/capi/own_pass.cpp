#include "capi/own_pass.h"

#include <algorithm>
#include <cctype>

#include "base/strings.h"
#include "capi/entry.h"
#include "capi/parcel.h"

namespace theriac::capi {
namespace {

// The session of the module that a pipeline works on. A module of the command line has none, and gets one for
// as long as this lives.
class PipelineSession {
 public:
  explicit PipelineSession(Module& module) : session_(Session::of(module)), is_borrowed_(!session_) {
    if (!is_borrowed_) return;
    session_ = Session::open_borrowed(module);
    session_->is_optimizing = session_->is_changed = true;
  }
  explicit PipelineSession(PassContext& context) : PipelineSession(context.fn.module()) {}
  ~PipelineSession() {
    if (is_borrowed_) session_->close();
  }
  PipelineSession(const PipelineSession&) = delete;
  PipelineSession& operator=(const PipelineSession&) = delete;

  Session& operator*() const { return *session_; }

 private:
  std::shared_ptr<Session> session_;
  bool is_borrowed_;
};

// The pipeline renumbers bodies between callbacks, so no handle into one outlives this.
class Visit {
 public:
  Visit(Session& session, RunningPass running) : session_(session), lock_(session.mutex), running_(running) {
    session.forget_bodies();
    session.running = &running_;
  }
  ~Visit() {
    session_.forget_bodies();
    session_.running = nullptr;
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;

 private:
  Session& session_;
  std::scoped_lock<std::recursive_mutex> lock_;
  RunningPass running_;
};

bool is_pass_name(std::string_view name) {
  const auto fits = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
  };
  return !name.empty() && std::ranges::all_of(name, fits);
}

// These mean something else in a pipeline.
bool is_reserved_name(std::string_view name) {
  constexpr std::array<std::string_view, 9> kReserved = {"default", "require", "invalidate", "O0", "O1",
                                                         "O2",      "O3",      "Os",         "Oz"};
  return std::ranges::count(kReserved, name) != 0;
}

void finish_function_pass(Module& module) {
  const std::shared_ptr<Session> session = Session::of(module);
  if (!session) return;
  const std::scoped_lock lock(session->mutex);
  session->drop_promises_of_callers();
  session->forget_all();
}

RunningPass& running_pass(const Entry& at) {
  if (at.session().running == nullptr) misuse("this is for a pass, and none is running on the module");
  return *at.session().running;
}

}  // namespace

void call_user(const std::string& context, FunctionRef<theriac_status()> callback) {
  const uint64_t failures = failure_count();
  if (callback() == THERIAC_OK) return;
  const theriac_error& error = *theriac_last_error();
  if (failure_count() == failures) throw Failure(THERIAC_PASS_FAILED, context);
  const std::string_view text = error.text;
  Failure failure(THERIAC_PASS_FAILED, context + ": " + std::string(text.substr(0, text.size() - 1)));
  failure.file = error.place.file;
  failure.position = {error.place.line, error.place.column};
  throw Failure(failure);
}

Pass OwnPass::from(const theriac_pass& description) {
  const std::string_view name = required_text(description.name, "the name of the pass");
  if (!is_pass_name(name) || is_reserved_name(name))
    misuse(quoted(name) +
           " cannot name a pass; use letters, digits, '-', '_' and '.', and no word of the pipeline's own");
  const auto own = std::make_shared<OwnPass>(description);
  Pass pass{
      .name = own->name, .is_required = description.is_required, .options = words_of(description.options)};
  if (description.on_function != nullptr) {
    pass.on_function = [own](PassContext& context) { own->run(context); };
    pass.after_own_round = finish_function_pass;
  }
  if (description.on_module != nullptr) pass.on_module = [own](ModuleContext& context) { own->run(context); };
  return pass;
}

std::string_view OwnPass::keep(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  return *kept_.emplace(text).first;
}

void OwnPass::run(PassContext& context) {
  Session& session = *context.reuse<PipelineSession>();
  // The context shows its function as a constant only to make passes use an editor. The body has one of its
  // own.
  const Visit visit(session, {*this, context.report, context.options, const_cast<Function*>(&context.fn)});
  call_user("the pass " + quoted(name) + " failed on @" + std::string(context.fn.global().name),
            [&] { return description_.on_function(session.handle(context.fn.id()), description_.data); });
}

void OwnPass::run(ModuleContext& context) {
  const PipelineSession held(context.module);
  Session& session = *held;
  session.forget_all();
  const Visit visit(session, {*this, context.report, context.options});
  call_user("the pass " + quoted(name) + " failed", [&] {
    const theriac_status status = description_.on_module(session.handle(), description_.data);
    session.compact_edited_bodies();
    return status;
  });
}

extern "C" {

theriac_status theriac_pass_option(theriac_module module, const char* name, char** value) {
  return guarded([&] {
    clear(value);
    const AtModule at(module);
    *value = released_text(running_pass(at).options[required_text(name, "the name")]);
  });
}

theriac_status theriac_add_remark(theriac_value subject, bool is_missed, const char* name,
                                  const char* message) {
  return guarded([&] {
    const AtValue at(subject);
    RunningPass& running = running_pass(at);
    const Body* body = at.value.is_global() ? at.session().body_of(at.value.global()) : at.body_if_any();
    if (body == nullptr) misuse("a remark is about an instruction or a defined function");
    const std::string_view word = required_text(name, "the name");
    if (!is_pass_name(word)) misuse("the name of a remark is one word, such as 'Hoisted'");
    const Function& fn = body->fn;
    Remark remark{.kind = is_missed ? Remark::Kind::kMissed : Remark::Kind::kPassed,
                  .pass = running.pass.name,
                  .name = running.pass.keep(word),
                  .place = at.value.is_local() ? Place::of(fn, at.value.inst())
                                               : Place{.source_offset = fn.global().source_offset},
                  .message = std::string(required_text(message, "the message")),
                  .function = fn.id()};
    if (running.report.wants_remarks) running.report.remarks.push_back(std::move(remark));
  });
}

theriac_status theriac_count(theriac_module module, const char* what, uint64_t amount) {
  return guarded([&] {
    const AtModule at(module);
    RunningPass& running = running_pass(at);
    running.report.count({running.pass.name, running.pass.keep(required_text(what, "the description"))},
                         amount);
  });
}
}

}  // namespace theriac::capi
