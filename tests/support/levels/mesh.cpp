#include "support/levels/mesh.hpp"

#include <cmath>
#include <cstdlib>

#include <fmt/core.h>

#include "bake/level/level.hpp"
#include "support/sim/reals.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

sim::GridPoint on_grid(const Point& at) {
  const auto steps_of = [](double metres) {
    return static_cast<std::int32_t>(std::lround(metres * sim::grid_steps_per_metre));
  };
  return {steps_of(at[0]), steps_of(at[1]), steps_of(at[2])};
}

/// Cuts a triangle in two at a point of its longest edge, again and again. Its neighbour is cut elsewhere.
void add_spoilt(sim::Triangle triangle, int cuts, Dice& dice, std::vector<sim::Triangle>& out) {
  auto& corners = triangle.corners;
  const auto side = [&](std::size_t i) {
    return length(sim::from_grid(corners.at(i)) - sim::from_grid(corners.at((i + 1) % 3)));
  };
  while (side(0) < side(1) || side(0) < side(2)) std::ranges::rotate(corners, corners.begin() + 1);
  if (cuts > 0) {
    const Fixed share = dice.one_in(4) ? Fixed::ratio(1, 1000) : Fixed::from(dice.decimal(0.2, 0.8));
    const sim::GridPoint cut = sim::to_grid(lerp(sim::from_grid(corners[0]), sim::from_grid(corners[1]), share));
    add_spoilt({{corners[0], cut, corners[2]}, triangle.blocks}, cuts - 1, dice, out);
    add_spoilt({{cut, corners[1], corners[2]}, triangle.blocks}, cuts - 1, dice, out);
    return;
  }
  for (int copies = dice.one_in(5) ? 2 : 1; copies > 0; --copies) {
    const int shake = dice.one_in(3) ? 0 : 25;
    for (sim::GridPoint& corner : corners) {
      for (std::int32_t& part : corner) part += dice.between<std::int32_t>(-shake, shake);
    }
    if (dice.one_in(2)) std::swap(corners[0], corners[1]);
    out.push_back(triangle);
  }
}

}  // namespace

Mesh& Mesh::triangle(const Point& a, const Point& b, const Point& c) {
  triangles.push_back({{on_grid(a), on_grid(b), on_grid(c)}, blocks});
  return *this;
}

Mesh& Mesh::quad(const Point& a, const Point& b, const Point& c, const Point& d) {
  return triangle(a, b, c).triangle(a, c, d);
}

Mesh& Mesh::box(const Point& least, const Point& most) {
  const auto [x0, y0, z0] = least;
  const auto [x1, y1, z1] = most;
  for (const double x : {x0, x1}) quad({x, y0, z0}, {x, y0, z1}, {x, y1, z1}, {x, y1, z0});
  for (const double y : {y0, y1}) quad({x0, y, z0}, {x1, y, z0}, {x1, y, z1}, {x0, y, z1});
  for (const double z : {z0, z1}) quad({x0, y0, z}, {x1, y0, z}, {x1, y1, z}, {x0, y1, z});
  return *this;
}

Mesh& Mesh::floor(double half_width, double y) {
  return terrain(1, half_width * 2, [&](double, double) { return y; });
}

Mesh& Mesh::wall(double from_x, double from_z, double to_x, double to_z, double height) {
  return quad({from_x, 0, from_z}, {to_x, 0, to_z}, {to_x, height, to_z}, {from_x, height, from_z});
}

Mesh& Mesh::slope(double from_z, double from_y, double to_z, double to_y) {
  return quad({-5, from_y, from_z}, {5, from_y, from_z}, {5, to_y, to_z}, {-5, to_y, to_z});
}

Mesh& Mesh::terrain(int squares, double width, const std::function<double(double, double)>& height) {
  const auto corner = [&](int column, int row) {
    const double x = width * column / squares - width / 2;
    const double z = width * row / squares - width / 2;
    return Point{x, height(x, z), z};
  };
  for (int row = 0; row < squares; ++row) {
    for (int column = 0; column < squares; ++column)
      quad(corner(column, row), corner(column + 1, row), corner(column + 1, row + 1), corner(column, row + 1));
  }
  return *this;
}

sim::Arena arena_on(std::shared_ptr<const sim::Level> level) {
  return {.has_floor = false,
          .kill_height = Fixed::whole(-50),
          .max_gradient = Fixed::ratio(11'918, 10'000),
          .level = {std::move(level)}};
}

std::string Mesh::obj() const {
  std::string text = "o level\n";
  for (const sim::Triangle& each : triangles) {
    for (const sim::GridPoint& corner : each.corners) {
      const reference::Vector at = real(sim::from_grid(corner));
      text += fmt::format("v {} {} {}\n", -at.x, at.y, at.z);
    }
    text += "f -3 -2 -1\n";
  }
  return text;
}

Mesh bad_room(Dice& dice) {
  const auto metres = [&](double least, double most) { return real(dice.decimal(least, most)); };
  const auto somewhere = [&](double highest) { return Point{metres(-8, 8), metres(0, highest), metres(-8, 8)}; };
  Mesh clean;
  clean.box({-bad_room_reach, 0, -bad_room_reach}, {bad_room_reach, 7, bad_room_reach});
  for (int i = 0; i < 6; ++i) {
    const auto [x, y, z] = somewhere(i < 3 ? 0 : 3);
    clean.box({x, y, z}, {x + metres(0.01, 3), y + metres(0.01, 2), z + metres(0.01, 3)});
    clean.wall(z, x, z + metres(-5, 5), x + metres(-5, 5), metres(0.2, 7));
    clean.triangle({-x, 0, z}, {-x + metres(-4, 4), metres(0, 1), z + metres(-4, 4)}, somewhere(5));
  }
  Mesh spoilt;
  for (const sim::Triangle& triangle : clean.triangles)
    add_spoilt(triangle, dice.between<int>(0, 4), dice, spoilt.triangles);
  return spoilt;
}

Mesh many_rooms(Dice& dice) {
  Mesh mesh = Mesh().floor(30);
  for (const double edge : {-30, 30}) mesh.wall(edge, -30, edge, 30, 5).wall(-30, edge, 30, edge, 5);
  for (int room = 0; room < 25; ++room) {
    const int row = room / 5;
    const double x = room % 5 * 12 - 30;
    const double z = row * 12 - 30;
    const double door = dice.between<int>(1, 9);
    mesh.box({x, 0, z}, {x + door, 5, z + 0.4}).box({x + door + 2, 0, z}, {x + 12, 5, z + 0.4});
    mesh.box({x + door, 3, z}, {x + door + 2, 5, z + 0.4});
    mesh.box({x, 0, z}, {x + 0.4, 5, z + 10 - door})
        .box({x, 0, z + (dice.one_in(4) ? 10 : 12) - door}, {x + 0.4, 5, z + 12});
    if (dice.one_in(3)) mesh.box({x + 4, 0, z + 5}, {x + 9, 2.2, z + 6});
    if (!dice.one_in(5)) mesh.box({x, 5, z}, {x + 12, 5.3, z + 12});
  }
  return mesh;
}

std::shared_ptr<const sim::Level> hall_level() { return builtin_pack().levels().begin()->second; }

std::shared_ptr<const sim::Level> chosen_level() {
  const char* model = std::getenv("RIPOSTE_LEVEL");  // NOLINT(concurrency-mt-unsafe): nothing sets variables.
  if (model == nullptr) return hall_level();
  const Result<bake::Scene> scene = bake::read_scene(model, {});
  const Result<bake::BakedLevel> baked = scene ? bake::bake_level(*scene, {"level"}) : scene.error();
  if (!baked) throw std::runtime_error(fmt::format("{} {}", model, baked.error().message));
  return *sim::Level::read(baked->bytes);
}

}  // namespace riposte::test
