#pragma once

#include <numbers>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include "bake/clips/bake.hpp"
#include "pack/compile/compile.hpp"
#include "support/paths.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test {

/// A root, an arm at a height of 1.2 m, and a hand 0.5 m along it; and one clip, to be given its channels.
class Baking : public testing::Test {
 protected:
  using Blade = bake::Blade;
  static constexpr double pi = std::numbers::pi;

  template <class Number>
  std::size_t add_accessor(const std::vector<Number>& numbers, const std::string& type, int component) {
    const std::size_t width = type == "SCALAR" ? 1 : std::stoul(type.substr(3));
    gltf["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", numbers.size() * sizeof(Number)}});
    gltf["accessors"].push_back({{"bufferView", gltf["bufferViews"].size() - 1},
                                 {"componentType", component},
                                 {"count", numbers.size() / width},
                                 {"type", type},
                                 {"normalized", component != 5126}});
    data.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number));
    return gltf["accessors"].size() - 1;
  }

  void animate(int node, const std::string& path, const std::string& how, const std::vector<float>& times,
               const std::vector<float>& values) {
    nlohmann::json& clip = gltf["animations"][0];
    const std::size_t input = add_accessor(times, "SCALAR", 5126);
    clip["channels"].push_back({{"sampler", clip["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    clip["samplers"].push_back({{"input", input},
                                {"output", add_accessor(values, path == "rotation" ? "VEC4" : "VEC3", 5126)},
                                {"interpolation", how}});
  }

  static std::vector<float> yaws(std::initializer_list<double> degrees) {
    std::vector<float> values;
    for (const double each : degrees)
      values.insert(values.end(), {0, static_cast<float>(std::sin(each * pi / 360)), 0,
                                   static_cast<float>(std::cos(each * pi / 360))});
    return values;
  }

  /// Where the blade is in the simulation's space, with the arm at that yaw in the model's.
  static Blade at_yaw(double degrees) {
    const bake::Point along{-std::sin(degrees * pi / 180), 0, std::cos(degrees * pi / 180)};
    return {along * 0.5 + bake::Point{0, 1.2, 0}, along * 1.5 + bake::Point{0, 1.2, 0}};
  }

  Result<bake::Model> model_as(bool is_binary) {
    gltf["buffers"][0] = {{"byteLength", data.size()}};
    if (!is_binary) gltf["buffers"][0]["uri"] = "the%20data+.bin";
    std::string text = gltf.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
    write_text(folder / "the data+.bin", data + "padding");
    write_text(folder / "model",
               is_binary ? fmt::format("glTF{}{}{}JSON{}{}BIN{}{}", word(2), word(28 + text.size() + data.size()),
                                       word(text.size()), text, word(data.size()), '\0', data)
                         : text);
    return bake::Model::open(folder / "model");
  }

  Result<bake::Baked> bake_as(bool is_binary) {
    const Result<bake::Model> model = model_as(is_binary);
    return model ? bake::bake(*model, request) : model.error();
  }

  /// Each row of the track.
  Lines keys() {
    const Result<bake::Baked> baked = bake_as(true);
    if (!baked) return {baked.error().message};
    Lines lines;
    for (const pack::SourceRow& row : baked->tables.at(0).rows)
      lines.push_back(fmt::format("{}", fmt::join(row.cells, ",")));
    return lines;
  }

  /// Stores a buffer view as EXT_meshopt_compression does. Its own buffer is then one that has no bytes.
  void compress(std::size_t view, const std::string& bytes, std::size_t stride, const std::string& filter) {
    const std::size_t count = bytes.size() / stride;
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(count, stride));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), bytes.data(), count, stride));
    gltf["buffers"][1] = {{"byteLength", 1 << 20}, {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}};
    gltf["bufferViews"][view] = {{"buffer", 1}, {"byteLength", bytes.size()}};
    gltf["bufferViews"][view]["extensions"]["EXT_meshopt_compression"] = {{"buffer", 0},
                                                                          {"byteOffset", data.size()},
                                                                          {"byteLength", packed.size()},
                                                                          {"byteStride", stride},
                                                                          {"count", count},
                                                                          {"mode", "ATTRIBUTES"},
                                                                          {"filter", filter}};
    data.append(packed.begin(), packed.end());
    gltf["extensionsRequired"] = nlohmann::json::array({"EXT_meshopt_compression"});
  }

  static nlohmann::json pointer_to(const std::string& place) {
    return {{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", place}}}}}};
  }

  /// The duel, with the baked rows as `slash`.
  Tables tables() {
    const Result<bake::Baked> baked = bake_as(true);
    if (!baked) throw std::runtime_error(baked.error().message);
    Tables made;
    made.remove("track_keys", "track=arc").set("hitboxes", "state=slash", "opens=, closes=");
    return with_rows(made, baked->tables);
  }

  static Tables with_rows(Tables made, const std::vector<pack::SourceTable>& baked) {
    for (const pack::SourceTable& table : baked) {
      for (const pack::SourceRow& row : table.rows) {
        std::string cells;
        for (std::size_t i = 0; i < row.cells.size(); ++i)
          cells += fmt::format("{}={},", table.header.cells[i], row.cells[i]);
        made.add(table.name, cells);
      }
    }
    return made;
  }

  sim::Track track() { return pack::compile(tables().pack(), 60).tracks.front(); }

  /// Of the simulation's own blade, at and between the times that a table can hold.
  static double worst_error(const sim::Track& track, const std::function<Blade(double)>& truth) {
    const auto point = [](const Vec3& v) {
      return bake::Point{static_cast<double>(v.x.raw), static_cast<double>(v.y.raw), static_cast<double>(v.z.raw)} *
             (1.0 / Fixed::unit);
    };
    double worst = 0;
    for (std::size_t i = 1; i < track.keys.size(); ++i) {
      const std::int64_t from = 3 * track.keys[i - 1].time.raw;
      const std::int64_t thirds = 3 * track.keys[i].time.raw - from;
      for (std::int64_t third = 0; third < (thirds == 3 ? 1 : thirds); ++third) {
        const sim::Pose pose = track.arcs[i].pose(Fixed::ratio(third, thirds));
        const Blade wanted = truth(static_cast<double>(from + third) / 30'000);
        worst = std::max({worst, length(point(pose.base) - wanted.base), length(point(pose.tip()) - wanted.tip)});
      }
    }
    return worst;
  }

  TempFolder folder;
  nlohmann::json gltf =
      nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "animations": [{"name": "Swing"}], "nodes": [
    {"name": "root", "children": [1]}, {"name": "arm", "translation": [0, 1.2, 0], "children": [2]},
    {"name": "hand", "matrix": [1,0,0,0, 0,0,1,0, 0,-1,0,0, 0,0,0.5,1]}]})");
  std::string data;
  bake::BakeRequest request{.track = "arc", .node = "hand", .blade = {{}, {0, 1, 0}}};
};

}  // namespace riposte::test
