# Sourced by the other scripts, with $root set. `setup [EXTRA ...]` readies $root/.venv.
setup() {
  # Every dependency has a wheel for this version; a later Python may have to compile some.
  read -r version < "$root/.python-version"
  recent="import sys; sys.exit(sys.version_info < (${version%.*}, ${version#*.}))"
  for python in "$root/.venv/bin/python" "python$version" python3 python3.15 python; do
    if "$python" -S -c "$recent" 2>/dev/null; then
      "$python" "$root/scripts/environment.py" "$@"
      return
    fi
  done
  echo "Decision Lab needs Python $version or later, and found none." >&2
  return 1
}
