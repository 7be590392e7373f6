#include "capi/registries.h"

#include <dlfcn.h>

#include "base/output_file.h"
#include "base/strings.h"
#include "capi/errors.h"
#include "capi/own_pass.h"
#include "capi/parcel.h"
#include "explain/explaining_passes.h"

namespace theriac::capi {
namespace {

theriac_registry handle_of_registry(std::shared_ptr<Registry> registry) {
  return Handle{issue_ticket(std::move(registry)), HandleKind::kRegistry}.encode<theriac_registry>();
}

std::shared_ptr<Registry> own_registry(theriac_registry handle) {
  auto registry =
      std::dynamic_pointer_cast<Registry>(holder_of(Handle::decode(handle, HandleKind::kRegistry).ticket));
  if (!registry) fail_stale(HandleKind::kRegistry);
  return registry;
}

void load_shared_object(theriac_registry registry, const std::string& path) {
  // Without a slash, the loader would search the system's folders and not this one.
  void* const plugin = dlopen((path.find('/') == std::string::npos ? "./" + path : path).c_str(), RTLD_NOW);
  if (plugin == nullptr) throw SystemError("cannot load the plugin " + quoted(path) + ": " + dlerror());
  auto* const add_passes = reinterpret_cast<decltype(&theriac_plugin)>(dlsym(plugin, "theriac_plugin"));
  if (add_passes == nullptr)
    throw SystemError(quoted(path) + " is no plugin: it does not define 'theriac_plugin'");
  call_user("the plugin " + quoted(path) + " failed", [&] { return add_passes(registry); });
}

}  // namespace

Registry::Registry() : passes(standard_passes()) {
  add_explaining_passes(passes,
                        [](const std::string& path, std::string_view text) { write_file(path, text); });
}

std::shared_ptr<Registry> Registry::of(theriac_registry handle) {
  if (handle != nullptr) return own_registry(handle);
  // Never destroyed, because other threads may still work while the process exits.
  static const auto& standard = *new std::shared_ptr(std::make_shared<Registry>());
  return standard;
}

std::vector<Pass> passes_added_by(FunctionRef<theriac_status(theriac_registry)> load) {
  const auto registry = std::make_shared<Registry>();
  const auto standard_count = std::ssize(registry->passes.passes());
  theriac_registry handle = handle_of_registry(registry);
  const theriac_status status = load(handle);
  return_ticket(Handle::decode(handle, HandleKind::kRegistry).ticket);
  if (status != THERIAC_OK) throw Failure(status, theriac_last_error()->message);
  return {registry->passes.passes().begin() + standard_count, registry->passes.passes().end()};
}

extern "C" {

theriac_status theriac_create_registry(theriac_registry* registry) {
  return guarded([&] {
    clear(registry);
    *registry = handle_of_registry(std::make_shared<Registry>());
  });
}

theriac_status theriac_dispose_registry(theriac_registry registry) {
  return guarded([&] {
    if (registry == nullptr) return;
    own_registry(registry);
    return_ticket(Handle::decode(registry, HandleKind::kRegistry).ticket);
  });
}

theriac_status theriac_pass_names(theriac_registry registry, char*** names) {
  return guarded([&] {
    clear(names);
    const std::shared_ptr<Registry> found = Registry::of(registry);
    const std::scoped_lock lock(found->mutex);
    Parcel parcel;
    *names = parcel.release(
        parcel.list(found->passes.passes(), [&](const Pass& pass) { return parcel.text(pass.name); }));
  });
}

theriac_status theriac_add_pass(theriac_registry registry, const theriac_pass* pass) {
  return guarded([&] {
    const std::shared_ptr<Registry> found = own_registry(registry);
    Pass added = OwnPass::from(options_or_defaults(pass));
    const std::scoped_lock lock(found->mutex);
    found->passes.add(std::move(added));
  });
}

theriac_status theriac_load_plugin(theriac_registry registry, const char* path) {
  return guarded([&] {
    own_registry(registry);
    load_shared_object(registry, std::string(required_text(path, "the path")));
  });
}
}

}  // namespace theriac::capi
