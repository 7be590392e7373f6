#include "interp/promises/noalias.h"

namespace theriac::interp {

// An allocator may hand out the same bytes again once it has them back, and no attribute tells when that is.
// So a `noalias` result is held only to what its caller itself writes and then reads back.
bool NoAlias::result_separates(const Borrow& result, const Witness& earlier, const Witness& later) {
  const bool is_handed_out_again = borrows_[later.borrow].serial > earlier.time;
  return earlier.is_write && !later.is_write && !is_handed_out_again &&
         earlier.trace.function == result.origin.function && later.trace.function == result.origin.function;
}

// Walks up from both to their common ancestor.
BorrowIndex NoAlias::separator(const Witness& earlier, const Witness& later) {
  if (earlier.borrow == later.borrow) return 0;
  BorrowIndex a = borrows_.exclusive_of(earlier.borrow);
  BorrowIndex b = borrows_.exclusive_of(borrows_.as_of(later.borrow, earlier.time));
  while (a != b) {
    BorrowIndex& younger = borrows_[a].serial > borrows_[b].serial ? a : b;
    const Borrow& borrow = borrows_[younger];
    if (borrow.kind == Borrow::Kind::kArgument || result_separates(borrow, earlier, later)) return younger;
    younger = borrows_.exclusive_of(borrow.parent);
  }
  return 0;
}

void NoAlias::reject(const Touch& touch, const Witness& earlier, const Witness& later, BorrowIndex index) {
  const Borrow& borrow = borrows_[index];
  const bool is_based = borrows_.as_of(later.borrow, borrow.serial) == index;
  const std::string name = borrows_.name_of(borrow);
  const std::string other = earlier.is_write ? "written" : "read";
  throw UndefinedBehavior{
      touch.description() +
          (is_based ? " through " + name + ", which is noalias, but another pointer has "
                    : " through another pointer than " + name + ", which is noalias and has ") +
          other + " the same bytes",
      0,
      {{"the bytes were " + other + " here", earlier.trace}, {"this call makes the promise", borrow.origin}}};
}

void NoAlias::check(const Touch& touch, BorrowIndex index, uint64_t time) {
  // Once so many readers differ, any write conflicts with one of them.
  constexpr unsigned kMaxReaders = 4;
  const Witness own{time, touch.object.id, borrows_.exclusive_of(index), stack_.here().trace(),
                    touch.is_write()};
  witnesses_.visit(touch.address(), touch.size, [&](auto& list, ByteMask bytes) {
    unsigned readers = 0;
    for (auto& [other_bytes, other] : list) {
      if ((other_bytes & bytes) == 0) continue;
      const BorrowIndex between = separator(other, own);
      if (between != 0 && (own.is_write || other.is_write)) reject(touch, other, own, between);
      if (between != 0) ++readers;
      if (between == 0 && (own.is_write || !other.is_write) && !touch.terms.may_be_speculated)
        other_bytes &= ~bytes;
    }
    if (readers < kMaxReaders && !touch.terms.may_be_speculated) witnesses_.add(list, bytes, own);
  });
}

size_t NoAlias::sweep() {
  witnesses_.sweep([&](const Witness& witness) {
    const Object* object = memory_.live(witness.object);
    if (object == nullptr || object->exclusive_borrows == 0) return false;
    borrows_.mark(witness.borrow);
    return true;
  });
  return witnesses_.size() * kLineBytes / kPointerBytes;
}

}  // namespace theriac::interp
