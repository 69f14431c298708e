#include "two_hosts.hpp"

#include <filesystem>
#include <stdexcept>

namespace inarow::mpi {
namespace {

// The addresses are of the block that is kept for examples, and exist only in these namespaces.
constexpr const char* network = "192.0.2.0/24";

// Each script takes the folder as $0. The far host's namespaces are mounted on two files there.
constexpr const char* hold_namespaces = R"(
echo $$
exec unshare --user --map-root-user --net --uts --pid --fork --kill-child --mount-proc sh -ec "$1" "$0"
)";

constexpr const char* make_hosts = R"(
PATH=$PATH:/usr/sbin:/sbin
hostname near
touch "$0/net" "$0/uts"
unshare --net="$0/net" --uts="$0/uts" hostname far
ip link add name near type veth peer name far netns "$0/net"
start='ip link set lo up && ip address add $1/24 dev $0 && ip link set $0 up'
sh -c "$start" near 192.0.2.1
nsenter --net="$0/net" sh -c "$start" far 192.0.2.2
echo ready
read -r end_of_input
)";

constexpr const char* start_rank = R"(echo $$ > "$0/rank-$OMPI_COMM_WORLD_RANK" && exec "$@")";

// It stands in for ssh, so its first argument is the host.
constexpr const char* reach_far_host = R"script(#!/bin/sh
shift
exec nsenter --net="${0%/*}/net" --uts="${0%/*}/uts" sh -c "$*"
)script";

}  // namespace

TwoHosts::TwoHosts() : holder_({"sh", "-c", hold_namespaces, folder_.path(), make_hosts}) {
  try {
    holder_id_ = holder_.read_line();
    holder_.read_line();
  } catch (const std::runtime_error&) {
    harness::skip_test(("no network namespaces here: " + holder_.finish().err).c_str());
  }
  harness::write_file(folder_ / "agent", reach_far_host);
  std::filesystem::permissions(folder_ / "agent", std::filesystem::perms::owner_all);
}

Words TwoHosts::on_near_host(const Words& command) const {
  return Words{"nsenter", "--target", holder_id_, "--user", "--preserve-credentials"} +
         Words{"--net", "--uts", "--mount", "--pid=/proc/" + holder_id_ + "/ns/pid_for_children"} + command;
}

Words TwoHosts::on_ranks(int ranks, const Words& arguments) const {
  const auto with = [](const char* name, const std::string& value) { return Words{"--mca", name, value}; };
  return on_near_host(mpirun(ranks) + Words{"--host", "192.0.2.1:4,192.0.2.2:4", "--map-by", "node"} +
                      with("plm_rsh_agent", folder_ / "agent") + with("orte_tmpdir_base", folder_.path()) +
                      with("mpi_yield_when_idle", "1") + with("btl", "self,tcp") +
                      with("btl_tcp_if_include", network) + with("oob_tcp_if_include", network) +
                      Words{"sh", "-c", start_rank, folder_.path(), harness::program_path("inarow-mpi")} +
                      arguments);
}

std::uint64_t TwoHosts::traffic() const {
  const std::string devices = harness::read_file("/proc/" + holder_id_ + "/net/dev");
  const std::string label = "near:";
  return std::stoull(devices.substr(devices.find(label) + label.size()));
}

std::string TwoHosts::id_of(int rank) const {
  return harness::lines_of(harness::read_file(folder_ / ("rank-" + std::to_string(rank)))).at(0);
}

void TwoHosts::kill_rank(int rank) const {
  const harness::Result result =
      harness::run_command(on_near_host({"sh", "-c", "kill -KILL $0", id_of(rank)}));
  if (result.status != 0) throw std::runtime_error("the rank was not running: " + result.err);
}

bool TwoHosts::is_running(int rank) const {
  // One that has ended but has not been waited for has no program.
  return harness::run_command(on_near_host({"test", "-e", "/proc/" + id_of(rank) + "/exe"})).status == 0;
}

}  // namespace inarow::mpi
