#pragma once

#include "bitcode/read/tables.h"
#include "text/reader.h"

namespace theriac::bitcode {

// The unread bodies of a module that comes from bitcode.
class Bodies : public BodySource {
 public:
  // Reads all the rest from `Module::origin`.
  Bodies(Module& module, OldIntrinsics old);

  std::unique_ptr<Reader> new_reader() const override;
  // In bytes of the file.
  uint32_t body_size(GlobalId id) const override;
  uint32_t body_offset(GlobalId id) const;
  InputNotes notes() const override { return notes_; }

 private:
  ModuleTables tables_;
  InputNotes notes_;
};

}  // namespace theriac::bitcode
