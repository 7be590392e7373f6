#include "support/random_program.h"

#include <array>
#include <random>
#include <utility>

namespace theriac {
namespace {

constexpr int kFunctions = 4;
constexpr int kVariables = 4;
constexpr int kMaxNesting = 2;

// Subscripts stay below 128, and pointers start at most 16 elements into an array of 160.
class ProgramWriter {
 public:
  explicit ProgramWriter(uint32_t seed) : random_(seed) {}

  std::string write() {
    text_ = R"(target triple = "x86_64-unknown-linux-gnu"
@first = internal global [160 x i32] zeroinitializer
@second = internal global [160 x i32] zeroinitializer
@format = private constant [4 x i8] c"%x\0A\00"
declare i32 @printf(ptr, ...)
)";
    for (function_ = 0; function_ < kFunctions; ++function_) write_function();
    write_main();
    return text_;
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  std::string number_below(int limit) { return std::to_string(below(limit)); }
  template <size_t N>
  std::string one_of(const std::array<const char*, N>& words) {
    return words[static_cast<size_t>(below(N))];
  }

  void line(const std::string& text) { text_ += "  " + text + "\n"; }
  std::string value(const std::string& text) {
    const std::string name = "%t" + std::to_string(names_++);
    line(name + " = " + text);
    return name;
  }
  std::string new_label() { return "b" + std::to_string(names_++); }
  void start(const std::string& label) { text_ += label + ":\n"; }
  void jump_and_start(const std::string& target, const std::string& label) {
    line("br label %" + target);
    start(label);
  }

  std::string element() {
    std::string index = number_below(8);
    if (depth_ > 0 && below(5) != 0) {
      const std::string counter =
          value("load i32, ptr %i" + std::to_string(below(3) != 0 ? depth_ - 1 : below(depth_)));
      if (below(8) == 0) return strided_element(counter);
      index = value(below(6) == 0 ? "sub nsw i32 47, " + counter
                                  : "add nsw i32 " + counter + ", " + (below(2) == 0 ? "0" : index));
    }
    if (below(16) == 0) index = value("and i32 " + value("load i32, ptr " + element()) + ", 31");
    const std::string base = one_of(std::array{"%p", "%q", "%p", "%q", "@first", "%local"});
    return value("getelementptr inbounds i32, ptr " + base + ", i64 " +
                 value("sext i32 " + index + " to i64"));
  }
  std::string strided_element(const std::string& counter) {
    const std::string base = one_of(std::array{"%p", "%q", "@first"});
    const std::string row = value("getelementptr inbounds [" + one_of(std::array{"2", "2", "3"}) +
                                  " x i32], ptr " + base + ", i32 " + counter);
    return value("getelementptr inbounds i32, ptr " + row + ", i64 " + number_below(3));
  }
  std::string variable() { return "%v" + number_below(kVariables); }
  std::string place() { return below(2) == 0 ? variable() : element(); }

  std::string condition() {
    const std::string left = expression(1);
    const std::string right = expression(0);
    return value("icmp " + one_of(std::array{"eq", "ne", "slt", "sge", "ult", "ugt"}) + " i32 " + left +
                 ", " + right);
  }

  std::string expression(int depth) {
    if (depth == 0) {
      const int kind = below(8);
      if (kind < 2) return kind == 0 ? number_below(20) : "%n";
      return value("load i32, ptr " + (kind == 2 && depth_ > 0 ? "%i" + number_below(depth_) : place()));
    }
    const std::string left = expression(depth - 1);
    const std::string right = expression(below(depth));
    switch (below(8)) {
      case 0: return value("select i1 " + condition() + ", i32 " + left + ", i32 " + right);
      case 1:
        return value(one_of(std::array{"shl", "lshr", "ashr"}) + " i32 " + left + ", " + number_below(9));
      case 2:
        return value(one_of(std::array{"udiv", "urem", "sdiv"}) + " i32 " + left + ", " +
                     std::to_string(1 + below(9)));
      case 3: return value("add nuw nsw i32 " + value("and i32 " + left + ", 255") + ", " + number_below(9));
      default:
        return value(one_of(std::array{"add", "add", "sub", "mul", "xor", "and", "or"}) + " i32 " + left +
                     ", " + right);
    }
  }

  void assign() {
    const std::string target = place();
    std::string result = expression(below(3));
    if (below(3) == 0)
      result = value(one_of(std::array{"add", "xor"}) + " i32 " + value("load i32, ptr " + target) + ", " +
                     result);
    line(below(12) == 0 ? "store i8 " + value("trunc i32 " + result + " to i8") + ", ptr " + target
                        : "store i32 " + result + ", ptr " + target);
  }

  // The same statement for neighboring elements, as straight-line vectorization likes it.
  void assign_lanes() {
    const std::array rows = {element(), element(), element()};
    const std::string op = one_of(std::array{"add", "sub", "xor", "and"});
    const std::string other_op = below(3) == 0 ? "add" : op;
    const int lanes = 2 + below(4);
    const bool is_reversed = below(3) == 0;
    std::string sum = "0";
    for (int lane = 0; lane < lanes; ++lane) {
      const auto at = [&](size_t row, int offset) {
        return value("getelementptr inbounds i32, ptr " + rows[row] + ", i64 " + std::to_string(offset));
      };
      const std::string left = value("load i32, ptr " + at(1, lane));
      const std::string right = below(8) == 0
                                    ? expression(0)
                                    : value("load i32, ptr " + at(2, is_reversed ? lanes - 1 - lane : lane));
      const std::string result = value((lane % 2 == 0 ? op : other_op) + " i32 " + left + ", " + right);
      sum = value("add i32 " + sum + ", " + result);
      if (op != "and") line("store i32 " + result + ", ptr " + at(0, lane));
    }
    if (op == "and" || below(3) == 0) line("store i32 " + sum + ", ptr " + variable());
  }

  void branch(int budget) {
    const std::array labels = {new_label(), new_label(), new_label()};
    line("br i1 " + condition() + ", label %" + labels[0] + ", label %" + labels[1]);
    start(labels[0]);
    statements(budget);
    jump_and_start(depth_ > 0 && below(4) == 0 ? loop_exit_ : labels[2], labels[1]);
    if (below(2) == 0) statements(budget);
    jump_and_start(labels[2], labels[2]);
  }

  void loop(int budget) {
    const std::array labels = {new_label(), new_label(), new_label()};
    const std::string counter = "%i" + std::to_string(depth_);
    const std::string outer_exit = std::exchange(loop_exit_, labels[2]);
    line("store i32 " + number_below(2) + ", ptr " + counter);
    jump_and_start(labels[0], labels[0]);
    const std::string current = value("load i32, ptr " + counter);
    const std::string more = value("icmp slt i32 " + current + ", " +
                                   (below(3) != 0 ? "%n" : number_below(below(2) == 0 ? 5 : 40)));
    line("br i1 " + more + ", label %" + labels[1] + ", label %" + labels[2]);
    start(labels[1]);
    ++depth_;
    statements(budget);
    --depth_;
    line("store i32 " + value("add nsw i32 " + current + (below(6) == 0 ? ", 2" : ", 1")) + ", ptr " +
         counter);
    jump_and_start(labels[0], labels[2]);
    loop_exit_ = outer_exit;
  }

  void statements(int budget) {
    for (int count = 1 + below(budget + 1); count > 0; --count) {
      const int kind = budget == 0 ? 0 : below(10);
      if (kind < 4 && below(6) == 0) {
        assign_lanes();
      } else if (kind < 4) {
        assign();
      } else if (kind < 6) {
        branch(budget - 1);
      } else if (kind < 9 && depth_ < kMaxNesting) {
        loop(budget - 1);
      } else if (function_ > 0 && depth_ == 0) {
        const std::string result = value("call i32 @f" + number_below(function_) + "(ptr %q, ptr " +
                                         one_of(std::array{"%p", "%local"}) + ", i32 %n)");
        line("store i32 " + result + ", ptr " + variable());
      } else {
        line("call void @llvm.memmove.p0.p0.i64(ptr " + one_of(std::array{"%p", "%local"}) +
             ", ptr %q, i64 " + number_below(40) + ", i1 false)");
      }
    }
  }

  void write_function() {
    text_ += "define i32 @f" + std::to_string(function_) + "(ptr %p, ptr %q, i32 %n) {\n";
    line("%local = alloca [160 x i32]");
    for (int i = 0; i < kMaxNesting; ++i) line("%i" + std::to_string(i) + " = alloca i32");
    for (int i = 0; i < kVariables; ++i) {
      line("%v" + std::to_string(i) + " = alloca i32");
      line("store i32 " + number_below(9) + ", ptr %v" + std::to_string(i));
    }
    line("call void @llvm.memset.p0.i64(ptr %local, i8 " + number_below(3) + ", i64 640, i1 false)");
    statements(3);
    std::string result = value("load i32, ptr " + element());
    for (int i = 0; i < kVariables; ++i)
      result = value("xor i32 " + result + ", " + value("load i32, ptr %v" + std::to_string(i)));
    line("ret i32 " + result);
    text_ += "}\n";
  }

  // The trip counts lie around the vector widths.
  void write_main() {
    text_ += R"(define void @show_and_stir(i32 %result) noinline {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %hash = phi i32 [ %result, %entry ], [ %both, %loop ]
  %p = getelementptr i32, ptr @first, i64 %i
  %q = getelementptr i32, ptr @second, i64 %i
  %a = load i32, ptr %p
  %b = load i32, ptr %q
  %scaled = mul i32 %hash, 16777619
  %one = add i32 %scaled, %a
  %both = xor i32 %one, %b
  %small = lshr i32 %both, 28
  store i32 %small, ptr %p
  store i32 %one, ptr %q
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 160
  br i1 %done, label %end, label %loop
end:
  %ignored = call i32 (ptr, ...) @printf(ptr @format, i32 %both)
  ret void
}
define i32 @main() {
  call void @show_and_stir(i32 1)
)";
    for (const int count : {0, 1, 7, 8, 9, 16, 17, 39}) {
      for (int function = 0; function < kFunctions; ++function) {
        const std::string p = value("getelementptr i32, ptr @first, i64 " + number_below(10));
        const std::string array = one_of(std::array{"@first", "@second"});
        const std::string q = value("getelementptr i32, ptr " + array + ", i64 " + number_below(10));
        const std::string result = value("call i32 @f" + std::to_string(function) + "(ptr " + p + ", ptr " +
                                         q + ", i32 " + std::to_string(count) + ") noinline");
        line("call void @show_and_stir(i32 " + result + ")");
      }
    }
    text_ += "  ret i32 0\n}\n";
  }

  std::mt19937 random_;
  std::string text_;
  int names_ = 0;
  int function_ = 0;
  int depth_ = 0;
  std::string loop_exit_;
};

}  // namespace

std::string random_program(uint32_t seed) { return ProgramWriter(seed).write(); }

}  // namespace theriac
