#!/usr/bin/env bash
# Installs the package outside the checkout, from a tarball and from a git URL, and uses it as a newcomer would.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export ROOMWRIGHT_SAVES="$scratch/saves"

expect() {
  local wanted=$1 output
  output=$(cat)
  grep -qF -- "$wanted" <<<"$output" || { printf 'Expected "%s" in:\n%s\n' "$wanted" "$output" >&2; exit 1; }
}

try() {
  mkdir "$scratch/$1" && cd "$scratch/$1"
  npm init --yes >/dev/null
  npm install --silent "$2"
  local roomwright=node_modules/.bin/roomwright
  $roomwright battle maze | expect 'Hero Beorn wins!'
  for game in dragon timeline cloak showcase; do
    start=$($roomwright check $game --format json | node -p 'JSON.parse(fs.readFileSync(0)).reports[0].walkthroughs[0].start')
    $roomwright solve $game --start "$start" | $roomwright play $game --start "$start" | expect '*** You win ***'
  done
  $roomwright init game.yaml >/dev/null
  $roomwright check game.yaml | expect 'is sound'
  $roomwright export game.yaml -o game.html >/dev/null 2>&1
  expect 'The Locked Garden' <game.html
  node --input-type=module -e '
    import { readFileSync } from "node:fs";
    import { checkWorld, readGame } from "roomwright";
    console.log(checkWorld(readGame(readFileSync("game.yaml", "utf8"))).verdict);' | expect sound
  echo "Installed from $1: the bundled games and the library work."
}

cd "$checkout"
tarball="$scratch/$(npm pack --silent --pack-destination "$scratch" | tail -n 1)"
npx publint "$tarball" --strict
npx attw "$tarball" --profile esm-only --entrypoints . --quiet
try tarball "$tarball"
try git "git+file://$checkout"
