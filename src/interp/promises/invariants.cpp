#include "interp/promises/invariants.h"

namespace theriac::interp {

// Null unless the pointer is into an object that could change.
Object* Invariants::clip(const Cell& pointer, uint64_t& size) {
  Object* object = pointer.unknown == 0 ? memory_.find(pointer) : nullptr;
  if (object == nullptr || !object->alive || !object->is_program_data() || !object->contains(pointer.bits))
    return nullptr;
  size = std::min(size, object->base + object->size - pointer.bits);
  return object;
}

void Invariants::freeze(Object& object, uint64_t address, uint64_t size, uint64_t token) {
  if ((object.watches & kFrozen) == 0) {
    // A stack slot keeps its address from one lifetime to the next.
    witnesses_.visit_known(object.base, object.size, [](auto& list, ByteMask bytes) {
      for (auto& entry : list) entry.bytes &= ~bytes;
    });
    object.watches |= kFrozen;
  }
  const Witness own{object.id, token, stack_.here().trace()};
  witnesses_.visit(address, size, [&](auto& list, ByteMask bytes) {
    for (const auto& [other_bytes, other] : list)
      bytes &= token == 0 && other.token == 0 ? ~other_bytes : ~0U;
    if (bytes != 0) witnesses_.add(list, bytes, own);
  });
  if (witnesses_.is_crowded())
    witnesses_.sweep([&](const Witness& witness) { return memory_.live(witness.object) != nullptr; });
}

Cell Invariants::start(const Cell& pointer, uint64_t size) {
  ++tokens_;
  if (Object* object = clip(pointer, size)) freeze(*object, pointer.bits, size, tokens_);
  return {tokens_};
}

void Invariants::end(const Cell& token, const Cell& pointer, uint64_t size) {
  if (clip(pointer, size) == nullptr) return;
  witnesses_.visit_known(pointer.bits, size, [&](auto& list, ByteMask bytes) {
    for (auto& [other_bytes, other] : list) other_bytes &= other.token == token.bits ? ~bytes : ~0U;
  });
}

// The promise covers the past too. An object has to get its value somehow, so only a store of the same
// function, which an optimizer may move the load above, is held against it.
void Invariants::check_invariant_load(const Touch& touch) {
  for (uint64_t i = 0; touch.object.stamps != nullptr && i < touch.size; ++i) {
    const Trace store = types_.writer(touch.object.stamps[touch.offset() + i]);
    if (store.function == stack_.top().fn().id())
      throw UndefinedBehavior{"invariant " + touch.description() + ", which the same function has written",
                              0,
                              {{"the bytes were written here", store}}};
  }
  freeze(touch.object, touch.address(), touch.size, 0);
}

void Invariants::check_write(const Touch& touch) {
  witnesses_.visit_known(touch.address(), touch.size, [&](auto& list, ByteMask bytes) {
    for (const auto& [other_bytes, other] : list) {
      if ((other_bytes & bytes) != 0 && (other.token != 0 || !touch.keeps_value))
        throw UndefinedBehavior{touch.description() + ", which is invariant",
                                0,
                                {{"this promises that the bytes never change", other.trace}}};
    }
  });
}

}  // namespace theriac::interp
