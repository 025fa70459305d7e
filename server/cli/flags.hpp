#pragma once

#include <functional>

#include <CLI/CLI.hpp>

#include "cli/open_pack.hpp"
#include "cli/terminal.hpp"
#include "import/sheets/encoding.hpp"

// The kinds of flag that commands share.

namespace riposte::cli {

using Action = std::function<Exit()>;

struct Usage {
  std::string name;
  std::string about;
  std::string example;
};

/// A command that only holds others.
inline CLI::App& add_group(CLI::App& parent, const Usage& usage) {
  parent.require_subcommand(0, 1);
  return *parent.add_subcommand(usage.name, usage.about)->footer("Example: riposte " + usage.example);
}

/// If it is the one that is given, parsing puts its `action` in `chosen`.
inline CLI::App& add_command(CLI::App& parent, const Usage& usage, Action action, Action& chosen) {
  CLI::App& added = add_group(parent, usage);
  added.callback([&chosen, action = std::move(action)] { chosen = action; });
  return added;
}

inline void add_json(CLI::App& to, bool& json) { to.add_flag("--json", json, "Report as JSON"); }

/// An empty word, as from an unset shell variable, must not pass for an option left out.
inline std::string refuse_empty(const std::string& path) { return path.empty() ? "the path is empty" : ""; }

/// CLI11 alone would read 030 as octal.
inline CLI::Validator in_decimal() {
  return {[](std::string& text) -> std::string {
            if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos)
              return in_quotes(text) + " is not a whole number";
            text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
            return "";
          },
          ""};
}

template <class Number>
CLI::Option* add_whole(CLI::App& to, const std::string& name, Number& value, const std::string& about, int least,
                       int most) {
  CLI::Option* option = to.add_option(name, value, about)->transform(in_decimal())->check(CLI::Range(least, most));
  return value == 0 ? option : option->capture_default_str();
}

template <class Path>
CLI::Option* add_path(CLI::App& to, const std::string& name, Path& path, const std::string& about) {
  return to.add_option(name, path, about)->check(refuse_empty)->type_name("FILE");
}

/// A flag that takes one path each time that it is given.
inline CLI::Option* add_layers(CLI::App& to, const std::string& name, std::vector<std::string>& layers,
                               const std::string& about) {
  return add_path(to, name, layers, about + "; give it again to add a layer")
      ->allow_extra_args(false)
      ->type_name("PACK");
}

inline void add_encoding(CLI::App& to, std::string& encoding) {
  to.add_option("--encoding", encoding, "Of tables that are not UTF-8, such as gb18030, cp932, cp949 or windows-1252")
      ->check([](const std::string& name) {
        return import::is_encoding(name) ? "" : in_quotes(name) + " is not an encoding";
      })
      ->type_name("NAME");
}

inline CLI::Option* add_pack(CLI::App& to, PackChoice& pack) {
  CLI::Option* option =
      add_layers(to, "--content", pack.layers, "A folder of tables, a workbook or a SQLite file; left out, :builtin");
  add_encoding(to, pack.encoding);
  return option;
}

/// For a command line that has been refused: withdraws the earlier reports that it names.
void withdraw_reports(const CLI::App& command);

/// Those that run a server, or talk to one.
void add_server_commands(CLI::App& app, Action& chosen);
void add_content_commands(CLI::App& content, Action& chosen);

}  // namespace riposte::cli
