#include <algorithm>

#include "text/read/keyword_table.h"
#include "text/read/parser.h"

namespace theriac {
namespace {

enum class Syntax : uint8_t {
  kKnown,  // an Attribute
  kText,
  kAlign,
  kDereferenceable,
  kDereferenceableOrNull,
  kRange,
  kMemory,
  kCaptures,
  kNoFpClass,
  // These are no longer written.
  kNoCapture,
  kArgumentMemory,
  kInaccessibleMemory,
  kInaccessibleOrArgumentMemory,
};

struct Keyword {
  Syntax syntax = Syntax::kKnown;
  Attribute attribute{};
  uint8_t since = kOldestLlvm;
};

// clang-format off
constexpr std::array kTextKeywords = {
    "alignstack", "allockind", "allocsize", "coro_elide_safe", "coro_only_destroy_when_complete",
    "disable_sanitizer_instrumentation", "fn_ret_thunk_extern", "hybrid_patchable", "initializes", "jumptable",
    "nocf_check", "nocreateundeforpoison", "nodivergencesource", "noext", "nonlazybind", "nooutline", "noprofile",
    "noredzone", "nosanitize_bounds", "nosanitize_coverage", "optdebug", "optforfuzzing", "safestack",
    "sanitize_address", "sanitize_alloc_token", "sanitize_hwaddress", "sanitize_memory", "sanitize_memtag",
    "sanitize_numerical_stability", "sanitize_realtime", "sanitize_realtime_blocking", "sanitize_thread",
    "sanitize_type", "shadowcallstack", "skipprofile", "speculative_load_hardening", "uwtable", "vscale_range"};
// clang-format on

std::optional<Keyword> find_keyword(std::string_view word) {
  static const auto keywords = [] {
    using enum Syntax;
    KeywordTable<Keyword, 512> table;
    const auto add = [&](std::string_view spelling, Keyword keyword) {
      keyword.since = static_cast<uint8_t>(first_version_with_keyword(spelling));
      table.add(spelling, keyword);
    };
    add("align", {kAlign});
    add("dereferenceable", {kDereferenceable});
    add("dereferenceable_or_null", {kDereferenceableOrNull});
    add("range", {kRange});
    add("memory", {kMemory});
    add("captures", {kCaptures});
    add("nofpclass", {kNoFpClass});
    add("nocapture", {kNoCapture});
    add("argmemonly", {kArgumentMemory});
    add("inaccessiblememonly", {kInaccessibleMemory});
    add("inaccessiblemem_or_argmemonly", {kInaccessibleOrArgumentMemory});
    for (unsigned i = 0; i < kAttributeCount; ++i) add(attribute_name(Attribute(i)), {kKnown, Attribute(i)});
    for (const char* keyword : kTextKeywords) add(keyword, {kText});
    return table;
  }();
  return keywords.find(word);
}

constexpr MemoryEffects kArgumentMemory = MemoryEffects::only(MemoryRegion::kArgument, ModRef::kReadWrite);
constexpr MemoryEffects kHiddenMemory = MemoryEffects::only(MemoryRegion::kInaccessible, ModRef::kReadWrite);

}  // namespace

struct Parser::AttributeDraft {
  void add_text(const TextAttribute& attribute) {
    const auto same = std::ranges::find_if(text, [&](const TextAttribute& other) {
      return other.key == attribute.key && other.form == attribute.form;
    });
    if (same != text.end()) text.erase(same);
    text.push_back(attribute);
  }

  // A group holds the attributes of a function, which use only these fields.
  void add_group(const AttributePool& pool, const AttributeSet& group) {
    set.flags |= group.flags;
    if (group.type) set.type = group.type;
    if (group.has_align) set.set_align(group.align);
    if (group.memory != MemoryEffects()) set.memory = group.memory;
    for (const TextAttribute& attribute : pool[group.text]) add_text(attribute);
  }

  AttributeSet set;
  SmallVector<TextAttribute, 4> text;
  TypeId pointee;
};

// Front ends repeat a few phrases, such as `noundef nonnull align 8`, so each is parsed once.
AttributeSetId Parser::parse_value_attributes() {
  const char* const start = in_.position();
  const std::string_view phrase(start, std::strcspn(start, "%@,\n") + 1);
  if (const KnownAttributes* known = known_attributes_.find(phrase)) {
    in_.advance(known->length);
    return known->id;
  }
  const AttributeSetId id = parse_attribute_words(AttributePlace::kValue);
  const auto length = static_cast<uint32_t>(in_.position() - start);
  if (length < phrase.size()) known_attributes_.insert(phrase, {id, length});
  return id;
}

// Excerpts often lack the groups. Like LLVM, take such a one to be empty.
AttributeSetId Parser::parse_group_reference() {
  const AttributeSetId group = symbols_.attribute_groups.get(in_.read_name().number);
  saw_missing_group_ |= !group;
  return group;
}

AttributeSetId Parser::parse_attribute_words(AttributePlace place) {
  const uint32_t start = in_.offset();
  if (in_.peek() == '#' && is_digit(in_.peek(1)) && place == AttributePlace::kFunction) {
    // Compilers write one group and nothing else.
    const AttributeSetId group = parse_group_reference();
    if (in_.peek() != '#' && in_.peek() != '"' && !find_keyword(in_.peek_keyword())) return group;
    in_.seek(start);
  }
  AttributeDraft draft{.pointee = pointee_};
  while (parse_attribute(draft, place)) check_annotation_count(draft.text.size());
  if (in_.offset() == start) return {};
  if (!draft.text.empty()) {
    std::sort(draft.text.begin(), draft.text.end(), [&](const TextAttribute& a, const TextAttribute& b) {
      return std::pair(a.form, module_.strings[a.key]) < std::pair(b.form, module_.strings[b.key]);
    });
    draft.set.text = module_.attributes.intern(std::span<const TextAttribute>(draft.text));
  }
  return module_.attributes.intern(draft.set);
}

bool Parser::parse_attribute(AttributeDraft& draft, AttributePlace place) {
  AttributeSet& set = draft.set;
  if (in_.peek() == '"') {
    if (in_.at_label()) return false;
    const StringId key = module_.strings.intern(in_.read_string());
    const StringId value = in_.eat('=') ? module_.strings.intern(in_.read_string()) : StringId{};
    // This was a string until LLVM 11.
    if (module_.strings[key] == "null-pointer-is-valid" && module_.strings[value] == "true" &&
        place != AttributePlace::kValue) {
      set.add(Attribute::kNullPointerIsValid);
    } else {
      draft.add_text({TextAttribute::Form::kString, key, value});
    }
    return true;
  }
  if (in_.peek() == '#' && is_digit(in_.peek(1)) && place == AttributePlace::kFunction) {
    const AttributeSetId group = parse_group_reference();
    draft.add_group(module_.attributes, module_.attributes[group]);
    return true;
  }
  if (!is_letter(in_.peek())) return false;
  const std::string_view word = in_.peek_keyword();
  std::optional<Keyword> keyword = find_keyword(word);
  // Only inside a group is an unknown word surely an attribute.
  if (!keyword && place == AttributePlace::kGroup && !word.empty()) keyword = {Syntax::kText};
  if (!keyword) return false;
  in_.advance(word.size());
  note_syntax(keyword->since);

  switch (keyword->syntax) {
    case Syntax::kKnown: parse_known_attribute(draft, keyword->attribute, place); break;
    case Syntax::kText: parse_text_attribute(draft, word); break;
    case Syntax::kAlign: {
      const bool bracketed = !in_.eat('=') && in_.eat('(');
      set.set_align(parse_alignment());
      if (bracketed) in_.expect(')');
      break;
    }
    case Syntax::kDereferenceable: set.dereferenceable = parse_attribute_number(); break;
    case Syntax::kDereferenceableOrNull: set.dereferenceable_or_null = parse_attribute_number(); break;
    case Syntax::kRange: parse_range(set); break;
    case Syntax::kMemory: set.memory = parse_memory_effects(); break;
    case Syntax::kCaptures:
      set.captures = parse_captures();
      // This one promises nothing, so only a module that is printed back keeps it.
      if (set.captures == Captures() && !symbols_.upgrades_intrinsics)
        draft.add_text({TextAttribute::Form::kKeyword, module_.strings.intern(word),
                        module_.strings.intern("(address, provenance)")});
      break;
    case Syntax::kNoFpClass: set.no_fp_class = parse_float_classes(); break;
    case Syntax::kNoCapture: set.captures = Captures::none(); break;
    case Syntax::kArgumentMemory: set.memory = set.memory & kArgumentMemory; break;
    case Syntax::kInaccessibleMemory: set.memory = set.memory & kHiddenMemory; break;
    case Syntax::kInaccessibleOrArgumentMemory:
      set.memory = set.memory & (kArgumentMemory | kHiddenMemory);
      break;
  }
  return true;
}

void Parser::parse_known_attribute(AttributeDraft& draft, Attribute attribute, AttributePlace place) {
  AttributeSet& set = draft.set;
  if (place != AttributePlace::kValue) {
    // Until LLVM 16 these stood for `memory`.
    const auto limit = [&](ModRef access) { set.memory = set.memory & MemoryEffects::everywhere(access); };
    if (attribute == Attribute::kReadNone) return limit(ModRef::kNone);
    if (attribute == Attribute::kReadOnly) return limit(ModRef::kRead);
    if (attribute == Attribute::kWriteOnly) return limit(ModRef::kWrite);
  }
  if (takes_type(attribute)) {
    if (set.type && !set.has(attribute)) in_.fail("a parameter can have only one attribute with a type");
    set.type = draft.pointee;
    if (in_.peek() == '(' || !draft.pointee) {
      in_.expect('(');
      set.type = parse_type();
      in_.expect(')');
    }
  }
  set.add(attribute);
}

void Parser::parse_text_attribute(AttributeDraft& draft, std::string_view keyword) {
  std::string arguments;
  if (in_.eat('=')) {
    arguments = "(" + std::to_string(in_.read_unsigned32()) + ")";
  } else if (in_.peek() == '(') {
    arguments = in_.read_bracketed();
  }
  draft.add_text(
      {TextAttribute::Form::kKeyword, module_.strings.intern(keyword), module_.strings.intern(arguments)});
}

uint64_t Parser::parse_attribute_number() {
  in_.expect('(');
  const uint64_t number = in_.read_unsigned();
  in_.expect(')');
  return number;
}

void Parser::parse_range(AttributeSet& set) {
  in_.expect('(');
  const uint32_t start = in_.offset();
  const TypeId type = parse_type();
  if (types_.integer_width(type) == 0) Scanner::fail_at(start, "a range needs an integer type");
  set.range_low = parse_integer(type);
  in_.expect(',');
  set.range_high = parse_integer(type);
  if (set.range_low == set.range_high && !constants_.is_zero(set.range_low))
    Scanner::fail_at(start, "the ends of a range must differ, unless both are zero");
  in_.expect(')');
}

MemoryEffects Parser::parse_memory_effects() {
  MemoryEffects effects = MemoryEffects::none();
  in_.expect('(');
  do {
    const auto* region = kRegionWords.end();
    if (in_.at_label()) {
      const Name name = in_.read_label();
      region = std::ranges::find(kRegionWords, name.text);
      if (name.is_numbered() || region == kRegionWords.end())
        Scanner::fail_at(name.offset, "expected a kind of memory such as 'argmem'");
      if (MemoryRegion(region - kRegionWords.begin()) >= MemoryRegion::kErrno)
        note_syntax(name.text == "errnomem" ? kErrnoMemorySince : kNewestLlvm);
    }
    const std::optional<ModRef> access = eat_one_of<ModRef>(kModRefWords);
    if (!access) in_.fail_expected("'none', 'read', 'write' or 'readwrite'");
    effects = region == kRegionWords.end()
                  ? MemoryEffects::everywhere(*access)
                  : effects.with(MemoryRegion(region - kRegionWords.begin()), *access);
  } while (in_.eat(','));
  in_.expect(')');
  return effects;
}

Captures Parser::parse_captures() {
  Captures captures = Captures::none();
  bool of_result = false;
  in_.expect('(');
  do {
    if (in_.at_label()) {
      const Name name = in_.read_label();
      if (name.text != "ret") Scanner::fail_at(name.offset, "expected 'ret:'");
      of_result = true;
    }
    const unsigned bits = eat_mask_word(kCaptureWords);
    if (bits == 0 && !in_.eat("none")) in_.fail_expected("'none', 'address' or 'provenance'");
    (of_result ? captures.in_result : captures.elsewhere) |= bits;
  } while (in_.eat(','));
  in_.expect(')');
  if (!of_result) captures.in_result = captures.elsewhere;
  return captures;
}

uint16_t Parser::parse_float_classes() {
  in_.expect('(');
  unsigned classes = is_digit(in_.peek()) ? in_.read_unsigned(kFloatClassWords[0].bits) : 0;
  while (const unsigned bits = eat_mask_word(kFloatClassWords)) classes |= bits;
  if (classes == 0) in_.fail_expected("a class of floats such as 'nan'");
  in_.expect(')');
  return static_cast<uint16_t>(classes);
}

}  // namespace theriac
