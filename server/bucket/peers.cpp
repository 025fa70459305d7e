#include "bucket/peers.hpp"

#include "bucket/json_fields.hpp"
#include "bucket/keys.hpp"
#include "core/enum_names.hpp"

namespace riposte::bucket {
namespace {

/// The heartbeat of a server that has been gone for so long is deleted. Its matches are found without it.
constexpr Milliseconds forgetting_time{30'000};

std::string heartbeat_key(const std::string& name, ServerState state) {
  return std::string(servers_folder)
      .append(name + '.')
      .append(enum_names<ServerState>.at(static_cast<std::size_t>(state)));
}

}  // namespace

void Peers::advance(ServerState state, const std::function<std::vector<std::string>()>& matches) {
  if (has_left_) return;
  // A heartbeat does not wait for the one before, so that one slow request does not make its server look gone.
  if (std::exchange(state_, state) != state || node_.now >= next_beat_) beat(matches());
  if (!is_looking_ && node_.now >= next_look_) look();
}

void Peers::beat(const std::vector<std::string>& matches) {
  next_beat_ = node_.now + heartbeat_interval;
  const Json body{{"server", address_json(node_.self)}, {"beat", ++beats_}, {"matches", matches}};
  node_.store.send({Verb::put, heartbeat_key(node_.self.name, state_), line_of(body)}, [this](const Answer& answer) {
    if (answer.status == Status::ok && !is_in_touch()) next_look_ = node_.now;
  });
}

void Peers::look() {
  is_looking_ = true;
  next_look_ = node_.now + heartbeat_interval;
  node_.store.list_all(std::string(servers_folder), [this, asked = node_.now](const Answer& answer) {
    is_looking_ = false;
    if (answer.status == Status::ok && !has_left_) take_list(answer.listed, asked);
  });
}

void Peers::take_list(const std::vector<Listed>& listed, Time asked) {
  std::map<std::string, Peer> seen;
  for (const Listed& object : listed) {
    const std::string_view name =
        std::string_view(object.key).substr(std::min(object.key.size(), servers_folder.size()));
    const std::size_t dot = name.rfind('.');
    const std::optional<ServerState> state = enum_named<ServerState>(name.substr(dot + 1));
    if (dot == std::string_view::npos || !state) continue;
    Peer& peer = seen.try_emplace(std::string(name.substr(0, dot)), Peer{*state}).first->second;
    peer.state = std::max(peer.state, *state);
    peer.keys.push_back(object.key);
    peer.tags += object.tag;
  }
  if (const auto own = seen.extract(node_.self.name)) note_own(own.mapped());
  for (auto& [name, peer] : seen) {
    const auto known = peers_.find(name);
    peer.changed = known != peers_.end() && known->second.tags == peer.tags ? known->second.changed : node_.now;
  }
  peers_ = std::move(seen);
  looked_at_ = asked;
  ++looks_;
  for (const auto& [name, peer] : peers_) {
    if (gone_for(name) < forgetting_time) continue;
    for (const std::string& key : peer.keys) node_.store.send({Verb::remove, key}, [](const Answer&) {});
  }
}

void Peers::note_own(const Peer& own) {
  for (const std::string& key : own.keys) {
    if (own.keys.size() > 1 && key != heartbeat_key(node_.self.name, state_))
      node_.store.send({Verb::remove, key}, [](const Answer&) {});
  }
  if (std::exchange(own_tags_, own.tags) == own.tags) return;
  if (!is_in_touch()) trusted_from_ = in_touch_at_ ? node_.now + outage_grace : node_.now;
  in_touch_at_ = node_.now;
}

std::optional<Clock::duration> Peers::gone_for(const std::string& name) const {
  const auto found = peers_.find(name);
  if (found == peers_.end() || !is_in_touch()) return std::nullopt;
  const Clock::duration silence = looked_at_ - std::max(found->second.changed, trusted_from_);
  return silence >= takeover_time - heartbeat_interval / 2 ? std::optional(silence) : std::nullopt;
}

std::vector<std::string> Peers::open_servers() const {
  std::vector<std::string> names;
  for (const auto& [name, peer] : peers_) {
    if (peer.state == ServerState::open && node_.now - peer.changed < cut_off_time) names.push_back(name);
  }
  return names;
}

void Peers::fetch_matches(const std::string& name, std::function<void(std::optional<std::vector<std::string>>)> done) {
  node_.store.send({Verb::get, heartbeat_key(name, peers_.at(name).state)},
                   [done = std::move(done)](const Answer& answer) {
                     if (answer.status != Status::ok) return done(std::nullopt);
                     const Json body = Json::parse(answer.body, nullptr, false);
                     std::vector<std::string> matches;
                     for (const Json& match : field_of(body, "matches")) {
                       if (match.is_string()) matches.push_back(match.get<std::string>());
                     }
                     done(std::move(matches));
                   });
}

void Peers::leave(const std::function<void()>& done) {
  has_left_ = true;
  const auto left = std::make_shared<std::size_t>(enum_names<ServerState>.size());
  for (const ServerState state : {ServerState::open, ServerState::full, ServerState::draining}) {
    node_.store.send({Verb::remove, heartbeat_key(node_.self.name, state)}, [left, done](const Answer&) {
      if (--*left == 0) done();
    });
  }
}

}  // namespace riposte::bucket
