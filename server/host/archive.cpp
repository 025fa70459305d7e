#include "host/archive.hpp"

#include <spdlog/spdlog.h>

namespace riposte::host {

void Archive::submit(match::Recorded recorded) {
  if (backlog_bytes_ > max_archive_backlog_bytes) return cut_short(recorded.match, "the disk cannot keep up");
  backlog_bytes_ += recorded.block.bytes.size();
  worker_.loop().post([this, recorded = std::move(recorded)] {
    write(recorded);
    backlog_bytes_ -= recorded.block.bytes.size();
  });
}

void Archive::cut_short(const std::string& match, const char* cause) {
  worker_.loop().post([this, match, cause] {
    if (files_.contains(match)) abandon(match, cause);
  });
}

void Archive::keep_to(const Retention& retention) {
  worker_.loop().post([this, retention] { keep_pruning(retention); });
}

void Archive::finish() {
  worker_.loop().post([this] {
    is_finishing_ = true;
    pruning_.cancel();
  });
  worker_.finish();
}

void Archive::keep_pruning(const Retention& retention) {
  if (is_finishing_) return;
  std::set<std::string> open;
  for (const auto& entry : files_) open.insert(entry.first);
  prune(folder_, retention, open, std::filesystem::file_time_type::clock::now());
  pruning_.at(net::Clock::now() + std::chrono::minutes(1), [this, retention] { keep_pruning(retention); });
}

void Archive::write(const match::Recorded& recorded) {
  const auto path = [&] { return folder_ / (recorded.match + ".rpl"); };
  if (recorded.block.kind == replay::BlockKind::header) {
    auto created = replay::BlockWriter::create(path(), replay::BlockWriter::Existing::refuse);
    if (!created) return abandon(recorded.match, created.error().message);
    files_.emplace(recorded.match, *std::move(created));
    spdlog::info("recording to {}", path().string());
  }
  const auto file = files_.find(recorded.match);
  if (file == files_.end()) return;
  if (const auto written = file->second.append(recorded.block, compressor_); !written) {
    return abandon(recorded.match, written.error().message);
  }
  if (recorded.block.kind == replay::BlockKind::ending) {
    files_.erase(file);
    spdlog::info("closed the recording {}", path().string());
  }
}

void Archive::abandon(const std::string& match, const std::string& cause) {
  spdlog::error("the rest of match {} is not recorded: {}", match, cause);
  files_.erase(match);
}

}  // namespace riposte::host
