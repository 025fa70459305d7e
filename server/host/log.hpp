#pragma once

namespace riposte::host {

/// Sends the log to standard error, as lines of text or of JSON.
void start_log(bool as_json);

}  // namespace riposte::host
