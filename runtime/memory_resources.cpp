// The resources of <memory_resource>, except for the pools.
#include <algorithm>
#include <memory_resource>

namespace {

struct HeapResource : std::pmr::memory_resource {
  void* do_allocate(size_t size, size_t alignment) override {
    return operator new(size, static_cast<std::align_val_t>(alignment));
  }
  void do_deallocate(void* block, size_t /*size*/, size_t alignment) override {
    operator delete(block, static_cast<std::align_val_t>(alignment));
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

struct NullResource : HeapResource {
  void* do_allocate(size_t /*size*/, size_t /*alignment*/) override { throw std::bad_alloc(); }
  void do_deallocate(void* /*block*/, size_t /*size*/, size_t /*alignment*/) override {}
};

[[clang::no_destroy]] HeapResource heap_resource;
[[clang::no_destroy]] NullResource null_resource;
std::pmr::memory_resource* default_resource = &heap_resource;

}  // namespace

namespace std::pmr {

memory_resource::~memory_resource() = default;
memory_resource* new_delete_resource() noexcept { return &heap_resource; }
memory_resource* null_memory_resource() noexcept { return &null_resource; }
memory_resource* get_default_resource() noexcept {
  return __atomic_load_n(&default_resource, __ATOMIC_ACQUIRE);
}

memory_resource* set_default_resource(memory_resource* resource) noexcept {
  return __atomic_exchange_n(&default_resource, resource != nullptr ? resource : &heap_resource,
                             __ATOMIC_ACQ_REL);
}

// It stands at the end of the block that it describes.
class monotonic_buffer_resource::_Chunk {
 public:
  _Chunk* next;
  void* block;
  size_t size;
  size_t alignment;
};

monotonic_buffer_resource::~monotonic_buffer_resource() { release(); }

void monotonic_buffer_resource::_M_new_buffer(size_t size, size_t alignment) {
  const size_t usable = (max(size, _M_next_bufsiz) + alignof(_Chunk) - 1) & -alignof(_Chunk);
  alignment = max(alignment, alignof(max_align_t));
  char* block = static_cast<char*>(_M_upstream->allocate(usable + sizeof(_Chunk), alignment));
  _M_head = new (block + usable) _Chunk{_M_head, block, usable + sizeof(_Chunk), alignment};
  _M_current_buf = block;
  _M_avail = usable;
  _M_next_bufsiz = _S_next_bufsize(_M_next_bufsiz);
}

void monotonic_buffer_resource::_M_release_buffers() noexcept {
  while (_M_head != nullptr) {
    const _Chunk chunk = *_M_head;
    _M_upstream->deallocate(chunk.block, chunk.size, chunk.alignment);
    _M_head = chunk.next;
  }
}

}  // namespace std::pmr
