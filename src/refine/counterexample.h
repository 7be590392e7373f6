// Turns a model into something that a person can follow.
#pragma once

#include "refine/query.h"
#include "refine/smt/model.h"
#include "refine/verdict.h"

namespace theriac::refine {

Verdict explain(Query& query, const smt::Model& model, bool replays);

// Nothing if the site is unknown.
std::optional<Place> place_of(Site site, Side side);

}  // namespace theriac::refine
