// `mmap`. A mapping is one object, which holds a copy of its file.
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>

#include "interp/library/library.h"

namespace theriac::interp {
namespace {

constexpr std::string_view kMappingName = "a mapping";
constexpr uint64_t kMappingPageBytes = 4096;

uint64_t whole_pages(uint64_t size) { return Align::of(kMappingPageBytes).round_up(size); }

Cell map_pages(Call& call) {
  const int flags = call.integer(3);
  if ((flags & MAP_FIXED) != 0) throw Failure{"cannot model a mapping at a fixed address"};
  if ((flags & MAP_SHARED) != 0 && (call.integer(2) & PROT_WRITE) != 0)
    throw Failure{"cannot model a mapping that is shared and writable"};
  // The host judges the arguments, and provides the contents.
  const uint64_t size = call.number(1);
  const auto offset = static_cast<off_t>(call.number(5));
  void* probe = mmap(nullptr, size, call.integer(2), flags, call.integer(4), offset);
  if (probe == MAP_FAILED) return from_signed(-1);
  munmap(probe, size);
  const Cell pages = call.library.machine.memory().allocate(Storage::kRuntime, whole_pages(size),
                                                            kMappingPageBytes, kMappingName);
  call.library.machine.access().fill(pages, {}, whole_pages(size));
  if ((flags & MAP_ANONYMOUS) != 0) return pages;
  std::string bytes(whole_pages(size), 0);
  bytes.resize(std::max<ssize_t>(0, pread(call.integer(4), bytes.data(), bytes.size(), offset)));
  call.library.write_bytes(pages, bytes);
  return pages;
}

Object& mapping_at(Call& call) {
  known(call[0], "the address of the mapping is");
  Object* object = call.library.machine.memory().find(call[0]);
  if (object == nullptr || object->released || object->name != kMappingName)
    throw Failure{"cannot model @" + std::string(call.name) + " of memory that is not from mmap"};
  return *object;
}

Cell unmap_pages(Call& call) {
  Object& object = mapping_at(call);
  if (object.base != call[0].bits || object.size != whole_pages(call.number(1)))
    throw Failure{"cannot model the unmapping of a part of a mapping"};
  call.library.machine.memory().release(object);
  return {};
}

// Protection changes nothing for a program that does not fault.
Cell accept_for_pages(Call& call) {
  mapping_at(call);
  return call[0].bits % kMappingPageBytes == 0 ? Cell{} : fail_with(EINVAL);
}

}  // namespace

void add_mappings(Models& models) {
  models["mmap"] = map_pages;
  models["munmap"] = unmap_pages;
  models["mprotect"] = models["msync"] = accept_for_pages;
  models["madvise"] = [](Call& c) {
    if (c.integer(2) > MADV_WILLNEED) throw Failure{"cannot model advice that changes a mapping"};
    return accept_for_pages(c);
  };
}

}  // namespace theriac::interp
