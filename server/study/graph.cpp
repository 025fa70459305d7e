#include "study/graph.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "core/ids.hpp"
#include "core/text.hpp"
#include "pack/load/cells.hpp"
#include "pack/load/readings.hpp"

namespace riposte::study {
namespace {

using pack::Row;

std::string label_of(const Row& row) {
  std::string label(row.text("trigger"));
  if (row.text("opens") != "0" || row.text("closes") != "1")
    label += fmt::format(" {}-{}", row.text("opens"), row.text("closes"));
  const std::vector<pack::Column>& columns = row.table->columns;
  for (std::size_t i = row.table->index_of("priority"); i < columns.size(); ++i) {
    if (!row.cells[i].empty()) label += fmt::format(", {} {}", columns[i].name, row.cells[i]);
  }
  return row.text("target") == "stay" ? label + ": stay" : label;
}

Graph::Node node_of(const Row& state, const Row& moveset) {
  const std::vector<std::string> names = pack::names_of_state(state);
  Graph::Node node{names.front(), names.front(), state.has("slot") ? Graph::Kind::attack : Graph::Kind::state};
  if (node.name == moveset.text("initial")) node.kind = Graph::Kind::initial;
  for (std::size_t i = 1; i < names.size(); ++i) node.label.append(i == 1 ? "\n" : " ").append(names[i]);
  return node;
}

/// Entities keep a name from being taken for Mermaid's syntax, for Markdown or for HTML.
std::string for_mermaid(std::string_view text) {
  std::string safe;
  for (const char byte : text) {
    const bool is_plain = (byte & 0x80) != 0 || std::isalnum(static_cast<unsigned char>(byte)) != 0 ||
                          std::string_view(" .,:-_").find(byte) != std::string_view::npos;
    if (byte == '\n') {
      safe += "<br>";
    } else {
      safe += is_plain ? std::string(1, byte) : fmt::format("#{};", int{byte});
    }
  }
  return fmt::format("\"{}\"", safe);
}

std::string for_dot(std::string_view text) {
  const std::string escaped = replaced(replaced(replaced(text, "\\", "\\\\"), "\"", "\\\""), "&", "&amp;");
  return fmt::format("\"{}\"", replaced(escaped, "\n", "\\n"));
}

}  // namespace

Graph graph_of(const pack::Pack& pack, const Row& moveset) {
  Graph graph{std::string(moveset.text("id"))};
  std::map<std::string_view, std::size_t> places;
  const auto node = [&](std::string_view name) {
    const auto entry = places.try_emplace(name, graph.nodes.size());
    if (entry.second)
      graph.nodes.push_back({std::string(name), name == "*" ? "any state" : std::string(name), Graph::Kind::group});
    return entry.first->second;
  };
  const std::span<const Row> states = pack["states"].starting_with(graph.moveset);
  for (const Row& state : states) {
    const std::size_t place = node(state.text("id"));
    graph.nodes[place] = node_of(state, moveset);
  }
  std::map<std::tuple<std::size_t, std::size_t, Graph::Cause>, std::string> labels;
  for (const Row& state : states) {
    if (const auto next = places.find(state.text("on_end")); next != places.end())
      labels[{node(state.text("id")), next->second, Graph::Cause::end}] = "end";
  }
  for (const Row& row : pack["transitions"].starting_with(graph.moveset)) {
    const std::size_t from = node(row.text("state"));
    const bool reacts = sim::is_reaction(pack::split_trigger(row.text("trigger")).kind);
    std::string& label = labels[{from, row.text("target") == "stay" ? from : node(row.text("target")),
                                 reacts ? Graph::Cause::reaction : Graph::Cause::input}];
    label.append(label.empty() ? "" : "\n").append(label_of(row));
  }
  for (const auto& [key, label] : labels)
    graph.edges.push_back({std::get<0>(key), std::get<1>(key), std::get<2>(key), label});
  return graph;
}

std::string to_mermaid(std::span<const Graph> graphs) {
  constexpr std::array<std::array<const char*, 2>, 4> shapes{{{"(", ")"}, {"((", "))"}, {"[[", "]]"}, {"{{", "}}"}}};
  constexpr std::array arrows{"-->", "-.->", "==>"};
  std::string text = "flowchart LR\n";
  std::size_t first = 0;
  for (const Graph& graph : graphs) {
    if (graphs.size() > 1) text += fmt::format("  subgraph m{}[{}]\n", first, for_mermaid(graph.moveset));
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
      const auto& shape = shapes.at(number(graph.nodes[i].kind));
      text += fmt::format("  s{}{}{}{}\n", first + i, shape[0], for_mermaid(graph.nodes[i].label), shape[1]);
    }
    for (const Graph::Edge& edge : graph.edges) {
      text += fmt::format("  s{} {}|{}| s{}\n", first + edge.from, arrows.at(number(edge.cause)),
                          for_mermaid(edge.label), first + edge.to);
    }
    if (graphs.size() > 1) text += "  end\n";
    first += graph.nodes.size();
  }
  return text;
}

std::string to_dot(std::span<const Graph> graphs) {
  constexpr std::array shapes{"style=rounded", "shape=doublecircle", "peripheries=2", "shape=hexagon"};
  constexpr std::array lines{"solid", "dashed", "bold"};
  std::string text = "digraph movesets {\n  rankdir=LR\n  node [shape=box]\n";
  std::size_t first = 0;
  for (const Graph& graph : graphs) {
    text += fmt::format("  subgraph cluster_{} {{\n    label={}\n", first, for_dot(graph.moveset));
    for (std::size_t i = 0; i < graph.nodes.size(); ++i)
      text += fmt::format("    s{} [label={} {}]\n", first + i, for_dot(graph.nodes[i].label),
                          shapes.at(number(graph.nodes[i].kind)));
    for (const Graph::Edge& edge : graph.edges) {
      text += fmt::format("    s{} -> s{} [label={} style={}]\n", first + edge.from, first + edge.to,
                          for_dot(edge.label), lines.at(number(edge.cause)));
    }
    text += "  }\n";
    first += graph.nodes.size();
  }
  return text + "}\n";
}

}  // namespace riposte::study
