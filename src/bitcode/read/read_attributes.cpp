// The groups of attributes, and the lists that are made of them.
#include <fmt/format.h>

#include "bitcode/attribute_codes.h"
#include "bitcode/read/module_reader.h"
#include "compat/old_attributes.h"
#include "ir/limits.h"
#include "ir/spellings.h"

namespace theriac::bitcode {
namespace {

class GroupReader {
 public:
  GroupReader(const ModuleTables& tables, Record& record, uint64_t slot)
      : tables_(tables), module_(tables.module), record_(record), is_of_function_(slot == kFunctionSlot) {}

  AttributeSetId run() {
    while (!record_.empty()) read_attribute();
    const auto order = [&](const TextAttribute& attribute) {
      return std::pair(attribute.form, module_.strings[attribute.key]);
    };
    std::sort(text_.begin(), text_.end(), [&](const auto& a, const auto& b) { return order(a) < order(b); });
    set_.text = module_.attributes.intern(std::span<const TextAttribute>(text_));
    return module_.attributes.intern(set_);
  }

 private:
  void read_attribute() {
    const auto form = AttributeForm(record_.next_up_to(UINT8_MAX, "form of an attribute"));
    record_.require(text_.size() < kMaxAnnotations, "there are too many attributes in this group");
    if (form == AttributeForm::kKey || form == AttributeForm::kKeyAndValue) {
      const StringId key = read_string();
      return text_.push_back(
          {TextAttribute::Form::kString, key, form == AttributeForm::kKey ? StringId{} : read_string()});
    }
    const uint64_t code = record_.next();
    keyword_ = attribute_for_code(code);
    if (keyword_.empty()) record_.fail(fmt::format("{} is not a known attribute", code));
    switch (form) {
      case AttributeForm::kFlag: return add_flag();
      case AttributeForm::kNumber: return add_number(record_.next());
      case AttributeForm::kType: return add_type(tables_.type(record_));
      case AttributeForm::kRange: return read_range_of_value();
      case AttributeForm::kRanges: return read_initialized_ranges();
      default: require(false);
    }
  }

  void require(bool condition) const {
    if (!condition) record_.fail(fmt::format("the attribute '{}' cannot have these arguments", keyword_));
  }

  StringId read_string() {
    const std::string text = record_.take_text(code_in(record_.rest(), uint64_t{0}));
    record_.next();
    return module_.strings.intern(text);
  }

  void add_text(std::string_view arguments) {
    text_.push_back(
        {TextAttribute::Form::kKeyword, module_.strings.intern(keyword_), module_.strings.intern(arguments)});
  }

  void add_flag() {
    const std::optional<MemoryEffects> memory = is_of_function_ ? memory_once_named(keyword_) : std::nullopt;
    const std::optional<Attribute> known = attribute_named(keyword_);
    if (memory) {
      set_.memory = set_.memory & *memory;
    } else if (keyword_ == "nocapture") {
      set_.captures = Captures::none();
    } else if (known) {
      require(!takes_type(*known));
      set_.add(*known);
    } else {
      require(is_bare_keyword(keyword_));
      add_text("");
    }
  }

  void add_number(uint64_t number) {
    if (keyword_ == "align") {
      require(std::has_single_bit(number) && Align::of(number).log2 <= Align::kMaxLog2);
      set_.set_align(Align::of(number));
    } else if (keyword_ == "dereferenceable") {
      set_.dereferenceable = number;
    } else if (keyword_ == "dereferenceable_or_null") {
      set_.dereferenceable_or_null = number;
    } else if (keyword_ == "memory") {
      const std::optional<MemoryEffects> memory = memory_for_code(number, tables_.version);
      require(memory.has_value());
      set_.memory = *memory;
    } else if (keyword_ == "captures") {
      add_captures(number);
    } else if (keyword_ == "dead_on_return" && number == kAllMemory) {
      set_.add(Attribute::kDeadOnReturn);
    } else if (keyword_ == "denormal_fpenv") {
      require(number <= UINT8_MAX);
      for (const auto& [key, value] : as_string_attributes(denormals_for_code(static_cast<uint8_t>(number))))
        text_.push_back(
            {TextAttribute::Form::kString, module_.strings.intern(key), module_.strings.intern(value)});
    } else if (keyword_ == "nofpclass") {
      require(number <= kFloatClassWords[0].bits);
      set_.no_fp_class = static_cast<uint16_t>(number);
    } else {
      const std::optional<std::string> arguments = arguments_for_number(keyword_, number);
      require(arguments.has_value());
      add_text(*arguments);
      if (keyword_ == "allocsize")
        set_.size_arguments = {static_cast<uint32_t>(number >> 32), static_cast<uint32_t>(number)};
    }
  }

  void add_captures(uint64_t number) {
    // The stronger half of each pair of bits implies the weaker one.
    constexpr uint64_t kWeakerBits = 0x55;
    require(number <= UINT8_MAX && (number >> 1 & kWeakerBits & ~number) == 0);
    set_.captures = captures_for_code(static_cast<uint8_t>(number));
    // This is the default, so only a module that is printed back keeps it.
    if (set_.captures == Captures() && !tables_.upgrades_intrinsics) add_text("(address, provenance)");
  }

  void add_type(TypeId type) {
    const std::optional<Attribute> known = attribute_named(keyword_);
    require(known && takes_type(*known));
    record_.require(!set_.type, "a parameter can have only one attribute with a type");
    set_.add(*known);
    set_.type = type;
  }

  void read_range_of_value() {
    require(keyword_ == "range");
    const auto [low, high] = read_range(tables_, record_, record_.next());
    require(low != high || low.is_zero());
    set_.range_low = module_.constants.integer(low);
    set_.range_high = module_.constants.integer(high);
  }

  void read_initialized_ranges() {
    const uint64_t count = record_.next();
    require(keyword_ == "initializes" && count != 0 && record_.next() == 64);
    std::string ranges;
    for (uint64_t i = 0; i < count; ++i) {
      const auto [low, high] = read_range(tables_, record_, 64);
      ranges += fmt::format("{}({}, {})", i == 0 ? "" : ", ", low.signed_value(), high.signed_value());
    }
    add_text("(" + ranges + ")");
  }

  const ModuleTables& tables_;
  Module& module_;
  Record& record_;
  bool is_of_function_;
  std::string_view keyword_;
  AttributeSet set_;
  SmallVector<TextAttribute> text_;
};

struct Group {
  uint64_t slot = 0;
  AttributeSetId set;
};

}  // namespace

void read_attributes(ModuleTables& tables, const BlockPlace& groups_place, const BlockPlace& lists_place) {
  if (!groups_place || !lists_place) return;
  HashMap<uint64_t, Group> groups;
  Cursor cursor(tables.stream, groups_place);
  while (cursor.next_record()) {
    Record& record = cursor.record();
    if (record.code<MinorCode>() != MinorCode::kAttributeGroup) record.fail_code("groups of attributes");
    const uint64_t id = record.next();
    const uint64_t slot = slot_at_position(record.next_up_to(kFunctionPosition, "position of attributes"));
    groups[id] = {slot, GroupReader(tables, record, slot).run()};
  }
  std::vector<AttributeSetId> slots;
  for (cursor.enter(lists_place); cursor.next_record(); slots.clear()) {
    Record& record = cursor.record();
    if (record.code<MinorCode>() != MinorCode::kAttributeList) record.fail_code("lists of attributes");
    for (const uint64_t id : record.rest()) {
      const Group* group = groups.find(id);
      if (group == nullptr) record.fail_number("group of attributes", id);
      if (group->slot >= slots.size()) {
        tables.charge(record, (group->slot - slots.size()) * sizeof(AttributeSetId));
        slots.resize(group->slot + 1);
      }
      record.require(!slots[group->slot], "this list has two groups for one position");
      slots[group->slot] = group->set;
    }
    tables.attribute_lists.push_back(tables.module.attributes.intern(std::span<const AttributeSetId>(slots)));
  }
}

}  // namespace theriac::bitcode
