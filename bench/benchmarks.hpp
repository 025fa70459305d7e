#pragma once

#include <vector>

#include "report/text_table.hpp"

// docs/reference/performance.md says what each of these measures. Each gives a table whose first row is its header, and
// throws if the work was not done as described.

namespace riposte::bench {

using Table = std::vector<report::TextRow>;

Table ticks();
Table growth();
Table heap();
Table formulas();
Table parts();
Table misses();
Table moving();
Table paths();
Table sight();
Table payload();
Table fighting();
Table wander();
Table upload();
Table serving();
Table latency();
Table prediction();
Table hosting();
Table workers();
Table admission();
Table capacity();
Table verify();
Table balance();
Table failover();
Table soak();

}  // namespace riposte::bench
