// Makes the points of the joint run, and finds what their facts say of an expression without a solver.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "refine/lockstep/point.h"

namespace theriac::refine::lockstep {

class Facts {
 public:
  explicit Facts(Expressions& expressions);

  const Point* root() const { return &points_.front(); }
  // A new point without a fact.
  Point* below(const Point* parent);
  // The point at which the condition is known too: the same if it was, and null if it is plainly false.
  const Point* assume(const Point* at, Ref condition);
  const Point* assume_refinement(const Point* at, Ref source, Ref target);

  // A condition that has a truth is also defined.
  std::optional<bool> truth(Ref condition, const Point* at) const { return truth(condition, at, kReach); }
  bool is_assumed_refinement(Ref source, Ref target, const Point* at) const;
  bool is_not_poison(Ref value, const Point* at) const { return is_not_poison(value, at, kReach); }
  // Whether all mentions see the same value, or all see poison.
  bool is_stable(Ref value, const Point* at) const { return is_stable(value, at, kReach); }
  bool is_defined(Ref value, const Point* at) const {
    return is_not_poison(value, at) && is_stable(value, at);
  }
  // The latest `kIsAccessible` of this very address, or null.
  Ref access_to(Ref address, const Point* at) const;
  // Adds the latest few points whose conditions are about the value.
  void find_mentions(Ref value, const Point* at, std::vector<const Point*>& found) const;

  // The points that are made after `mark` must not be used after `forget_since`.
  size_t mark() const { return noted_.size(); }
  void forget_since(size_t mark);

 private:
  // How many operations deep a question or a mention goes.
  static constexpr unsigned kReach = 5;

  enum class Topic : uint8_t { kTruth, kNumber, kNotPoison, kStable, kAccess, kMention, kRefinement };
  struct Note {
    Topic topic;
    const Point* point;
    Ref what;
  };

  void note(Ref subject, Topic topic, const Point* point, Ref what = nullptr);
  const Note* find(Ref subject, Topic topic, const Point* at) const;
  void note_truth(Ref condition, bool value, const Point* point);
  void note_defined(Ref value, bool is_stable, const Point* point, unsigned reach);
  void note_mentions(Ref value, const Point* point, unsigned reach);
  std::optional<bool> truth(Ref condition, const Point* at, unsigned reach) const;
  Ref number_of(Ref value, const Point* at, unsigned reach) const;
  bool is_not_poison(Ref value, const Point* at, unsigned reach) const;
  bool is_stable(Ref value, const Point* at, unsigned reach) const;

  Expressions& expressions_;
  std::deque<Point> points_;
  std::vector<std::vector<Note>> notes_;  // by the id of the subject
  std::vector<uint32_t> noted_;           // the subjects, in the order of their notes
};

}  // namespace theriac::refine::lockstep
