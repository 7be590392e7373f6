#include "support/random_loops.h"

#include <array>
#include <random>

namespace theriac {
namespace {

constexpr int kCarried = 3;

// Each statement has a variable of its own, so that the loop carries only what that statement does.
class LoopWriter {
 public:
  explicit LoopWriter(uint32_t seed) : random_(seed) {}

  std::string write(const std::string& name, int metadata_number) {
    const std::string hints = "!" + std::to_string(metadata_number);
    text_ = "define i32 @" + name + "(ptr %p, ptr %q, ptr noalias %r, i32 %n) " +
            pick({"", "", R"("target-features"="+avx2")"}) + " {\nentry:\n";
    for (int i = 0; i < kCarried; ++i) {
      line("%v" + std::to_string(i) + " = alloca i32");
      line("store i32 " + number(9) + ", ptr %v" + std::to_string(i));
    }
    for (const std::string variable : {"%before", "%real"}) {
      line(variable + " = alloca i32");
      line("store i32 0, ptr " + variable);
    }
    line("%stride = select i1 " + value("icmp eq i32 %n, 17") + ", i64 2, i64 1");
    line("%count = sext i32 %n to i64");
    is_search_ = below(8) == 0;
    line("br i1 " + value("icmp sgt i32 %n, 0") + ", label %loop, label %end");
    text_ += "loop:\n  %i = phi i64 [ 0, %entry ], [ %next, %latch ]\n  %index = trunc nsw i64 %i to i32\n";
    if (is_search_) search();
    for (int i = 0, count = is_search_ ? 0 : 1 + below(kCarried); i < count; ++i)
      statement("%v" + std::to_string(i));
    text_ += "  br label %latch\nlatch:\n  %next = add nuw nsw i64 %i, 1\n";
    line("br i1 " +
         value("icmp slt i64 %next, " + (is_search_ ? std::to_string(140 + below(20)) : "%count")) +
         ", label %loop, label %end, !llvm.loop " + hints);
    text_ += "end:\n";
    std::string result = value("fptosi float " + value("load float, ptr %real") + " to i32");
    for (int i = 0; i < kCarried; ++i)
      result =
          value("add i32 " + value("mul i32 " + result + ", 31") + ", " + load("%v" + std::to_string(i)));
    line("ret i32 " + result);
    return text_ + "}\n" + hints + " = distinct !{" + hints + pragma() + "}\n";
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  std::string number(int limit) { return std::to_string(below(limit)); }
  std::string pick(std::initializer_list<const char*> words) {
    return words.begin()[below(static_cast<int>(words.size()))];
  }
  void line(const std::string& text) { text_ += "  " + text + "\n"; }
  std::string value(const std::string& text) {
    const std::string name = "%t" + std::to_string(names_++);
    line(name + " = " + text);
    return name;
  }
  std::string load(const std::string& address) { return value("load i32, ptr " + address); }
  void store(const std::string& stored, const std::string& address) {
    line("store i32 " + stored + ", ptr " + address);
  }

  std::string pragma() {
    return pick({"", "", "", R"(, !{!"llvm.loop.vectorize.enable", i1 true})",
                 R"(, !{!"llvm.loop.vectorize.enable", i1 true})",
                 R"(, !{!"llvm.loop.vectorize.width", i32 2}, !{!"llvm.loop.interleave.count", i32 4})",
                 R"(, !{!"llvm.loop.vectorize.width", i32 8}, !{!"llvm.loop.interleave.count", i32 1})",
                 R"(, !{!"llvm.loop.vectorize.width", i32 4}, !{!"llvm.loop.unroll.count", i32 3})"});
  }

  std::string at(const std::string& array, const std::string& subscript) {
    return value("getelementptr inbounds i32, ptr " + array + ", i64 " + subscript);
  }
  std::string scaled(const std::string& factor, const std::string& offset) {
    return value("add nsw i64 " + value("mul nsw i64 %i, " + factor) + ", " + offset);
  }
  std::string element(const std::string& array) {
    switch (below(12)) {
      case 0: return at(array, scaled("-1", std::to_string(40 + below(6))));
      case 1: return at(array, scaled("%stride", "0"));
      case 2: return at(array, scaled(pick({"2", "2", "3", "0"}), "1"));
      case 3:
        return at(array, value("zext i32 " + value("and i32 " + load(at("%q", "%i")) + ", 15") + " to i64"));
      default: return at(array, scaled("1", pick({"0", "0", "0", "1", "5"})));
    }
  }
  std::string read() { return load(element(pick({"%p", "%q", "%p", "%q", "@first"}))); }
  std::string target() { return element(pick({"%r", "%r", "%p"})); }
  std::string expression() {
    const std::string left = read();
    const std::string right = below(2) == 0 ? read() : pick({"%index", "%n", "7"});
    return value(pick({"add", "sub", "xor"}) + " i32 " + left + ", " + right);
  }
  std::string condition() {
    const std::string low = value("and i32 " + read() + ", 15");
    return value("icmp " + pick({"eq", "ult", "ugt"}) + " i32 " + low + ", " + number(16));
  }

  template <typename Body>
  void only_if(const std::string& holds, const Body& body) {
    const std::string label = "b" + std::to_string(names_++);
    line("br i1 " + holds + ", label %" + label + ", label %" + label + ".end");
    text_ += label + ":\n";
    body();
    line("br label %" + label + ".end");
    text_ += label + ".end:\n";
  }

  void search() {
    const std::string first = load(at("@first", "%i"));
    const std::string sum = value("add i32 " + first + ", " + load(at("@first", scaled("-1", "159"))));
    const std::string found = value("icmp eq i32 " + sum + ", " + value("and i32 %n, 31"));
    // Without a result of its own, the exit may be joined with that of the counter.
    if (below(2) == 0) {
      text_ += "  store i32 %index, ptr %v0\n  br i1 " + found + ", label %end, label %on\non:\n";
      return;
    }
    line("br i1 " + found + ", label %found, label %on");
    text_ += "found:\n  store i32 %index, ptr %v0\n  br label %end\non:\n";
  }

  void interleave() {
    const int factor = 2 + below(2);
    const std::string from = pick({"%p", "%q"});
    const std::string to = pick({"%r", "%p"});
    const int turn = below(factor);
    for (int member = 0; member < factor; ++member) {
      const std::string loaded = load(at(from, scaled(std::to_string(factor), number(factor))));
      const std::string stored = value("mul i32 " + value("xor i32 " + loaded + ", %index") + ", " + loaded);
      store(stored, at(to, scaled(std::to_string(factor), std::to_string((member + turn) % factor))));
    }
  }

  // The floats are small integers, whose sum is the same in any order.
  void reduce_floats() {
    const std::string term = value("sitofp i32 " + value("and i32 " + read() + ", 255") + " to float");
    const std::string running = value("load float, ptr %real");
    const std::string operands = " float " + term + ", " + running;
    const std::string result =
        below(2) == 0
            ? value("fadd" + operands)
            : value("select i1 " + value("fcmp ogt" + operands) + ", float " + term + ", float " + running);
    line("store float " + result + ", ptr %real");
  }

  void assign_conditionally(const std::string& variable) {
    const int kind = below(4);
    only_if(condition(), [&] {
      store(kind == 0   ? pick({"1", "%n"})
            : kind == 1 ? "%index"
            : kind == 2 ? value("sub i32 %n, %index")
                        : expression(),
            variable);
    });
  }

  void statement(const std::string& variable) {
    switch (below(12)) {
      case 0: {
        const std::string term = expression();
        return store(value("add i32 " + load(variable) + ", " + term), variable);
      }
      case 1:
      case 2: return assign_conditionally(variable);
      case 3:
      case 4: return interleave();
      case 5: return reduce_floats();
      case 6:
      case 7: {
        const std::string divisor = value("and i32 " + read() + ", 3");
        return only_if(value("icmp ne i32 " + divisor + ", 0"), [&] {
          const std::string quotient = below(2) == 0 ? expression() : value("sdiv i32 %n, " + divisor);
          store(quotient, target());
        });
      }
      case 8: {
        const std::string place = target();
        const std::string stored = expression();
        store(stored, place);
        return only_if(value("icmp sgt i32 " + stored + ", 9"), [&] { store("9", place); });
      }
      case 9: {
        const std::string current = read();
        const std::string previous = load(variable);
        const std::string sum = value("add i32 " + previous + ", " + load("%before"));
        store(sum, target());
        store(previous, "%before");
        return store(current, variable);
      }
      default: {
        const std::string stored = expression();
        store(stored, target());
      }
    }
  }

  std::mt19937 random_;
  std::string text_;
  int names_ = 0;
  bool is_search_ = false;
};

}  // namespace

std::string random_loop_function(const std::string& name, int metadata_number, uint32_t seed) {
  return LoopWriter(seed).write(name, metadata_number);
}

}  // namespace theriac
