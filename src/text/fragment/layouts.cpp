#include "text/fragment/layouts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <memory>

#include "base/error.h"

namespace theriac::fragment {
namespace {

constexpr uint32_t kMaxMembers = 1024;
constexpr size_t kMaxIndices = 16;
constexpr uint32_t kArrayLength = 4096;
// An object that seems too small for an access would be thought not to be the accessed one.
constexpr uint32_t kPaddingOfObjects = 65536;

struct Shape {
  std::map<uint32_t, std::unique_ptr<Shape>> members;
  std::unique_ptr<Shape> element;
  Tokens accessed_as;
};

struct Guess {
  const Token* name = nullptr;
  Shape shape;
  bool is_allocated = false;
  bool is_being_written = false;
  bool is_written = false;
};

// A load, store or `getelementptr`: the type in memory, the pointer, and what follows that.
struct Access {
  Tokens type;
  const Token* pointer = nullptr;
  std::span<const Operand> indices;
};

Access access_of(const OperandList& list) {
  const std::span<const Operand> operands = list.operands;
  const bool is_access =
      list.op == Opcode::kLoad || list.op == Opcode::kStore || list.op == Opcode::kGetElementPtr;
  if (!is_access || operands.empty()) return {};
  const Tokens first = operands[0].type;
  // Until LLVM 3.7 only the pointer had a type.
  if (list.op != Opcode::kStore && operands[0].value != nullptr && first.back().is("*"))
    return {first.first(first.size() - 1), operands[0].value, operands.subspan(1)};
  return operands.size() < 2 ? Access{} : Access{first, operands[1].value, operands.subspan(2)};
}

class LayoutGuesser {
 public:
  explicit LayoutGuesser(Draft& draft) : draft_(draft) {}

  void run(std::span<const Statement> statements, std::span<const Body> bodies) {
    HashMap<std::string_view, bool> defined;
    for (const Statement& statement : statements) {
      if (statement.kind == Statement::Kind::kEntity && statement.result != nullptr &&
          statement.result->kind == Token::Kind::kLocal)
        defined[statement.result->name] = true;
    }
    for (const Statement& statement : statements) {
      // In `add %x, 1` the type is missing, which the reader says better.
      if (statement.kind == Statement::Kind::kGap || is_binary(statement.op)) continue;
      for (const Token* name : statement.named_types) {
        if (!defined.insert(name->name, true).second) continue;
        positions_[name->name] = guesses_.size();
        guesses_.push_back({name});
      }
    }
    if (guesses_.empty()) return;
    for (const Body& body : bodies) learn_from(body);
    for (Guess& guess : guesses_) write(guess, 0);
  }

 private:
  Guess* guess_for(Tokens type) {
    const size_t* position =
        type.size() == 1 && type[0].kind == Token::Kind::kLocal ? positions_.find(type[0].name) : nullptr;
    return position == nullptr ? nullptr : &guesses_[*position];
  }

  void learn_from(const Body& body) {
    HashMap<std::string_view, Tokens> accessed;
    HashMap<std::string_view, Tokens> indexed;
    for (const Statement* statement : body.statements) {
      if (statement->kind != Statement::Kind::kInstruction) continue;
      const Access access = access_of(statement->lists[0]);
      if (access.pointer == nullptr) continue;
      if (accessed[access.pointer->text].empty() || statement->op == Opcode::kGetElementPtr)
        accessed[access.pointer->text] = access.type;
      if (statement->op == Opcode::kGetElementPtr)
        check_one_view(*indexed.insert(access.pointer->text, access.type).first, access);
    }
    for (const Statement* statement : body.statements) {
      if (statement->kind != Statement::Kind::kInstruction) continue;
      if (statement->op == Opcode::kAlloca) {
        for (const Token* name : statement->named_types) {
          if (Guess* guess = guess_for({name, 1})) guess->is_allocated = true;
        }
      }
      for (const OperandList& list : statement->lists) {
        const bool is_own = &list == statement->lists.data() && statement->result != nullptr;
        if (list.op == Opcode::kGetElementPtr)
          learn_path(access_of(list), is_own ? accessed.get(statement->result->text) : Tokens());
      }
    }
  }

  // Offsets in bytes cannot be compared with guessed ones.
  void check_one_view(Tokens earlier, const Access& access) {
    const auto is_byte = [](Tokens type) { return type.size() == 1 && type[0].is("i8"); };
    const Guess* guess = is_byte(earlier)       ? guess_for(access.type)
                         : is_byte(access.type) ? guess_for(earlier)
                                                : nullptr;
    if (guess == nullptr) return;
    throw InputError(access.pointer->offset,
                     fmt::format("this pointer is indexed both in bytes and as '{0}', whose layout is "
                                 "unknown; add the line '{0} = type {{ ... }}' in full",
                                 guess->name->text));
  }

  void learn_path(const Access& address, Tokens accessed_as) {
    if (address.indices.empty() || address.indices.size() > kMaxIndices) return;
    std::span<const Operand> indices = address.indices.subspan(1);
    Tokens type = address.type;
    // `[4 x %pair]`
    for (; type.size() > 4 && type[0].is("[") && !indices.empty(); indices = indices.subspan(1))
      type = type.subspan(3, type.size() - 4);
    Guess* const guess = guess_for(type);
    if (guess == nullptr || indices.empty()) return;
    Shape* shape = &guess->shape;
    for (const Operand& index : indices) {
      const std::string_view digits = index.value != nullptr ? index.value->text : "";
      uint32_t member = 0;
      const bool is_member =
          index.type[0].is("i32") &&
          std::from_chars(digits.data(), digits.data() + digits.size(), member).ec == std::errc() &&
          member < kMaxMembers;
      std::unique_ptr<Shape>& inner = is_member ? shape->members[member] : shape->element;
      if (!inner) inner = std::make_unique<Shape>();
      shape = inner.get();
    }
    if (shape->accessed_as.empty()) shape->accessed_as = accessed_as;
  }

  std::string text_of(const Shape& shape, size_t depth) {
    if (shape.element) return fmt::format("[{} x {}]", kArrayLength, text_of(*shape.element, depth));
    if (!shape.members.empty()) {
      std::vector<std::string> members(shape.members.rbegin()->first + 1, "i8");
      for (const auto& [index, member] : shape.members) members[index] = text_of(*member, depth);
      return fmt::format("{{ {} }}", fmt::join(members, ", "));
    }
    for (const Token& token : shape.accessed_as) {
      Guess* const inner = guess_for({&token, 1});
      if (inner == nullptr || shape.accessed_as.back().is("*")) continue;
      // A type cannot hold itself, although the address of its first member is used as its own.
      if (inner->is_being_written || depth > kMaxIndices) return "i8";
      write(*inner, depth + 1);
    }
    return shape.accessed_as.empty() ? "i8" : joined(shape.accessed_as);
  }

  void write(Guess& guess, size_t depth) {
    if (std::exchange(guess.is_written, true)) return;
    guess.is_being_written = true;
    std::string text = text_of(guess.shape, depth);
    guess.is_being_written = false;
    if (text == "i8") text = "{ i8 }";
    if (guess.is_allocated && text.ends_with('}'))
      text.insert(text.size() - 1, fmt::format(", [{} x i8] ", kPaddingOfObjects));
    draft_.append_entity(fmt::format("{} = type {}", guess.name->text, text));
    draft_.assume(Assumption::kTypes, std::string(guess.name->text));
  }

  Draft& draft_;
  std::vector<Guess> guesses_;
  HashMap<std::string_view, size_t> positions_;
};

}  // namespace

void guess_missing_types(std::span<const Statement> statements, std::span<const Body> bodies, Draft& draft) {
  LayoutGuesser(draft).run(statements, bodies);
}

}  // namespace theriac::fragment
