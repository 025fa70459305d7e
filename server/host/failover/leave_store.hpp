#pragma once

#include "host/failover/failover_thread.hpp"
#include "host/storage/result_writer.hpp"
#include "net/loop.hpp"

namespace riposte::host {

/// For a server that is stopping: releases the matches that are left, for the next server to adopt, and stops the
/// thread. It gives those that the store did not take.
std::vector<std::string> leave_store(FailoverThread& thread, ResultWriter& results, net::Loop& sockets);

}  // namespace riposte::host
