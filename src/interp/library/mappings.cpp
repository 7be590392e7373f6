// `mmap`. A mapping is one object, which holds a copy of its file. If the mapping is shared, each access
// first renews the bytes that it reads.
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>

#include "interp/library/library.h"

namespace theriac::interp {
namespace {

constexpr std::string_view kMappingName = "a mapping";
constexpr uint64_t kMappingPageBytes = 4096;

uint64_t whole_pages(uint64_t size) { return Align::of(kMappingPageBytes).round_up(size); }

struct Mapping {
  std::vector<int> protections;  // for each page
  uint64_t backed_bytes = 0;     // the pages after these lay past the end of the file
  bool is_shared = false;
  std::shared_ptr<void> view;  // the host's own mapping, if it is of a shared file
};

class Mappings {
 public:
  explicit Mappings(Library& library) {
    library.machine.monitor().check_pages = [this](const Touch& touch) { check(touch); };
  }

  Mapping& of(const Object& object) { return mappings_[object.base]; }
  void forget(const Object& object) { mappings_.erase(object.base); }

 private:
  void check(const Touch& touch) {
    const Mapping& mapping = of(touch.object);
    const uint64_t end = touch.offset() + touch.size;
    for (uint64_t page = touch.offset() / kMappingPageBytes; page * kMappingPageBytes < end; ++page) {
      if ((mapping.protections[page] & (touch.is_write() ? PROT_WRITE : PROT_READ | PROT_WRITE)) == 0)
        throw UndefinedBehavior{touch.description() + ", which the protection of its page forbids"};
    }
    if (end > mapping.backed_bytes)
      throw Failure{"cannot model a page that was mapped past the end of its file"};
    if (mapping.view) {
      std::memcpy(touch.object.bytes + touch.offset(),
                  static_cast<const char*>(mapping.view.get()) + touch.offset(), touch.size);
    }
  }

  std::map<uint64_t, Mapping> mappings_;  // by address
};

void refuse_shared_writes(bool is_shared, int protection) {
  if (is_shared && (protection & PROT_WRITE) != 0)
    throw Failure{"cannot model a mapping that is shared and writable"};
}

bool allows_all(int protection) { return (protection & PROT_WRITE) != 0; }

Cell map_pages(Call& call) {
  Memory& memory = call.library.machine.memory();
  const int protection = call.integer(2);
  const int flags = call.integer(3);
  if ((flags & MAP_FIXED) != 0) throw Failure{"cannot model a mapping at a fixed address"};
  Mapping mapping{.is_shared = (flags & MAP_SHARED) != 0};
  refuse_shared_writes(mapping.is_shared, protection);
  // The host judges the arguments, and provides the contents.
  const uint64_t size = whole_pages(call.number(1));
  const auto offset = static_cast<off_t>(call.number(5));
  void* start = mmap(nullptr, call.number(1), protection | PROT_READ, flags, call.integer(4), offset);
  if (start == MAP_FAILED) return from_signed(-1);
  const std::shared_ptr<void> view(start, [size](void* pages) { munmap(pages, size); });
  const Cell pages = memory.allocate(Storage::kSystem, size, kMappingPageBytes, kMappingName);
  Object& object = memory.slot(pages.object);
  object.fill(0, size, {});
  mapping.protections.assign(size / kMappingPageBytes, protection);
  mapping.backed_bytes = size;
  if ((flags & MAP_ANONYMOUS) == 0) {
    mapping.backed_bytes =
        whole_pages(std::max<ssize_t>(0, pread(call.integer(4), object.bytes, size, offset)));
    if (mapping.is_shared) mapping.view = view;
  }
  if (!allows_all(protection) || mapping.backed_bytes != size) object.watches |= kPaged;
  call.library.state<Mappings>().of(object) = std::move(mapping);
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
  call.library.state<Mappings>().forget(object);
  call.library.machine.memory().release(object);
  return {};
}

Cell accept_for_pages(Call& call) {
  mapping_at(call);
  return call[0].bits % kMappingPageBytes == 0 ? Cell{} : fail_with(EINVAL);
}

Cell protect_pages(Call& call) {
  Object& object = mapping_at(call);
  Mapping& mapping = call.library.state<Mappings>().of(object);
  const uint64_t offset = call[0].bits - object.base;
  const int protection = call.integer(2);
  if (offset % kMappingPageBytes != 0) return fail_with(EINVAL);
  if (offset > object.size || call.number(1) > object.size - offset)
    throw Failure{"cannot model @mprotect beyond the end of a mapping"};
  refuse_shared_writes(mapping.is_shared, protection);
  std::fill_n(mapping.protections.data() + offset / kMappingPageBytes,
              whole_pages(call.number(1)) / kMappingPageBytes, protection);
  if (!allows_all(protection)) object.watches |= kPaged;
  return {};
}

}  // namespace

void add_mappings(Models& models) {
  models["mmap"] = map_pages;
  models["munmap"] = unmap_pages;
  models["mprotect"] = protect_pages;
  models["msync"] = accept_for_pages;
  models["madvise"] = [](Call& c) {
    if (c.integer(2) > MADV_WILLNEED) throw Failure{"cannot model advice that changes a mapping"};
    return accept_for_pages(c);
  };
}

}  // namespace theriac::interp
