#include "support/mutation.h"

#include <regex>
#include <sstream>
#include <vector>

namespace theriac::testing {
namespace {

constexpr std::string_view kDeclarations = R"(@g = global [4 x i8] zeroinitializer
@_ZTIi = external constant ptr
@_ZTIl = external constant ptr
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @__gxx_personality_v0(...)
declare void @env.note(i8)
declare void @env.keep(ptr)
declare void @env.poke()
declare void @env.throw(i8)
declare void @env.fill(ptr captures(none)) memory(argmem: write) nounwind willreturn
declare i8 @env.peek(ptr captures(none)) memory(argmem: read) nounwind willreturn
)";

constexpr std::string_view kHarness = R"(
@log = global i8 0
@kept = global ptr @log
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
define void @env.note(i8 %x) {
  %old = load i8, ptr @log
  %scaled = mul i8 %old, 5
  %sum = add i8 %scaled, %x
  %new = add i8 %sum, 1
  store i8 %new, ptr @log
  ret void
}
define void @env.keep(ptr %p) {
  store ptr %p, ptr @kept
  ret void
}
define void @env.poke() {
  %p = load ptr, ptr @kept
  %old = load i8, ptr %p
  store i8 77, ptr %p
  call void @env.note(i8 %old)
  ret void
}
define void @env.throw(i8 %x) {
  %odd = trunc i8 %x to i1
  br i1 %odd, label %throw, label %done
throw:
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
done:
  ret void
}
define void @env.fill(ptr %p) {
  store i8 99, ptr %p
  ret void
}
define i8 @env.peek(ptr %p) {
  %x = load i8, ptr %p
  ret i8 %x
}
define <16 x i8> @trial(i8 %a, i8 %b, i8 %n, i8 %layout) personality ptr @__gxx_personality_v0 {
entry:
  %buffer = alloca [8 x i8]
  store <8 x i8> <i8 3, i8 -128, i8 0, i8 127, i8 9, i8 -1, i8 64, i8 2>, ptr %buffer, align 1
  %offset = and i8 %layout, 7
  %inside = getelementptr i8, ptr %buffer, i8 %offset
  %is_global = icmp eq i8 %layout, 8
  %q = select i1 %is_global, ptr @g, ptr %inside
  %r = invoke i8 @f(ptr %buffer, ptr %q, i8 %a, i8 %b, i8 %n) to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } catch ptr null
  br label %done
done:
  %result = phi i8 [ %r, %entry ], [ 111, %pad ]
  ; LLVM would make a copy of these bytes into an integer, in which poison spreads.
  %own = load <8 x i8>, ptr %buffer, align 1
  %global = load <4 x i8>, ptr @g, align 1
  %padded = shufflevector <4 x i8> %global, <4 x i8> zeroinitializer,
      <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %memory = shufflevector <8 x i8> %own, <8 x i8> %padded,
      <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7,
                  i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %log = load i8, ptr @log
  %logged = insertelement <16 x i8> %memory, i8 %log, i64 12
  %whole = insertelement <16 x i8> %logged, i8 %result, i64 13
  ret <16 x i8> %whole
}
)";

// In a template, `$v` is a byte, `$p` a pointer, `$k` a small number, `$=` a new byte, and `$1` to `$3` new
// names.
// clang-format off
constexpr auto kStatements = std::to_array<std::string_view>({
    "$= = add i8 $v, $v", "$= = sub nsw i8 $v, $v", "$= = mul i8 $v, $v", "$= = shl i8 $v, $k", "$= = and i8 $v, $v",
    "$= = or i8 $v, $v", "$= = lshr i8 $v, $k", "$1 = or i8 $v, 1\n$= = udiv i8 $v, $1",
    "$1 = icmp slt i8 $v, $v\n$= = select i1 $1, i8 $v, i8 $v", "$= = call i8 @llvm.umin.i8(i8 $v, i8 $v)",
    "$= = load i8, ptr $p, align 1", "store i8 $v, ptr $p, align 1", "store i8 $v, ptr $p, align 1",
    "$1 = getelementptr i8, ptr $p, i64 $k\n$= = load i8, ptr $1, align 1",
    "$1 = getelementptr inbounds i8, ptr $p, i64 $k\nstore i8 $v, ptr $1, align 1",
    "$1 = load i16, ptr $p, align 1\n$2 = lshr i16 $1, 4\n$= = trunc i16 $2 to i8",
    "call void @llvm.memmove.p0.p0.i64(ptr $p, ptr $p, i64 $k, i1 false)",
    "call void @llvm.memset.p0.i64(ptr $p, i8 $v, i64 $k, i1 false)",
    "$= = load volatile i8, ptr $p, align 1", "store volatile i8 $v, ptr $p, align 1",
    "$= = atomicrmw add ptr $p, i8 $v seq_cst, align 1",
    "$1 = icmp eq ptr $p, $p\n$= = zext i1 $1 to i8",
    "$1 = ptrtoint ptr $p to i64\n$2 = add i64 $1, $k\n$3 = inttoptr i64 $2 to ptr\nstore i8 $v, ptr $3, align 1",
    "store ptr $p, ptr %holder, align 8\n$1 = load ptr, ptr %holder, align 8\n$= = load i8, ptr $1, align 1",
    "call void @env.note(i8 $v)", "call void @env.keep(ptr $p)", "call void @env.poke()", "call void @env.fill(ptr $p)",
    "$= = call i8 @env.peek(ptr $p)",
    "store i8 $v, ptr %slot, align 1, !alias.scope !803\n$= = load i8, ptr %q, align 1, !noalias !803",
    "call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %q, i64 $k, i1 false)"});

constexpr std::string_view kScopes = "!801 = distinct !{!801}\n!802 = distinct !{!802, !801}\n!803 = !{!802}\n";

struct Mutation {
  const char* pattern;
  const char* replacement;
};

constexpr auto kMutations = std::to_array<Mutation>({
    // Flags and operations.
    {"= (add|sub|mul|shl|trunc) ", "= $1 nsw "}, {"= (add|sub|mul|shl|trunc) ", "= $1 nuw "},
    {"= (lshr|udiv) ", "= $1 exact "}, {"= or ", "= or disjoint "}, {"= icmp ", "= icmp samesign "},
    {"= zext ", "= sext "}, {"getelementptr (inbounds )?", "getelementptr inbounds nuw "}, {"= add ", "= xor "},
    {"icmp (\\w+)", "icmp ule"}, {"icmp (\\w+)", "icmp ne"}, {"= freeze i8", "= add i8 0,"}, {"memmove", "memcpy"},
    // Sizes and alignments.
    {"align 1", "align 2"}, {"align 1", "align 4"}, {"i64 [1-4]", "i64 5"}, {"i64 [2-4]", "i64 1"}, {"\\[4 x i8\\]", "[1 x i8]"},
    // Attributes and metadata.
    {"\\(ptr ", "(ptr align 4 "}, {"\\(ptr ", "(ptr dereferenceable(9) "}, {", ptr ", ", ptr dereferenceable(5) "},
    {"([( ])i8 %", "$1i8 range(i8 0, 9) %"}, {"([( ])i8 %", "$1i8 noundef %"}, {"^define ", "define range(i8 0, 99) "},
    {"^define ", "define noundef "}, {"call i8 ", "call range(i8 0, 9) i8 "},
    {"\\)( personality| #| local|$)", ") nounwind$1"}, {"\\)( personality| #| local|$)", ") noreturn$1"},
    {"\\)( personality| #|$)", ") memory(read)$1"}, {"\\)( personality| #|$)", ") memory(argmem: readwrite)$1"},
    {"\\)( personality| #|$)", ") memory(readwrite, argmem: read)$1"}, {"(load i8.*align \\d+)$", "$1, !range !{i8 0, i8 9}"},
    {"\\(ptr ", "(ptr noalias "}, {", ptr %q", ", ptr noalias %q"}, {"\\(ptr ", "(ptr readonly "}, {"\\(ptr ", "(ptr writeonly "},
    {"\\(ptr ", "(ptr captures(none) "}, {"\\(ptr ", "(ptr initializes((0, 2)) "}, {"\\(ptr ", "(ptr dead_on_return "},
    {"\\(ptr ", "(ptr dead_on_unwind "}, {"\\)( personality| #|$)", ") memory(write)$1"}, {"\\)( personality| #|$)", ") nosync$1"},
    {"(load i8.*align \\d+)$", "$1, !invariant.load !{}"}, {"  call void @env", "  tail call void @env"},
    {"call void @env", "call fastcc void @env"}, {"(call .*@env.*\\))$", "$1 memory(none)"}, {"(call .*@env.*\\))$", "$1 memory(read)"},
    {"(call .*@env.*\\))$", "$1 memory(argmem: readwrite)"}, {"(invoke .*\\))", "$1 nounwind"}, {"(call .*@env.*\\))$", "$1 noreturn"},
    // Alias scopes.
    {"((load|store) .*align \\d+)$", "$1, !noalias !803"}, {"((load|store) .*align \\d+)$", "$1, !alias.scope !803"},
    {"!alias.scope (!\\d+)(, !noalias !\\d+)?", "!alias.scope $1, !noalias $1"},
    // Loops that are skipped or cut short, and the calls that replace loops.
    {"br i1 %[\\w.]+", "br i1 true"}, {"br i1 %[\\w.]+", "br i1 false"}, {"= and i1", "= or i1"}, {"= or i1", "= and i1"},
    {"(@llvm.mem.*), i64 %[\\w.]+,", "$1, i64 2,"}, {"(@llvm.mem\\w+\\.p0\\.p0.*\\()(ptr [^,]*), (ptr [^,]*),", "$1$3, $2,"},
    // Operands and clauses.
    {"%a\\b", "%b"}, {"%b\\b", "%n"}, {"%p\\b", "%q"}, {"%q\\b", "%p"}, {"%slot\\b", "%p"}, {"@g\\b", "%q"},
    {"%[\\w.]+$", "1"}, {"i8 %[\\w.]+", "i8 poison"}, {"i8 %[\\w.]+", "i8 undef"}, {", -?\\d+$", ", 2"}, {"\\[ -?\\d+,", "[ 1,"},
    {"label (%[\\w.]+), label (%[\\w.]+)", "label $2, label $1"}, {"@_ZTIi", "@_ZTIl"}, {"@_ZTIl", "@_ZTIi"},
    {"^  ret .*", "  unreachable"}});
// clang-format on

class SubjectWriter {
 public:
  SubjectWriter(Random& random, uint32_t length) : random_(random), length_(length) {}

  std::string write() {
    text_ =
        std::string(kDeclarations) +
        "define i8 @f(ptr %p, ptr %q, i8 %a, i8 %b, i8 %n) personality ptr @__gxx_personality_v0 {\nentry:\n"
        "  %slot = alloca [4 x i8], align 1\n  %holder = alloca ptr, align 8\n"
        "  call void @llvm.lifetime.start.p0(ptr %slot)\n  store i32 67305985, ptr %slot, align 1\n";
    const bool allocates = random_.below(4) == 0;
    if (allocates) {
      text_ += "  %block = call ptr @malloc(i64 4)\n  store i32 5, ptr %block, align 1\n";
      pointers_.emplace_back("%block");
    }
    statements();
    if (random_.below(3) == 0) loop();
    if (random_.below(3) == 0) diamond();
    if (random_.below(4) == 0) invoke();
    statements();
    if (allocates) text_ += "  call void @free(ptr %block)\n";
    return text_ + "  call void @llvm.lifetime.end.p0(ptr %slot)\n  ret i8 " + values_.back() + "\n}\n" +
           std::string(kScopes);
  }

 private:
  void statements() {
    for (uint32_t count = 1 + random_.below(length_); count > 0; --count) {
      const std::string_view statement = random_.among(kStatements);
      const std::string name = "%t" + std::to_string(names_++);
      text_ += "  ";
      for (size_t i = 0; i < statement.size(); ++i) {
        const char code = statement[i] == '$' ? statement[++i] : '\0';
        text_ += code == '\0'  ? (statement[i] == '\n' ? "\n  " : std::string(1, statement[i]))
                 : code == 'v' ? random_.among(values_)
                 : code == 'p' ? random_.among(pointers_)
                 : code == 'k' ? std::to_string(1 + random_.below(3))
                 : code == '=' ? name
                               : name + "." + code;
      }
      text_ += "\n";
      if (statement.find("$=") != std::string_view::npos) values_.push_back(name);
    }
  }

  void loop() {
    text_ +=
        "  br label %before\nbefore:\n  br label %loop\nloop:\n  %i = phi i8 [ 0, %before ], [ %next, %loop "
        "]\n"
        "  %sum = phi i8 [ " +
        values_.back() + ", %before ], [ %total, %loop ]\n";
    values_.emplace_back("%i");
    statements();
    text_ += "  %total = add i8 %sum, " + values_.back() +
             "\n  %next = add i8 %i, 1\n  %again = icmp ult i8 %next, %n\n  br i1 %again, label %loop, label "
             "%after\nafter:\n";
    values_.emplace_back("%total");
  }

  void diamond() {
    const std::vector<std::string> known = values_;
    text_ += "  br label %fork\nfork:\n  %test = icmp ugt i8 " + random_.among(values_) + ", " +
             random_.among(values_) + "\n  br i1 %test, label %then, label %join\nthen:\n";
    statements();
    text_ += "  br label %join\njoin:\n  %chosen = phi i8 [ " + known.back() + ", %fork ], [ " +
             values_.back() + ", %then ]\n";
    values_ = known;
    values_.emplace_back("%chosen");
  }

  void invoke() {
    text_ +=
        "  invoke void @env.throw(i8 %b) to label %fine unwind label %pad\npad:\n"
        "  %caught = landingpad { ptr, i32 } catch ptr " +
        std::string(random_.below(2) == 0 ? "@_ZTIi" : "@_ZTIl") + "\n  ret i8 %a\nfine:\n";
  }

  Random& random_;
  uint32_t length_;  // the most statements in a row
  std::string text_;
  std::vector<std::string> values_ = {"%a", "%b"};
  std::vector<std::string> pointers_ = {"%p", "%q", "%slot", "@g"};
  int names_ = 0;
};

std::vector<std::string> mutable_lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace

std::string random_subject(Random& random) { return SubjectWriter(random, 3).write(); }

std::string random_long_subject(Random& random) { return SubjectWriter(random, 40).write(); }

std::string random_array_subject(Random& random) {
  constexpr auto kOperations = std::to_array<const char*>({"add", "xor", "and", "or", "sub", "add nsw"});
  const auto operation = [&] { return std::string(random.among(kOperations)); };
  std::string body = "  %v = load i8, ptr " + std::string(random.below(3) == 0 ? "%q" : "%from") +
                     ", align 1\n  %w = " + operation() + " i8 %v, %a\n";
  // It sums, maps, fills, searches, copies, or does nothing that is used.
  const uint32_t kind = random.below(6);
  if (kind == 4) body += "  store i8 %v, ptr %to, align 1\n";
  const std::string pointer = kind == 4 && random.below(4) != 0 ? "ptr noalias noundef" : "ptr noundef";
  if (kind == 1 || kind == 2)
    body += kind == 1 ? "  store i8 %w, ptr %to, align 1\n" : "  store i8 %b, ptr %to, align 1\n";
  if (kind == 3) body += "  %stop = icmp eq i8 %w, %b\n  br i1 %stop, label %exit, label %rest\nrest:\n";
  return "target datalayout = \"e-m:e-i64:64-n8:16:32:64-S128\"\ntarget triple = \"x86_64-pc-linux-gnu\"\n"
         "define i8 @f(" +
         pointer + " %p, " + pointer +
         " %q, i8 %a, i8 %b, i8 noundef %n) {\nentry:\n"
         "  %count = zext i8 %n to i32\n  br label %head\nhead:\n  %i = phi i32 [ 0, %entry ], [ %next, "
         "%latch ]\n"
         "  %sum = phi i8 [ %b, %entry ], [ %total, %latch ]\n  %again = icmp slt i32 %i, %count\n"
         "  br i1 %again, label %body, label %exit\nbody:\n  %wide = sext i32 %i to i64\n"
         "  %to = getelementptr inbounds i8, ptr %p, i64 %wide\n  %from = getelementptr inbounds i8, ptr %q, "
         "i64 %wide\n" +
         body + "  br label %latch\nlatch:\n  %total = " + operation() + " i8 %sum, " +
         (kind == 2 || kind >= 4 ? "1" : "%w") +
         "\n  %next = add nsw i32 %i, 1\n  br label %head\nexit:\n  ret i8 " + (kind >= 4 ? "%b" : "%sum") +
         "\n}\n";
}

std::string with_array_harness(const std::string& module) {
  std::string bytes;
  for (int i = 0; i < 96; ++i) bytes += (i == 0 ? "i8 " : ", i8 ") + std::to_string(i * 37 % 23 - 7);
  return module + R"(
define <97 x i8> @trial(i8 %a, i8 %b, i8 %n, i8 %layout) {
  %buffer = alloca [97 x i8]
  store <96 x i8> <)" +
         bytes + R"(>, ptr %buffer, align 1
  %q = getelementptr i8, ptr %buffer, i8 %layout
  %r = call i8 @f(ptr %buffer, ptr %q, i8 %a, i8 %b, i8 %n)
  %last = getelementptr i8, ptr %buffer, i64 96
  store i8 %r, ptr %last
  %all = load <97 x i8>, ptr %buffer, align 1
  ret <97 x i8> %all
}
)";
}

std::string mutated(const std::string& module, Random& random) {
  static const std::vector<std::regex> patterns = [] {
    std::vector<std::regex> all;
    all.reserve(kMutations.size());
    for (const Mutation& mutation : kMutations) all.emplace_back(mutation.pattern);
    return all;
  }();
  const std::vector<std::string> original = mutable_lines_of(module);
  const auto begin =
      std::ranges::find_if(original, [](const std::string& line) { return line.starts_with("define"); });
  const auto count = static_cast<size_t>(std::find(begin, original.end(), "}") - begin);
  std::vector<std::string> lines = original;
  while (lines == original) {
    const size_t at = begin - original.begin() + random.below(count);
    // Most patterns fit few lines, so the changes that fit all are made rare.
    constexpr uint32_t kRarity = 3;
    const size_t kind = random.below(kMutations.size() * kRarity + 3);
    if (kind >= 3) {
      const size_t index = (kind - 3) / kRarity;
      lines[at] = std::regex_replace(lines[at], patterns[index], kMutations[index].replacement,
                                     std::regex_constants::format_first_only);
    } else if (kind == 0) {
      std::swap(lines[at], lines[at + 1]);
    } else {
      lines[at] = kind == 1 ? "" : lines[at] + "\n" + lines[at];
    }
  }
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text.find("!803 = ") == std::string::npos ? text + std::string(kScopes) : text;
}

std::string with_harness(const std::string& module) {
  std::string text;
  for (const std::string& line : mutable_lines_of(module)) {
    const auto mentions = [&](const char* name) { return line.find(name) != std::string::npos; };
    if (line.starts_with("declare") ? !mentions("@env.") && !mentions("@__gxx") : !line.starts_with("@_ZTIi"))
      text += line + "\n";
  }
  return text + "@_ZTIi = external constant ptr\ndeclare i32 @__gxx_personality_v0(...)\n" +
         std::string(kHarness);
}

}  // namespace theriac::testing
