#include "host/failover/failover_host.hpp"

#include <fstream>

#include <spdlog/spdlog.h>

#include "core/text.hpp"
#include "host/auth/tokens.hpp"
#include "host/events/event_streams.hpp"
#include "host/failover/failover_thread.hpp"
#include "host/limits.hpp"
#include "host/runtime/resume.hpp"
#include "io/files.hpp"
#include "pack/load/levels.hpp"

namespace riposte::host {

bool FailoverHost::has_room() { return !context_.is_disk_failing() && context_.registry.has_capacity(); }

Result<std::string> FailoverHost::read_recording(const std::string& match, std::uint64_t from, std::size_t count) {
  std::string bytes(count, '\0');
  std::ifstream file(context_.recordings.path_of(match), std::ios::binary);
  if (!file.seekg(static_cast<std::streamoff>(from)).read(bytes.data(), std::ssize(bytes)))
    return Error{"cannot be read"};
  return bytes;
}

Result<bucket::Level> FailoverHost::level_of(const std::string& match) {
  auto blocks = replay::BlockReader::open(context_.recordings.path_of(match));
  const Result<replay::Block> first = blocks ? blocks->next() : blocks.error();
  const std::optional<replay::Header> header = first ? replay::decode_header(first->bytes) : std::nullopt;
  if (!header) return Error{"has no header"};
  if (header->level_name.empty() || !header->level.empty()) return bucket::Level{};
  Result<std::string> bytes =
      io::read_file(pack::level_path(context_.options.data, header->level_name), bucket::max_object_bytes);
  if (!bytes) return bytes.error();
  return bucket::Level{header->level_name, *std::move(bytes)};
}

bool FailoverHost::has_level(const std::string& name) {
  std::error_code absent;
  return std::filesystem::is_regular_file(pack::level_path(context_.options.data, name), absent);
}

bucket::Closing FailoverHost::closing_of(const std::string& match) {
  if (context_.recordings.is_open(match) || !context_.results.result_of(match)) return bucket::Closing::recording;
  const bool is_owed = !context_.options.webhook.empty() && context_.results.is_owed(match);
  return is_owed ? bucket::Closing::announcing : bucket::Closing::done;
}

void FailoverHost::warn(const std::string& text) { spdlog::warn("{}", printable(text)); }

void FailoverHost::take_up(const std::string& match, bucket::Journal journal, bool keeps_file, bucket::Level level) {
  resumers_.post(match, [this, match, journal = std::make_shared<bucket::Journal>(std::move(journal)), keeps_file,
                         level = std::move(level)] {
    try {
      journal->entries == 0 ? begin_journal(match) : go_on_with(match, *journal, keeps_file, level);
    } catch (const std::exception& fault) {
      spdlog::error("match {} cannot be taken up: {}", match, printable(fault.what()));
      if (!context_.registry.find(match)) release(match);
    }
    context_.registry.end_resuming(match);
  });
}

/// The store is new to this data folder, or its server died before the match's first entry was stored.
void FailoverHost::begin_journal(const std::string& match) {
  resume_match(context_, match, [&](std::uint64_t /*size*/) {
    const auto made = context_.results.registration_of(match).value_or(store::Results::MatchRegistration{});
    context_.recordings.then([this, match, made] {
      context_.failover->post([match, made](bucket::Failover& failover) {
        failover.begin(match, {made.key, made.fingerprint, made.token_key});
      });
    });
  });
}

void FailoverHost::go_on_with(const std::string& match, const bucket::Journal& journal, bool keeps_file,
                              const bucket::Level& level) {
  Result<> ready = write_files(match, journal, keeps_file, level);
  if (ready) ready = book(match, journal);
  if (!ready) {
    spdlog::error("match {} cannot be taken up: {}", match, ready.error().message);
    context_.result_writer.suspect_disk();
    return release(match);
  }
  spdlog::info("adopted match {}", match);
  context_.metrics.adopted.Increment();
  bool is_resumed = false;
  const auto follow = [&](std::uint64_t size) {
    is_resumed = true;
    context_.recordings.then([this, match, size] {
      context_.failover->post([match, size](bucket::Failover& failover) { failover.resume(match, size); });
    });
  };
  if (!replay::is_closed(context_.recordings.path_of(match))) resume_match(context_, match, follow);
  if (is_resumed) return;
  // It stays here as offline, so that the backend can end it. None of its journal is cut.
  static_cast<void>(book(match, journal));
  follow(journal.recording.size());
}

Result<> FailoverHost::write_files(const std::string& match, const bucket::Journal& journal, bool keeps_file,
                                   const bucket::Level& level) {
  const ByteView level_bytes(reinterpret_cast<const std::uint8_t*>(level.bytes.data()), level.bytes.size());
  io::Drafts drafts;
  if (!level.name.empty()) {
    if (Result<> drafted = pack::draft_level(context_.options.data, level_bytes, drafts); !drafted) return drafted;
  }
  if (!keeps_file) {
    context_.recordings.discard(match, place_for_fork(match));
    context_.recordings.wait_until_written(net::Clock::now() + std::chrono::hours(1));
    context_.recordings.exempt_from_pruning(match);
    if (const auto draft = drafts.add(context_.recordings.path_of(match), journal.recording); !draft)
      return draft.error();
  }
  return drafts.commit_without_copies();
}

Result<> FailoverHost::book(const std::string& match, const bucket::Journal& journal) {
  const std::scoped_lock lock(context_.admission);
  const bucket::Registration& made = journal.registration;
  Result<> booked = Done{};
  if (!context_.results.is_booked(match)) {
    // Another match may have been made here with the same key.
    const std::string key = context_.results.registration_with(made.key) ? "" : made.key;
    booked = context_.results.register_match({match, key, made.fingerprint, made.token_key});
  }
  return booked && !journal.last.result.empty() ? context_.result_writer.take_over(match, journal.last.result) : booked;
}

void FailoverHost::release(const std::string& match) {
  context_.recordings.then(
      [this, match] { context_.failover->post([match](bucket::Failover& failover) { failover.release(match); }); });
}

void FailoverHost::hand_over(const std::string& match, const bucket::ServerAddress& taker) {
  context_.registry.when_resumed(match, [this, match, taker] {
    const std::shared_ptr<Runner> runner = context_.registry.find(match);
    if (!runner && context_.result_writer.is_waiting(match)) return;
    context_.registry.set_leaving(match, true);
    if (!runner) return release(match);
    runner->hand_over(taker.url, [this, match](bool is_suspended) {
      // If not, it is over, and has its result to store.
      is_suspended ? release(match) : context_.registry.set_leaving(match, false);
    });
  });
}

void FailoverHost::give_up(const std::string& match, const bucket::ServerAddress& successor, bool was_released) {
  const std::string where = successor.name.empty() ? "" : " to the server " + successor.name;
  if (was_released) spdlog::info("match {} is handed over{}", match, where);
  if (!was_released) spdlog::warn("match {} is lost{}, and is given up here", match, where);
  (was_released ? context_.metrics.handed_over : context_.metrics.lost).Increment();
  context_.registry.set_leaving(match, true);
  context_.registry.when_resumed(match, [this, match, successor, was_released] {
    for (const std::shared_ptr<Runner>& delayed : context_.registry.delayed_views_of(match))
      delayed->give_up(successor.url, [] {});
    const auto forget_it = [this, match, successor, was_released] { forget(match, successor, was_released); };
    const std::shared_ptr<Runner> runner = context_.registry.find(match);
    runner ? runner->give_up(successor.url, forget_it) : forget_it();
  });
}

void FailoverHost::forget(const std::string& match, const bucket::ServerAddress& successor, bool was_released) {
  context_.event_streams.end_all(match, successor);
  context_.recordings.discard(match, was_released ? std::filesystem::path() : place_for_fork(match));
  context_.recordings.then([this, match] {
    static_cast<void>(context_.results.unbook(match));
    context_.registry.set_leaving(match, false);
    context_.failover->post([match](bucket::Failover& failover) { failover.forget(match); });
  });
}

/// It has play that no longer counts, but that someone may want to see.
std::filesystem::path FailoverHost::place_for_fork(const std::string& match) const {
  return context_.options.data / "cut" / fmt::format("{}.lost-{}.rpl", match, unix_now());
}

}  // namespace riposte::host
