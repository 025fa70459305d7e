#include "bucket/orphan_search.hpp"

#include <algorithm>

#include <xxhash.h>

#include "bucket/keys.hpp"

namespace riposte::bucket {
namespace {

/// From one server's turn at a match to the next's, and how many have a turn.
constexpr Milliseconds turn_time{2000};
constexpr std::ptrdiff_t turns = 3;

constexpr Milliseconds sweep_interval{3000};

std::uint64_t lot_of(const std::string& match, const std::string& server) {
  const std::string both = match + '/' + server;
  return XXH3_64bits(both.data(), both.size());
}

}  // namespace

void OrphanSearch::advance(bool is_open, const std::function<bool(const std::string&)>& is_own) {
  std::erase_if(found_, [&](const auto& entry) { return !is_open || !peers_.is_in_touch() || is_own(entry.first); });
  if (!is_open || !peers_.is_in_touch() || std::exchange(looks_seen_, peers_.looks()) == peers_.looks()) return;
  std::erase_if(passed_over_, [&](const auto& entry) { return entry.second <= node_.now; });
  std::erase_if(read_gone_, [&](const std::string& name) { return !peers_.is_gone(name); });
  for (const auto& [name, peer] : peers_.all()) {
    if (peers_.is_gone(name)) {
      if (read_gone_.insert(name).second) read_heartbeat(name, Motive::owner_gone);
    } else if (peer.state == ServerState::draining) {
      read_heartbeat(name, Motive::owner_draining);
    }
  }
  const std::vector<std::string> others = peers_.open_servers();
  if (!is_sweeping_ && node_.now >= next_sweep_ && (others.empty() || node_.self.name < others.front())) sweep();
}

void OrphanSearch::read_heartbeat(const std::string& name, Motive motive) {
  peers_.fetch_matches(name, [this, name, motive](const std::optional<std::vector<std::string>>& matches) {
    if (!matches) read_gone_.erase(name);
    for (const std::string& match : matches.value_or(std::vector<std::string>())) share_out(match, motive, name);
  });
}

void OrphanSearch::share_out(const std::string& match, Motive motive, const std::string& owner) {
  const std::uint64_t own = lot_of(match, node_.self.name);
  const std::ptrdiff_t turn = std::ranges::count_if(
      peers_.open_servers(), [&](const std::string& server) { return lot_of(match, server) > own; });
  if (turn < turns) add({match, motive, owner, node_.now + turn * turn_time});
}

void OrphanSearch::sweep() {
  is_sweeping_ = true;
  next_sweep_ = node_.now + sweep_interval;
  node_.store.list_all(std::string(live_folder), [this](const Answer& live) {
    struct Sweep {
      std::set<std::string> unlisted;
      std::size_t left = 1;
    };
    const auto state = std::make_shared<Sweep>();
    for (const Listed& object : live.listed)
      state->unlisted.insert(object.key.substr(std::min(object.key.size(), live_folder.size())));
    const auto take = [this, state](const std::optional<std::vector<std::string>>& matches) {
      if (!matches) state->unlisted.clear();
      for (const std::string& match : matches.value_or(std::vector<std::string>())) state->unlisted.erase(match);
      if (--state->left > 0) return;
      is_sweeping_ = false;
      for (const std::string& match : state->unlisted) add({match, Motive::unlisted, "", node_.now});
    };
    for (const auto& entry : peers_.all()) {
      // The others have their turns first.
      if (state->unlisted.empty() || peers_.gone_for(entry.first) > takeover_time + turns * turn_time) continue;
      ++state->left;
      peers_.fetch_matches(entry.first, take);
    }
    take(std::vector<std::string>());
  });
}

void OrphanSearch::add(Orphan orphan) {
  if (passed_over_.contains(orphan.match)) return;
  const auto [place, is_new] = found_.try_emplace(orphan.match, orphan);
  if (!is_new && (orphan.motive != place->second.motive || orphan.due < place->second.due))
    place->second = std::move(orphan);
}

std::optional<OrphanSearch::Orphan> OrphanSearch::take_due() {
  const auto due = std::ranges::find_if(found_, [&](const auto& entry) { return entry.second.due <= node_.now; });
  return due == found_.end() ? std::nullopt : std::optional(std::move(found_.extract(due).mapped()));
}

}  // namespace riposte::bucket
