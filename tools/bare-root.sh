# shellcheck shell=bash

# make_bare_root TARGET [FLAG...]: the least Debian 12 that has apt, as a folder or a .tar. Flags go to mmdebstrap.
# It trusts the certificates that were added to this machine, as a proxy in front of the registries needs.
make_bare_root() {
  install_missing mmdebstrap
  local added=/usr/local/share/ca-certificates hooks=()
  if [[ -d $added ]]; then hooks=("--customize-hook=mkdir -p \"\$1\"$added" "--customize-hook=sync-in $added $added"); fi
  mmdebstrap --quiet --variant=minbase "${hooks[@]}" "${@:2}" bookworm "$1"
}

# await PATTERN FILE PID: waits until the log FILE has PATTERN, and fails if the process ends first.
await() {
  until grep -qs "$1" "$2"; do
    if ! kill -0 "$3" 2>/dev/null; then
      cat "$2" >&2
      return 1
    fi
    sleep 0.1
  done
}

passed() { echo "ok: $*"; }
