# Sourced by the other scripts, with $root set. `setup [EXTRA ...]` readies $root/.venv.
setup() {
  for python in "$root/.venv/bin/python" python3 python3.11 python3.12 python3.13 python3.14 python; do
    if "$python" -S -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$python" "$root/scripts/environment.py" "$@"
      return
    fi
  done
  echo "Decision Lab needs Python 3.11 or later, and found none." >&2
  return 1
}
