# shellcheck shell=bash

# install_missing PACKAGE...: installs those that are not there yet, and says so.
install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed for you. It needs the like of: $*" >&2
    return
  fi
  local package missing=() as_root=() native
  native=$(dpkg --print-architecture)
  for package in "$@"; do
    # A library that is there only for another processor does not count.
    local wanted="$native|all"
    if [[ $package == *:* ]]; then wanted=${package#*:}; fi
    # shellcheck disable=SC2016  # The variables are dpkg's.
    if ! grep -qE "^installed ($wanted)$" <(dpkg-query -Wf '${db:Status-Status} ${Architecture}\n' "$package" 2>/dev/null); then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi

  echo "Installing what is missing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "That takes root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  if [[ ${missing[*]} == *:arm64* ]]; then "${as_root[@]}" dpkg --add-architecture arm64; fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# from_conda_forge NAME FILE [FLAG...] PACKAGE...: prints the prefix of that name in the cache. Unless FILE is in it, it
# first installs the packages there.
from_conda_forge() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/riposte/$1
  if [[ ! -e $prefix/$2 ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "Debian has no $1. Install micromamba, which gets it from conda-forge." >&2
      return 1
    fi
    echo "Installing $1 from conda-forge, in $prefix" >&2
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${@:3}" >&2 || return
  fi
  echo "$prefix"
}
