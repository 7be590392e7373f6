#include "refine/concrete/generator.h"

#include <set>

#include "analysis/library.h"
#include "interp/promises/access_terms.h"
#include "ir/views.h"
#include "refine/concrete/script.h"
#include "text/printer.h"

namespace theriac::refine::concrete {
namespace {

// A byte that stores seldom write, so that a missing one shows.
constexpr uint8_t kFiller = 0x55;
constexpr int64_t kRoomPerElement = 32;
// After the first few, blocks are taken for the nodes of a list or a tree.
constexpr size_t kRoomyBlocks = 8;
constexpr int64_t kRoomOfNode = 256;
constexpr int64_t kVastRoom = int64_t{1} << 34;
// For promises such as `dereferenceable` at a call, which reach beyond the bytes that are used.
constexpr int64_t kPadding = 64;
constexpr uint64_t kMaxFilledAtOnce = 1 << 20;
constexpr Align kHeapAlignment = Align::of(16);
constexpr Align kWideAlignment = Align::of(64);

std::set<int64_t> constants_in(const Function& fn) {
  std::set<int64_t> constants;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      for (const Value operand : fn.operands(id)) {
        const std::optional<int64_t> number =
            operand.is_local() ? std::nullopt : fn.constants().signed_value(fn.constants().unsplat(operand));
        if (number) constants.insert(*number);
      }
    }
  }
  return constants;
}

void bring_into_range(Datum& datum, const WideInt& low, const WideInt& high) {
  if (low.width() == datum.type.width && low != high && !(datum.bits - low).ult(high - low))
    datum.bits = low + datum.bits.urem(high - low);
}

int64_t promised_size(const Function& fn, uint32_t position) {
  const AttributeSet& set = fn.attributes(parameter_slot(position));
  const uint64_t pointee =
      set.type && fn.types()[set.type].has_fixed_size() ? fn.types()[set.type].alloc_size() : 0;
  return static_cast<int64_t>(
      std::min(std::max({set.dereferenceable, set.dereferenceable_or_null, pointee}), kMaxFilledAtOnce));
}

}  // namespace

// Fills in an input while the source runs on it.
class Generator::Explorer : public Watcher, public Script {
 public:
  Explorer(Generator& generator, Draft& draft)
      : generator_(generator), draft_(draft), input_(draft.input), dice_(draft.aim, generator.constants_) {
    for (uint32_t object = 1; object <= input_.blocks.size(); ++object) {
      Block& block = input_.block(object);
      uses_[object].wanted = std::exchange(block.contents, {});
      if (block.is_global()) continue;
      block.high = draft.reservations[object].room;
      block.low = block.is_heap ? 0 : -std::min<int64_t>(block.high / 2, kMaxFilledAtOnce);
    }
    for (uint32_t i = 0; i < input_.arguments.size(); ++i) {
      for (const Datum& datum : input_.arguments[i]) cover(datum, promised_size(generator.pair_.source, i));
    }
  }

  void before(Runner& runner, const Moment& moment) override {
    for (const Reach& reach : moment.reaches()) visit(runner, moment, reach);
    if (!is_call_like(moment.inst().op)) return;
    if (only_prints(moment.fn(), moment.id)) return visit_printed(runner, moment);
    using enum Library;
    const Library function = modelled_function(moment.fn(), moment.id);
    if (function == kStrlen || function == kStrchr || function == kStrcmp)
      visit_string(runner, moment, moment.argument(0));
    if (function == kStrcmp || function == kStrcpy) {
      const uint64_t size = visit_string(runner, moment, moment.argument(1));
      if (function == kStrcpy) visit(runner, moment, {moment.argument(0), size, true});
    }
    if (function != kFree && function != kRealloc) return;
    const auto reservation = draft_.reservations.find(runner.objects().number_of(moment.argument(0)));
    if (reservation != draft_.reservations.end())
      generator_.needs_of(reservation->second.origin).is_freed = true;
  }

  void after(Runner& runner, const Moment& moment) override {
    const Inst& inst = moment.inst();
    if (inst.op == Opcode::kGetElementPtr && inst.type == kPtr && inst.has(Flags::kInBounds))
      cover(place_of(runner, *moment.result()), 0);
  }

  void trim(size_t event_count) {
    input_.answers.resize(std::min(input_.answers.size(), event_count));
    const int64_t padding = draft_.is_padded ? kPadding : 0;
    for (const auto& [object, reservation] : draft_.reservations) {
      Block& block = input_.block(object);
      block.low = std::max(block.low, uses_[object].low);
      block.high = std::min(block.high, uses_[object].high + padding);
    }
  }

 private:
  struct Uses {
    int64_t low = 0;
    int64_t high = 0;
    std::map<int64_t, Datum> wanted;                // what it held before the input was changed
    std::unordered_map<int64_t, uint64_t> touched;  // a bit for each byte, by the offset over 64
  };

  static Datum place_of(Runner& runner, const interp::Cell& pointer) {
    return runner.objects().read(&pointer, LaneType::pointer(interp::kCellBits));
  }
  static bool is_in_block(const Datum& place) { return place.object != 0 && !is_own(place.object); }

  void cover(const Datum& place, int64_t size) {
    if (!is_in_block(place)) return;
    Uses& uses = uses_[place.object];
    uses.low = std::min(uses.low, place.offset());
    uses.high = std::max(uses.high, place.offset() + size);
  }

  // Returns whether all of the bytes are new.
  bool touch(uint32_t object, int64_t offset, int64_t size) {
    bool is_new = true;
    Uses& uses = uses_[object];
    for (int64_t at = offset; at < offset + size; ++at) {
      uint64_t& word = uses.touched[at >> 6];
      const uint64_t bit = uint64_t{1} << (at & 63);
      is_new &= (word & bit) == 0;
      word |= bit;
    }
    return is_new;
  }

  // Each load or call makes a chain of as many pointers as the size, and then null.
  Datum next_pointer(Site origin) {
    const uint64_t earlier = counts_[{origin.fn, origin.inst.index()}]++;
    if (earlier >= draft_.aim.size || draft_.aim.kind == Aim::Kind::kVast) return Datum::pointer(0, 0);
    if (draft_.aim.kind == Aim::Kind::kMixed && dice_.one_in(16 + 2 * draft_.aim.size) &&
        !draft_.reservations.empty())
      return Datum::pointer(std::next(draft_.reservations.begin(),
                                      static_cast<ptrdiff_t>(dice_.below(draft_.reservations.size())))
                                ->first,
                            0);
    return generator_.new_block(draft_, dice_, origin);
  }

  Datum next_element(const Moment& moment, uint32_t object, int64_t offset, LaneType type) {
    const std::map<int64_t, Datum>& wanted = uses_[object].wanted;
    if (const auto old = wanted.find(offset); old != wanted.end() && old->second.type == type)
      return old->second;
    if (type.kind == LaneType::Kind::kPointer) return next_pointer(moment.site());
    Datum datum = dice_.element(type, offset / ((type.width + 7) / 8));
    if (moment.inst().op != Opcode::kLoad || !moment.fn().attachment(moment.id, AttachmentKind::kRange))
      return datum;
    for (const auto& [low, high] : interp::value_terms_of(moment.fn(), moment.id).ranges)
      bring_into_range(datum, low, high);
    return datum;
  }

  void initialize(Runner& runner, const Moment& moment, uint32_t object, int64_t offset, LaneType type) {
    if (!touch(object, offset, (type.width + 7) / 8)) return;
    const Datum datum = next_element(moment, object, offset, type);
    cover(datum, 0);
    input_.block(object).contents[offset] = datum;
    runner.objects().store(Datum::pointer(object, offset), datum);
  }

  void visit(Runner& runner, const Moment& moment, const Reach& reach) {
    const Datum place = place_of(runner, reach.pointer);
    if (!is_in_block(place) || reach.size == 0) return;
    const Block& block = input_.block(place.object);
    if (!block.is_global()) {
      std::optional<Align>& align = generator_.needs_of(draft_.reservations[place.object].origin).align;
      align = std::max(align.value_or(Align()), reach.align);
    }
    if (block.is_fixed || place.offset() < block.low || place.offset() > block.high ||
        reach.size > static_cast<uint64_t>(block.high - place.offset()))
      return;
    if (reach.size > kMaxFilledAtOnce) throw interp::Failure{"the run uses too much memory"};
    const auto size = static_cast<int64_t>(reach.size);
    cover(place, size);
    if (!reach.writes && reach.type) {
      for (const Part& part : parts_of(moment.fn().types(), reach.type))
        initialize(runner, moment, place.object, place.offset() + part.offset, part.type);
    }
    for (int64_t i = 0; !reach.writes && !reach.type && i < size; ++i)
      initialize(runner, moment, place.object, place.offset() + i, LaneType::integer(8));
    touch(place.object, place.offset(), size);
  }

  // Returns its size.
  uint64_t visit_string(Runner& runner, const Moment& moment, const interp::Cell& start) {
    for (uint64_t size = 1;; ++size) {
      const interp::Cell pointer = start.plus(size - 1);
      visit(runner, moment, {pointer, 1});
      const interp::Region region =
          runner.machine().memory().locate(pointer, 1, interp::kUnaligned, interp::Access::kRead);
      if (*region.bytes() == 0) return size;
    }
  }

  // The call does nothing in a trial, but the target may rely on what it would read. The format is not
  // parsed, so each further pointer gets a string.
  void visit_printed(Runner& runner, const Moment& moment) {
    using enum Library;
    const Library function = library_function(moment.fn(), moment.id);
    const CallRef call(moment.fn(), moment.id);
    const bool has_stream = function != kPrintf && function != kPuts;
    const uint32_t stream = function == kFprintf ? 0 : call.argument_count() - 1;
    for (uint32_t i = 0; i < call.argument_count(); ++i) {
      if (moment.fn().type_of(call.argument(i)) != kPtr) continue;
      uint64_t size = 1;
      if (has_stream && i == stream) {
        visit(runner, moment, {moment.argument(i), size});
      } else if (function == kFwrite) {
        if (__builtin_mul_overflow(moment.argument(1).bits, moment.argument(2).bits, &size))
          size = UINT64_MAX;
        visit(runner, moment, {moment.argument(i), size});
      } else {
        size = visit_string(runner, moment, moment.argument(i));
      }
      runner.machine().memory().locate(moment.argument(i), size, interp::kUnaligned, interp::Access::kRead);
    }
  }

  Answer new_answer(Runner& runner, const UnknownCall& call) {
    constexpr uint64_t kMaxStoreSize = 4;
    const Function& fn = *call.site.fn;
    const CallRef site(fn, call.site.inst);
    if (site.has(Attribute::kNoReturn)) return {.way = Answer::Way::kHalts};
    Answer answer;
    for (uint32_t i = 0; i < call.arguments.size(); ++i) {
      if (site.parameter_has(i, Attribute::kReturned)) answer.returned_argument = i;
      // A stack slot is most often passed to be filled.
      if (fn.type_of(site.argument(i)) != kPtr || !is_own(call.arguments[i][0].object) ||
          !may_write(site.access_through(i)) || site.parameter_has(i, Attribute::kByVal) ||
          !draft_.callees_write)
        continue;
      const interp::Cell& pointer = runner.machine().stack().top().operand_at(argument_position(i)).cell();
      const interp::Object* object = runner.machine().memory().live(pointer.object);
      if (object == nullptr || pointer.bits - object->base >= object->size) continue;
      const uint64_t size = std::min(object->base + object->size - pointer.bits, kMaxStoreSize);
      answer.stores.push_back(
          {.value = dice_.argument(LaneType::integer(static_cast<uint32_t>(8 * size))), .argument = i});
    }
    for (const Part& part : parts_of(fn.types(), fn[site.id()].type)) {
      const bool is_pointer = part.type.kind == LaneType::Kind::kPointer;
      answer.result.push_back(
          is_pointer ? next_pointer(call.site)
                     : dice_.element(part.type, static_cast<int64_t>(counts_[{&fn, site.id().index()}]++)));
    }
    return answer;
  }

  Answer next_answer(Runner& runner, const UnknownCall& call, size_t index) override {
    if (index == input_.answers.size()) input_.answers.push_back(new_answer(runner, call));
    for (const Datum& datum : input_.answers[index].result) cover(datum, 0);
    return input_.answers[index];
  }

  Generator& generator_;
  Draft& draft_;
  Input& input_;
  Dice dice_;
  std::unordered_map<uint32_t, Uses> uses_;
  std::map<std::pair<const Function*, uint32_t>, uint64_t> counts_;  // of the values that each site has made
};

Generator::Generator(const Pair& pair) : pair_(pair) {
  const std::set<int64_t> in_source = constants_in(pair.source);
  constants_.assign(in_source.begin(), in_source.end());
  for (const int64_t constant : constants_in(pair.target)) {
    if (!in_source.contains(constant)) constants_.insert(constants_.end(), 2, constant);
  }
  FunctionPrinter printer(pair.source);
  for (uint32_t i = 0; i < pair.source.argument_count(); ++i) {
    argument_names_.push_back(printer.value(Function::argument(i)));
    const AttributeSet& set = pair.source.attributes(parameter_slot(i));
    const Align of_pointee = set.type ? pair.source.types()[set.type].abi_align : Align();
    if (set.has_align || set.type)
      needs_of({&pair.source, Function::argument(i)}).align = std::max(set.align, of_pointee);
  }
}

Datum Generator::new_block(Draft& draft, Dice& dice, Site origin) {
  const Needs& needs = needs_of(origin);
  Align align = !needs.align || dice.one_in(3) ? kWideAlignment : Align();
  align = std::max({align, needs.align.value_or(Align()), needs.is_freed ? kHeapAlignment : Align()});
  const bool is_vast = draft.aim.kind == Aim::Kind::kVast;
  int64_t room = draft.reservations.size() < kRoomyBlocks
                     ? room_ + kRoomPerElement * static_cast<int64_t>(draft.aim.size)
                     : kRoomOfNode;
  const Inst& inst = (*origin.fn)[origin.inst];
  Block block{.is_writable = !is_vast, .is_heap = needs.is_freed && !is_vast};
  if (inst.op == Opcode::kArgument) {
    room = is_vast ? kVastRoom : room + promised_size(pair_.source, inst.extra);
    if (inst.type == kPtr) block.name = argument_names_[inst.extra];
  }
  block.high = room;
  block.low = block.is_heap ? 0 : -std::min<int64_t>(room / 2, kMaxFilledAtOnce);
  const uint32_t object = draft.input.add(std::move(block), align, room);
  draft.reservations[object] = {origin, room};
  return Datum::pointer(object, 0);
}

// One that overlaps is a few elements from an earlier one, or at the other end of its array.
Datum Generator::pointer_argument(Draft& draft, Dice& dice, uint32_t position, bool may_overlap) {
  constexpr uint64_t kFarthest = 40;
  const Site origin{&pair_.source, Function::argument(position)};
  if (draft.aim.kind == Aim::Kind::kMixed && dice.one_in(24)) return Datum::pointer(0, 0);
  if (!may_overlap || draft.input.blocks.empty() || dice.one_in(4)) return new_block(draft, dice, origin);
  const auto object = static_cast<uint32_t>(dice.below(draft.input.blocks.size())) + 1;
  const Block& block = draft.input.block(object);
  if (block.is_internal || block.is_understood || !block.is_writable) return new_block(draft, dice, origin);
  const std::array distances = {dice.below(2), dice.below(4), dice.below(kFarthest), draft.aim.size};
  const Align unit = needs_of(origin).align.value_or(
      block.is_global() ? Align() : needs_of(draft.reservations[object].origin).align.value_or(Align()));
  const auto distance = static_cast<int64_t>(distances[dice.below(distances.size())] * unit.bytes());
  return Datum::pointer(object, block.low < 0 && dice.one_in(3) ? -distance : distance);
}

void Generator::separate(Draft& draft, uint32_t argument) {
  Dice dice(draft.aim, constants_);
  Datum& pointer = draft.input.arguments[argument][0];
  const Datum fresh = new_block(draft, dice, {&pair_.source, Function::argument(argument)});
  for (const auto& [offset, datum] : draft.input.block(pointer.object).contents)
    draft.input.block(fresh.object).contents[offset - pointer.offset()] = datum;
  pointer = fresh;
}

void Generator::note_globals(const Input& input) {
  for (const Block& block : input.blocks) {
    const Side side = block.global[0] ? Side::kSource : Side::kTarget;
    const std::pair global(side, block.global[index_of(side)]);
    if (block.is_global() && !block.is_fixed && std::ranges::count(globals_, global) == 0)
      globals_.push_back(global);
  }
}

std::optional<Draft> Generator::invent(const Aim& aim, uint64_t max_steps) {
  const Function& fn = pair_.source;
  Draft draft{.input = {.filler = kFiller}, .aim = aim};
  // The explorer's dice start from the seed itself.
  Dice dice({aim.size, ~aim.seed, aim.kind}, constants_);
  draft.is_padded = dice.one_in(4);
  draft.callees_write = !dice.one_in(4);
  const bool may_overlap = dice.one_in(aim.kind == Aim::Kind::kMixed ? 3 : 5);
  try {
    for (const auto& [side, id] : globals_) draft.input.add_global(pair_, side, id);
    for (uint32_t i = 0; i < fn.argument_count(); ++i) {
      const AttributeSet& set = fn.attributes(parameter_slot(i));
      // These say that the caller's memory is writable, or that it is passed in a way of its own.
      if (set.has_any({Attribute::kInAlloca, Attribute::kPreallocated, Attribute::kSwiftError}) ||
          (aim.kind == Aim::Kind::kVast && set.has_any({Attribute::kWritable, Attribute::kStructRet})))
        return std::nullopt;
      Data data;
      for (const Part& part : parts_of(fn.types(), fn[Function::argument(i)].type)) {
        const bool is_pointer = part.type.kind == LaneType::Kind::kPointer;
        if (is_pointer && part.type.width != interp::kCellBits) return std::nullopt;
        data.push_back(is_pointer ? pointer_argument(draft, dice, i, may_overlap && !set.type)
                                  : dice.argument(part.type));
        if (set.range_low && set.range_high)
          bring_into_range(data.back(), *fn.constants().integer_value(set.range_low),
                           *fn.constants().integer_value(set.range_high));
      }
      draft.input.arguments.push_back(std::move(data));
    }
  } catch (const interp::Failure&) {
    return std::nullopt;
  }
  return complete(std::move(draft), max_steps);
}

std::optional<Draft> Generator::complete(Draft draft, uint64_t max_steps) {
  Explorer explorer(*this, draft);
  const Run run =
      Runner(pair_, Side::kSource, draft.input, explorer, {.max_steps = max_steps, .watchers = {&explorer}})
          .run();
  if (!run.has_ended_well()) return std::nullopt;
  explorer.trim(run.observations.size() - 1);
  return draft;
}

}  // namespace theriac::refine::concrete
