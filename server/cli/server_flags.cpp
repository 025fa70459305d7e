#include <set>

#include <fmt/format.h>

#include "bucket/limits.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "lab/limits.hpp"
#include "match/limits.hpp"

namespace riposte::cli {
namespace {

std::string refuse_non_boolean(const std::string& text) {
  const std::set<std::string> words{"true", "false", "yes", "no", "on", "off", "1", "0"};
  return words.contains(ascii_lower(text)) ? "" : in_quotes(text) + " is not true or false";
}

void add_secret(CLI::App& to, const std::string& name, host::SecretSource& source, const std::string& about) {
  to.add_option("--" + name, source.text, about + "; left out, DIR/" + name)->check([](const std::string& text) {
    return text.empty() ? "it is empty" : "";
  });
  add_path(to, "--" + name + "-file", source.file, "A file that holds it");
}

/// Lets each option that a command has so far come from RIPOSTE_<OPTION>. CLI11 can do that too, but it cannot pass
/// over a value, and its errors name a flag that no one gave.
class Variables {
 public:
  void add_all(CLI::App& command) {
    for (CLI::Option* option : command.get_options()) {
      if (option == command.get_help_ptr()) continue;
      std::string name = "RIPOSTE_" + option->get_lnames().front();
      for (char& c : name) c = c == '-' ? '_' : static_cast<char>(std::toupper(c));
      option->description(option->get_description() + " [" + name + ']');
      options_.emplace_back(name, option);
    }
  }

  Exit run(const Action& action) const {
    std::vector<std::string> used;
    for (const auto& [name, option] : options_) {
      const char* value = std::getenv(name.c_str());
      if (option->count() > 0 || value == nullptr || *value == '\0' || is_service_link(name, value)) continue;
      try {
        option->add_result(value)->run_callback();
      } catch (const CLI::Error& error) {
        return refuse(name, {error.what()});
      }
      used.push_back(fmt::format("{} by {}", option->get_name(), name));
    }
    const Exit exit = action();
    if (exit == Exit::bad_input && !used.empty())
      complain(fmt::format("the environment sets {}", fmt::join(used, ", ")));
    return exit;
  }

 private:
  /// Kubernetes sets NAME_PORT=tcp://ADDRESS:PORT in every pod, for each Service of its namespace.
  static bool is_service_link(std::string_view name, std::string_view value) {
    return name.ends_with("_PORT") &&
           (value.starts_with("tcp://") || value.starts_with("udp://") || value.starts_with("sctp://"));
  }

  std::vector<std::pair<std::string, CLI::Option*>> options_;
};

void add_admin_port(CLI::App& to, host::Options& server) {
  to.add_option("--admin-bind", server.admin_bind, "The admin port's address")->capture_default_str();
  add_whole(to, "--admin-port", server.admin_port, "The admin port; to serve, 0 picks a free one", 0, 65'535);
  to.add_flag("--admin-tls", server.admin_tls, "The admin port has TLS too")->check(refuse_non_boolean);
}

void add_ports(CLI::App& serve, host::Options& server) {
  serve.add_option("--bind", server.bind, "The game port's address")->capture_default_str();
  add_whole(serve, "--port", server.port, "The game port, for TCP and UDP; 0 picks a free one", 0, 65'535);
  serve.add_flag("--udp,!--no-udp", server.udp, "Whether clients may move their game traffic to UDP; by default, yes")
      ->check(refuse_non_boolean);
  add_path(serve, "--tls-cert", server.tls_cert, "A PEM certificate chain, to serve the game port over TLS");
  add_path(serve, "--tls-key", server.tls_key, "Its PEM private key");
  serve.add_flag("--tls-proxy", server.tls_proxy, "A proxy provides TLS for the game port")->check(refuse_non_boolean);
  serve
      .add_flag("--trusted-network", server.trusted_network,
                "No stranger can listen on the network, so neither port needs TLS")
      ->check(refuse_non_boolean);
  serve
      .add_option_function<std::string>(
          "--simulate-latency",
          [&server](const std::string& text) { server.simulated_network = *host::parse_conditions(text); },
          "For testing, give every client this round trip, as in 150ms or 150ms,jitter=20ms,loss=2%")
      ->check([](const std::string& text) { return host::parse_conditions(text).error().message; })
      ->type_name("DELAY");
  serve
      .add_option("--public-url", server.public_url,
                  "The URL at which players reach this server, for others to send them to")
      ->type_name("URL");
  serve
      .add_option("--public-admin-url", server.public_admin_url, "Likewise that at which your backend reaches its API")
      ->type_name("URL");
  serve
      .add_option("--udp-address", server.udp_address,
                  "Where clients are to send UDP; left out, where they have connected")
      ->type_name("[HOST]:PORT");
  add_admin_port(serve, server);
  serve
      .add_flag("--admin-trusted", server.admin_trusted,
                "The admin port needs no TLS: a proxy provides it, or no stranger can listen there")
      ->check(refuse_non_boolean);
  add_secret(serve, "admin-key", server.admin_key, "The API's bearer key");
  add_secret(serve, "token-secret", server.token_secret, "What join tokens are signed with");
}

void add_matches(CLI::App& serve, host::Options& server) {
  add_whole(serve, "--tick-rate", server.tick_rate, "Ticks a second, unless a match says", sim::min_tick_rate,
            sim::max_tick_rate);
  add_whole(serve, "--snapshot-rate", server.snapshot_rate, "Snapshots a second, likewise; at most one a tick", 1,
            sim::max_tick_rate);
  add_whole(serve, "--interest-radius", server.interest_radius,
            "Metres that a player sees, likewise; left out, no limit", 0, sim::world_reach_metres);
  add_whole(serve, "--workers", server.workers, "Threads for matches; left out, one for each core that it may use", 1,
            1024);
  add_whole(serve, "--max-matches", server.max_matches, "The most matches at a time", 1, 1'000'000);
  add_whole(serve, "--drain-seconds", server.drain_seconds,
            "How long matches may play on after SIGTERM; left out, not at all", 0, 86'400);
  add_whole(serve, "--idle-seconds", server.idle_seconds,
            "Under Agones, how long an allocated server may have no match before it shuts down", 0, 86'400);
  serve
      .add_flag_function(
          "--practice,!--no-practice", [&server](std::int64_t votes) { server.practice = votes > 0; },
          "Open a practice match to anyone who connects; by default, only on loopback with no proxy")
      ->check(refuse_non_boolean);
  serve.add_option("--arena", server.arena, "The practice match's arena; left out, an open floor")->type_name("ID");
  serve.add_option("--mode", server.mode, "The practice match's mode; left out, none")->type_name("ID");
}

void add_storage(CLI::App& serve, host::Options& server) {
  add_path(serve, "--data", server.data, "The folder for recordings, results and secrets")
      ->type_name("DIR")
      ->default_str(server.data.string());
  add_whole(serve, "--keep-days", server.retention.days, "Delete recordings after this many days; left out, never", 1,
            36'500);
  add_whole(serve, "--keep-mib", server.retention.mebibytes,
            "Delete the oldest recordings beyond this size; left out, none", 1, 1'000'000'000);
  add_whole(serve, "--keep-practice-mib", server.retention.practice_mebibytes,
            "Delete the oldest recordings of practice beyond this size", 1, 1'000'000'000);
  serve.add_option("--webhook", server.webhook, "Post each result here")->type_name("URL");
  add_secret(serve, "webhook-secret", server.webhook_secret, "What those posts are signed with");
  add_path(serve, "--webhook-ca", server.webhook_ca, "PEM certificates to trust for it; left out, the system's");
  serve.add_flag("--log-json", server.log_json, "Write the log as JSON Lines")->check(refuse_non_boolean);
}

void add_store(CLI::App& serve, ServeOptions& options) {
  serve
      .add_option("--store", options.store, "Also keep matches in this bucket, from which other servers can adopt them")
      ->check(refuse_empty)
      ->type_name("s3://BUCKET/PREFIX");
  add_whole(serve, "--store-interval", options.server.store_interval, "Milliseconds between a match's writes to it",
            200, static_cast<int>(bucket::max_store_interval.count()));
  serve
      .add_flag("--adopt,!--no-adopt", options.server.adopts,
                "Whether it adopts matches without being told to; by default, yes")
      ->check(refuse_non_boolean);
}

void add_serve(CLI::App& app, Action& chosen) {
  const auto options = std::make_shared<ServeOptions>();
  const auto variables = std::make_shared<Variables>();
  CLI::App& serve = add_command(
      app, {"serve", "Serve matches, and record them", "serve --content my-pack --port 7777"},
      [=] { return variables->run([&] { return cli::serve(*options); }); }, chosen);
  add_pack(serve, options->content);
  serve.add_flag("--watch", options->watch, "Reload the pack when it is saved, and restart the practice match")
      ->check(refuse_non_boolean);
  add_ports(serve, options->server);
  add_matches(serve, options->server);
  add_storage(serve, options->server);
  add_store(serve, *options);
  variables->add_all(serve);
}

void add_health(CLI::App& app, Action& chosen) {
  const auto options = std::make_shared<HealthOptions>();
  const auto variables = std::make_shared<Variables>();
  CLI::App& health = add_command(
      app, {"health", "Ask a server whether it is up, and exit with 1 if it is not", "health --ready"},
      [=] { return variables->run([&] { return cli::health(*options); }); }, chosen);
  add_admin_port(health, options->server);
  variables->add_all(health);
  health.add_flag("--ready", options->ready, "Ask whether it takes matches");
  add_json(health, options->json);
}

void add_token(CLI::App& app, Action& chosen) {
  const auto options = std::make_shared<TokenOptions>();
  const auto variables = std::make_shared<Variables>();
  CLI::App& token = add_command(
      app, {"token", "Mint a join token", "token --match finals --seat 1"},
      [=] { return variables->run([&] { return cli::token(*options); }); }, chosen);
  add_path(token, "--data", options->data, "The server's data folder")
      ->type_name("DIR")
      ->default_str(options->data.string());
  add_secret(token, "token-secret", options->secret, "What to sign it with");
  variables->add_all(token);
  token.add_option("--match", options->match, "The match")->type_name("ID")->required();
  add_whole(token, "--seat", options->seat, "The seat that it grants", 1, 65'535);
  CLI::Option* spectator = token.add_flag("--spectator", options->spectator, "It grants only watching");
  add_whole(token, "--team", options->team, "The spectator sees only what this team sees", 0, 65'535)
      ->default_str("")
      ->needs(spectator);
  add_whole(token, "--delay", options->delay, "The spectator is this many seconds behind", 0,
            match::max_spectator_delay)
      ->needs(spectator);
  add_whole(token, "--seconds", options->seconds, "How long it lasts", 1, 31'536'000);
  add_json(token, options->json);
}

void add_bot(CLI::App& app, Action& chosen) {
  const auto bots = std::make_shared<lab::BotOptions>();
  const auto json = std::make_shared<bool>();
  const auto run = [&app, bots, json] {
    if (!bots->tokens.empty() && app.get_subcommand("bot")->count("--count") == 0)
      bots->count = static_cast<int>(bots->tokens.size());
    return cli::bot(*bots, *json);
  };
  CLI::App& bot =
      add_command(app, {"bot", "Join a server with bots that fight", "bot ws://127.0.0.1:7777 --count 2 --seconds 10"},
                  run, chosen);
  bot.add_option("url", bots->url, "ws://HOST:PORT, or wss:// for TLS")->required();
  add_whole(bot, "--count", bots->count, "How many bots; with tokens, one for each", 1, lab::max_bots);
  bot.add_option("--seconds", bots->seconds, "How long they play")
      ->check([](const std::string& text) {
        const auto seconds = parse_decimal(text);
        return seconds && seconds->raw > 0 && *seconds <= Decimal::whole(1'000'000)
                   ? ""
                   : "must be above 0, and at most 1000000";
      })
      ->capture_default_str();
  bot.add_option("--match", bots->match, "The match to join; left out, the token's, or the practice match")
      ->type_name("ID");
  bot.add_option("--token", bots->tokens, "A join token; give it once for each bot")->allow_extra_args(false);
  bot.add_flag("--udp", bots->udp, "Move game traffic to UDP, if that works");
  add_path(bot, "--tls-ca", bots->trusted, "PEM certificates to trust; left out, the system's");
  bot.add_option("--unit", bots->unit, "The unit to play; left out, the match chooses")->type_name("ID");
  add_json(bot, *json);
}

}  // namespace

void add_server_commands(CLI::App& app, Action& chosen) {
  for (const auto add : {add_serve, add_health, add_bot, add_token}) add(app, chosen);
}

}  // namespace riposte::cli
