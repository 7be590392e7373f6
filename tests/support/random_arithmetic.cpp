#include "support/random_arithmetic.h"

#include <fmt/format.h>

#include <vector>

namespace theriac {
namespace {

class ArithmeticWriter {
 public:
  explicit ArithmeticWriter(testing::Random& random) : random_(random) {}

  std::string write() {
    constexpr unsigned kDepth = 3;
    const std::string promise = one_of({"", "noundef", "range(i4 1, 6)", "noundef range(i4 -3, 2)"});
    text_ = fmt::format("define void @f(i4 {} %a, i4 noundef %b, i4 %c) {{\n", promise);
    start_block(label());
    region(kDepth);
    return text_ + "  ret void\n}\n";
  }

 private:
  std::string one_of(std::initializer_list<std::string> words) { return random_.among(words); }
  std::string number() { return std::to_string(random_.number(4).low_word()); }
  std::string variable() { return random_.among(values_); }
  std::string operand() { return random_.below(3) == 0 ? number() : variable(); }
  std::string wrap_flags() { return one_of({"", "", "nsw", "nuw", "nuw nsw"}); }
  std::string predicate() {
    return one_of({"eq", "ne", "ne", "ult", "ult", "ule", "ugt", "uge", "slt", "slt", "sle", "sgt", "sge"});
  }
  std::string name() { return fmt::format("%t{}", names_++); }
  std::string label() { return fmt::format("b{}", names_++); }

  void start_block(const std::string& label) {
    text_ += label + ":\n";
    block_ = label;
  }

  // The words are evaluated from left to right, so every compiler draws the same random numbers.
  void emit(std::initializer_list<std::string> words) {
    for (const std::string& word : words) text_ += " " + word;
    text_ += "\n";
  }

  std::string define(std::initializer_list<std::string> words) {
    std::string result = name();
    text_ += "  " + result + " =";
    emit(words);
    return result;
  }

  std::string condition() {
    switch (random_.below(12)) {
      case 0: return define({one_of({"and", "or"}), "i1", condition(), ",", condition()});
      case 1:
        return define({"select i1", condition(), ", i1", condition(), ",", one_of({"i1 true", "i1 false"})});
      case 2:
        return define({"select i1", condition(), ",", one_of({"i1 true", "i1 false"}), ", i1", condition()});
      case 3: return define({"xor i1", condition(), ", true"});
      case 4: return define({"trunc", wrap_flags(), "i4", variable(), "to i1"});
      default: return define({"icmp", predicate(), "i4", variable(), ",", operand()});
    }
  }

  std::string intrinsic() {
    switch (random_.below(6)) {
      case 0: return define({"call i4 @llvm.ctpop.i4(i4", variable(), ")"});
      case 1:
        return define({"call i4 @llvm." + one_of({"abs", "ctlz", "cttz"}) + ".i4(i4", variable(), ", i1",
                       one_of({"true", "false"}), ")"});
      default:
        return define({"call i4 @llvm." +
                           one_of({"smin.i4", "smax.i4", "umin.i4", "umax.i4", "umin.i4", "usub.sat.i4",
                                   "uadd.sat.i4", "ushl.sat.i4", "scmp.i4.i4", "ucmp.i4.i4"}) +
                           "(i4",
                       variable(), ", i4", operand(), ")"});
    }
  }

  std::string instruction() {
    switch (random_.below(12)) {
      case 0: return define({"select i1", condition(), ", i4", operand(), ", i4", operand()});
      case 1: return define({"freeze i4", variable()});
      case 2:
        return define({one_of({"zext", "zext nneg", "sext"}), "i2",
                       define({"trunc", wrap_flags(), "i4", variable(), "to i2"}), "to i4"});
      case 3:
      case 4: return intrinsic();
      case 5:
        return define({one_of({"and", "and", "or", "or disjoint", "xor"}), "i4", variable(), ",", operand()});
      case 6:
        return define({one_of({"lshr", "ashr", "udiv", "sdiv"}), one_of({"", "exact"}), "i4", operand(), ",",
                       operand()});
      case 7: return define({one_of({"urem", "srem"}), "i4", variable(), ",", operand()});
      case 8:
      case 9:
        return define({"add", wrap_flags(), "i4", variable(), ",", one_of({"1", "-1", "-2", operand()})});
      default: return define({one_of({"sub", "mul", "shl"}), wrap_flags(), "i4", operand(), ",", operand()});
    }
  }

  void region(unsigned depth) {
    for (unsigned count = random_.below(3); count > 0; --count) values_.push_back(instruction());
    if (depth == 0) return;
    if (random_.below(4) == 0) {
      loop(depth - 1);
    } else {
      branch(depth - 1);
    }
    region(0);
  }

  void branch(unsigned depth) {
    const std::array arms = {label(), label()};
    const std::string join = label();
    if (random_.below(6) == 0) {
      emit({"switch i4", variable(), ", label %" + arms[0], "[ i4", number(), ", label %" + arms[1], "]"});
    } else {
      emit({"br i1", condition(), ", label %" + arms[0], ", label %" + arms[1]});
    }
    const size_t known_before = values_.size();
    const uint32_t deep_arm = random_.below(2);
    std::array<std::string, 2> incoming;
    for (uint32_t arm = 0; arm < 2; ++arm) {
      start_block(arms[arm]);
      region(arm == deep_arm ? depth : 0);
      incoming[arm] = fmt::format("[{}, %{}]", operand(), block_);
      emit({"br label %" + join});
      values_.resize(known_before);
    }
    start_block(join);
    values_.push_back(define({"phi i4", incoming[0], ",", incoming[1]}));
  }

  void loop(unsigned depth) {
    const std::string header = label();
    const std::string latch = label();
    const std::string exit = label();
    const std::string next = name();
    const std::string bound = operand();
    const std::string first = operand();
    const size_t known_before = values_.size();
    if (random_.below(2) == 0) {
      const std::string preheader = label();
      emit({"br i1", define({"icmp", one_of({"ult", "slt", "ugt", "sgt"}), "i4", first, ",", bound}),
            ", label %" + preheader, ", label %" + exit});
      start_block(preheader);
    }
    const std::string start = fmt::format("[{}, %{}]", first, block_);
    emit({"br label %" + header});
    start_block(header);
    const std::string counter = define({"phi i4", start, fmt::format(", [{}, %{}]", next, latch)});
    values_.push_back(counter);
    region(depth);
    emit({"br label %" + latch});
    start_block(latch);
    emit({next, "=", one_of({"add " + wrap_flags(), "add " + wrap_flags(), "add", "lshr", "and", "udiv"}),
          "i4", counter, ",", one_of({"1", "1", "-1", "2", operand()})});
    const std::string test =
        define({"icmp", predicate(), "i4", one_of({next + ", " + bound, bound + ", " + next})});
    emit({"br i1", test,
          one_of({", label %" + header + ", label %" + exit, ", label %" + exit + ", label %" + header})});
    start_block(exit);
    values_.resize(known_before);
  }

  testing::Random& random_;
  std::string text_;
  std::string block_;
  std::vector<std::string> values_ = {"%a", "%b", "%c"};
  unsigned names_ = 0;
};

}  // namespace

std::string random_arithmetic(testing::Random& random) { return ArithmeticWriter(random).write(); }

}  // namespace theriac
