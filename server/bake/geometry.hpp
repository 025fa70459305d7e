#pragma once

#include <algorithm>
#include <cmath>

// Baking is done once, at a designer's desk, so unlike the simulation it may use floating point.

namespace riposte::bake {

struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  friend Point operator+(const Point& a, const Point& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Point operator-(const Point& a, const Point& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Point operator*(const Point& a, double by) { return {a.x * by, a.y * by, a.z * by}; }
};

inline double dot(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length(const Point& a) { return std::sqrt(dot(a, a)); }
inline Point cross(const Point& a, const Point& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Axis by axis.
inline Point multiplied(const Point& a, const Point& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Point divided(const Point& a, const Point& b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }

struct Blade {
  Point base;
  Point tip;
};

}  // namespace riposte::bake
