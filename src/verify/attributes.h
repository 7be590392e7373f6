#pragma once

#include <span>

#include "ir/module.h"

namespace theriac {

// Checks the attributes of a function or a call against the types of its result and arguments.
void verify_attributes(const Module& module, uint32_t offset, AttributeListId list, TypeId result,
                       std::span<const TypeId> arguments);

}  // namespace theriac
