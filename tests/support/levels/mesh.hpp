#pragma once

#include <array>
#include <functional>

#include "sim/collision/arena.hpp"
#include "support/dice.hpp"

namespace riposte::test {

using Point = std::array<double, 3>;

/// A level that a test puts together, in metres.
struct Mesh {
  Mesh& triangle(const Point& a, const Point& b, const Point& c);
  Mesh& quad(const Point& a, const Point& b, const Point& c, const Point& d);
  Mesh& box(const Point& least, const Point& most);
  /// A square round the origin.
  Mesh& floor(double half_width, double y = 0);
  /// It has no thickness, and stands on y = 0.
  Mesh& wall(double from_x, double from_z, double to_x, double to_z, double height = 4);
  /// It is 10 m wide, round x = 0.
  Mesh& slope(double from_z, double from_y, double to_z, double to_y);
  /// Two triangles for each of `squares` by `squares`, round the origin.
  Mesh& terrain(int squares, double width, const std::function<double(double x, double z)>& height);

  Bytes bytes() const { return sim::encode_level(triangles); }
  std::shared_ptr<const sim::Level> level() const { return *sim::Level::read(bytes()); }
  /// As the file that would be imported as this.
  std::string obj() const;

  sim::Blocks blocks = sim::blocks_all;  ///< Of what is added next.
  std::vector<sim::Triangle> triangles;
};

/// With the default limits, and nothing but the level.
sim::Arena arena_on(std::shared_ptr<const sim::Level> level);

/// A closed room that reaches `bad_room_reach` from the origin, with clutter in it. Its faces are cut up and shaken
/// apart, and have cracks, slivers, doubles and either winding. No hole in it is as wide as a body.
Mesh bad_room(Dice& dice);
inline constexpr double bad_room_reach = 8;

/// Five by five rooms, 12 m wide and 5 m high. Most walls have a doorway, and some rooms a low wall or a hole in the
/// roof.
Mesh many_rooms(Dice& dice);

/// The built-in game's.
std::shared_ptr<const sim::Level> hall_level();

/// The model that the variable RIPOSTE_LEVEL names, or else the hall.
std::shared_ptr<const sim::Level> chosen_level();

}  // namespace riposte::test
