#include <cstdlib>
#include <functional>
#include <set>

#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "core/version.hpp"
#include "lab/limits.hpp"

namespace riposte::cli {
namespace {

std::string refuse_non_boolean(const std::string& text) {
  const std::set<std::string> words{"true", "false", "yes", "no", "on", "off", "1", "0"};
  return words.contains(ascii_lower(text)) ? "" : in_quotes(text) + " is not true or false";
}

/// Declares the commands and their flags, and runs the one that is chosen.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "riposte " + std::string(release_version));
    app_.footer("Exit codes: 0 success, 1 a check found a difference, 2 bad input or usage.");
    add_serve();
    add_bot();
    add_token();
    add_run();
    add_test();
    add_balance();
    add_replay(*app_.add_subcommand("replay", "Check, compare and read recordings"));
    add_content_commands(*app_.add_subcommand("content", "Check, convert and study packs, and bake animations"),
                         chosen_);
  }

  Exit run_with(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? Exit::success : Exit::bad_input;
    }
    if (chosen_) return chosen_();
    std::cerr << app_.help();
    return refuse({"a command is required"});
  }

 private:
  CLI::App& command(CLI::App& parent, const std::string& name, const std::string& about, const std::string& example,
                    Action action) {
    return add_command(parent, {name, about, example}, std::move(action), chosen_);
  }

  void add_json(CLI::App& to) { to.add_flag("--json", json_, "Report as JSON"); }

  static void add_secret(CLI::App& to, const std::string& name, host::SecretSource& source, const std::string& about) {
    to.add_option("--" + name, source.text, about + "; left out, DIR/" + name)->check([](const std::string& text) {
      return text.empty() ? "it is empty" : "";
    });
    add_path(to, "--" + name + "-file", source.file, "A file that holds it");
  }

  static void read_environment(CLI::Option& option) {
    std::string variable = "RIPOSTE_" + option.get_lnames().front();
    for (char& c : variable) c = c == '-' ? '_' : static_cast<char>(std::toupper(c));
    option.envname(variable);
  }

  void add_serve() {
    CLI::App& serve = command(app_, "serve", "Serve matches, and record them", "serve --content my-pack --port 7777",
                              [this] { return cli::serve(content_, watch_, server_); });
    add_pack(serve, content_);
    serve.add_flag("--watch", watch_, "Reload the pack when it is saved, and restart the practice match")
        ->check(refuse_non_boolean);
    add_ports(serve);
    add_matches(serve);
    add_storage(serve);
    for (CLI::Option* option : serve.get_options()) {
      if (option != serve.get_help_ptr()) read_environment(*option);
    }
  }

  void add_ports(CLI::App& serve) {
    serve.add_option("--bind", server_.bind, "The game port's address")->capture_default_str();
    add_whole(serve, "--port", server_.port, "The game port, for TCP and UDP; 0 picks a free one", 0, 65'535);
    serve
        .add_flag("--udp,!--no-udp", server_.udp, "Whether clients may move their game traffic to UDP; by default, yes")
        ->check(refuse_non_boolean);
    add_path(serve, "--tls-cert", server_.tls_cert, "A PEM certificate chain, to serve the game port over TLS");
    add_path(serve, "--tls-key", server_.tls_key, "Its PEM private key");
    serve.add_option("--admin-bind", server_.admin_bind, "The admin port's address")->capture_default_str();
    add_whole(serve, "--admin-port", server_.admin_port, "The admin port; 0 picks a free one", 0, 65'535);
    serve.add_flag("--admin-tls", server_.admin_tls, "Serve the admin port over TLS too")->check(refuse_non_boolean);
    add_secret(serve, "admin-key", server_.admin_key, "The API's bearer key");
    add_secret(serve, "token-secret", server_.token_secret, "What join tokens are signed with");
  }

  void add_matches(CLI::App& serve) {
    add_whole(serve, "--tick-rate", server_.tick_rate, "Ticks a second, unless a match says", sim::min_tick_rate,
              sim::max_tick_rate);
    add_whole(serve, "--snapshot-rate", server_.snapshot_rate, "Snapshots a second, likewise; at most one a tick", 1,
              sim::max_tick_rate);
    add_whole(serve, "--interest-radius", server_.interest_radius,
              "Metres that a player sees, likewise; left out, no limit", 0, sim::world_reach_metres);
    add_whole(serve, "--workers", server_.workers, "Threads for matches; left out, one for each core that it may use",
              1, 1024);
    add_whole(serve, "--max-matches", server_.max_matches, "The most matches at a time", 1, 1'000'000);
    add_whole(serve, "--drain-seconds", server_.drain_seconds,
              "How long matches may play on after SIGTERM; left out, not at all", 0, 86'400);
    serve
        .add_flag_function(
            "--practice,!--no-practice", [this](std::int64_t votes) { server_.practice = votes > 0; },
            "Open a practice match to anyone who connects; by default, only on loopback")
        ->check(refuse_non_boolean);
    serve.add_option("--arena", server_.arena, "The practice match's arena; left out, an open floor")->type_name("ID");
    serve.add_option("--mode", server_.mode, "The practice match's mode; left out, none")->type_name("ID");
  }

  void add_storage(CLI::App& serve) {
    add_path(serve, "--data", server_.data, "The folder for recordings, results and secrets")
        ->type_name("DIR")
        ->default_str(server_.data.string());
    add_whole(serve, "--keep-days", server_.retention.days, "Delete recordings after this many days; left out, never",
              1, 36'500);
    add_whole(serve, "--keep-mib", server_.retention.mebibytes,
              "Delete the oldest recordings beyond this size; left out, none", 1, 1'000'000'000);
    serve.add_option("--webhook", server_.webhook, "Post each result here")->type_name("URL");
    add_secret(serve, "webhook-secret", server_.webhook_secret, "What those posts are signed with");
    add_path(serve, "--webhook-ca", server_.webhook_ca, "PEM certificates to trust for it; left out, the system's");
    serve.add_flag("--log-json", server_.log_json, "Write the log as JSON Lines")->check(refuse_non_boolean);
  }

  void add_token() {
    CLI::App& token = command(app_, "token", "Mint a join token", "token --match finals --seat 1",
                              [this] { return cli::token(token_, json_); });
    add_path(token, "--data", token_.data, "The server's data folder")
        ->type_name("DIR")
        ->default_str(token_.data.string());
    add_secret(token, "token-secret", token_.secret, "What to sign it with");
    for (CLI::Option* option : token.get_options()) {
      if (option != token.get_help_ptr()) read_environment(*option);
    }
    token.add_option("--match", token_.match, "The match")->type_name("ID")->required();
    add_whole(token, "--seat", token_.seat, "The seat that it grants", 1, 65'535);
    token.add_flag("--spectator", token_.spectator, "It grants only watching");
    add_whole(token, "--seconds", token_.seconds, "How long it lasts", 1, 31'536'000);
    add_json(token);
  }

  void add_bot() {
    CLI::App& bot = command(app_, "bot", "Join a server with bots that fight",
                            "bot ws://127.0.0.1:7777 --count 2 --seconds 10", [this] {
                              if (!bots_.tokens.empty() && app_.get_subcommand("bot")->count("--count") == 0)
                                bots_.count = static_cast<int>(bots_.tokens.size());
                              return cli::bot(bots_, json_);
                            });
    bot.add_option("url", bots_.url, "ws://HOST:PORT, or wss:// for TLS")->required();
    add_whole(bot, "--count", bots_.count, "How many bots; with tokens, one for each", 1, lab::max_bots);
    bot.add_option("--seconds", bots_.seconds, "How long they play")
        ->check([](const std::string& text) {
          const auto seconds = parse_decimal(text);
          return seconds && seconds->raw > 0 && *seconds <= Decimal::whole(1'000'000)
                     ? ""
                     : "must be above 0, and at most 1000000";
        })
        ->capture_default_str();
    bot.add_option("--match", bots_.match, "The match to join; left out, the token's, or the practice match")
        ->type_name("ID");
    bot.add_option("--token", bots_.tokens, "A join token; give it once for each bot")->allow_extra_args(false);
    bot.add_flag("--udp", bots_.udp, "Move game traffic to UDP, if that works");
    add_path(bot, "--tls-ca", bots_.trusted, "PEM certificates to trust; left out, the system's");
    bot.add_option("--unit", bots_.unit, "The unit to play; left out, the match chooses")->type_name("ID");
    add_json(bot);
  }

  void add_run() {
    CLI::App& run =
        command(app_, "run", "Play a scripted match, and print its events as JSON Lines",
                "run duel.json --record duel.rpl", [this] { return cli::run(file_, content_, out_, quiet_); });
    run.add_option("scenario", file_, "A scenario's JSON file")->required();
    add_pack(run, content_);
    run.add_option("--record", out_, "Record the match to this file")->check(refuse_empty)->type_name("FILE");
    run.add_flag("--quiet", quiet_, "Print the end line only");
    run.add_flag("--json", json_, "Changes nothing: the output is always JSON Lines");
  }

  void add_checks(CLI::App& to, const std::string& paths, const std::string& content) {
    to.add_option("paths", checks_.paths, paths)->required();
    add_pack(to, checks_.content)->description(content + "; give it again to add a layer");
    add_path(to, "--junit", checks_.junit, "Also write the results here, as JUnit XML");
    add_threads(to, checks_.threads);
    add_json(to);
  }

  static void add_threads(CLI::App& to, int& threads) {
    add_whole(to, "--threads", threads, "Left out, one for each core", 1, 1024);
  }

  void add_test() {
    add_checks(command(app_, "test", "Play scenarios, and check what each expects", "test my-tests --content my-pack",
                       [this] { return cli::test(checks_, json_); }),
               "Scenarios, or folders of them", "The pack; left out, the built-in one");
  }

  void add_balance() {
    CLI::App& balance = command(app_, "balance", "Play AI matches, and report win rates, time to kill and damage",
                                "balance knight lancer --sweep 'attributes[knight].hp=180:260:20' --html report.html",
                                [this] { return cli::balance(balance_, json_); });
    balance.add_option("sides", balance_.sides,
                       "Units, or teams such as knight+mage@3*2, to play each other; left out, all heroes");
    add_pack(balance, balance_.content);
    CLI::Option* against =
        add_layers(balance, "--against", balance_.against, "A second pack, to compare on the same seeds");
    balance.add_option("--sweep", balance_.sweep, "A cell and its values: TABLE[ROW].COLUMN=A,B,C, or =FROM:TO:STEP")
        ->excludes(against);
    CLI::Option* count =
        add_whole(balance, "--count", balance_.count,
                  "Matches in each matchup: 200, or with --precision, at most 100000", 1, lab::max_balance_matches);
    CLI::Option* precision = balance
                                 .add_option("--precision", balance_.precision,
                                             "Play until each win rate is known to within this many percentage points")
                                 ->check([](const std::string& text) {
                                   const auto points = parse_decimal(text);
                                   return points && points->raw >= 100 && *points <= Decimal::whole(50)
                                              ? ""
                                              : "must be a number from 0.01 to 50";
                                 });
    balance.add_option("--seed", balance_.seed, "The seed of each matchup's first match")
        ->transform(in_decimal())
        ->check([](const std::string& text) { return text.size() <= 18 ? "" : "must have at most 18 digits"; })
        ->capture_default_str();
    balance.add_option("--arena", balance_.arena, "Left out, an open floor")->type_name("ID");
    balance.add_option("--mode", balance_.mode, "Left out, until one side is left")->type_name("ID");
    add_whole(balance, "--tick-rate", balance_.tick_rate, "Ticks a second", sim::min_tick_rate, sim::max_tick_rate);
    add_whole(balance, "--seconds", balance_.seconds, "Of play, before a draw (the mode's limit, or 120)", 1, 86'400);
    add_threads(balance, balance_.threads);
    CLI::Option* csv = add_path(balance, "--csv", balance_.csv, "Also write a table here");
    CLI::Option* html = add_path(balance, "--html", balance_.html, "Also write a report here");
    add_path(balance, "--record", balance_.record, "Play only the match of --seed, and record it here")
        ->excludes(count, precision, csv, html);
    add_json(balance);
  }

  void add_moments(CLI::App& replay) {
    constexpr int last_tick = std::numeric_limits<int>::max();
    CLI::App& state =
        command(replay, "state", "Show a recorded match as it was after one tick", "replay state duel.rpl --tick 412",
                [this] { return replay_state(file_, Tick{tick_}, json_); });
    CLI::App& branch = command(replay, "branch", "Write a scenario that takes up a recorded match from one tick",
                               "replay branch duel.rpl --tick 400 --out what-if.json",
                               [this] { return replay_branch(file_, Tick{tick_}, Tick{until_}, out_); });
    for (CLI::App* each : {&state, &branch}) {
      each->add_option("file", file_, "A recording")->required();
      add_whole(*each, "--tick", tick_, "The tick", 0, last_tick)->required();
    }
    add_json(state);
    add_whole(branch, "--until", until_, "Its last tick; left out, the recording's", 0, last_tick)->default_str("");
    add_path(branch, "--out", out_, "A new file; left out, standard output");
  }

  void add_replay(CLI::App& replay) {
    add_checks(command(replay, "verify", "Simulate recordings again, and say what differs",
                       "replay verify riposte-data/replays --content my-pack",
                       [this] { return replay_verify(checks_, json_); }),
               "Recordings, or folders of them", "Play their inputs on these tables, and compare what happens");

    CLI::App& diff = command(replay, "diff", "Compare two recordings", "replay diff before.rpl after.rpl",
                             [this] { return replay_diff(file_, other_file_, json_); });
    diff.add_option("first", file_, "A recording")->required();
    diff.add_option("second", other_file_, "Another")->required();
    add_json(diff);
    add_moments(replay);

    CLI::App& view = command(replay, "view", "Serve a recording, to watch in a browser or in your own game",
                             "replay view duel.rpl --content my-pack",
                             [this] { return replay_view(file_, content_, server_.bind, server_.port); });
    view.add_option("file", file_, "A recording")->required();
    add_pack(view, content_)->description("Also show its inputs played on these tables; give it again to add a layer");
    view.add_option("--bind", server_.bind, "The address. It asks no one for a token.")->capture_default_str();
    add_whole(view, "--port", server_.port, "0 picks a free one", 0, 65'535);

    CLI::App& events = command(replay, "events", "Print what happened, as `run` does", "replay events duel.rpl",
                               [this] { return replay_events(file_); });
    events.add_option("file", file_, "A recording")->required();
    events.add_flag("--json", json_, "Changes nothing: the output is always JSON Lines");

    CLI::App& info = command(replay, "info", "Describe a recording", "replay info duel.rpl",
                             [this] { return replay_info(file_, json_); });
    info.add_option("file", file_, "A recording")->required();
    add_json(info);
  }

  CLI::App app_{"Riposte: a headless, deterministic combat server for action games.", "riposte"};
  Action chosen_;
  host::Options server_;
  lab::BotOptions bots_;
  TokenOptions token_;
  PackChoice content_;
  std::string file_;
  std::string other_file_;
  CheckOptions checks_;
  BalanceOptions balance_;
  std::uint32_t tick_ = 0;
  std::uint32_t until_ = std::numeric_limits<std::uint32_t>::max();
  std::string out_;
  bool json_ = false;
  bool quiet_ = false;
  bool watch_ = false;
};

}  // namespace
}  // namespace riposte::cli

int main(int argc, char** argv) {
  using namespace riposte;
  try {
    const cli::Exit exit = cli::CommandLine().run_with(argc, argv);
    return number(std::cout.flush() ? exit : cli::refuse({"standard output cannot be written"}));
  } catch (const std::exception& failure) {
    std::cerr << "riposte failed: " << failure.what() << '\n';
    return number(cli::Exit::bad_input);
  }
}
