#include "host/server.hpp"

#include <cmath>
#include <csignal>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "core/version.hpp"
#include "host/agones/agones.hpp"
#include "host/api/admin_port.hpp"
#include "host/api/api.hpp"
#include "host/auth/credentials.hpp"
#include "host/auth/join_handler.hpp"
#include "host/auth/tokens.hpp"
#include "host/events/event_streams.hpp"
#include "host/failover/failover_host.hpp"
#include "host/failover/failover_thread.hpp"
#include "host/failover/leave_store.hpp"
#include "host/limits.hpp"
#include "host/option_checks.hpp"
#include "host/runtime/drain.hpp"
#include "host/runtime/reload.hpp"
#include "host/runtime/resume.hpp"
#include "host/storage/data_folder.hpp"
#include "host/web/page.hpp"

namespace riposte::host {
namespace {

/// How long a shutdown waits for goodbyes to reach clients.
constexpr std::chrono::seconds farewell_time{1};
constexpr std::chrono::milliseconds watch_interval{150};
constexpr std::chrono::seconds credentials_interval{1};
constexpr std::chrono::milliseconds latency_pump_interval{1};
/// A port that the system picks for TCP may be taken for UDP.
constexpr int free_port_tries = 20;

/// Moves the value into `place`, or gives the reason that there is none after `prefix`.
template <class Value>
Result<> take(std::variant<Value, std::string> made, Value& place, const std::string& prefix = "") {
  if (const auto* fault = std::get_if<std::string>(&made)) return Error{prefix + printable(*fault)};
  place = std::get<Value>(std::move(made));
  return Done{};
}

template <class Value>
Result<> take(Result<Value> made, Value& place) {
  if (!made) return made.error();
  place = *std::move(made);
  return Done{};
}

std::string cannot_open(const char* role, const std::string& address, std::uint16_t port) {
  return fmt::format("cannot open the {} port, {} on {}: ", role, port, in_quotes(address));
}

}  // namespace

class Server::Parts {
 public:
  Parts(Options options, pack::Pack pack) : options_(std::move(options)), packs_(std::move(pack), options_.tick_rate) {}

  /// The ports come before the data folder, so that a server which cannot have them leaves nothing behind.
  Result<> open() {
    for (const auto step : {&Parts::check, &Parts::open_game_port, &Parts::open_admin_port, &Parts::check_ports,
                            &Parts::open_store, &Parts::open_data, &Parts::open_webhook}) {
      if (Result<> done = (this->*step)(); !done) return done;
    }
    if (Result<> synced = DataFolder::sync(options_.data); !synced) return synced;
    start();
    return Done{};
  }

  Result<> run() {
    sockets_.run();
    is_draining_ = true;
    drain_->cancel();
    watching_.cancel();
    reloading_.cancel();
    game_.reset();
    udp_.reset();
    stop_taking_matches();
    const bool has_left_matches = registry_->size() > 0;
    registry_->suspend_all();
    const auto unstored = failover_ ? leave_store(*failover_, *result_writer_, sockets_) : std::vector<std::string>{};
    result_writer_->finish();
    recordings_->finish();
    data_.reset();
    pumping_.cancel();
    if (latency_) latency_->flush();
    sockets_.finish();
    sockets_.run_for(farewell_time);
    if (agones_) agones_->shut_down();
    stop_admin_port();
    event_streams_->stop();
    if (!unstored.empty())
      return Error{fmt::format("the store did not take the last of these matches: {}", fmt::join(unstored, ", "))};
    return report_losses(has_left_matches);
  }

  void drain() {
    sockets_.post([this] {
      if (!is_draining_.exchange(true)) drain_->begin();
    });
  }

  void stop() { sockets_.stop(); }

  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  /// Threads stop before anything that they use goes.
  ~Parts() {
    stop_admin_port();
    stop_taking_matches();
    agones_.reset();
    if (event_streams_) event_streams_->stop();
    if (failover_) failover_->stop();
    if (result_writer_) result_writer_->finish();
    if (recordings_) recordings_->finish();
  }

  std::uint16_t port = 0;
  std::uint16_t admin_port = 0;

 private:
  Result<> check() {
    if (const auto fit = new_practice(options_, packs_.current()); !fit) return fit.error();
    if (Result<> fit = check_options(options_); !fit) return fit;
    return take(credentials_.read_certificate(), tls_);
  }

  Result<> open_game_port() {
    packs_.set_files(options_.find_files(packs_.current()->pack));
    const net::Service service{.on_request =
                                   [this](const net::Request& request, const net::Respond& respond) {
                                     respond(answer_game_port(request, *packs_.files(), options_.store.has_value()));
                                   },
                               .on_connection =
                                   [this](std::shared_ptr<net::Connection> connection) {
                                     join_handler_->admit(std::move(connection), udp_.get());
                                   },
                               .max_message_bytes = wire::max_client_message_bytes,
                               .tls = tls_};
    for (int tries = 1;; ++tries) {
      Result<> opened = take(net::Listener::open(sockets_, options_.bind, options_.port, service), game_,
                             cannot_open("game", options_.bind, options_.port));
      if (!opened) return opened;
      port = game_->port();
      if (!options_.udp) return opened;
      opened = take(net::UdpPort::open(sockets_, options_.bind, port, static_cast<std::size_t>(workers_),
                                       [this] { metrics_.dropped_packets.Increment(); }),
                    udp_, cannot_open("UDP", options_.bind, port));
      if (opened || options_.port != 0 || tries == free_port_tries) return opened;
    }
  }

  Result<> open_admin_port() {
    net::Service service = admin_service(context_, credentials_.admin_key, api_);
    if (options_.admin_tls) service.tls = tls_;
    Result<> opened =
        take(net::Listener::open(admin_sockets_, options_.admin_bind, options_.admin_port, std::move(service)), admin_,
             cannot_open("admin", options_.admin_bind, options_.admin_port));
    if (opened) admin_port = admin_->port();
    return opened;
  }

  Result<> check_ports() { return refuse_clear_text(options_, *game_, *admin_); }

  Result<> open_store() {
    return options_.store ? take(FailoverThread::open(*options_.store, name_, metrics_), failover_) : Done{};
  }

  Result<> open_data() {
    const std::filesystem::path& folder = options_.data;
    Result<> done = take(DataFolder::take(folder), data_);
    if (done) done = credentials_.read_secrets();
    if (done) done = take(store::Results::open(folder / "results.db"), results_);
    return done;
  }

  Result<> open_webhook() {
    if (options_.webhook.empty()) return Done{};
    // The URL may hold a secret of its own, so it is never repeated.
    const std::optional<net::Url> url = net::parse_url(options_.webhook, "http");
    if (!url) return Error{"--webhook must be a URL that starts with http:// or https://, and has no user or password"};
    WebhookTarget& target = webhook_.emplace(WebhookTarget{.url = *url, .secret = &credentials_.webhook_secret});
    return url->is_secure ? take(net::client_tls(options_.webhook_ca), target.tls) : Done{};
  }

  ResultWriter::Commit commit_to_store() {
    if (!failover_) return {};
    return [this](const std::string& match, const std::string& body, const std::function<void(bool)>& done) {
      failover_->post([=](bucket::Failover& failover) { failover.finish(match, body, done); });
    };
  }

  void start_failover() {
    failover_host_ = std::make_unique<FailoverHost>(*context_);
    failover_->start(*failover_host_, {{name_, address_.url(), address_.admin_url()},
                                       bucket::Milliseconds(options_.store_interval),
                                       options_.adopts,
                                       [](std::string_view id) { return is_match_id(id) && !is_practice_id(id); }});
    spdlog::info("store: {}, where this server is {}", printable(options_.store.value_or(bucket::S3Options{}).url()),
                 name_);
  }

  void start() {
    const bool has_practice = opens_practice(options_, *game_);
    recordings_ = std::make_unique<RecordingStore>(DataFolder::replays_in(options_.data), metrics_);
    result_writer_ = std::make_unique<ResultWriter>(*results_, *recordings_, metrics_, webhook_, commit_to_store());
    event_streams_ = std::make_unique<EventStreams>(*recordings_, *results_, failover_.get(), metrics_);
    address_.start(options_, *game_, *admin_);
    registry_ = std::make_unique<MatchRegistry>(workers_, cores_, options_.max_matches,
                                                Services{*recordings_, *result_writer_, metrics_});
    context_ = std::make_unique<ServerContext>(
        ServerContext{options_, credentials_.token_secret, packs_, *results_, *recordings_, *result_writer_, metrics_,
                      *registry_, admission_, is_starting_, is_draining_, address_, *event_streams_, failover_.get()});
    if (options_.simulated_network) simulate_network(*options_.simulated_network);
    join_handler_ = std::make_unique<JoinHandler>(*context_, latency_.get(), api_);
    drain_ = std::make_unique<Drain>(*context_, sockets_);
    catch_signal();
    spdlog::info("Riposte {}, pack {}, {} ticks a second, {} workers", release_version,
                 to_hex(packs_.current()->pack.hash()), options_.tick_rate, workers_);
    log_warnings(*context_);
    if (options_.public_url.empty() && address_.url().empty())
      spdlog::warn(
          "with no --public-url, a match's address is null, so your backend must tell its players where to go");
    resumer_ = resume_matches(*context_, has_practice, [this] {
      // Only now is it known which recordings are still needed.
      recordings_->set_retention(options_.retention);
      is_starting_ = false;
    });
    if (failover_) start_failover();
    watch_credentials();
    admin_thread_ = std::thread([this] { admin_sockets_.run(); });
    if (options_.is_pack_saved) watch_pack();
    if (options_.agones_port != 0) agones_ = std::make_unique<Agones>(*context_, sockets_, api_, [this] { drain(); });

    const bool is_key_its_own = options_.admin_key.text.empty() && options_.admin_key.file.empty();
    spdlog::info("admin port: http{}://{}{}", options_.admin_tls ? "s" : "", admin_->authority(),
                 is_key_its_own ? " (its key is in " + printable((options_.data / "admin-key").string()) + ")" : "");
    spdlog::info("game port: ws{}://{} ({}{})", tls_ ? "s" : "", game_->authority(), udp_ ? "and UDP; " : "",
                 has_practice ? "the practice match is open" : "no practice match; --practice opens one to anyone");
    if (has_practice && has_page()) spdlog::info("play at {}", page_url(*game_, tls_ != nullptr));
  }

  void simulate_network(const NetworkConditions& conditions) {
    spdlog::warn(
        "SIMULATING A BAD NETWORK: --simulate-latency adds a round trip of {} ms, {} ms of jitter and {}% loss for "
        "every client",
        conditions.round_trip.count(), conditions.jitter.count(), to_string(conditions.loss));
    latency_ = std::make_unique<LatencySimulator>(conditions, /*seed=*/0, net::Clock::now);
    pump_latency();
  }

  void pump_latency() {
    if (!game_) return;
    latency_->pump();
    pumping_.at(net::Clock::now() + latency_pump_interval, [this] { pump_latency(); });
  }

  /// It takes its turn with the API's reloads.
  void watch_pack() {
    api_.post(pack_subject, [this] {
      if (options_.is_pack_saved()) reload_pack(*context_, OnReload::start_afresh);
      sockets_.post([this] {
        if (!is_draining_) watching_.at(net::Clock::now() + watch_interval, [this] { watch_pack(); });
      });
    });
  }

  void watch_credentials() {
    reloading_.at(net::Clock::now() + credentials_interval, [this] {
      api_.post("/credentials", [this] {
        const std::shared_ptr<net::TlsContext> tls = credentials_.reload();
        if (tls && options_.admin_tls) admin_sockets_.post([this, tls] { admin_->set_tls(tls); });
        sockets_.post([this, tls] {
          if (tls && game_) game_->set_tls(tls);
          if (game_) watch_credentials();
        });
      });
    });
  }

  void stop_taking_matches() {
    resumer_ = {};
    if (failover_) failover_->post([](bucket::Failover& failover) { failover.drain(); });
    if (failover_host_) failover_host_->finish();
    if (registry_) registry_->abandon_resuming();
    api_.finish();
  }

  /// A second one cuts a drain short.
  void catch_signal() {
    sockets_.catch_signals([this](int signal) {
      spdlog::info("stopping on {}", signal == SIGINT ? "SIGINT" : "SIGTERM");
      if (is_draining_.exchange(true)) {
        drain_->cut_short();
      } else {
        drain_->begin();
      }
      catch_signal();
    });
  }

  Result<> report_losses(bool has_left_matches) const {
    if (recordings_->has_lost_any() || result_writer_->has_waiting())
      return Error{"the disk did not take all that waited for it"};
    if (!agones_ || failover_) return Done{};
    if (result_writer_->owes_results()) {
      for (const store::Results::Delivery& owed : results_->undelivered())
        spdlog::error("the webhook never took this result: {}", results_->result_of(owed.match).value_or(""));
      return Error{"the webhook did not take every result"};
    }
    if (has_left_matches) return Error{"some matches have no result"};
    return Done{};
  }

  void stop_admin_port() {
    admin_sockets_.stop();
    if (admin_thread_.joinable()) admin_thread_.join();
    admin_.reset();
  }

  // In order of dependence: each part is destroyed before those that it uses.
  Options options_;
  double cores_ = cores_available();
  int workers_ = options_.workers > 0 ? options_.workers : static_cast<int>(std::ceil(cores_));
  PackCache packs_;
  Metrics metrics_;
  std::mutex admission_;
  std::atomic<bool> is_starting_ = true;
  std::atomic<bool> is_draining_ = false;
  Credentials credentials_{options_};
  PublicAddress address_;
  std::string name_ = random_hex(8);  ///< In the store. Each run has its own.
  std::optional<WebhookTarget> webhook_;
  std::shared_ptr<net::TlsContext> tls_;
  std::unique_ptr<DataFolder> data_;
  std::unique_ptr<store::Results> results_;
  net::Loop sockets_;
  net::Loop admin_sockets_;
  std::unique_ptr<FailoverThread> failover_;
  std::unique_ptr<RecordingStore> recordings_;
  std::unique_ptr<ResultWriter> result_writer_;
  std::unique_ptr<EventStreams> event_streams_;
  std::unique_ptr<ServerContext> context_;
  std::unique_ptr<FailoverHost> failover_host_;
  std::unique_ptr<MatchRegistry> registry_;
  std::unique_ptr<LatencySimulator> latency_;
  net::Timer pumping_{sockets_};
  std::unique_ptr<JoinHandler> join_handler_;
  std::jthread resumer_;
  CallQueue api_;
  net::Timer watching_{sockets_};
  net::Timer reloading_{sockets_};
  std::unique_ptr<net::UdpPort> udp_;
  std::unique_ptr<net::Listener> game_;
  std::unique_ptr<net::Listener> admin_;
  std::thread admin_thread_;
  std::unique_ptr<Drain> drain_;
  std::unique_ptr<Agones> agones_;
};

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Server::~Server() = default;

Result<std::unique_ptr<Server>> Server::open(const Options& options, pack::Pack pack) {
  auto parts = std::make_unique<Parts>(options, std::move(pack));
  if (const Result<> opened = parts->open(); !opened) return opened.error();
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

std::uint16_t Server::port() const { return parts_->port; }
std::uint16_t Server::admin_port() const { return parts_->admin_port; }
Result<> Server::run() { return parts_->run(); }
void Server::drain() { parts_->drain(); }
void Server::stop() { parts_->stop(); }

}  // namespace riposte::host
