// The parts of a module's block, apart from its bodies. Each function writes nothing if its part is empty.
#pragma once

#include <string>

#include "bitcode/write/bit_writer.h"
#include "bitcode/write/enumeration.h"

namespace theriac::bitcode {

void write_types(BitWriter& out, const Enumeration& numbers);
void write_attributes(BitWriter& out, const Enumeration& numbers);
// The records of the module itself: its target, comdats and globals. Their names are appended to the table.
void write_globals(BitWriter& out, const Enumeration& numbers, std::string& string_table);
void write_constants(BitWriter& out, const Enumeration& numbers);
void write_metadata(BitWriter& out, const Enumeration& numbers);

// Pairs of a kind and a node.
void append_attachments(Operands& operands, const Enumeration& numbers, AttachmentsId attachments);
// The operands from the line on. In a function's own record, the scope is one more than its index.
void append_location(Operands& operands, const Enumeration& numbers, const Location& location,
                     uint64_t scope_bias);

}  // namespace theriac::bitcode
