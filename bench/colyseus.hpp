#pragma once

#include <cstdlib>

#include "bench/measure.hpp"
#include "report/json.hpp"
#include "support/host/process.hpp"

namespace riposte::bench {

/// Starts one of the programs in bench/colyseus, with the Node that `./dev bench` has found for it. They are compiled
/// first, since Node takes 20 MiB more to run TypeScript.
inline test::Process run_colyseus(const std::string& program, std::vector<std::string> arguments = {}) {
  const char* node = std::getenv("RIPOSTE_BENCH_NODE");
  require(node != nullptr, "Colyseus needs Node 22 or later; or micromamba, with which ./dev bench installs that");
  arguments.insert(arguments.begin(), test::source_path("bench/colyseus/dist/" + program + ".js"));
  return test::Process(std::move(arguments), {"NODE_ENV=production"}, node);
}

/// The last line that it prints.
inline report::Json figures_from(test::Process& process) {
  const test::Finished finished = process.wait();
  require(finished.exit == 0, "Colyseus failed: " + finished.err);
  return report::Json::parse(finished.out.substr(finished.out.rfind('{')));
}

}  // namespace riposte::bench
