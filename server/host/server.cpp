#include "host/server.hpp"

#include <csignal>

#include <spdlog/spdlog.h>

#include "core/text.hpp"
#include "core/version.hpp"
#include "host/data_folder.hpp"
#include "host/practice_runner.hpp"
#include "net/listener.hpp"

namespace riposte::host {
namespace {

/// How long a shutdown waits for goodbyes to reach clients.
constexpr std::chrono::seconds farewell_time{1};

net::Response answer(const net::Request& request) {
  if (request.path() != "/healthz") return {404, "not found\n"};
  if (request.method != "GET") return {405, "only GET and HEAD are allowed here\n"};
  return {200, "ok\n"};
}

Result<std::unique_ptr<net::Listener>> listen(net::Loop& loop, const char* role, const std::string& address,
                                              std::uint16_t port, net::Service service) {
  auto opened = net::Listener::open(loop, address, port, std::move(service));
  if (auto* listener = std::get_if<std::unique_ptr<net::Listener>>(&opened)) return std::move(*listener);
  return Error{fmt::format("cannot open the {} port, {} on {}: {}", role, port, in_quotes(address),
                           std::get<std::string>(opened))};
}

Result<match::Setting> find_setting(const Options& options, const sim::Definitions& definitions) {
  const auto arena = sim::find_id(definitions.arenas, options.arena);
  const auto mode = sim::find_id(definitions.modes, options.mode);
  if (arena && mode) return match::Setting{*arena, *mode};
  const std::string& id = arena ? options.mode : options.arena;
  return Error{fmt::format("the pack has no {} {}{}", arena ? "mode" : "arena", in_quotes(id),
                           did_you_mean(id, arena ? sim::ids_of(definitions.modes) : sim::ids_of(definitions.arenas)))};
}

}  // namespace

/// In order of dependence: each part is destroyed before those that it uses.
struct Server::Parts {
  explicit Parts(const std::filesystem::path& replays) : archive(replays) {}

  void admit(const std::shared_ptr<net::Connection>& connection) {
    if (runner && !stopping) return worker.loop().post([this, connection] { runner->adopt(connection); });
    const char* reason = stopping ? "the server is shutting down" : "this server has no practice match";
    connection->send(wire::encode(wire::Refusal{wire::ErrorCode::no_such_match, reason}));
    connection->close();
  }

  std::unique_ptr<DataFolder> data;
  net::Loop sockets;
  Archive archive;
  Worker worker;
  std::unique_ptr<PracticeRunner> runner;
  std::unique_ptr<net::Listener> game;
  std::unique_ptr<net::Listener> admin;
  std::uint16_t port = 0;
  std::uint16_t admin_port = 0;
  bool stopping = false;
};

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Server::~Server() = default;

Result<std::unique_ptr<Server>> Server::open(const Options& options, pack::Pack pack) {
  const auto content = replay::make_content(std::move(pack), options.tick_rate);
  const auto setting = find_setting(options, content->definitions);
  if (!setting) return setting.error();
  auto parts = std::make_unique<Parts>(DataFolder::replays_in(options.data));
  const auto admit = [&parts = *parts](const std::shared_ptr<net::Connection>& connection) { parts.admit(connection); };
  auto game =
      listen(parts->sockets, "game", options.bind, options.port, {answer, admit, wire::max_client_message_bytes});
  if (!game) return game.error();
  parts->game = *std::move(game);
  parts->port = parts->game->port();
  auto admin = listen(parts->sockets, "admin", options.admin_bind, options.admin_port, {answer});
  if (!admin) return admin.error();
  parts->admin = *std::move(admin);
  parts->admin_port = parts->admin->port();

  const bool practice = options.practice.value_or(parts->game->is_loopback());
  if (practice && content->definitions.unit_types.empty())
    return Error{"the pack has no units, so there can be no practice match"};
  auto data = DataFolder::take(options.data);
  if (!data) return data.error();
  parts->data = *std::move(data);
  if (options.retention.is_set()) parts->archive.keep_to(options.retention);
  parts->sockets.catch_signals([&sockets = parts->sockets](int signal) {
    spdlog::info("stopping on {}", signal == SIGINT ? "SIGINT" : "SIGTERM");
    sockets.stop();
  });

  spdlog::info("Riposte {}, pack {}, {} ticks a second", release_version, to_hex(content->pack.hash()),
               options.tick_rate);
  spdlog::info("admin port: http://{}", parts->admin->authority());
  if (practice) {
    parts->runner = std::make_unique<PracticeRunner>(parts->worker.loop(), content, *setting, parts->archive);
  }
  spdlog::info("game port: ws://{} ({})", parts->game->authority(),
               practice ? "the practice match is open" : "no practice match; --practice opens one to anyone");
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

std::uint16_t Server::port() const { return parts_->port; }
std::uint16_t Server::admin_port() const { return parts_->admin_port; }
void Server::stop() { parts_->sockets.stop(); }

void Server::run() {
  Parts& parts = *parts_;
  parts.sockets.run();

  parts.stopping = true;
  parts.game.reset();
  parts.admin.reset();
  if (parts.runner) parts.worker.loop().post([&] { parts.runner->close(); });
  parts.worker.finish();
  parts.archive.finish();
  parts.data.reset();
  parts.sockets.finish();
  parts.sockets.run_for(farewell_time);
}

}  // namespace riposte::host
