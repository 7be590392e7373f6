#include "unit/explain/random_counted_loop.h"

#include <fmt/format.h>

namespace theriac::testing {
namespace {

class CountedLoopWriter {
 public:
  CountedLoopWriter(Random& random, bool may_wrap)
      : random_(random),
        may_wrap_(may_wrap),
        width_(random.among(std::array<uint32_t, 7>{8, 8, 8, 8, 16, 32, 64})),
        parameter_width_(chance(4) ? random.among(std::array<uint32_t, 3>{8, 16, 64}) : width_),
        type_(fmt::format("i{}", width_)),
        is_signed_(chance(2)),
        counter_(chance(8) ? "@counter" : "%i") {}

  CountedLoop run() {
    line("@counter = global {} 0\n@limit = global {} 0\n@sink = global {} 0", type_, type_, type_);
    line("define void @f(i{0} %a, i{0} %b, i{0} %c) {{\nentry:", parameter_width_);
    for (const char* slot : {"%i", "%j", "%n", "%m", "%s", "%done"}) line("{} = alloca {}", slot, type_);
    write_start();
    write_loop();
    line("trap:\ncall void @llvm.trap()\nunreachable\nexit:\nret void\n}}\ndeclare void @llvm.trap()");
    return {text_, parameter_width_};
  }

 private:
  using Text = std::string;

  bool chance(unsigned one_in) { return random_.below(one_in) == 0; }
  bool sign() { return chance(8) ? !is_signed_ : is_signed_; }
  Text small() { return std::to_string(random_.among(std::array{1, 1, 1, 2, 2, 3, 4, 6, 7})); }
  Text constant() {
    return chance(2) ? std::to_string(random_.below(40)) : random_.number(width_).to_signed_string();
  }
  Text flags() { return may_wrap_ || chance(6) ? "" : chance(6) ? "nuw nsw " : sign() ? "nsw " : "nuw "; }

  template <typename... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...) + "\n";
  }
  Text fresh(std::string_view stem) { return fmt::format("{}{}", stem, names_++); }
  Text value(const Text& instruction) {
    Text name = fresh("%v");
    line("{} = {}", name, instruction);
    return name;
  }
  Text binary(const Text& op, const Text& a, const Text& b) {
    return value(fmt::format("{}{} {}, {}", op, type_, a, b));
  }
  Text load(const Text& slot) { return value(fmt::format("load {}, ptr {}", type_, slot)); }
  void store(const Text& stored, const Text& slot) { line("store {} {}, ptr {}", type_, stored, slot); }

  Text parameter(const char* name) {
    if (parameter_width_ == width_) return name;
    const char* cast = parameter_width_ > width_ ? "trunc" : sign() ? "sext" : "zext";
    return value(fmt::format("{} i{} {} to {}", cast, parameter_width_, name, type_));
  }

  Text varied(const Text& operand) {
    switch (random_.below(16)) {
      case 0: return binary("add " + flags(), operand, small());
      case 1: return binary("sub " + flags(), operand, small());
      case 2: return binary("mul " + flags(), operand, small());
      case 3: return binary(sign() ? "sdiv " : "udiv ", operand, small());
      case 4: return binary(sign() ? "srem " : "urem ", operand, small());
      case 5: return binary("and ", operand, random_.among(std::array{"3", "-4", "12", "21"}));
      case 6: return binary(random_.among(std::array{"ashr ", "lshr ", "xor ", "or "}), operand, small());
      default: return operand;
    }
  }

  Text compare(Text a, Text b) {
    Text type = type_;
    if (width_ < 64 && chance(5)) {
      type = "i64";
      for (Text* side : {&a, &b})
        *side = value(fmt::format("{} {} {} to i64", sign() ? "sext" : "zext", type_, *side));
    }
    const Text order = random_.among(falls_ != chance(8) ? std::array{"gt", "ge"} : std::array{"lt", "le"});
    const Text predicate = chance(4) ? "ne" : chance(30) ? "eq" : (sign() ? "s" : "u") + order;
    return value(fmt::format("icmp {} {} {}, {}", predicate, type, a, b));
  }

  Text bound() {
    if (chance(5)) return chance(2) ? "0" : constant();
    if (chance(12)) return binary(chance(2) ? "mul " + flags() : "shl ", load("%n"), load("%s"));
    return varied(load(random_.among(std::array{"%n", "%n", "%m", "@limit", "%j"})));
  }

  Text test() {
    const Text counter = load(counter_);
    const Text tested = chance(20)  ? binary("mul " + flags(), counter, counter)
                        : chance(2) ? counter
                                    : varied(counter);
    return compare(tested, bound());
  }

  void branch(const Text& condition, const Text& if_true, const Text& if_false, const Text& next) {
    line("br i1 {}, label %{}, label %{}\n{}:", condition, if_true, if_false, next);
  }

  // Variables change after they are copied, so that a formula that names the wrong one is caught.
  void write_start() {
    store(chance(2) ? varied(parameter("%a")) : chance(2) ? "0" : constant(), counter_);
    store(parameter("%b"), "%n");
    store(parameter("%c"), "%s");
    store(varied(load("%n")), "%m");
    store(varied(parameter("%c")), "@limit");
    store(varied(load("%n")), "%j");
    store("0", "%done");
    if (chance(3)) {
      const Text change = fresh("change");
      const Text after = fresh("after");
      branch(compare(load("%s"), constant()), change, after, change);
      store(chance(2) ? constant() : varied(load("%s")), random_.among(std::array{"%n", "%m", "@limit"}));
      line("br label %{0}\n{0}:", after);
    }
    if (chance(4)) store(chance(2) ? "0" : varied(load("%n")), "%n");
    if (chance(3)) branch(test(), "guarded", "exit", "guarded");
    line("br label %before\nbefore:\nbr label %head\nhead:");
  }

  Text checked_step(const Text& old) {
    const Text pair = value(fmt::format("call {{{0}, i1}} @llvm.{1}{2}.with.overflow.{0}({0} {3}, {0} {4})",
                                        type_, sign() ? 's' : 'u', falls_ ? "sub" : "add", old, small()));
    const Text next = fresh("checked");
    branch(value(fmt::format("extractvalue {{{}, i1}} {}, 1", type_, pair)), "trap", next, next);
    return value(fmt::format("extractvalue {{{}, i1}} {}, 0", type_, pair));
  }

  Text stepped(const Text& old) {
    const Text op = (falls_ ? "sub " : "add ") + flags();
    switch (random_.below(14)) {
      case 0: return binary(op, old, load("%s"));
      case 1:
        return falls_ ? binary(sign() ? "ashr " : "lshr ", old, "1") : binary("shl " + flags(), old, small());
      case 2: return binary(falls_ ? sign() ? "sdiv " : "udiv " : "mul " + flags(), old, small());
      case 3: return falls_ ? binary("and ", old, binary("add ", old, "-1")) : binary(op, old, constant());
      case 4:
      case 5: return may_wrap_ ? binary("add ", old, falls_ ? "-1" : "1") : checked_step(old);
      default: return binary(op, old, small());
    }
  }

  void write_step(const Text& slot) { store(stepped(load(slot)), slot); }

  void write_body() {
    line("store volatile {} 1, ptr @sink", type_);
    if (chance(8)) branch(test(), "unbroken", chance(4) ? "trap" : "exit", "unbroken");
    if (chance(10)) {
      branch(compare(varied(load(counter_)), load("%s")), "extra", "joined", "extra");
      write_step(counter_);
      line("br label %joined\njoined:");
    }
    if (chance(3)) store(binary((chance(2) ? "sub " : "add ") + flags(), load("%j"), small()), "%j");
    if (chance(20)) store(constant(), "%m");
  }

  void write_loop() {
    const unsigned shape = random_.below(10);
    if (shape < 3) {
      write_body();
      write_step(counter_);
      return line("br i1 {}, label %head, label %exit", test());
    }
    if (shape == 3) {
      branch(value(fmt::format("icmp eq {} {}, 0", type_, load("%done"))), "body", "exit", "body");
      write_body();
      branch(test(), "more", "last", "last");
      store("1", "%done");
      line("br label %head\nmore:");
    } else {
      if (shape == 4) branch(test(), "second", "exit", "second");
      if (shape == 5) branch(test(), "body", "second", "second");
      branch(test(), "body", "exit", "body");
      write_body();
    }
    write_step(counter_);
    line("br label %head");
  }

  Random& random_;
  bool may_wrap_;
  uint32_t width_;
  uint32_t parameter_width_;
  Text type_;
  bool is_signed_;
  Text counter_;
  bool falls_ = chance(3);
  Text text_;
  unsigned names_ = 0;
};

}  // namespace

CountedLoop random_counted_loop(Random& random, bool may_wrap) {
  return CountedLoopWriter(random, may_wrap).run();
}

}  // namespace theriac::testing
