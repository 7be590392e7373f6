#include "interp/promises/call_terms.h"

#include <algorithm>
#include <charconv>

#include "interp/names.h"
#include "ir/call.h"
#include "text/printer.h"

namespace theriac::interp {
namespace {

// The attributes of one position, at the call and in the callee's header.
class BothSets {
 public:
  BothSets(const AttributePool& pool, AttributeListId at_site, AttributeListId of_callee, uint32_t slot)
      : site(pool.at(at_site, slot)), callee(pool.at(of_callee, slot)), pool_(pool) {}

  bool has(Attribute attribute) const { return site.has(attribute) || callee.has(attribute); }
  std::optional<std::string_view> find(std::string_view key) const {
    const std::optional<std::string_view> found = pool_.find(site, key);
    return found ? found : pool_.find(callee, key);
  }

  const AttributeSet& site;
  const AttributeSet& callee;

 private:
  const AttributePool& pool_;
};

class TermsReader {
 public:
  TermsReader(const Module& module, const Site& site, GlobalId callee, AttributeListId attributes)
      : module_(module), site_(site), id_(callee), callee_(module[callee]), attributes_(attributes) {
    if (site.fn != nullptr) call_site_ = module.call_sites[(*site.fn)[site.inst].call().site];
  }

  void check_agreement() const {
    if (site_.fn == nullptr || callee_.is_intrinsic()) return;
    if (callee_.value_type != site_.function_type && callee_.body) check_signature();
    if (id_ && call_site_.calling_convention != callee_.calling_convention)
      reject("with the convention " + convention(call_site_.calling_convention) + ", but it has " +
             convention(callee_.calling_convention));
    for (uint32_t slot = kResultSlot; slot < parameter_slot(parameter_count()); ++slot) check_passing(slot);
    const MetadataTable& metadata = module_.metadata;
    for (const Attachment attachment : metadata[site_.fn->annotations(site_.inst).attachments]) {
      const auto is_callee = [&](MetadataId node) { return id_ && metadata.value(node) == Value(id_); };
      if (metadata.name(attachment.kind) == "callees" &&
          std::ranges::none_of(metadata.tuple_operands(attachment.node), is_callee))
        reject("though !callees does not list it");
    }
  }

  CallTerms read() const {
    using enum Attribute;
    const BothSets function = sets(kFunctionSlot);
    CallTerms terms{.callee = id_,
                    .flags = function.site.flags | function.callee.flags,
                    .memory = function.site.memory & function.callee.memory};
    // A function of this module is free to call back.
    if (callee_.body) terms.flags.remove(kNoCallback);
    const TailKind tail = site_.fn != nullptr ? (*site_.fn)[site_.inst].call().tail : TailKind::kNone;
    terms.is_tail = (tail == TailKind::kTail || tail == TailKind::kMustTail) &&
                    (!callee_.is_intrinsic() || is_memory_intrinsic(callee_.intrinsic));
    terms.creates_no_poison = function.find("nocreateundeforpoison").has_value();
    terms.returns_noalias = sets(kResultSlot).has(kNoAlias);
    read_allocator(function, terms);
    for (uint32_t i = 0; i < site_.arguments.size(); ++i) read_argument(i, terms);
    terms.binds = terms.flags.has_any({kWillReturn, kNoFree, kNoSync, kNoRecurse, kNoCallback}) ||
                  terms.memory != MemoryEffects() || !terms.loans.empty() || terms.is_tail ||
                  terms.creates_no_poison || terms.returns_noalias || terms.returned ||
                  terms.size_arguments || terms.alignment_argument ||
                  terms.allocator != CallTerms::Allocator::kNone;
    return terms;
  }

 private:
  // The models of the intrinsics keep what their declarations promise.
  BothSets sets(uint32_t slot) const {
    return {module_.attributes, call_site_.attributes,
            callee_.is_intrinsic() ? AttributeListId{} : attributes_, slot};
  }
  uint32_t parameter_count() const {
    return static_cast<uint32_t>(
        std::min(site_.arguments.size(), module_.types[callee_.value_type].members.size()));
  }
  std::string convention(StringId name) const { return name ? std::string(module_.strings[name]) : "ccc"; }
  [[noreturn]] void reject(const std::string& how) const {
    throw UndefinedBehavior{"call of " + (id_ ? function_text(module_, id_) : "an unknown function") + " " +
                            how};
  }

  // C calls a function that has no prototype through another type, so only the values must agree.
  void check_signature() const {
    const Type& actual = module_.types[callee_.value_type];
    bool agrees = actual.members.size() <= site_.arguments.size() &&
                  (site_.result_cells == 0 || module_.types[site_.function_type].element == actual.element);
    for (size_t i = 0; agrees && i < actual.members.size(); ++i)
      agrees = actual.members[i] == site_.arguments[i].type;
    if (!agrees)
      reject("as " + print_type(module_, site_.function_type) + ", but it is " +
             print_type(module_, callee_.value_type));
  }

  // A direct call takes what it lacks from its callee, so only an indirect one can lack anything.
  void check_passing(uint32_t slot) const {
    using enum Attribute;
    const BothSets both = sets(slot);
    const bool is_direct = static_cast<bool>(CallRef(*site_.fn, site_.inst).callee());
    const std::string part =
        slot == kResultSlot ? "its result" : "argument " + std::to_string(slot - kResultSlot);
    if (both.has(kZeroExt) && both.has(kSignExt))
      reject("that does not agree with it on the extension of " + part);
    if (callee_.body && both.site.has(kByVal) != both.callee.has(kByVal) &&
        (both.site.has(kByVal) || !is_direct))
      reject("that does not agree with it on whether " + part + " is byval");
  }

  void read_allocator(const BothSets& function, CallTerms& terms) const {
    terms.size_arguments =
        function.site.size_arguments ? function.site.size_arguments : function.callee.size_arguments;
    const std::string_view kind = function.find("allockind").value_or("");
    const auto says = [&](std::string_view word) { return kind.find(word) != std::string_view::npos; };
    if (says("alloc")) terms.allocator = CallTerms::Allocator::kAllocates;
    if (says("free")) terms.allocator = CallTerms::Allocator::kFrees;
    terms.returns_zeros = says("zeroed") && !says("realloc");
    terms.returns_undef = says("uninitialized") && !says("realloc") && callee_.body;
    // The state of an allocator that the program defines is in ordinary globals, though it counts as
    // inaccessible.
    if (callee_.body && (!kind.empty() || terms.size_arguments || function.has(Attribute::kBuiltin)) &&
        may_write(terms.memory.in(MemoryRegion::kInaccessible)))
      terms.memory = {};
  }

  void read_argument(uint32_t index, CallTerms& terms) const {
    using enum Attribute;
    const BothSets both = sets(parameter_slot(index));
    if (both.has(kReturned)) terms.returned = index;
    if (both.has(kAllocAlign)) terms.alignment_argument = index;
    if (both.has(kAllocPtr)) terms.freed_argument = index;
    const TypeTable& types = module_.types;
    const TypeId type = site_.arguments[index].type;
    if (!types.is_pointer(types.scalar(type)) || both.has(kByVal)) return;
    if (types[type].is_vector()) {
      terms.has_pointer_vector = true;
      return;
    }
    Loan loan{.index = index,
              .is_exclusive = both.has(kNoAlias) && !callee_.is_intrinsic(),
              .captures = both.site.captures & both.callee.captures,
              .no_free = both.has(kNoFree)};
    if (both.has(kReadOnly) || both.has(kReadNone)) loan.allowed_by_parameter &= ModRef::kRead;
    if (both.has(kWriteOnly) || both.has(kReadNone)) loan.allowed_by_parameter &= ModRef::kWrite;
    const ModRef on_arguments = terms.memory.in(MemoryRegion::kArgument);
    loan.allowed = loan.allowed_by_parameter & on_arguments;
    const std::vector<int64_t> dead_size = numbers_in(both.find("dead_on_return").value_or(""));
    loan.dead_on_return = both.has(kDeadOnReturn) ? UINT64_MAX : dead_size.empty() ? 0 : dead_size[0];
    loan.is_dead_on_unwind = both.has(kDeadOnUnwind) || loan.dead_on_return != 0;
    if (both.has(kWritable))
      loan.written_on_entry = std::max(both.site.dereferenceable, both.callee.dereferenceable);
    const std::vector<int64_t> ends = numbers_in(both.find("initializes").value_or(""));
    for (size_t i = 0; i + 1 < ends.size(); i += 2) loan.initializes.emplace_back(ends[i], ends[i + 1]);
    if (loan.is_exclusive || loan.allowed_by_parameter != ModRef::kReadWrite || loan.captures != Captures() ||
        loan.no_free || loan.is_dead_on_unwind || !loan.initializes.empty() ||
        on_arguments != terms.memory.in(MemoryRegion::kOther))
      terms.loans.push_back(std::move(loan));
  }

  const Module& module_;
  const Site& site_;
  GlobalId id_;
  const Global& callee_;
  AttributeListId attributes_;
  CallSite call_site_;
};

}  // namespace

std::vector<int64_t> numbers_in(std::string_view text) {
  std::vector<int64_t> numbers;
  for (size_t at = 0; (at = text.find_first_of("-0123456789", at)) != std::string_view::npos;) {
    const auto [end, error] =
        std::from_chars(text.data() + at, text.data() + text.size(), numbers.emplace_back());
    if (error != std::errc()) throw Failure{"cannot model the numbers in `" + std::string(text) + "`"};
    at = static_cast<size_t>(end - text.data());
  }
  return numbers;
}

const CallTerms& CallTermsTable::find(const Code* caller, const Site& site, GlobalId callee) {
  const std::pair key(caller != nullptr ? &site : nullptr, callee);
  if (const CallTerms* known = known_.get(key)) return *known;
  const bool is_subject = subject_ != nullptr && subject_->id() == callee;
  const TermsReader reader(module_, site, callee,
                           is_subject ? subject_->attribute_list() : module_[callee].attributes);
  reader.check_agreement();
  CallTerms& terms = all_.emplace_back(reader.read());
  if (caller != nullptr && !module_[callee].is_intrinsic()) {
    if (!module_[callee].body) unchecked_.scan(module_[callee].attributes, {site.fn->id(), site.inst});
    if (caller->accesses[site.access].has_scopes()) terms.scoped = &caller->accesses[site.access];
    terms.binds |= terms.scoped != nullptr;
  }
  known_[key] = &terms;
  return terms;
}

}  // namespace theriac::interp
