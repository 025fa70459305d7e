#pragma once

#include <string>

namespace riposte::pack {

/// The SQLite schema of the tables as they are described: the text of schema/pack.sql.
std::string sql_schema();

}  // namespace riposte::pack
