#pragma once

#include "ir/function.h"

namespace theriac {

// Lets passes run on a private copy of a function, and takes back what they do to the module on the way: the
// intrinsics that they declare, and the personality that inlining brings. No other thread may use the module.
class BorrowedModule {
 public:
  explicit BorrowedModule(const Function& original)
      : module_(original.module()),
        function_(original.id()),
        personality_(original.global().personality),
        first_new_global_(module_.global_id_limit()) {}
  ~BorrowedModule() {
    module_[function_].personality = personality_;
    for (uint32_t i = first_new_global_; i < module_.global_id_limit(); ++i)
      module_.erase_global(GlobalId(i));
  }
  BorrowedModule(const BorrowedModule&) = delete;
  BorrowedModule& operator=(const BorrowedModule&) = delete;

 private:
  Module& module_;
  GlobalId function_;
  Value personality_;
  uint32_t first_new_global_;
};

}  // namespace theriac
