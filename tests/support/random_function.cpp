#include "support/random_function.h"

#include <random>
#include <vector>

namespace theriac {
namespace {

class FunctionWriter {
 public:
  explicit FunctionWriter(uint32_t seed) : random_(seed) {}

  std::string write() {
    text_ = "define i8 @f(ptr " + one_of({"", "noalias ", "dereferenceable(1) "}) +
            "%p, ptr %q, i8 %a, i8 %b) {\nentry:\n";
    instructions();
    const std::string start = operand();
    text_ += "  br label %head\nhead:\n  %i = phi i8 [ " + start + ", %entry ], [ %next, %latch ]\n";
    text_ += "  %sum = phi i8 [ 0, %entry ], [ %chosen, %latch ]\n";
    values_.insert(values_.end(), {"%i", "%sum"});
    const bool tests_first = random_() % 2 == 0;
    end_with_test(tests_first, "%i", "body");
    const size_t known_at_exit = values_.size();

    text_ += "body:\n";
    instructions();
    const std::string skipped = operand();
    const size_t known_at_latch = values_.size();
    const std::string condition = comparison(operand());
    text_ += "  br i1 " + condition + ", label %then, label %latch\nthen:\n";
    instructions();
    text_ += "  br label %latch\nlatch:\n  %chosen = phi i8 [ " + skipped + ", %body ], [ " + values_.back() +
             ", %then ]\n";
    values_.resize(known_at_latch);
    text_ += "  %next = add " + wrap_flags() + "i8 %i, ";
    text_ += one_of({"1", "1", "-1", "2"}) + "\n";
    end_with_test(!tests_first, "%next", "head");
    if (tests_first) values_.resize(known_at_exit);
    return text_ + "end:\n  ret i8 " + one_of({"%sum", "%i", values_.back()}) + "\n}\n";
  }

 private:
  std::string one_of(const std::vector<std::string>& words) { return words[random_() % words.size()]; }
  std::string wrap_flags() { return one_of({"", "", "nsw ", "nuw "}); }
  std::string operand() {
    return random_() % 4 == 0 ? one_of({"0", "1", "3", "-1", "127"}) : one_of(values_);
  }

  std::string define(const std::string& text) {
    std::string name = "%t" + std::to_string(names_++);
    text_ += "  " + name + " = " + text + "\n";
    return name;
  }

  std::string comparison(const std::string& left) {
    const std::string predicate = one_of({"eq", "ne", "slt", "ult", "sge", "ugt"});
    return define("icmp " + predicate + " i8 " + left + ", " + operand());
  }

  void end_with_test(bool tests, const std::string& counter, const std::string& next) {
    const std::string condition = tests ? comparison(counter) : "";
    text_ +=
        tests ? "  br i1 " + condition + ", label %" + next + ", label %end\n" : "  br label %" + next + "\n";
  }

  void instructions() {
    for (auto count = 1 + random_() % 3; count > 0; --count) {
      const std::string pointer = one_of({"%p", "%q"});
      const std::string left = operand();
      const std::string operands = "i8 " + left + ", " + operand();
      const std::string flags = wrap_flags();
      switch (random_() % 8) {
        case 0: text_ += "  store i8 " + left + ", ptr " + pointer + "\n"; break;
        case 1: values_.push_back(define("load i8, ptr " + pointer)); break;
        case 2: values_.push_back(define("freeze i8 " + left)); break;
        case 3:
        case 4:
          values_.push_back(
              define(one_of({"and ", "or disjoint ", "xor ", "udiv ", "lshr exact "}) + operands));
          break;
        default: values_.push_back(define(one_of({"add ", "add ", "sub ", "shl "}) + flags + operands));
      }
    }
  }

  std::mt19937 random_;
  std::string text_;
  std::vector<std::string> values_ = {"%a", "%b"};
  int names_ = 0;
};

}  // namespace

std::string random_function(uint32_t seed) { return FunctionWriter(seed).write(); }

}  // namespace theriac
