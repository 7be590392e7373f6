// An archive of `ar` as a library. Its members are bitcode, or objects with embedded bitcode, as in Rust's
// rlibs.
#pragma once

#include <string_view>
#include <vector>

#include "base/hash_map.h"
#include "link/linker.h"

namespace theriac::link {

bool is_archive(const SourceFile& file);

class Archive : public Library {
 public:
  // Reads only the headers and the index. Throws SystemError. If there is a label, messages show it in place
  // of the names of the archive and its member.
  explicit Archive(SourceFile file, std::string label = {});

  std::unique_ptr<Module> next_member(std::string_view symbol) override;
  // The same, but it trusts that the index is complete.
  std::unique_ptr<Module> indexed_member(std::string_view symbol);

 private:
  struct Member {
    size_t offset = 0;  // of its header
    std::string_view name;
    std::string_view bytes;
    bool is_indexed = false;
    bool is_taken = false;
  };

  void read_index(std::string_view index, size_t word_size);
  std::unique_ptr<Module> take(Member& member) const;
  [[noreturn]] void reject() const;

  SourceFile file_;
  std::string label_;
  std::vector<Member> members_;
  HashMap<std::string_view, Member*> index_;
  size_t next_unindexed_ = 0;
};

}  // namespace theriac::link
