#include "refine/encode/library/formats.h"

namespace theriac::refine {
namespace {

constexpr uint64_t kMaxKnownBytes = 4096;

std::optional<char> known_byte(Context& context, const State& state, const Lane& place) {
  const Object* object = context.world.find(context.side, place.object);
  if (object == nullptr || !object->initializer || !place.poison.is_false() ||
      !context.world.contains(context.side, place.object, place.bits, context.world.bytes(1)).is_true())
    return std::nullopt;
  const Chunk byte = context.memory.read(state.memory, place, 1, {});
  if (!byte.lane.bits.is_constant() || !byte.lane.poison.is_false() || !byte.uninitialized.is_zero())
    return std::nullopt;
  return static_cast<char>(byte.lane.bits->value.low_word());
}

}  // namespace

std::optional<std::string> known_bytes(Context& context, const State& state, const Lane& place,
                                       uint64_t count) {
  if (count > kMaxKnownBytes) return std::nullopt;
  std::string text;
  while (text.size() < count) {
    const std::optional<char> byte = known_byte(context, state, offset_by(place, text.size()));
    if (!byte) return std::nullopt;
    text += *byte;
  }
  return text;
}

std::optional<std::string> known_string(Context& context, const State& state, const Lane& place) {
  for (std::string text; text.size() < kMaxKnownBytes;) {
    const std::optional<char> byte = known_byte(context, state, offset_by(place, text.size()));
    if (!byte) break;
    if (*byte == 0) return text;
    text += *byte;
  }
  return std::nullopt;
}

Piece string_piece(Context& context, const State& state, const Lane& string) {
  std::optional<std::string> text = known_string(context, state, string);
  return text ? Piece{Piece::Kind::kText, string, std::move(*text)} : Piece{Piece::Kind::kString, string};
}

std::optional<std::vector<Piece>> formatted_pieces(Context& context, const State& state, const Callee& callee,
                                                   size_t format) {
  const Lane& start = callee.arguments[format].lanes[0];
  const std::optional<std::string> text = known_string(context, state, start);
  if (!text) return std::nullopt;
  std::vector<Piece> pieces;
  size_t next = format + 1;
  for (size_t at = 0; at < text->size();) {
    const size_t end = std::min(text->find('%', at), text->size());
    if (end != at) {
      pieces.push_back({Piece::Kind::kText, offset_by(start, at), text->substr(at, end - at)});
      at = end;
      continue;
    }
    const char conversion = (*text)[at + 1];
    const bool has_argument =
        next < callee.arguments.size() && !callee.all.parameters[next].has(Attribute::kByVal);
    const TypeId type = has_argument ? callee.arguments[next].type : kVoid;
    if (conversion == '%') {
      pieces.push_back({Piece::Kind::kText, offset_by(start, at), "%"});
    } else if (conversion == 's' && type == kPtr) {
      pieces.push_back(string_piece(context, state, callee.arguments[next++].lanes[0]));
    } else if (conversion == 'c' && context.types().integer_width(type) >= 8 &&
               context.types().integer_width(type) <= context.types().integer_width(context.inst().type)) {
      pieces.push_back({Piece::Kind::kCharacter, callee.arguments[next++].lanes[0]});
    } else {
      return std::nullopt;
    }
    at += 2;
  }
  return pieces;
}

}  // namespace theriac::refine
