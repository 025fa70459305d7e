#pragma once

#include <string>

namespace riposte::pack {

/// Every table and column as Markdown: the text of docs/tables.md.
std::string reference_page();

}  // namespace riposte::pack
