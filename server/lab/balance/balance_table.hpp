#pragma once

#include "pack/pack.hpp"
#include "report/json.hpp"

namespace riposte::lab {

/// What `run_balance` gave, for a spreadsheet: a row for each side of each matchup.
pack::SourceTable balance_table(const report::Json& balance);

}  // namespace riposte::lab
