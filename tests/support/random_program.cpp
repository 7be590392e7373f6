#include "support/random_program.h"

#include <array>
#include <functional>
#include <random>
#include <utility>

#include "support/random_loops.h"

namespace theriac {
namespace {

constexpr int kFunctions = 4;
constexpr int kLoopFunctions = 10;
// The number of the first metadata node that `kRuntime` does not have.
constexpr int kFirstFreeNode = 5;
constexpr int kRestrictedFunctions = 2;
constexpr int kVariables = 4;
constexpr int kMaxNesting = 2;

// `@maybe_jump` leaves by `longjmp` for a few values, and `@maybe_throw` throws an int. `@guarded` stops
// both.
constexpr const char* kRuntime = R"(@own = internal global [160 x i32] zeroinitializer
@left = internal global [160 x i32] zeroinitializer
@right = internal global [160 x i32] zeroinitializer
@storage = internal global [160 x i32] zeroinitializer
@to_storage = global ptr @storage
@holders = global [2 x { ptr, i64 }] [{ ptr, i64 } { ptr @left, i64 1 }, { ptr, i64 } { ptr @right, i64 2 }]
@buffer = internal global [32 x i64] zeroinitializer
@_ZTIi = external constant ptr
@_ZTIl = external constant ptr
declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr) noreturn
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)
define void @maybe_jump(i32 %x) noinline nounwind {
  %low = urem i32 %x, 61
  %jumps = icmp eq i32 %low, 7
  br i1 %jumps, label %jump, label %stay
jump:
  call void @longjmp(ptr @buffer, i32 1)
  unreachable
stay:
  ret void
}
define void @maybe_throw(i32 %x) noinline willreturn {
  %low = urem i32 %x, 61
  %throws = icmp eq i32 %low, 5
  br i1 %throws, label %throw, label %stay
throw:
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
stay:
  ret void
}
define i32 @guarded(ptr %f, ptr %p, ptr %q, i32 %n) noinline personality ptr @__gxx_personality_v0 {
  %again = call i32 @_setjmp(ptr @buffer)
  %is_first = icmp eq i32 %again, 0
  br i1 %is_first, label %call, label %jumped
call:
  %result = invoke i32 %f(ptr %p, ptr %q, ptr @own, i32 %n) to label %returned unwind label %caught
returned:
  ret i32 %result
jumped:
  ret i32 1000
caught:
  %pad = landingpad { ptr, i32 } catch ptr null
  %exception = extractvalue { ptr, i32 } %pad, 0
  call ptr @__cxa_begin_catch(ptr %exception)
  call void @__cxa_end_catch()
  ret i32 2000
}
define internal i32 @by_value(ptr byval([4 x i32]) align 4 %copy, ptr %other, i32 %index) {
  store i32 3, ptr %other
  %old = load i32, ptr %copy
  %low = and i32 %index, 3
  %chosen = getelementptr inbounds i32, ptr %copy, i32 %low
  %new = load i32, ptr %chosen
  %sum = add i32 %old, %new
  store i32 %sum, ptr %copy
  %result = load i32, ptr %chosen
  ret i32 %result
}
!0 = !{!"types"}
!1 = !{!"first type", !0, i64 0}
!2 = !{!"second type", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
)";
constexpr const char* kAsFirstType = ", !tbaa !3";
constexpr const char* kAsSecondType = ", !tbaa !4";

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
    text_ += kRuntime;
    for (int i = 0; i < kRestrictedFunctions; ++i) write_restricted_function(i);
    for (function_ = 0; function_ < kFunctions; ++function_) write_function();
    for (int i = 0; i < kLoopFunctions; ++i)
      text_ += random_loop_function("f" + std::to_string(kFunctions + i), kFirstFreeNode + i,
                                    static_cast<uint32_t>(random_()));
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

  // A restricted function has only its two `noalias` arguments. In the others, `%r` is `noalias`.
  std::string array() {
    if (is_restricted_) return one_of(std::array{"%p", "%q"});
    return one_of(std::array{"%p", "%q", "%p", "%q", "@first", "%local", "%r", "%r", "@left"});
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
    const std::string base = array();
    return value("getelementptr inbounds i32, ptr " + base + ", i64 " +
                 value("sext i32 " + index + " to i64"));
  }
  std::string strided_element(const std::string& counter) {
    const std::string base = array();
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
    if (below(24) == 0) return store_atomically(result, target);
    line(below(12) == 0 ? "store i8 " + value("trunc i32 " + result + " to i8") + ", ptr " + target
                        : "store i32 " + result + ", ptr " + target);
  }

  // With one thread, these show whether the passes know all that an atomic instruction reads and writes.
  void store_atomically(const std::string& result, const std::string& target) {
    const std::string ordering = one_of(std::array{" monotonic", " release", " seq_cst"});
    switch (below(3)) {
      case 0: return line("store atomic i32 " + result + ", ptr " + target + ordering + ", align 4");
      case 1: value("atomicrmw add ptr " + target + ", i32 " + result + ordering); return;
      default: {
        const std::string seen = value("load atomic i32, ptr " + target + " acquire, align 4");
        value("cmpxchg ptr " + target + ", i32 " + seen + ", i32 " + result + ordering + " monotonic");
      }
    }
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
    const std::string more =
        value("icmp slt i32 " + current + ", " +
              (below(3) != 0 ? "%n" : number_below(is_restricted_ || below(2) == 0 ? 5 : 40)));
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

  // The handler of an invoke does not match, or is a cleanup that does more work before it unwinds on.
  void maybe_leave() {
    const std::string argument = "(i32 " + expression(1) + ")";
    if (below(2) == 0) return line("call void @maybe_" + one_of(std::array{"jump", "throw"}) + argument);
    const std::array labels = {new_label(), new_label()};
    line("invoke void @maybe_throw" + argument + " to label %" + labels[0] + " unwind label %" + labels[1]);
    start(labels[1]);
    const bool is_cleanup = below(2) == 0;
    const std::string pad =
        value(std::string("landingpad { ptr, i32 } ") + (is_cleanup ? "cleanup" : "catch ptr @_ZTIl"));
    if (is_cleanup) assign();
    line("resume { ptr, i32 } " + pad);
    start(labels[0]);
  }

  // The two arrays change places from call to call, so the promise of `noalias` holds only within one.
  void call_restricted() {
    const std::string swaps = condition();
    const std::string p = value("select i1 " + swaps + ", ptr @left, ptr @right");
    const std::string q = value("select i1 " + swaps + ", ptr @right, ptr @left");
    const bool is_fixed = below(2) == 0;
    const std::string arguments = is_fixed
                                      ? one_of(std::array{"ptr @left, ptr @right", "ptr @right, ptr @left"})
                                      : "ptr " + p + ", ptr " + q;
    const std::string count = value("and i32 " + expression(0) + ", 3");
    const std::string result =
        value("call i32 @g" + number_below(kRestrictedFunctions) + "(" + arguments + ", i32 " + count + ")");
    line("store i32 " + result + ", ptr " + variable());
  }

  void pass_by_value() {
    const std::string original = element();
    const std::string other = below(2) == 0 ? original : place();
    const std::string index = expression(0);
    const std::string result = value("call i32 @by_value(ptr byval([4 x i32]) align 4 " + original +
                                     ", ptr " + other + ", i32 " + index + ")");
    line("store i32 " + result + ", ptr " + variable());
  }

  // A loop over the first `%n` + 1 elements, whose body gets the counter.
  void for_each_index(const std::function<void(const std::string&)>& body) {
    const std::array labels = {new_label(), new_label(), new_label()};
    const std::string index = "%k" + std::to_string(names_++);
    jump_and_start(labels[0], labels[0]);
    jump_and_start(labels[1], labels[1]);
    line(index + " = phi i32 [ 0, %" + labels[0] + " ], [ " + index + ".next, %" + labels[1] + " ]");
    body(index);
    line(index + ".next = add nuw nsw i32 " + index + ", 1");
    line("br i1 " + value("icmp slt i32 " + index + ", %n") + ", label %" + labels[1] + ", label %" +
         labels[2]);
    start(labels[2]);
  }

  // Memory is written as one type, read as that type while it is overwritten as another, and read as the
  // other. The two pointers are equal, which the optimizer cannot see.
  void reuse_storage() {
    const std::array pointers = {value("load volatile ptr, ptr @to_storage"),
                                 value("load volatile ptr, ptr @to_storage")};
    const auto at = [&](size_t pointer, const std::string& index) {
      return "ptr " + value("getelementptr inbounds i32, ptr " + pointers[pointer] + ", i32 " + index);
    };
    const std::string total = variable();
    const auto add_to_total = [&](const std::string& term) {
      line("store i32 " + value("add i32 " + value("load i32, ptr " + total) + ", " + term) + ", ptr " +
           total);
    };
    for_each_index([&](const std::string& i) { line("store i32 " + i + ", " + at(0, i) + kAsFirstType); });
    const std::string extra = value("add i32 %n, 1");
    line("store i32 5, " + at(0, extra) + kAsFirstType);
    const int shape = below(3);
    for_each_index([&](const std::string& i) {
      const std::string stored = below(2) == 0 ? "0" : i;
      if (shape == 0) add_to_total(value("load i32, " + at(0, i) + kAsFirstType));
      if (shape == 2) line("store i32 " + value("add i32 " + i + ", 9") + ", " + at(0, "0") + kAsFirstType);
      line("store i32 " + stored + ", " + at(1, shape == 2 ? "0" : i) + kAsSecondType);
      if (shape == 1)
        add_to_total(value("load i32, " + at(0, value("add nsw i32 " + i + ", 1")) + kAsFirstType));
    });
    add_to_total(value("load i32, " + at(1, "0") + kAsSecondType));
  }

  void copy_bytes(const std::string& to, const std::string& from, int size) {
    line("call void @llvm.memmove.p0.p0.i64(ptr " + to + ", ptr " + from + ", i64 " + std::to_string(size) +
         ", i1 false)");
  }

  // One step with a union of 16 bytes, which is copied in and out and is accessed as any type.
  void use_union() {
    const std::string offset = one_of(std::array{"0", "0", "4", "8", "8"});
    const std::string part = value("getelementptr inbounds i8, ptr %u" + number_below(2) + ", i64 " + offset);
    const int size = offset == "0" ? 4 << below(3) : 4 << below(2);
    const auto [type, integer] = std::array<std::pair<std::string, std::string>, 6>{
        {{"i8", "i8"},
         {"i32", "i32"},
         {"i64", "i64"},
         {"float", "i32"},
         {"double", "i64"},
         {"<2 x i32>", "i64"}}}[static_cast<size_t>(below(6))];
    const auto resized = [&](const std::string& from, const std::string& number, const std::string& to) {
      return value("trunc i128 " + value("zext " + from + " " + number + " to i128") + " to " + to);
    };
    switch (below(5)) {
      case 0: return copy_bytes(part, element(), size);
      case 1: return copy_bytes(element(), part, size);
      case 2: return copy_bytes(part, "%u" + number_below(2), size);
      case 3: {
        const std::string bits =
            value("bitcast " + type + " " + value("load " + type + ", ptr " + part + ", align 4") + " to " +
                  integer);
        return line("store i32 " + resized(integer, bits, "i32") + ", ptr " + variable());
      }
      default: {
        const std::string bits = resized("i32", expression(1), integer);
        return line("store " + type + " " + value("bitcast " + integer + " " + bits + " to " + type) +
                    ", ptr " + part + ", align 4");
      }
    }
  }

  // One step with a structure that holds a pointer, and is copied in and out.
  void use_holder() {
    const std::string shared =
        value("getelementptr inbounds { ptr, i64 }, ptr @holders, i64 " + number_below(2));
    switch (below(4)) {
      case 0: return copy_bytes("%holder", shared, 16);
      case 1: return copy_bytes(shared, "%holder", 16);
      case 2: return line("store ptr " + one_of(std::array{"@left", "@right"}) + ", ptr %holder");
      default:
        return line("store i32 " + value("load i32, ptr " + value("load ptr, ptr %holder")) + ", ptr " +
                    variable());
    }
  }

  // What front ends emit besides loops over arrays.
  void unusual_statement() {
    switch (below(8)) {
      case 0:
      case 1: return maybe_leave();
      case 2: return call_restricted();
      case 3: return pass_by_value();
      case 4: return depth_ == 0 ? reuse_storage() : call_restricted();
      case 5: return use_holder();
      default:
        for (int count = 1 + below(4); count > 0; --count) use_union();
    }
  }

  void statements(int budget) {
    for (int count = 1 + below(budget + 1); count > 0; --count) {
      const int kind = budget == 0 ? 0 : below(10);
      if (!is_restricted_ && below(unusual_odds_) == 0) {
        unusual_statement();
      } else if (kind < 4 && below(6) == 0) {
        assign_lanes();
      } else if (kind < 4) {
        assign();
      } else if (kind < 6) {
        branch(budget - 1);
      } else if (kind < 9 && depth_ < kMaxNesting) {
        loop(budget - 1);
      } else if (is_restricted_) {
        assign();
      } else if (function_ > 0 && depth_ == 0) {
        const std::string result = value("call i32 @f" + number_below(function_) + "(ptr %q, ptr " +
                                         one_of(std::array{"%p", "%local"}) + ", ptr %r, i32 %n)");
        line("store i32 " + result + ", ptr " + variable());
      } else {
        line("call void @llvm.memmove.p0.p0.i64(ptr " + one_of(std::array{"%p", "%local"}) +
             ", ptr %q, i64 " + number_below(40) + ", i1 false)");
      }
    }
  }

  void write_function() {
    text_ += "define i32 @f" + std::to_string(function_) +
             "(ptr %p, ptr %q, ptr noalias %r, i32 %n) personality ptr @__gxx_personality_v0 {\n";
    // Some functions keep to plain loops, which can be vectorized.
    unusual_odds_ = below(3) == 0 ? 1000 : 3;
    for (const char* name : {"%u0", "%u1", "%holder"})
      line(std::string(name) + " = alloca [2 x i64], align 8");
    copy_bytes("%u0", "%p", 16);
    copy_bytes("%u1", "%q", 16);
    copy_bytes("%holder", "@holders", 16);
    write_body(3);
  }

  void write_restricted_function(int index) {
    text_ += "define internal i32 @g" + std::to_string(index) +
             "(ptr noalias %p, ptr noalias %q, i32 %n) alwaysinline {\n";
    is_restricted_ = true;
    write_body(2);
    is_restricted_ = false;
  }

  void write_body(int budget) {
    line("%local = alloca [160 x i32]");
    for (int i = 0; i < kMaxNesting; ++i) line("%i" + std::to_string(i) + " = alloca i32");
    for (int i = 0; i < kVariables; ++i) {
      line("%v" + std::to_string(i) + " = alloca i32");
      line("store i32 " + number_below(9) + ", ptr %v" + std::to_string(i));
    }
    line("call void @llvm.memset.p0.i64(ptr %local, i8 " + number_below(3) + ", i64 640, i1 false)");
    statements(budget);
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
  %own = getelementptr i32, ptr @own, i64 %i
  %left = getelementptr i32, ptr @left, i64 %i
  %right = getelementptr i32, ptr @right, i64 %i
  %c = load i32, ptr %own
  %d = load i32, ptr %left
  %e = load i32, ptr %right
  %weighted = mul i32 %d, 31
  %sides = add i32 %weighted, %e
  %others = xor i32 %c, %sides
  %all = add i32 %a, %others
  %one = add i32 %scaled, %all
  %both = xor i32 %one, %b
  %small = lshr i32 %both, 28
  store i32 %small, ptr %p
  store i32 %one, ptr %q
  store i32 %both, ptr %left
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
      for (int function = 0; function < kFunctions + kLoopFunctions; ++function) {
        const std::string p = value("getelementptr i32, ptr @first, i64 " + number_below(10));
        const std::string array = one_of(std::array{"@first", "@second"});
        const std::string q = value("getelementptr i32, ptr " + array + ", i64 " + number_below(10));
        const std::string result = value("call i32 @guarded(ptr @f" + std::to_string(function) + ", ptr " +
                                         p + ", ptr " + q + ", i32 " + std::to_string(count) + ")");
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
  int unusual_odds_ = 1;
  bool is_restricted_ = false;
  std::string loop_exit_;
};

}  // namespace

std::string random_program(uint32_t seed) { return ProgramWriter(seed).write(); }

}  // namespace theriac
