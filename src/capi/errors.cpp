#include "capi/errors.h"

#include <new>
#include <optional>

#include "pipeline/pipeline.h"
#include "validate/validator.h"

namespace theriac::capi {
namespace {

struct LastError {
  std::optional<Failure> failure;  // owns the texts
  theriac_error error{THERIAC_OK, "", {"", 0, 0}, ""};
  uint64_t count = 0;
};

thread_local LastError last_error;

Failure current_failure() {
  try {
    throw;
  } catch (const Failure& failure) {
    return failure;
  } catch (const Validator::Miscompile& error) {
    return {THERIAC_MISCOMPILE, error.what()};
  } catch (const InputError& error) {
    return {THERIAC_BAD_INPUT, error.what()};
  } catch (const PipelineError& error) {
    return {THERIAC_MISUSE, error.what()};
  } catch (const std::invalid_argument& error) {
    return {THERIAC_MISUSE, error.what()};
  } catch (const std::bad_alloc&) {
    return {THERIAC_SYSTEM, "out of memory"};
  } catch (const std::runtime_error& error) {
    return {THERIAC_SYSTEM, error.what()};
  } catch (const std::exception& error) {
    return {THERIAC_INTERNAL, error.what()};
  } catch (...) {
    return {THERIAC_PASS_FAILED, "a callback has thrown an exception"};
  }
}

}  // namespace

Failure::Failure(theriac_status kind, const SourceFile& source, const InputError& error)
    : std::runtime_error(error.what()),
      status(kind),
      text(source.render(error)),
      file(source.name()),
      position(source.locate(error.offset())) {}

theriac_status record_failure() noexcept {
  ++last_error.count;
  try {
    const Failure& failure = last_error.failure.emplace(current_failure());
    last_error.error = {failure.status,
                        failure.what(),
                        {failure.file.c_str(), failure.position.line, failure.position.column},
                        failure.text.c_str()};
  } catch (...) {
    last_error.error = {THERIAC_SYSTEM, "out of memory", {"", 0, 0}, "out of memory\n"};
  }
  return last_error.error.status;
}

uint64_t failure_count() { return last_error.count; }

extern "C" {

const theriac_error* theriac_last_error() { return &last_error.error; }

theriac_status theriac_fail(const char* message) {
  return guarded(
      [&] { throw Failure(THERIAC_PASS_FAILED, std::string(required_text(message, "the message"))); });
}

const char* theriac_version() { return THERIAC_VERSION; }
}

}  // namespace theriac::capi
