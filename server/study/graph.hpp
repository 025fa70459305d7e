#pragma once

#include "pack/pack.hpp"

namespace riposte::study {

/// A moveset as it is written: a row for a group, or for every state, is one arrow from a node of that name.
struct Graph {
  enum class Kind : std::uint8_t { state, initial, attack, group };
  enum class Cause : std::uint8_t { input, reaction, end };

  struct Node {
    std::string name;
    std::string label;
    Kind kind{};
  };

  struct Edge {
    std::size_t from = 0;
    std::size_t to = 0;
    Cause cause{};
    std::string label;  ///< A line for each row.
  };

  std::string moveset;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

Graph graph_of(const pack::Pack& pack, const pack::Row& moveset);

std::string to_mermaid(std::span<const Graph> graphs);
std::string to_dot(std::span<const Graph> graphs);

}  // namespace riposte::study
