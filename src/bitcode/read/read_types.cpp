// The table of types. Only an identified struct can be named before its record, by way of a typed pointer.
#include "bitcode/read/module_reader.h"
#include "ir/limits.h"
#include "ir/type_rules.h"

namespace theriac::bitcode {
namespace {

class TypeReader {
 public:
  explicit TypeReader(ModuleTables& tables) : tables_(tables), types_(tables.module.types) {}

  void run(const BlockPlace& place) {
    Cursor cursor(tables_.stream, place);
    create_structs(cursor);
    for (cursor.enter(place); cursor.next_record();) read_record(cursor.record());
    for (uint32_t i = 0; i < entries_.size(); ++i) measure(i, 0);
    find_pointees();
    types_.set_layout(DataLayout(types_.layout()));
  }

 private:
  struct Entry {
    enum class State : uint8_t { kNew, kOpen, kMeasured };

    Record record;  // only for its offset
    // The types that this one contains are `part_count` items of `parts_`.
    size_t first_part = 0;
    uint32_t part_count = 0;
    std::optional<uint32_t> pointee;
    State state = State::kNew;
    Extent extent;
  };

  static bool defines_type(TypeCode code) { return code != TypeCode::kCount && code != TypeCode::kName; }

  void create_structs(Cursor& cursor) {
    HashMap<std::string_view, bool> taken;
    while (cursor.next_record()) {
      Record& record = cursor.record();
      const auto code = record.code<TypeCode>();
      if (code == TypeCode::kName) name_ = record.take_name();
      if (!defines_type(code)) continue;
      record.require(entries_.size() < AllocaInfo::kMaxTypes / 2, "the module has too many types");
      entries_.push_back({Record(record.code(), record.offset(), {})});
      TypeId& type = tables_.types.emplace_back();
      if (code == TypeCode::kOpaque || code == TypeCode::kIdentifiedStruct) {
        type = types_.create_struct(name_);
        record.require(name_.empty() || taken.insert(types_[type].name, true).second,
                       "another type has this name");
      }
      name_.clear();
    }
  }

  void read_record(Record& record) {
    const auto code = record.code<TypeCode>();
    if (code == TypeCode::kName) name_ = record.take_text();
    if (!defines_type(code)) return;
    entries_[next_].first_part = parts_.size();
    tables_.types[next_] = read_type(record);
    record.finish();
    entries_[next_].part_count = static_cast<uint32_t>(parts_.size() - entries_[next_].first_part);
    name_.clear();
    ++next_;
  }

  void need(LlvmVersion version) { tables_.needed_version = std::max(tables_.needed_version, version); }

  TypeId read_part(Record& record) {
    const uint64_t number = record.next();
    const TypeId type = record.pick(tables_.types, number, "type");
    record.require(static_cast<bool>(type), "this type is made of one that is defined later");
    parts_.push_back(static_cast<uint32_t>(number));
    return type;
  }

  TypeId read_member(Record& record) {
    const TypeId type = read_part(record);
    record.require(is_value_type(types_[type]) && type != kTokenType, "this type cannot be part of another");
    return type;
  }

  TypeId read_pointer(Record& record) {
    return types_.pointer(
        static_cast<uint32_t>(record.checked(record.next_or_zero(), kMaxAddressSpace, "address space")));
  }

  TypeId read_vector(Record& record) {
    const uint64_t count = record.next_up_to(kMaxVectorLength, "length of a vector");
    const TypeId element = read_member(record);
    const Type& lane = types_[element];
    record.require(count != 0, "a vector needs at least one element");
    record.require(!lane.is_aggregate() && !lane.is_vector() && lane.kind != TypeKind::kX86Amx,
                   "a vector cannot hold this type");
    return types_.vector(element, count, record.next_or_zero() != 0);
  }

  TypeId read_struct(Record& record) {
    const bool is_packed = record.next_flag();
    SmallVector<TypeId> members;
    while (!record.empty()) members.push_back(read_member(record));
    if (record.code<TypeCode>() == TypeCode::kLiteralStruct) return types_.structure(members, is_packed);
    types_.set_body(tables_.types[next_], members, is_packed);
    return tables_.types[next_];
  }

  TypeId read_function(Record& record) {
    const bool is_variadic = record.next_flag();
    const TypeId result = read_part(record);
    record.require(result == kVoid || is_value_type(types_[result]), "a function cannot return this type");
    SmallVector<TypeId> parameters;
    while (!record.empty()) {
      const TypeId type = parameters.emplace_back(read_part(record));
      record.require(type == kMetadataType || is_value_type(types_[type]),
                     "a parameter cannot have this type");
    }
    return types_.function(result, parameters, is_variadic);
  }

  TypeId read_target(Record& record) {
    SmallVector<TypeId> parameters;
    for (uint64_t left = record.next(); left > 0; --left) parameters.push_back(read_part(record));
    SmallVector<uint64_t> integers;
    while (!record.empty()) integers.push_back(record.next_up_to(UINT32_MAX, "parameter of a type"));
    return types_.target(name_, parameters, integers);
  }

  TypeId read_type(Record& record) {
    using enum TypeCode;
    switch (record.code<TypeCode>()) {
      case kInteger: return types_.integer(checked_width(record, record.next()));
      case kByte: need(kByteTypeSince); return types_.byte(checked_width(record, record.next()));
      case kTypedPointer:
        entries_[next_].pointee = record.next_up_to(entries_.size() - 1, "type");
        return read_pointer(record);
      case kPointer: return read_pointer(record);
      case kArray: {
        const uint64_t count = record.next();
        return types_.array(read_member(record), count);
      }
      case kVector: return read_vector(record);
      case kOpaque: record.next_or_zero(); return tables_.types[next_];
      case kLiteralStruct:
      case kIdentifiedStruct: return read_struct(record);
      case kFunction: return read_function(record);
      case kTarget: return read_target(record);
      case kMmx: need(kMmxIsVectorSince); return types_.vector(kI64, 1);
      default: break;
    }
    const auto* plain = std::ranges::find(kPlainTypes, record.code<TypeCode>(), &PlainType::code);
    if (plain == kPlainTypes.end()) record.fail_code("types");
    return plain->type;
  }

  std::span<const uint32_t> parts_of(const Entry& entry) const {
    return std::span(parts_).subspan(entry.first_part, entry.part_count);
  }

  Extent measure(uint32_t number, uint32_t depth) {
    Entry& entry = entries_[number];
    entry.record.require(entry.state != Entry::State::kOpen, "this type contains itself");
    entry.record.require(depth <= kMaxNesting, "this type is nested too deeply");
    if (std::exchange(entry.state, Entry::State::kOpen) == Entry::State::kNew) {
      for (const uint32_t part : parts_of(entry))
        entry.extent.add_part(measure(part, depth + 1), entry.record);
      // Such a struct is printed by its name.
      if (types_[tables_.types[number]].identified) entry.extent.parts = 1;
    }
    entry.state = Entry::State::kMeasured;
    return entry.extent;
  }

  void find_pointees() {
    for (uint32_t i = 0; i < entries_.size(); ++i) {
      if (entries_[i].record.code<TypeCode>() != TypeCode::kFunction) continue;
      const std::span<const uint32_t> parameters = parts_of(entries_[i]).subspan(1);
      for (size_t position = 0; position < parameters.size(); ++position) {
        const std::optional<uint32_t> pointee = entries_[parameters[position]].pointee;
        if (!pointee) continue;
        std::vector<TypeId>& pointees = tables_.pointees[i];
        pointees.resize(parameters.size());
        pointees[position] = tables_.types[*pointee];
      }
    }
  }

  ModuleTables& tables_;
  TypeTable& types_;
  std::vector<Entry> entries_;
  std::vector<uint32_t> parts_;
  uint32_t next_ = 0;
  std::string name_;
};

}  // namespace

void read_types(ModuleTables& tables, const BlockPlace& place) {
  if (place) TypeReader(tables).run(place);
}

}  // namespace theriac::bitcode
