#include "refine/lockstep/junction.h"

#include <algorithm>

namespace theriac::refine::lockstep {
namespace {

constexpr size_t kMaxChoices = 64;
constexpr unsigned kMaxCommonFacts = 48;
// The names of cells must not meet those of values.
constexpr uint64_t kCellName = uint64_t{1} << 40;
constexpr const char* kMergedValuesDiffer = "a value differs where ways meet";

const Cell* cell_at(const State& state, Ref shape, TypeId type) {
  const auto found = std::ranges::find_if(state.cells, [&](const Cell& cell) {
    return cell.location.address->shape == shape && cell.value->type == type;
  });
  return found != state.cells.end() ? &*found : nullptr;
}

bool may_refine(Ref source, Ref target) {
  return source->fingerprint == target->fingerprint || source->kind == Kind::kUndef ||
         source->kind == Kind::kPoison;
}

bool is_wider(Ref wide, Ref narrow) {
  return wide->type.index() <= kI64.index() && wide->type.index() > narrow->type.index();
}

bool is_uniform(std::span<const Ref> values) {
  return std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
}

}  // namespace

void Junction::list_values(const Arrivals& arrivals) {
  for (const Side side : {Side::kTarget, Side::kSource}) {
    for (const InstId id : session_.program(side).live_at(arrivals[0]->next(side))) {
      Item item{side == Side::kTarget ? Item::Owner::kTarget : Item::Owner::kSource, name_of(side, id)};
      for (const auto& state : arrivals) item.values.push_back(session_.value(*state, side, id));
      items_.push_back(std::move(item));
    }
  }
}

void Junction::add_cell(const Arrivals& arrivals, Cell cell, Ref address,
                        FunctionRef<Ref(size_t)> address_on) {
  Item item{Item::Owner::kMemory, kCellName | cell.name};
  bool has_one_address = address == nullptr;
  bool has_one_tag = true;
  for (size_t way = 0; way < arrivals.size(); ++way) {
    const Cell* own = cell_at(*arrivals[way], address_on(way), cell.value->type);
    if (own == nullptr) return;
    item.values.push_back(own->value);
    has_one_address = has_one_address && own->location.address == cell.location.address;
    has_one_tag = has_one_tag && own->location.tag == cell.location.tag;
    cell.location.align = std::min(cell.location.align, own->location.align);
    cell.location.slots |= own->location.slots;
    cell.is_accessed = cell.is_accessed && own->is_accessed;
    cell.is_conditional |= own->is_conditional;
    cell.takes_globals_as_distinct |= own->takes_globals_as_distinct;
  }
  if (!has_one_tag && cell.is_conditional) return;
  if (!has_one_tag) cell.location.tag = 0;
  if (!has_one_address || !is_above(cell.location.address))
    cell.location.address = address != nullptr ? address : cell.location.address->shape;
  // A load that was hoisted out of the loop will have met the loop's stores by the second lap.
  cell.is_conditional |= lessons_.is_head && !cell.is_accessed;
  item.cell = cell;
  items_.push_back(std::move(item));
}

void Junction::list_cells(const Arrivals& arrivals) {
  for (const Cell& cell : arrivals[0]->cells) {
    const Ref shape = cell.location.address->shape;
    if (lessons_.colors.get(kCellName | cell.name) == Lessons::kLost) continue;
    if (is_above(shape)) add_cell(arrivals, cell, nullptr, [&](size_t) { return shape; });
    if (lessons_.is_head) continue;
    // The same place behind a pointer that has just become a variable.
    const Place place(shape);
    for (const size_t leader : leaders_) {
      const Ref variable = items_[leader].merged;
      if (variable->type != kPtr || Place(items_[leader].values[0]).base != place.base) continue;
      const int64_t offset = place.offset - Place(items_[leader].values[0]).offset;
      // The accesses were made without the variable's flags, which may make it poison.
      Cell moved = cell;
      for (size_t way = 0; way < arrivals.size(); ++way)
        moved.is_accessed &= session_.facts.is_not_poison(items_[leader].values[way], arrivals[way]->point);
      add_cell(arrivals, moved, session_.expressions.offset(variable, offset), [&](size_t way) {
        return session_.expressions.offset(items_[leader].values[way]->shape, offset);
      });
    }
  }
}

// A value of the target that refines this one of the source on each way, or null.
Ref Junction::refinement_for(const Item& item) {
  const auto is_taken = [&](const Item& other) {
    return std::ranges::any_of(items_, [&](const Item& one) {
      return one.owner == Item::Owner::kSource && one.values == other.values;
    });
  };
  for (const bool needs_likeness : {true, false}) {
    for (const Item& other : items_) {
      if (other.owner != Item::Owner::kTarget) break;
      if (other.color != item.color || other.merged->type != item.values[0]->type ||
          ((lessons_.is_head || !needs_likeness) && !is_own_variable(other.merged)) ||
          std::ranges::equal(item.values, other.values, may_refine) != needs_likeness)
        continue;
      const bool is_free = !is_taken(other);
      if (!is_free && !needs_likeness) continue;
      const size_t mark = session_.claims.mark();
      bool fits = true;
      for (size_t way = 0; fits && way < item.values.size(); ++way) {
        const Point* at = merge_.ways[way].point;
        fits = is_free ? session_.claims.relate(item.values[way], other.values[way], at,
                                                {site_, kMergedValuesDiffer})
                       : session_.claims.refines(item.values[way], other.values[way], at);
      }
      if (fits) return other.merged;
      session_.claims.forget_since(mark);
    }
  }
  return nullptr;
}

// Where a fork that only the source has ends, its values are what the target has probably made of them.
Ref Junction::as_selection(const Item& item) {
  if (lessons_.is_head || item.values.size() != 2 || !is_above(item.values[0]) || !is_above(item.values[1]))
    return nullptr;
  const Ref condition = ancestor_at(merge_.ways[0].point, point_->depth)->fact;
  if (condition == nullptr || condition->kind >= Kind::kIsDefined || !is_above(condition) ||
      session_.facts.truth(condition, merge_.ways[0].point) != true ||
      session_.facts.truth(condition, merge_.ways[1].point) != false)
    return nullptr;
  return session_.expressions.select(condition, item.values[0], item.values[1]);
}

Ref Junction::truncated(Ref wide, const Item& item, Flags flags) {
  return session_.expressions.operation(Opcode::kTrunc, flags, item.values[0]->type, 0, {&wide, 1});
}

bool Junction::share_wide_variable(Item& item) {
  const Flags* flags = lessons_.truncations.find(item.name);
  for (const size_t leader : flags != nullptr ? leaders_ : std::vector<size_t>()) {
    const Item& other = items_[leader];
    bool fits = other.color == item.color && is_wider(other.merged, item.values[0]);
    for (size_t way = 0; fits && way < item.values.size(); ++way) {
      fits = session_.claims.refines(item.values[way], truncated(other.values[way], item, *flags),
                                     merge_.ways[way].point);
    }
    if (!fits) continue;
    item.wide = other.merged;
    item.merged = truncated(other.merged, item, *flags);
    return true;
  }
  return false;
}

// Zero if the target has no wider value that has begun and goes on as this one of the source.
uint32_t Junction::color_of_wide_counter(const State& state, size_t item, std::span<const Ref> values,
                                         std::span<const uint32_t> colors) {
  const Item& own = items_[item];
  for (size_t k = 0; own.owner == Item::Owner::kSource && items_[k].owner == Item::Owner::kTarget; ++k) {
    if (colors[k] == 0 || items_[k].color != own.color || !is_wider(values[k], values[item])) continue;
    for (const Flags flags : {Flags::kNuw | Flags::kNsw, Flags::kNsw, Flags::kNuw}) {
      const auto fits = [&](Ref narrow, Ref wide, const Point* at) {
        const Ref cut = truncated(wide, own, flags);
        return narrow->fingerprint == cut->fingerprint && session_.claims.refines(narrow, cut, at);
      };
      if (!fits(own.values[0], items_[k].values[0], merge_.ways[0].point) ||
          !fits(values[item], values[k], state.point))
        continue;
      lessons_.truncations[own.name] = flags;
      return colors[k];
    }
  }
  return 0;
}

void Junction::assign(Item& item) {
  item.color = lessons_.colors.get(item.name);
  if (item.color == 0 && is_uniform(item.values) && is_above(item.values[0])) {
    item.merged = item.values[0];
    return;
  }
  if (share_wide_variable(item)) return;
  for (const size_t leader : leaders_) {
    if (items_[leader].color != item.color || items_[leader].values != item.values) continue;
    item.merged = items_[leader].merged;
    return;
  }
  if (item.owner == Item::Owner::kSource) item.merged = refinement_for(item);
  if (item.owner == Item::Owner::kSource && item.merged == nullptr) item.merged = as_selection(item);
  if (item.merged != nullptr || (item.owner == Item::Owner::kMemory && lessons_.is_head)) return;
  Expression* variable = session_.expressions.variable(item.values[0]->type, Nature::kMerged, point_);
  variable->index = static_cast<uint32_t>(leaders_.size());
  leaders_.push_back(static_cast<size_t>(&item - items_.data()));
  for (size_t way = 0; way < item.values.size(); ++way) merge_.ways[way].columns.push_back(item.values[way]);
  item.merged = variable;
}

// Each way may have learned the same by itself.
const Point* Junction::with_common_facts(const Arrivals& arrivals) {
  const Point* result = point_;
  const Point* point = arrivals[0]->point;
  for (unsigned count = 0; count < kMaxCommonFacts && point != point_->parent;
       ++count, point = point->parent) {
    const auto knows = [&](const auto& state) {
      return session_.facts.truth(point->fact, state->point) == true;
    };
    if (point->fact == nullptr || !is_above(point->fact) || !std::ranges::all_of(arrivals, knows)) continue;
    if (const Point* next = session_.facts.assume(result, point->fact)) result = next;
  }
  return result;
}

State Junction::merge(const Arrivals& arrivals) {
  const State& first = *arrivals[0];
  State state{.cursors = first.cursors};
  site_ = first.next(Side::kTarget);
  const Point* parent = first.point;
  for (const auto& arrival : arrivals) {
    parent = common_ancestor(parent, arrival->point);
    merge_.ways.push_back({arrival->point});
  }
  point_ = session_.facts.below(ancestor_at(parent, lessons_.max_depth));
  point_->merge = &merge_;
  merge_.is_open = lessons_.is_head;

  list_values(arrivals);
  for (Item& item : items_) {
    assign(item);
    state.values[item.name] = item.merged;
  }
  const size_t value_count = items_.size();
  list_cells(arrivals);
  for (Item& item : std::span(items_).subspan(value_count)) {
    assign(item);
    item.cell.value = item.merged;
    if (item.merged != nullptr) Memory::remember(state, item.cell);
  }
  // Only cells can be without a value, and at a head none of those leads a column.
  std::erase_if(items_, [](const Item& item) { return item.merged == nullptr; });
  const std::span<const Choice> choices = first.choices;
  std::ranges::copy_if(choices.last(std::min(choices.size(), kMaxChoices)), std::back_inserter(state.choices),
                       [&](const Choice& choice) { return is_above(choice.result); });
  state.point = lessons_.is_head ? point_ : with_common_facts(arrivals);
  return state;
}

// Null for a cell of which less is known than was guessed.
Ref Junction::value_in(const State& state, const Item& item) const {
  if (item.owner != Item::Owner::kMemory) return state.values.get(item.name);
  const Cell& guess = item.cell;
  const Cell* cell = cell_at(state, guess.location.address->shape, guess.value->type);
  if (cell == nullptr || (guess.is_accessed && !cell->is_accessed) ||
      (cell->is_conditional && !guess.is_conditional) ||
      (cell->takes_globals_as_distinct && !guess.takes_globals_as_distinct))
    return nullptr;
  // An access from before the loop still counts, but one that is conditional needs the same tag.
  return !cell->is_conditional || cell->location.tag == guess.location.tag ? cell->value : nullptr;
}

bool Junction::admit(const State& state) {
  if (!lessons_.is_head || merge_.was_split) {
    (lessons_.is_head ? lessons_.stays_open : lessons_.is_head) = true;
    return false;
  }
  if (!dominates(point_->parent, state.point)) {
    lessons_.max_depth = common_ancestor(point_->parent, state.point)->depth;
    return false;
  }
  std::vector<Ref> values;
  values.reserve(items_.size());
  for (const Item& item : items_) values.push_back(value_in(state, item));
  Merge::Way way{state.point};
  for (const size_t leader : leaders_) way.columns.push_back(values[leader]);
  std::vector<bool> fits;
  for (size_t i = 0; i < items_.size(); ++i) {
    const Item& item = items_[i];
    if (item.wide != nullptr) {
      const Ref expected = truncated(way.columns[item.wide->index], item, item.merged->flags);
      fits.push_back(session_.claims.refines(values[i], expected, state.point));
      continue;
    }
    const bool is_kept = !is_own_variable(item.merged);
    const Ref expected = is_kept ? item.merged : way.columns[item.merged->index];
    const bool may_narrow = item.owner == Item::Owner::kSource && !is_kept &&
                            items_[leaders_[item.merged->index]].owner == Item::Owner::kTarget;
    fits.push_back(values[i] == expected ||
                   (may_narrow &&
                    session_.claims.relate(values[i], expected, state.point, {site_, kMergedValuesDiffer})));
  }
  if (std::ranges::count(fits, false) != 0) {
    recolor(state, values, fits);
    return false;
  }
  merge_.ways.push_back(std::move(way));
  return true;
}

void Junction::recolor(const State& state, std::span<const Ref> values, const std::vector<bool>& fits) {
  // The items that begin a new color each.
  std::vector<size_t> founders;
  std::vector<uint32_t> colors(items_.size());
  for (size_t i = 0; i < items_.size(); ++i) {
    const Item& item = items_[i];
    const auto founder_if = [&](FunctionRef<bool(size_t)> test) {
      const auto found = std::ranges::find_if(founders, [&](size_t k) {
        return items_[k].color == item.color && values[k]->type == values[i]->type && test(k);
      });
      return found != founders.end() ? colors[*found] : 0;
    };
    const auto is_refined_by = [&](size_t k) {
      return item.owner == Item::Owner::kSource && items_[k].owner == Item::Owner::kTarget &&
             session_.claims.relate(values[i], values[k], state.point, {site_, kMergedValuesDiffer});
    };
    if (values[i] == nullptr) {
      colors[i] = Lessons::kLost;
    } else if (fits[i] && item.wide != nullptr) {
      colors[i] = colors[leaders_[item.wide->index]];
    } else if (fits[i] && !is_own_variable(item.merged)) {
      continue;
    } else if (fits[i] && leaders_[item.merged->index] != i) {
      colors[i] = colors[leaders_[item.merged->index]];
    } else {
      colors[i] = founder_if([&](size_t k) { return values[k] == values[i]; });
      if (colors[i] == 0)
        colors[i] =
            founder_if([&](size_t k) { return may_refine(values[i], values[k]) && is_refined_by(k); });
      if (colors[i] == 0)
        colors[i] = founder_if(
            [&](size_t k) { return may_refine(item.values[0], items_[k].values[0]) && is_refined_by(k); });
      if (colors[i] == 0) colors[i] = color_of_wide_counter(state, i, values, colors);
      if (colors[i] == 0) {
        colors[i] = ++lessons_.color_count;
        founders.push_back(i);
      }
    }
    // Two cells may have one name.
    if (uint32_t& color = lessons_.colors[item.name]; color != Lessons::kLost) color = colors[i];
  }
}

}  // namespace theriac::refine::lockstep
