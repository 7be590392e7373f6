#include "refine/encode/library/output.h"

#include <fmt/format.h>

#include <algorithm>

#include "refine/encode/library/formats.h"
#include "refine/encode/unknown_call.h"

namespace theriac::refine {
namespace {

struct OutputFunction {
  std::string_view name;
  std::optional<size_t> stream;  // the position of that argument; without one it is `stdout`
};

constexpr auto kOutputFunctions = std::to_array<OutputFunction>({{"printf"},
                                                                 {"puts"},
                                                                 {"putchar"},
                                                                 {"fprintf", 0},
                                                                 {"fputs", 1},
                                                                 {"fputc", 1},
                                                                 {"putc", 1},
                                                                 {"fwrite", 3}});

std::optional<std::vector<Piece>> written_pieces(Context& context, AccessEncoder& accesses,
                                                 const State& state, const Callee& callee) {
  const auto argument = [&](size_t i) { return callee.arguments[i].lanes[0]; };
  const auto is_small = [](const Lane& count) {
    return count.bits.is_constant() && count.poison.is_false() && count.bits->value.active_bits() < 16;
  };
  if (!is_small(argument(1)) || !is_small(argument(2))) return std::nullopt;
  const uint64_t count = argument(1).bits->value.low_word() * argument(2).bits->value.low_word();
  if (std::optional<std::string> text = known_bytes(context, state, argument(0), count))
    return std::vector{Piece{Piece::Kind::kText, argument(0), std::move(*text)}};
  if (count != 1) return std::nullopt;
  const Term one = context.world.bytes(1);
  const Lane place = context.located(
      state, context.settled(state, argument(0), context.always(), "the address is poison or undef"), one);
  accesses.check(state, {context.always(), place, one}, {});
  return std::vector{Piece{Piece::Kind::kCharacter, accesses.read_byte(state, place)}};
}

std::optional<std::vector<Piece>> printed_pieces(Context& context, AccessEncoder& accesses,
                                                 const State& state, const Callee& callee) {
  const std::string_view name = callee.standard_name;
  const Lane& first = callee.arguments[0].lanes[0];
  if (name == "printf" || name == "fprintf")
    return formatted_pieces(context, state, callee, name == "printf" ? 0 : 1);
  if (name == "fwrite") return written_pieces(context, accesses, state, callee);
  if (name == "fputs") return std::vector{string_piece(context, state, first)};
  if (name == "puts")
    return std::vector{string_piece(context, state, first), Piece{Piece::Kind::kText, {}, "\n"}};
  return std::vector{Piece{Piece::Kind::kCharacter, first}};
}

// A call of a function that takes the stream and the unknown pieces, and whose form holds the known text.
class OutputCall {
 public:
  OutputCall(Context& context, AccessEncoder& accesses, const Callee& original, const State& state)
      : context_(context),
        accesses_(accesses),
        state_(state),
        callee_{.global = original.global, .id = original.id, .name = original.name, .identity = "output"} {
    callee_.library = original.library;
    callee_.all.function = {module(), {.flags = {Attribute::kNoUnwind, Attribute::kNoFree}}};
  }

  void add_stream(const Lane& stream) {
    add_argument(kPtr, defined(stream), {.captures = Captures::none()});
    form_ += "stream ";
  }

  // `is_argument` says that the call got the piece, and did not read it from memory.
  void add(const Piece& piece, bool is_argument) {
    if (piece.kind == Piece::Kind::kText) {
      for (const char letter : piece.text) add_letter(static_cast<uint8_t>(letter));
    } else if (piece.kind == Piece::Kind::kString) {
      const Lane string = defined(piece.value);
      const Term one = context_.world.bytes(1);
      accesses_.check(state_, {context_.always(), context_.located(state_, string, one), one}, {});
      add_argument(kPtr, string, {.flags = {Attribute::kReadOnly}, .captures = Captures::none()});
      text_ += "%s";
    } else {
      const Lane whole = is_argument ? defined(piece.value) : piece.value;
      const Lane letter{extract(whole.bits, 0, 8), whole.poison};
      if (letter.bits.is_constant() && letter.poison.is_false())
        return add_letter(letter.bits->value.low_word());
      add_argument(kI8, letter, {});
      text_ += "%c";
    }
  }

  bool is_empty() const { return text_.empty(); }

  const Callee& finish() {
    callee_.declared = callee_.all;
    callee_.form = "output " + form_ + text_;
    return callee_;
  }

 private:
  const Module& module() const { return context_.fn().module(); }
  Lane defined(const Lane& lane) {
    return context_.settled(state_, lane, context_.always(), "an argument is poison or undef");
  }
  void add_letter(uint64_t letter) { text_ += fmt::format("{:02x}", letter); }
  void add_argument(TypeId type, const Lane& lane, const AttributeSet& attributes) {
    callee_.arguments.push_back({type, {lane}});
    callee_.all.parameters.emplace_back(module(), attributes);
  }

  Context& context_;
  AccessEncoder& accesses_;
  const State& state_;
  Callee callee_;
  std::string form_;
  std::string text_;
};

}  // namespace

void claim_stream(Context& context, const State& state, const Lane& stream) {
  const Lane pointer = context.world.without_undef(stream);
  context.claim_without_gain(
      state, {"stream", "a new use of a stream", context.always(), {pointer.bits, pointer.object}});
}

bool is_output_function(std::string_view name) {
  return std::ranges::count(kOutputFunctions, name, &OutputFunction::name) != 0;
}

std::optional<CallResult> run_output(Context& context, PromiseChecker& promises, AccessEncoder& accesses,
                                     const Callee& callee, const State& state) {
  const Inst& inst = context.inst();
  // The result is left as zero, which must not break a promise.
  const bool promises_a_range =
      !callee.all.result.ranges.empty() || context.fn().attachment(context.current, AttachmentKind::kRange);
  if (inst.use_count != 0 || promises_a_range || inst.call().tail == TailKind::kMustTail) return std::nullopt;
  const std::optional<std::vector<Piece>> pieces = printed_pieces(context, accesses, state, callee);
  if (!pieces) return std::nullopt;

  OutputCall call(context, accesses, callee, state);
  for (const Piece& piece : *pieces) call.add(piece, callee.standard_name != "fwrite");
  const std::optional<size_t> stream =
      std::ranges::find(kOutputFunctions, callee.standard_name, &OutputFunction::name)->stream;
  if (stream) call.add_stream(callee.arguments[*stream].lanes[0]);
  if (stream && call.is_empty()) claim_stream(context, state, callee.arguments[*stream].lanes[0]);
  CallResult result = call.is_empty() ? CallResult{Departure{state}}
                                      : call_unknown(context, promises, accesses, call.finish(), state);
  result.returned->value = {
      {context.terms.number(context.types().integer_width(inst.type), 0), context.never()}};
  return result;
}

}  // namespace theriac::refine
