# shellcheck shell=bash
# Sourced by the other scripts. Puts a virtual environment with the project in it first on PATH.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Prints the first Python that is new enough. $PYTHON names one yourself.
find_python() {
  local candidate
  for candidate in "${PYTHON:-python3}" python3.{15,14,13,12,11}; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  echo "ax-audit needs Python 3.11 or newer. Install it, or name it in \$PYTHON." >&2
  return 2
}

# Installs the checkout, and a requirements file if one is given, unless neither has changed since the last time.
install_project() {
  local stamp wanted
  stamp="$VIRTUAL_ENV/installed-$(basename "${1:-project}")"
  wanted=$(echo "$checkout" && cat "$checkout/pyproject.toml" "$@")
  if [[ ! -f $stamp || $(<"$stamp") != "$wanted" ]]; then
    echo "Installing into $VIRTUAL_ENV ..." >&2
    python -m pip install -qq --disable-pip-version-check --editable "$checkout" ${1:+--requirement "$1"} \
      >&2 </dev/null || return 2
    echo "$wanted" >"$stamp"
  fi
}

# CI brings an environment of its own. Anywhere else an active one may belong to another project, and is left alone.
if [[ -z ${CI:-} || -z ${VIRTUAL_ENV:-} ]]; then
  export VIRTUAL_ENV="$checkout/.venv"
  if [[ ! -x $VIRTUAL_ENV/bin/python || ! -x $VIRTUAL_ENV/bin/pip ]]; then
    base_python=$(find_python)
    "$base_python" -m venv --clear "$VIRTUAL_ENV" >&2 || exit 2
  fi
fi
export PATH="$VIRTUAL_ENV/bin:$PATH"
