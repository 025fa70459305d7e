#pragma once

#include <string>

#include "pack/schema/tables.hpp"

namespace riposte::pack {

/// Every table and column as Markdown: the text of docs/reference/tables.md.
std::string reference_page();

/// What that page says of one column, as plain text.
std::string note_on(const Column& column);

}  // namespace riposte::pack
