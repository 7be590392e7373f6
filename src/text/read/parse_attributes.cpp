#include <algorithm>

#include "compat/old_attributes.h"
#include "text/read/attribute_keywords.h"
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
  kAllocSize,
  kDenormalEnvironment,
  // Only older versions of LLVM write the following keywords.
  kNoCapture,
  kOldMemory,
};

struct Keyword {
  Syntax syntax = Syntax::kKnown;
  Attribute attribute{};
  uint8_t since = kOldestLlvm;
};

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
    add("allocsize", {kAllocSize});  // hides its entry among kTextKeywords
    add("denormal_fpenv", {kDenormalEnvironment});
    add("nocapture", {kNoCapture});
    for (const char* word : {"argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly"})
      add(word, {kOldMemory});
    for (unsigned i = 0; i < kAttributeCount; ++i) add(attribute_name(Attribute(i)), {kKnown, Attribute(i)});
    for (const char* keyword : kTextKeywords) add(keyword, {kText});
    return table;
  }();
  return keywords.find(word);
}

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
    if (group.size_arguments) set.size_arguments = group.size_arguments;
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

// Excerpts often lack the groups. Like LLVM, take a missing group to be empty.
AttributeSetId Parser::parse_group_reference() {
  const AttributeSetId group = symbols_.attribute_groups.get(in_.read_name().number);
  saw_missing_group_ |= !group;
  return group;
}

AttributeSetId Parser::parse_attribute_words(AttributePlace place) {
  const uint32_t start = in_.offset();
  if (in_.peek() == '#' && is_digit(in_.peek(1)) && place == AttributePlace::kFunction) {
    // The usual case, since compilers write one group and nothing else.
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
  if (!keyword && place == AttributePlace::kGroup && !word.empty()) {
    keyword = {Syntax::kText};
    if (!symbols_.unknown_attribute) symbols_.unknown_attribute = in_.offset();
  }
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
      // `captures(address, provenance)` is the default, so only a module that is printed back keeps it.
      if (set.captures == Captures() && !symbols_.upgrades_intrinsics)
        draft.add_text({TextAttribute::Form::kKeyword, module_.strings.intern(word),
                        module_.strings.intern("(address, provenance)")});
      break;
    case Syntax::kNoFpClass: set.no_fp_class = parse_float_classes(); break;
    case Syntax::kAllocSize: {
      const uint32_t start = in_.offset();
      set.size_arguments = parse_size_arguments();
      in_.seek(start);
      parse_text_attribute(draft, word);
      break;
    }
    case Syntax::kDenormalEnvironment:
      for (const auto& [key, value] : as_string_attributes(parse_denormal_environment()))
        draft.add_text(
            {TextAttribute::Form::kString, module_.strings.intern(key), module_.strings.intern(value)});
      break;
    case Syntax::kNoCapture: set.captures = Captures::none(); break;
    case Syntax::kOldMemory: set.memory = set.memory & *memory_once_named(word); break;
  }
  return true;
}

void Parser::parse_known_attribute(AttributeDraft& draft, Attribute attribute, AttributePlace place) {
  AttributeSet& set = draft.set;
  if (const auto memory =
          place != AttributePlace::kValue ? memory_once_named(attribute_name(attribute)) : std::nullopt) {
    set.memory = set.memory & *memory;
    return;
  }
  if (attribute == Attribute::kDeadOnReturn && in_.peek() == '(') {
    note_syntax(kSizedDeadOnReturnSince);
    const uint32_t start = in_.offset();
    const uint64_t size = parse_attribute_number();
    if (size == 0) Scanner::fail_at(start, "the size of 'dead_on_return' cannot be zero");
    return draft.add_text({TextAttribute::Form::kKeyword, module_.strings.intern(attribute_name(attribute)),
                           module_.strings.intern("(" + std::to_string(size) + ")")});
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

SizeArguments Parser::parse_size_arguments() {
  const auto parse_index = [&] {
    return static_cast<uint32_t>(in_.read_unsigned(SizeArguments::kAbsent - 1));
  };
  in_.expect('(');
  SizeArguments arguments{parse_index()};
  if (in_.eat(',')) arguments.element_count = parse_index();
  in_.expect(')');
  return arguments;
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
    SmallVector<MemoryRegion, 2> regions;
    if (in_.at_label()) {
      const Name name = in_.read_label();
      const auto* word = std::ranges::find(kRegionWords, name.text);
      if (name.text == "target_mem") {
        note_syntax(first_version_with_keyword(name.text));
        regions = {MemoryRegion::kTarget0, MemoryRegion::kTarget1};
      } else if (!name.is_numbered() && word != kRegionWords.end()) {
        regions = {MemoryRegion(word - kRegionWords.begin())};
      } else {
        Scanner::fail_at(name.offset, "expected a kind of memory such as 'argmem'");
      }
      if (regions[0] >= MemoryRegion::kErrno)
        note_syntax(regions[0] == MemoryRegion::kErrno ? kErrnoMemorySince : kTargetMemorySince);
    }
    const std::optional<ModRef> access = eat_one_of<ModRef>(kModRefWords);
    if (!access) in_.fail_expected("'none', 'read', 'write' or 'readwrite'");
    if (regions.empty()) effects = MemoryEffects::everywhere(*access);
    for (const MemoryRegion region : regions) effects = effects.with(region, *access);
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

DenormalModes Parser::parse_denormal_modes() {
  const auto parse_mode = [&] {
    const std::optional<DenormalMode> mode = eat_one_of<DenormalMode>(kDenormalWords);
    if (!mode) in_.fail_expected("'ieee', 'preservesign', 'positivezero' or 'dynamic'");
    return *mode;
  };
  const DenormalMode results = parse_mode();
  return {results, in_.eat('|') ? parse_mode() : results};
}

DenormalEnvironment Parser::parse_denormal_environment() {
  DenormalEnvironment environment;
  in_.expect('(');
  const bool has_usual_modes = !in_.at_label();
  if (has_usual_modes) environment.usual = environment.of_float = parse_denormal_modes();
  if (!has_usual_modes || in_.eat(',')) {
    if (!in_.eat_prefix("float:")) in_.fail_expected("'float:'");
    environment.of_float = parse_denormal_modes();
  }
  in_.expect(')');
  return environment;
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
