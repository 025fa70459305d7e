#include "cli/flags.hpp"

#include "cli/content/content.hpp"
#include "pack/load/cells.hpp"

namespace riposte::cli {
namespace {

/// As words after the command, or with the flag that other commands have.
void add_packs(CLI::App& to, PackChoice& pack) {
  CLI::Option* words = add_path(to, "pack", pack.layers, "The same as --content")->type_name("PACK");
  add_pack(to, pack)->excludes(words);
}

CLI::Option* add_id(CLI::App& to, const std::string& name, std::string& id, const std::string& about) {
  return to.add_option(name, id, about)->type_name("ID")->transform([](const std::string& text) {
    const auto read = pack::read_cell({.type = pack::Type::id}, trimmed(text));
    if (!read || read->empty())
      throw CLI::ValidationError(in_quotes(text) + ' ' + (read ? "is blank" : read.error().message));
    return *read;
  });
}

CLI::Option* add_point(CLI::App& to, const std::string& name, bake::Point& point, const std::string& about) {
  const auto read = [&point, name](const std::string& text) {
    const std::vector<std::string> parts = CLI::detail::split(pack::narrowed(text), ',');
    const auto is_number = [](const std::string& part) {
      const std::optional<Decimal> number = parse_decimal(trimmed(part));
      return number && std::abs(number->raw) <= Decimal::whole(1'000'000).raw;
    };
    if (parts.size() != 3 || !std::ranges::all_of(parts, is_number))
      throw CLI::ValidationError(name, in_quotes(text) + " is not three numbers, such as 0,1.2,0");
    point = {std::stod(parts[0]), std::stod(parts[1]), std::stod(parts[2])};
  };
  return to.add_option_function<std::string>(name, read, about)->type_name("X,Y,Z");
}

void add_scale(CLI::App& to, double& scale, const std::string& about) {
  to.add_option("--scale", scale, about)
      ->check([](const std::string& text) {
        const std::optional<Decimal> given = parse_decimal(text);
        return given && given->raw > 0 && *given <= Decimal::whole(10'000) ? ""
                                                                           : "must be a number from 0.0001 to 10000";
      })
      ->capture_default_str();
}

CLI::Option* add_texture(CLI::App& to, std::string& texture) {
  return add_path(to, "--texture", texture, "An image for a model whose file lacks its own");
}

void add_level(CLI::App& content, Action& chosen) {
  const auto options = std::make_shared<LevelOptions>();
  bake::LevelRequest& request = options->request;
  CLI::App& level = add_command(
      content, {"level", "Make a model the level of an arena", "content level keep.glb --arena keep --into my-pack"},
      [options] { return content_level(*options); }, chosen);
  add_path(level, "model", options->model, "A glTF, GLB, FBX or OBJ file")->required();
  add_id(level, "--arena", request.arena, "The arena to make, or to change")->required();
  add_path(level, "--into", options->into, "The pack to write to, or a new folder; left out, it only reports")
      ->type_name("PACK");
  const auto add_patterns = [&](const char* name, std::vector<std::string>& patterns, const char* about) {
    level.add_option(name, patterns, about)->allow_extra_args(false)->type_name("PATTERN");
  };
  add_patterns("--skip", request.skipped, "Nodes to leave out, such as 'grass*'; give it again for more");
  add_patterns("--only-bodies", request.only_bodies, "Likewise, nodes that shots and sight pass through");
  add_patterns("--only-shots", request.only_shots, "Likewise, nodes that bodies and sight pass through");
  add_scale(level, options->correction.scale, "What to multiply the model's size by");
  level
      .add_option_function<std::string>(
          "--up", [options](const std::string& axis) { options->correction.is_z_up = axis == "z"; },
          "z, for a model that lies on its back")
      ->check(CLI::IsMember({"y", "z"}));
  CLI::Option* no_model = level.add_flag("--no-model", options->has_no_model,
                                         "Do not give the model to clients; they draw the level's bare triangles");
  add_texture(level, options->texture)->excludes(no_model);
  add_json(level, options->json);
}

bake::BoneChoice bone_choice(const std::string& text) {
  const Result<bake::BoneChoice> choice = bake::parse_bone_choice(text);
  if (!choice) throw CLI::ValidationError("--bone", choice.error().message);
  return *choice;
}

bake::StateClip state_clip(const std::string& text) {
  const std::size_t mark = text.find('=');
  if (mark == 0 || mark == std::string::npos || mark + 1 == text.size())
    throw CLI::ValidationError("--play", in_quotes(text) + " is not a state and a clip, such as duck=Crouch");
  return {text.substr(0, mark), text.substr(mark + 1)};
}

/// It returns the flag that the others need.
CLI::Option* add_body(CLI::App& to, BakeOptions& options) {
  bake::BodyRequest& body = options.body;
  CLI::Option* unit = add_id(to, "--hurtboxes", body.unit, "The unit to give hurtboxes, on its bones, in every clip");
  const auto add_list = [&](const char* name, const char* form, const char* about, auto read, auto& list) {
    const auto read_all = [&list, read](const std::vector<std::string>& texts) {
      for (const std::string& text : texts) list.push_back(read(text));
    };
    to.add_option_function<std::vector<std::string>>(name, read_all, about)
        ->allow_extra_args(false)
        ->type_name(form)
        ->needs(unit);
  };
  add_list("--bone", "BONE[,PART[,RADIUS]]", "A bone to use, or a pattern; give it again for more", bone_choice,
           body.bones);
  add_list("--play", "STATE=CLIP", "The clip of a state, an @group or *; left out, its animation", state_clip,
           body.clips);
  to.add_option("--skip", body.skipped, "Bones to leave out, such as 'cape*'; give it again for more")
      ->allow_extra_args(false)
      ->type_name("PATTERN")
      ->needs(unit);
  return unit;
}

void add_bake(CLI::App& content, Action& chosen) {
  const auto options = std::make_shared<BakeOptions>();
  bake::BakeRequest& request = options->request;
  CLI::App& bake = add_command(
      content,
      {"bake", "Bake all that a pack's table clips asks for; or one track, motion or set of hurtboxes from a model",
       "content bake my-pack --watch"},
      [options] { return content_bake(*options); }, chosen);
  add_path(bake, "source", options->model, "A pack; or a glTF, GLB or FBX file")->type_name("PACK|MODEL")->required();
  bake.add_flag("--watch", options->watches, "Bake the pack again whenever its tables or its models are saved");
  add_layers(bake, "--content", options->content, "A layer below the pack that is baked, or that --into names");
  add_encoding(bake, options->encoding);
  add_json(bake, options->json);
  const char* const for_model = "Options for a model";
  bake.option_defaults()->group(for_model);
  CLI::Option* list = bake.add_flag("--list")->description("List its clips, with their durations, and its nodes");
  CLI::Option* clip = bake.add_option("--clip", request.clip, "Left out, the only one")->type_name("NAME");
  CLI::Option* track = add_id(bake, "--track", request.track, "The track to write")->excludes(list);
  CLI::Option* node = bake.add_option("--node", request.node, "The node that carries the blade")->type_name("NAME");
  add_point(bake, "--base", request.blade.base, "Metres along that node's axes; left out, 0,0,0")->needs(track);
  CLI::Option* tip = add_point(bake, "--tip", request.blade.tip, "Likewise");
  track->needs(node, tip);
  for (CLI::Option* part : {node, tip}) part->needs(track);
  CLI::Option* root = bake.add_option("--root", request.root, "The node whose travel is the unit's, and not a track's")
                          ->type_name("NAME");
  bake.add_flag("--lift", request.lifts, "Its travel up and down is the unit's too")->needs(root);
  bake.add_flag("--turn", request.turns, "Its turning about the vertical is the unit's too")->needs(root);
  CLI::Option* moveset =
      add_id(bake, "--moveset", request.moveset, "The moveset of --state, or the only one for --hurtboxes");
  CLI::Option* state = add_id(bake, "--state", request.state, "The state whose motions that travel becomes");
  state->needs(root, moveset)->excludes(list);
  add_body(bake, *options)->excludes(list, clip, track, state);
  add_scale(bake, request.scale, "Metres in the model's unit");
  add_path(bake, "--into", options->into, "The pack to write to; left out, CSV on standard output")->type_name("PACK");
  for (CLI::Option* option : bake.get_options([&](CLI::Option* each) { return each->get_group() == for_model; }))
    option->each([options](const std::string&) { options->has_flags_for_model = true; });
}

void add_draft(CLI::App& content, Action& chosen) {
  const auto options = std::make_shared<DraftOptions>();
  bake::DraftRequest& request = options->request;
  CLI::App& draft = add_command(
      content, {"draft", "Make a playable unit from a character's model", "content draft knight.fbx --into my-pack"},
      [options] { return content_draft(*options); }, chosen);
  add_path(draft, "model", options->model, "A glTF, GLB or FBX file")->required();
  add_path(draft, "--into", options->into, "A folder to make or to add to, or a new workbook")
      ->type_name("PACK")
      ->required();
  add_id(draft, "--unit", request.unit, "The unit's id; left out, the file's name");
  draft.add_option("--attack", request.attacks, "A clip to attack with; give it again for more; left out, up to four")
      ->allow_extra_args(false)
      ->type_name("CLIP");
  const auto read_clips = [&request](const std::vector<std::string>& texts) {
    std::ranges::transform(texts, std::back_inserter(request.clips), state_clip);
  };
  draft
      .add_option_function<std::vector<std::string>>("--play", read_clips,
                                                     "The clip of idle, run, flinch or death; left out, by its name")
      ->allow_extra_args(false)
      ->type_name("STATE=CLIP");
  draft.add_option("--weapon", request.weapon, "The node that strikes; left out, what the right hand holds")
      ->type_name("NAME");
  add_scale(draft, request.scale, "What to multiply the model's size by");
  add_texture(draft, options->texture);
  add_encoding(draft, options->encoding);
  add_json(draft, options->json);
}

void add_eval(CLI::App& content, Action& chosen) {
  const auto options = std::make_shared<EvalOptions>();
  study::Sample& sample = options->sample;
  CLI::App& eval = add_command(
      content,
      {"eval", "Print the value of a formula",
       "content eval '0.25 * (target.max_hp - target.hp)' --target knight --set target.hp=40"},
      [options] { return content_eval(*options); }, chosen);
  eval.add_option("expression", options->expression, "A formula; put -- before one that starts with a minus")
      ->required();
  add_pack(eval, options->pack);
  CLI::Option* source = add_id(eval, "--source", sample.source.type, "A unit to be the source, fresh and on team 1");
  add_whole(eval, "--source-level", sample.source.level, "Its level", 1, sim::max_level)->needs(source);
  CLI::Option* target = add_id(eval, "--target", sample.target.type, "A unit to be the target, facing it on team 2");
  add_whole(eval, "--target-level", sample.target.level, "Its level", 1, sim::max_level)->needs(target);
  CLI::Option* skill = add_id(eval, "--skill", sample.skill, "The skill in use");
  add_whole(eval, "--skill-level", sample.skill_level, "Its level", 1, sim::max_level)->needs(skill);
  add_id(eval, "--mode", sample.mode, "The match's mode");
  eval.add_option("--set", sample.given, "A value for one of its names, such as distance=4; give it again for more")
      ->allow_extra_args(false)
      ->type_name("NAME=VALUE");
  add_json(eval, options->json);
}

class Commands {
 public:
  Commands(CLI::App& content, Action& chosen) : content_(content), chosen_(chosen) {}

  void add_conversions() {
    CLI::App& import =
        add({"import", "Check tables, and store them as a SQLite pack", "content import my-pack --out my-pack.db"},
            content_import);
    add_path(import, "--out", options_->out, "The pack to write")->type_name("PACK.db")->required();
    add_json(import, options_->json);

    CLI::App& exporting =
        add({"export", "Write a pack as a folder of CSV tables, or as a workbook", "content export --out my-pack.xlsx"},
            content_export);
    add_path(exporting, "--out", options_->out, "What to write")->type_name("DIR|FILE.xlsx")->required();
    exporting.add_flag("--replace", options_->replaces,
                       "Replace files that differ, and keep copies of them in .replaced");
    add_json(exporting, options_->json);

    CLI::App& check = add(
        {"check", "List every error and warning in a pack, and give its hash", "content check my-pack"}, content_check);
    check.add_flag("--strict", options_->strict, "Exit with 1 if there is a warning");
    add_json(check, options_->json);
  }

  void add_studies() {
    CLI::App& frames =
        add({"frames", "Print the frame data of each attack", "content frames my-pack --unit knight"}, content_frames);
    add_id(frames, "--moveset", options_->moveset, "Left out, all; or with --unit, the unit's");
    add_id(frames, "--unit", options_->unit, "The attacker, for its speeds; left out, they are all 1");
    add_id(frames, "--victim", options_->victim, "The unit that is hit; left out, one with the attacker's own moveset");
    add_whole(frames, "--tick-rate", options_->tick_rate, "Ticks a second", sim::min_tick_rate, sim::max_tick_rate);
    add_whole(frames, "--snapshot-rate", options_->snapshot_rate, "Snapshots a second, for the round trips", 1,
              sim::max_tick_rate);
    add_whole(frames, "--reaction-ms", options_->reaction_ms,
              "A player's reaction time, to take off the round trips; left out, none", 0, 10'000);
    add_whole(frames, "--distance", options_->distance, "Metres that a shot flies, for the round trips", 0,
              sim::world_reach_metres);
    add_json(frames, options_->json);

    CLI::App& graph =
        add({"graph", "Draw a moveset's states and transitions", "content graph my-pack --moveset sword --format dot"},
            content_graph);
    add_id(graph, "--moveset", options_->moveset, "Left out, all");
    graph.add_option("--format", options_->format, "What to write")
        ->check(CLI::IsMember({"mermaid", "dot"}))
        ->capture_default_str();
  }

  void add_diff() {
    CLI::App& diff = add_command(
        content_, {"diff", "List the cells in which two packs differ", "content diff old.db my-pack"},
        [options = options_] { return content_diff(*options); }, chosen_);
    add_path(diff, "first", options_->pack.layers, "A pack")
        ->expected(1)
        ->allow_extra_args(false)
        ->type_name("PACK")
        ->required();
    add_path(diff, "second", options_->other, "Another, or its layers")->type_name("PACK")->required();
    add_encoding(diff, options_->pack.encoding);
    add_json(diff, options_->json);
  }

 private:
  CLI::App& add(const Usage& usage, Exit (*run)(const ContentOptions&)) {
    CLI::App& added = add_command(
        content_, usage, [options = options_, run] { return run(*options); }, chosen_);
    add_packs(added, options_->pack);
    return added;
  }

  CLI::App& content_;
  Action& chosen_;
  std::shared_ptr<ContentOptions> options_ = std::make_shared<ContentOptions>();
};

}  // namespace

void add_content_commands(CLI::App& content, Action& chosen) {
  Commands commands(content, chosen);
  commands.add_conversions();
  commands.add_studies();
  commands.add_diff();
  add_eval(content, chosen);
  add_draft(content, chosen);
  add_bake(content, chosen);
  add_level(content, chosen);
  const auto as_sql = std::make_shared<bool>();
  const auto fields = std::make_shared<bool>();
  CLI::App& tables = add_command(
      content, {"tables", "Describe every table and column, as Markdown", "content tables"},
      [as_sql, fields] { return *fields ? content_fields() : content_tables(*as_sql); }, chosen);
  CLI::Option* sql = tables.add_flag("--sql", *as_sql, "Print their SQLite schema instead");
  tables.add_flag("--fields", *fields, "Print the table of replicated fields instead, as CSV")->excludes(sql);
}

}  // namespace riposte::cli
