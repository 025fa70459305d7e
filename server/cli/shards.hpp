#pragma once

#include "core/result.hpp"
#include "report/json.hpp"

// Splitting a command's work among processes, each of which writes a report, and merging those.

namespace riposte::cli {

struct Sharding {
  std::size_t index = 0;
  std::size_t count = 0;  ///< 0: this process does all the work.
  std::string out;        ///< The folder for its report.
  std::string merge;      ///< The folder of the reports to merge, in place of any work.

  /// From `INDEX/COUNT`. It gives why it cannot be read, or nothing.
  std::string parse(const std::string& text);
  bool has(std::uint64_t piece) const { return count == 0 || piece % count == index; }
};

/// `work` says all that must be the same for each shard. Errors name the file.
Result<> write_shard(const Sharding& sharding, const report::Json& work, report::Json results);

struct MergedShards {
  report::Json work;
  report::Json results;  ///< Of every shard, in their order.
};

/// It refuses a folder that lacks a shard, or has one of another run.
Result<MergedShards> merge_shards(const std::string& folder, std::string_view command);

}  // namespace riposte::cli
