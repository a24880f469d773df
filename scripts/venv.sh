# Sets up the Python environment for the other scripts, which source this file.
# It must work in bash 3.2, which macOS ships.

root="$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)"

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

new_enough() {
  "$@" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1
}

# Sets $bin to the environment's programs, and succeeds if its Python still runs.
find_venv() {
  bin="$root/.venv/bin"
  if [ -d "$root/.venv/Scripts" ]; then bin="$root/.venv/Scripts"; fi
  new_enough "$bin/python" && { [ -e "$bin/pip" ] || [ -e "$bin/pip.exe" ]; }
}

make_venv() {
  local python
  for python in python3 python python3.15 python3.14 python3.13 python3.12 python3.11 py; do
    if new_enough "$python"; then
      echo "Making a Python environment in $root/.venv" >&2
      "$python" -m venv --clear "$root/.venv" >&2 && find_venv && return
      fail "Could not make $root/.venv. Check that the folder can be written to." \
        "On Debian and Ubuntu, Python also needs: sudo apt install python3-venv"
    fi
  done
  fail "Companion needs Python 3.11 or newer, and none was found." \
    "Install it from https://www.python.org/downloads/ and run this again."
}

# install_project [EXTRA]: makes .venv and installs the project in it, unless that is already done.
install_project() {
  local extra="${1:-}" stamp wanted
  find_venv || make_venv
  stamp="$root/.venv/installed${extra:+-$extra}"
  # The path is part of the stamp because an editable install breaks when the clone is moved.
  # The install also builds Python for phones, from the recipe in the last two of these files.
  wanted="$root $(cd "$root" && cat pyproject.toml companion/offline/{runtime.py,precompile.mjs} | cksum)"
  if [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$wanted" ]; then return; fi

  echo "Installing what Companion needs. This takes a minute, and a connection to the internet." >&2
  # A library's newest release may have no wheel for this computer, and building one needs a compiler.
  (cd "$root" && "$bin/python" -m pip install --quiet --disable-pip-version-check --prefer-binary \
    -e ".${extra:+[$extra]}" >&2) ||
    fail "The install failed, for the reason above. Check the connection and run this again."
  # An install with an extra includes the plain one, so both are marked as done.
  echo "$wanted" | tee "$root/.venv/installed" >"$stamp"
}
