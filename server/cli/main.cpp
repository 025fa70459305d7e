#include <csignal>
#include <new>

#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "core/version.hpp"
#include "lab/limits.hpp"

namespace riposte::cli {
namespace {

/// Declares the commands and their flags, and runs the one that is chosen.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "riposte " + std::string(release_version));
    app_.footer("Exit codes: 0 success, 1 a check found a difference or a server lost data, 2 bad input or usage.");
    add_server_commands(app_, chosen_);
    add_run();
    add_test();
    add_balance();
    add_replay(add_group(app_, {"replay", "Check, compare and read recordings", "replay verify riposte-data/replays"}));
    add_content_commands(
        add_group(app_, {"content", "Check, convert and study packs, and bake animations", "content check my-pack"}),
        chosen_);
  }

  Exit run_with(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() != 0) withdraw_reports(app_);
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

  void add_run() {
    CLI::App& run = command(app_, "run", "Play a scripted match, and print its events as JSON Lines",
                            "run duel.json --record duel.rpl",
                            [this] { return cli::run(file_, content_, out_, quiet_, explains_); });
    run.add_option("scenario", file_, "A scenario's JSON file")->required();
    add_pack(run, content_);
    run.add_option("--record", out_, "Record the match to this file")->check(refuse_empty)->type_name("FILE");
    CLI::Option* quiet = run.add_flag("--quiet", quiet_, "Print the end line only");
    run.add_flag("--explain", explains_, "Show how each hit's damage came about, and what each rule did")
        ->excludes(quiet);
    run.add_flag("--json", json_, "Changes nothing: the output is always JSON Lines");
  }

  /// Fetches `name` if it is in a store.
  static Exit with_recording(const std::string& name, const std::function<Exit(const RecordingFile&)>& use) {
    const Result<RecordingFile> file = RecordingFile::open(name);
    return file ? use(*file) : refuse(name, file.error());
  }

  Action on_recording(std::function<Exit(const RecordingFile&)> use) {
    return [this, use = std::move(use)] { return with_recording(file_, use); };
  }

  /// It gives `--shard`, `--out` and `--merge`.
  static std::array<CLI::Option*, 3> add_sharding(CLI::App& to, Sharding& sharding) {
    CLI::Option* shard = to.add_option("--shard", "Do only this part of the work, counted from 0, as in 2/8")
                             ->check([&sharding](const std::string& text) { return sharding.parse(text); })
                             ->type_name("INDEX/COUNT");
    CLI::Option* out =
        add_path(to, "--out", sharding.out, "Write the shard's report into this folder, or under this s3:// prefix")
            ->type_name("DIR")
            ->needs(shard);
    CLI::Option* merge =
        add_path(to, "--merge", sharding.merge, "Do no work, but report on that of all the shards there")
            ->type_name("DIR")
            ->excludes(shard);
    return {shard, out, merge};
  }

  void add_checks(CLI::App& to, const std::string& paths, const std::string& content) {
    to.add_option("paths", checks_.paths, paths)->required();
    add_pack(to, checks_.content)->description(content + "; give it again to add a layer");
    add_path(to, "--junit", checks_.junit, "Also write the results here, as JUnit XML");
    add_threads(to, checks_.threads);
    add_json(to, json_);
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
    add_whole(balance, "--seconds", balance_.seconds,
              "Of play, before a draw (the mode's limit or 120; ten times that with rounds)", 1, 86'400);
    add_threads(balance, balance_.threads);
    CLI::Option* csv = add_path(balance, "--csv", balance_.csv, "Also write a table here");
    CLI::Option* html = add_path(balance, "--html", balance_.html, "Also write a report here");
    const auto [shard, out, merge] = add_sharding(balance, balance_.sharding);
    shard->needs(out)->excludes(precision, csv, html);
    merge->excludes(precision);
    add_path(balance, "--record", balance_.record, "Play only the match of --seed, and record it here")
        ->excludes(count, precision, csv, html, shard, merge);
    add_json(balance, json_);
  }

  void add_moments(CLI::App& replay) {
    constexpr int last_tick = std::numeric_limits<int>::max();
    CLI::App& state =
        command(replay, "state", "Show a recorded match as it was after one tick", "replay state duel.rpl --tick 412",
                on_recording([this](const RecordingFile& file) { return replay_state(file, Tick{tick_}, json_); }));
    CLI::App& branch =
        command(replay, "branch", "Write a scenario that takes up a recorded match from one tick",
                "replay branch duel.rpl --tick 400 --out what-if.json", on_recording([this](const RecordingFile& file) {
                  return replay_branch(file, Tick{tick_}, Tick{until_}, out_);
                }));
    for (CLI::App* each : {&state, &branch}) {
      each->add_option("file", file_, "A recording")->required();
      add_whole(*each, "--tick", tick_, "The tick", 0, last_tick)->required();
    }
    add_json(state, json_);
    add_whole(branch, "--until", until_, "Its last tick; left out, the recording's", 0, last_tick)->default_str("");
    add_path(branch, "--out", out_, "A new file; left out, standard output");

    CLI::App& exporting =
        command(replay, "export", "Copy a server's recording, with its level in it",
                "replay export riposte-data/replays/final.rpl --out final.rpl",
                on_recording([this](const RecordingFile& file) { return replay_export(file, out_); }));
    exporting.add_option("file", file_, "A recording")->required();
    add_path(exporting, "--out", out_, "A new file")->required();
  }

  void add_replay(CLI::App& replay) {
    CLI::App& verify = command(replay, "verify", "Simulate recordings again, and say what differs",
                               "replay verify riposte-data/replays --content my-pack",
                               [this] { return replay_verify(checks_, json_); });
    add_checks(verify, "Recordings, or folders of them; each may be s3://BUCKET/KEY",
               "Play their inputs on these tables, and compare what happens");
    verify.get_option("paths")->required(false);
    add_sharding(verify, checks_.sharding).back()->excludes(verify.get_option("--content"));

    CLI::App& diff = command(replay, "diff", "Compare two recordings", "replay diff before.rpl after.rpl",
                             on_recording([this](const RecordingFile& first) {
                               return with_recording(other_file_, [&](const RecordingFile& second) {
                                 return replay_diff(first, second, json_);
                               });
                             }));
    diff.add_option("first", file_, "A recording")->required();
    diff.add_option("second", other_file_, "Another")->required();
    add_json(diff, json_);
    add_moments(replay);

    CLI::App& view = command(replay, "view", "Serve a recording, to watch in a browser or in your own game",
                             "replay view duel.rpl --content my-pack", on_recording([this](const RecordingFile& file) {
                               return replay_view(file, content_, folders_, bind_, port_);
                             }));
    view.add_option("file", file_, "A recording")->required();
    add_pack(view, content_)->description("Also show its inputs played on these tables; give it again to add a layer");
    view.add_option("--files", folders_, "The folder with the models and sounds that the recording's pack names")
        ->check(CLI::ExistingDirectory)
        ->allow_extra_args(false);
    view.add_option("--bind", bind_, "The address. It asks no one for a token.")->capture_default_str();
    add_whole(view, "--port", port_, "0 picks a free one", 0, 65'535);

    CLI::App& events = command(replay, "events", "Print what happened, as `run` does", "replay events duel.rpl",
                               on_recording([](const RecordingFile& file) { return replay_events(file); }));
    events.add_option("file", file_, "A recording")->required();
    events.add_flag("--json", json_, "Changes nothing: the output is always JSON Lines");

    CLI::App& info = command(replay, "info", "Describe a recording", "replay info duel.rpl",
                             on_recording([this](const RecordingFile& file) { return replay_info(file, json_); }));
    info.add_option("file", file_, "A recording")->required();
    add_json(info, json_);
  }

  CLI::App app_{"Riposte: a headless, deterministic combat server for action games.", "riposte"};
  Action chosen_;
  std::string bind_ = host::Options{}.bind;
  std::uint16_t port_ = host::Options{}.port;
  PackChoice content_;
  std::vector<std::string> folders_;
  std::string file_;
  std::string other_file_;
  CheckOptions checks_;
  BalanceOptions balance_;
  std::uint32_t tick_ = 0;
  std::uint32_t until_ = std::numeric_limits<std::uint32_t>::max();
  std::string out_;
  bool json_ = false;
  bool quiet_ = false;
  bool explains_ = false;
};

}  // namespace
}  // namespace riposte::cli

int main(int argc, char** argv) {
  using namespace riposte;
  // The system drops any signal that a container's first process has no handler for.
  if (getpid() == 1) {
    for (const int signal : {SIGINT, SIGTERM})
      static_cast<void>(std::signal(signal, [](int caught) { std::_Exit(128 + caught); }));
  }
  try {
    const cli::Exit exit = cli::CommandLine().run_with(argc, argv);
    return number(std::cout.flush() ? exit : cli::refuse({"standard output cannot be written"}));
  } catch (const std::bad_alloc&) {
    std::cerr << "riposte failed: it needs more memory than this process may use\n";
    return number(cli::Exit::bad_input);
  } catch (const std::exception& failure) {
    std::cerr << "riposte failed: " << failure.what() << '\n';
    return number(cli::Exit::bad_input);
  }
}
