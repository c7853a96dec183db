# shellcheck shell=bash
# Sourced by the other scripts: the checkout's folder, and installing from the system's package source.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034
venv=$root/.venv

say() { echo "fourup: $*" >&2; }

fail() {
  say "$@"
  exit 2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Fails where there is no apt, no right to use it, or no such package.
apt_install() {
  command -v apt-get >/dev/null || return 1
  say "installing $*"
  # One broken source makes the update fail, and the others may still have the package.
  as_root apt-get update -qq >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "$@" >&2
}
