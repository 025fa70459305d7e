// Plays clients/testing/trial, whose README tells the story, through the installed SDK.
// The arguments are the server's URL, and `predicted` or `thin`.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <source_location>

#include <riposte/client.hpp>

namespace {

using namespace riposte;
using namespace std::chrono_literals;
using Where = std::source_location;
using Size = std::array<double, 3>;

void expect(bool holds, Where where = Where::current()) {
  if (holds) return;
  std::cerr << where.file_name() << ':' << where.line() << ": this does not hold\n";
  std::exit(1);
}

class Trial {
 public:
  Trial(client::Client& client, bool predicts) : client_(client), predicts_(predicts) {}

  void check_the_start() {
    expect(!client_.choose("scout") && !standing_.match_variable("ring") && standing_.zones().empty());
    play_until([&] { return picture_.units.size() == 2 && standing_.has_tag(picture_.units[0].unit, "t69"); });
    play_until([&] { return picture_.is_predicted == predicts_; });
    const wire::VisibleUnit& self = session_.world().units[0];
    const wire::VisibleUnit& enemy = session_.world().units[1];
    self_ = self.id;
    enemy_ = enemy.id;
    expect(!self.more_tags.empty() && standing_.has_tag(self, "t00") && !standing_.has_tag(self, "no_such"));
    expect(!standing_.has_tag(enemy, "t00") && !standing_.has_tag(enemy, "t69"));

    expect(standing_.match_variable("ring") == 1 && standing_.match_variable("zero") == 0);
    for (const char* id : {"secret", "banked", "no_such"}) expect(!standing_.match_variable(id));
    expect(standing_.team_variable("banked", 2) == 0 && standing_.unit_variable("marks", enemy_) == 0);
    expect(standing_.team_variable("plan", 1) == 3 && !standing_.team_variable("plan", 2));
    expect(standing_.unit_variable("gold", self_) == -2.5 && !standing_.unit_variable("gold", enemy_));
    expect(!standing_.unit_variable("plan", self_) && !standing_.team_variable("gold", 1));

    const double played = 1.0 * number(session_.world().tick) / session_.welcome().tick_rate;
    expect(std::abs(standing_.seconds_left("dusk").value_or(0) + played - 600) < 0.1);
    expect(standing_.seconds_left("dusk", 1e6) == 0 && !standing_.seconds_left("doom"));

    const client::Zone gate = zone("gate");
    expect(gate.shape == wire::ZoneKind::box && gate.base[0] == 22 && gate.yaw == 90 && gate.size == Size{60, 3, 36});
    expect(zone("ring").size == Size{8, 2, 8} && zone("mist").size == Size{2, 3, 4} && !zone("mist").scale);
  }

  void choose_the_scout() {
    expect(standing_.loadouts().size() == session_.description().loadouts.size() - 1 && !client_.choose("elsewhere"));
    const Result<> misspelt = client_.choose("scuot");
    expect(!misspelt && misspelt.error().message.starts_with(R"(this match has no loadout "scuot"; it offers )"));
    expect(misspelt.error().message.ends_with(", scout"));
    expect(static_cast<bool>(client_.choose("locked")));
    const Event refusal = hear(EventKind::loadout, &Event::from, number(LoadoutOutcome::refused));
    expect(session_.description().loadouts.at(refusal.subject - 1).id == "locked");
    expect(static_cast<bool>(client_.choose("scout")));
    play_until([&] { return standing_.next_loadout() != nullptr; });
    expect(standing_.next_loadout()->id == "scout" && standing_.loadout() == nullptr);
  }

  void end_the_first_round() {
    controls_.move_x = wire::full_move;
    play_until([&] { return session_.world().scoreboard.phase == wire::Phase::between_rounds; });
    controls_.move_x = 0;
    expect(standing_.round() == 1 && !standing_.seconds_left("dusk"));
    expect(standing_.team_variable("banked", 1) == 4 && standing_.unit_variable("marks", self_) == 1);
    expect(zone("ring").size == Size{4, 2, 4} && zone("ring").scale == 0.5);
    expect(hear(EventKind::score, &Event::amount, 2).from == 1);
    hear(EventKind::round_end, &Event::amount, 1);
  }

  void begin_the_second_round() {
    hear(EventKind::round, &Event::amount, 2);
    expect(hear(EventKind::team, &Event::unit, self_).amount == 3);
    play_until([&] { return picture_.units.at(0).unit.team == 3 && session_.seats().at(1).team == 3; });
    expect(session_.description().unit_types.at(picture_.units.at(0).unit.type).id == "archer");
    expect(standing_.round() == 2 && standing_.next_loadout() == nullptr);
    expect(standing_.loadout() != nullptr && standing_.loadout()->id == "scout");
    expect(picture_.is_predicted == predicts_);
  }

  void win_by_an_assist() {
    controls_.move_x = wire::full_move;
    expect(session_.description().cues.at(hear(EventKind::cue, &Event::unit, UnitId::none).subject) == "doom_falls");
    expect(hear(EventKind::assist, &Event::unit, self_).other == enemy_);
    play_until([&] { return session_.world().scoreboard.phase == wire::Phase::over; });
    expect(session_.world().scoreboard.figures.at(0).assists == 1);
  }

 private:
  void play_until(const auto& holds, Where where = Where::current()) {
    for (const auto end = std::chrono::steady_clock::now() + 60s; !holds();) {
      expect(!session_.is_over() && std::chrono::steady_clock::now() < end, where);
      client_.wait(std::chrono::steady_clock::now() + 10ms);
      for (const Event& event : session_.take_events()) events_.push_back(event);
      client_.send(controls_);
      picture_ = client_.picture();
    }
  }

  template <class Field>
  Event hear(EventKind kind, Field Event::*field, std::type_identity_t<Field> value, Where where = Where::current()) {
    const auto fits = [&](const Event& event) { return event.kind == kind && event.*field == value; };
    play_until([&] { return std::ranges::any_of(events_, fits); }, where);
    return *std::ranges::find_if(events_, fits);
  }

  client::Zone zone(std::string_view id) const {
    const std::vector<client::Zone> zones = standing_.zones();
    const auto found = std::ranges::find(zones, id, &client::Zone::id);
    expect(found != zones.end());
    return *found;
  }

  client::Client& client_;
  bool predicts_;
  client::Session& session_ = client_.session();
  client::Standing standing_ = client_.standing();
  wire::InputFrame controls_;
  client::Picture picture_;
  std::vector<Event> events_;
  UnitId self_{};
  UnitId enemy_{};
};

}  // namespace

int main(int argc, char** argv) {
  expect(argc == 3);
  const bool predicts = std::string_view(argv[2]) == "predicted";
  auto client = client::Client::connect(argv[1], {.udp = true, .predict = predicts});
  expect(static_cast<bool>(client));
  Trial trial(*client, predicts);
  trial.check_the_start();
  trial.choose_the_scout();
  trial.end_the_first_round();
  trial.begin_the_second_round();
  trial.win_by_an_assist();
  std::cout << "A " << argv[2] << " client follows a mode's rules through two rounds\n";
}
