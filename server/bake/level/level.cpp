#include "bake/level/level.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fnmatch.h>

#include "bake/level/markers.hpp"
#include "core/enum_names.hpp"
#include "core/text.hpp"
#include "pack/limits.hpp"
#include "pack/load/levels.hpp"

namespace riposte::bake {
namespace {

/// Metres from the origin. The height leaves room for any body on top.
constexpr double level_reach = sim::world_reach_metres;
constexpr double level_height = 2000;

class LevelBaker {
 public:
  LevelBaker(const Scene& scene, const LevelRequest& request)
      : scene_(scene), request_(request), roles_(scene.nodes.size()), tables_(marker_tables(request.arena)) {}

  Result<BakedLevel> run() && {
    for (std::size_t place = scene_.nodes.size(); place-- > 0;) {
      const SceneNode& node = scene_.nodes[place];
      roles_[place].has_meshes |= !node.meshes.empty();
      if (node.parent) roles_[*node.parent].has_meshes |= roles_[place].has_meshes;
    }
    for (std::size_t place = 0; place < roles_.size(); ++place) {
      if (const Result<> cast = choose_role(place); !cast) return cast.error();
    }
    if (Result<> done = check_request(); !done) return done.error();
    if (Result<> done = add_markers(); !done) return done.error();
    if (Result<> done = add_triangles(); !done) return done.error();
    return finish();
  }

 private:
  struct Role {
    bool has_meshes = false;  ///< Or a node below it has.
    bool is_skipped = false;
    sim::Blocks blocks = sim::blocks_all;
    std::string table;                  ///< If it is a marker.
    std::optional<std::size_t> marker;  ///< The one whose shape its meshes are.
  };

  bool matches(const std::vector<std::string>& patterns, const std::string& name) {
    bool found = false;
    for (const std::string& pattern : patterns) {
      if (pattern != name && fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) != 0) continue;
      used_patterns_.insert(pattern);
      found = true;
    }
    return found;
  }

  static Result<sim::Blocks> blocks_in(const SceneNode& node) {
    std::string text = ascii_lower(node.extras.at("blocks"));
    std::ranges::replace(text, ',', ' ');
    sim::Blocks blocks = 0;
    for (const std::string_view word : words(text)) {
      const std::optional<sim::Blocked> named = enum_named<sim::Blocked>(word);
      if (!named && word != "none" && word != "all")
        return Error{fmt::format("has a node {} that blocks {}; give bodies, shots, sight, all or none",
                                 in_quotes(node.name), in_quotes(word))};
      blocks |= named           ? static_cast<sim::Blocks>(1 << number(*named))
                : word == "all" ? sim::blocks_all
                                : sim::Blocks{0};
    }
    return trimmed(text).empty() ? sim::blocks_all : blocks;
  }

  Result<> choose_role(std::size_t place) {
    const SceneNode& node = scene_.nodes[place];
    Role& role = roles_[place];
    if (node.parent)
      role = {role.has_meshes, roles_[*node.parent].is_skipped, roles_[*node.parent].blocks, "",
              roles_[*node.parent].marker};
    if (node.extras.contains("blocks")) {
      const Result<sim::Blocks> blocks = blocks_in(node);
      if (!blocks) return blocks.error();
      role.blocks = *blocks;
    }
    if (matches(request_.only_bodies, node.name)) role.blocks = sim::blocks_bodies;
    if (matches(request_.only_shots, node.name)) role.blocks = sim::blocks_shots;
    role.is_skipped |= matches(request_.skipped, node.name);
    if (role.is_skipped) return Done{};
    const auto table = table_of(node, role.has_meshes);
    if (!table) return Error{"cannot be imported: " + table.error().message};
    // An empty with nothing but a group's name, such as `Spawn` over the spawn points, is only a folder.
    if (*table && node.parent && roles_[*node.parent].table == **table && !roles_[*node.parent].has_meshes)
      roles_[*node.parent].table.clear();
    role.table = table->value_or("");
    if (*table) role.marker = place;
    return Done{};
  }

  static bool is_part_of_level(const Role& role) { return !role.is_skipped && !role.marker && role.blocks != 0; }

  /// It counts before it makes any triangle, since a few instances of a mesh may come to a great many.
  Result<> check_request() const {
    for (const auto* patterns : {&request_.skipped, &request_.only_bodies, &request_.only_shots}) {
      for (const std::string& pattern : *patterns) {
        if (used_patterns_.contains(pattern)) continue;
        std::vector<std::string_view> names;
        names.reserve(scene_.nodes.size());
        for (const SceneNode& node : scene_.nodes) names.emplace_back(node.name);
        return Error{fmt::format("has no node that matches {}{}", in_quotes(pattern), did_you_mean(pattern, names))};
      }
    }
    std::size_t count = 0;
    for (std::size_t place = 0; place < roles_.size(); ++place) {
      for (const std::size_t mesh : scene_.nodes[place].meshes)
        count += !roles_[place].is_skipped && roles_[place].blocks != 0 ? scene_.meshes[mesh].triangles.size() : 0;
    }
    if (count <= sim::max_level_triangles) return Done{};
    return Error{fmt::format("has {} triangles, and a level may have {}; leave out decoration with --skip", count,
                             sim::max_level_triangles)};
  }

  Result<> add_markers() {
    std::map<std::size_t, std::vector<Point>> shapes;
    for (std::size_t place = 0; place < roles_.size(); ++place) {
      const SceneNode& node = scene_.nodes[place];
      const std::optional<std::size_t>& marker = roles_[place].marker;
      for (const std::size_t mesh : marker && !roles_[place].is_skipped ? node.meshes : std::vector<std::size_t>())
        std::ranges::transform(scene_.meshes[mesh].vertices, std::back_inserter(shapes[marker.value_or(0)]),
                               node.placement);
    }
    for (std::size_t place = 0; place < roles_.size(); ++place) {
      if (roles_[place].table.empty() || (roles_[place].table == "solids" && roles_[place].blocks == 0)) continue;
      pack::SourceTable& table = *std::ranges::find(tables_, roles_[place].table, &pack::SourceTable::name);
      if (table.rows.size() == sim::max_solids)
        return Error{fmt::format("has over {} nodes for the table {}", sim::max_solids, table.name)};
      if (const Result<> added = add_marker(scene_.nodes[place], shapes[place], roles_[place].blocks, table); !added)
        return Error{"cannot be imported: " + added.error().message};
    }
    return Done{};
  }

  Result<> add_triangles() {
    for (std::size_t place = 0; place < roles_.size(); ++place) {
      const SceneNode& node = scene_.nodes[place];
      for (const std::size_t mesh : is_part_of_level(roles_[place]) ? node.meshes : std::vector<std::size_t>()) {
        if (Result<> added = add_mesh(node, scene_.meshes[mesh], roles_[place].blocks); !added) return added;
      }
    }
    return Done{};
  }

  Result<> add_mesh(const SceneNode& node, const SceneMesh& mesh, sim::Blocks blocks) {
    const auto on_grid = [](double metres) {
      return static_cast<std::int32_t>(std::lround(metres * sim::grid_steps_per_metre));
    };
    for (const auto& corners : mesh.triangles) {
      sim::Triangle& triangle = triangles_.emplace_back(sim::Triangle{.blocks = blocks});
      for (std::size_t i = 0; i < 3; ++i) {
        const Point at = node.placement(mesh.vertices[corners.at(i)]);
        if (!std::isfinite(length(at)))
          return Error{fmt::format("has a node {} with a vertex that is not a number", in_quotes(node.name))};
        if (std::max(std::abs(at.x), std::abs(at.z)) > level_reach || std::abs(at.y) > level_height) {
          return Error{
              fmt::format("has a node {} that reaches {:.0f}, {:.0f}, {:.0f}. A level keeps within {} m of the origin, "
                          "and {} m up or "
                          "down. If the model is in centimetres, give --scale 0.01; if that is a sky or a backdrop, "
                          "leave it out with --skip",
                          in_quotes(node.name), at.x, at.y, at.z, level_reach, level_height)};
        }
        triangle.corners.at(i) = {on_grid(at.x), on_grid(at.y), on_grid(at.z)};
      }
    }
    return Done{};
  }

  /// Mountains may be tall, but walls of that height are seldom meant.
  static std::vector<std::string> warnings_of(const sim::Level& level, const Point& size) {
    double area = 0;
    double walls = 0;
    double floors = 0;
    for (const sim::Triangle& triangle : level.triangles()) {
      const auto [x, y, z] = triangle.normal();
      const double each = length({static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)});
      area += each;
      walls += static_cast<double>(y) < each / 20 ? each : 0;
      floors += static_cast<double>(y) > each * 0.6 ? each : 0;
    }
    const double width = std::max(size.x, size.z);
    std::vector<std::string> warnings;
    if (std::max(width, size.y) < 3)
      warnings.push_back(fmt::format(
          "it is only {:.2f} m across, and a unit is about 1.8 m tall; if that is wrong, give --scale", width));
    if (size.y > 150 && walls > area / 20)
      warnings.push_back(
          fmt::format("its walls reach {:.0f} m; if the model is in centimetres, give --scale 0.01", size.y));
    // On its side, a level's walls pass for floors.
    const bool is_upended = size.y > size.z * 3 && size.y > size.x * 0.9;
    if (is_upended || (size.y > size.z * 2 && size.y > size.x / 2 && floors < area / 4))
      warnings.emplace_back(
          "it is much taller than it is deep; if it is on its side, give the model's up axis with --up");
    return warnings;
  }

  Result<BakedLevel> finish() {
    const std::size_t given = triangles_.size();
    BakedLevel baked{sim::encode_level(std::move(triangles_))};
    if (baked.bytes.size() > pack::max_level_bytes)
      return Error{
          fmt::format("makes a level of over {} bytes; leave out decoration with --skip", pack::max_level_bytes)};
    const auto level = sim::Level::read(baked.bytes);
    if (!level)
      return Error{given == 0 ? "has no meshes that could be a level"
                              : "has no triangle that is a millimetre across; give --scale"};
    const auto metres = [](std::int32_t on_grid) { return static_cast<double>(on_grid) / sim::grid_steps_per_metre; };
    const auto& [least, most] = (*level)->bounds();
    baked.triangles = (*level)->triangles().size();
    baked.dropped = given - baked.triangles;
    baked.size = {metres(most[0] - least[0]), metres(most[1] - least[1]), metres(most[2] - least[2])};
    baked.warnings = warnings_of(**level, baked.size);

    pack::SourceTable arena{.name = "arenas",
                            .header = {1, {"id", "level"}},
                            .rows = {{2, {request_.arena, pack::level_name(baked.bytes)}}}};
    for (std::size_t place = 0; place < roles_.size(); ++place) {
      const std::string& name = scene_.nodes[place].name;
      if (!roles_[place].table.empty() && roles_[place].has_meshes)
        baked.marker_meshes.insert(name.starts_with('@') ? "@*" : name);
    }
    baked.tables = std::move(tables_);
    baked.tables.insert(baked.tables.begin(), std::move(arena));
    return baked;
  }

  const Scene& scene_;
  const LevelRequest& request_;
  std::vector<Role> roles_;
  std::set<std::string> used_patterns_;
  std::vector<pack::SourceTable> tables_;
  std::vector<sim::Triangle> triangles_;
};

}  // namespace

Result<BakedLevel> bake_level(const Scene& scene, const LevelRequest& request) {
  return LevelBaker(scene, request).run();
}

}  // namespace riposte::bake
