# shellcheck shell=bash
# What the checks of an installation share. They work in an empty folder.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

# expect WORDS COMMAND...
expect() {
  local wanted=$1 output
  output=$("${@:2}" 2>&1) || true
  grep -qF -- "$wanted" <<<"$output" && return
  printf '%s\n' "error: '${*:2}' does not print '$wanted':" "$output" >&2
  exit 1
}

# No result may depend on what the user has proved before.
export THERIAC_PROOF_CACHE=
