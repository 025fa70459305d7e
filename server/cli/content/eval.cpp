#include "cli/content/content.hpp"
#include "report/json.hpp"

namespace riposte::cli {

Exit content_eval(const EvalOptions& options) {
  const auto pack = open_pack(options.pack);
  if (!pack) return Exit::bad_input;
  const auto found = study::evaluate(*pack, options.expression, options.sample);
  if (!found) return refuse(found.error());
  const report::Json value = found->is_truth ? report::Json(found->value.raw != 0) : report::to_json(found->value);
  if (!options.json) {
    if (found->divided_by_zero) complain("the formula divides by zero, and that quotient is 0");
    print(found->is_truth ? value.dump() : to_string(found->value));
    return Exit::success;
  }
  report::Json terms = report::Json::object();
  for (const auto& [name, text] : found->terms) terms[name] = report::Json::parse(text);
  print(report::to_line({{"value", value}, {"divided_by_zero", found->divided_by_zero}, {"terms", std::move(terms)}}));
  return Exit::success;
}

}  // namespace riposte::cli
