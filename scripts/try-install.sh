#!/usr/bin/env bash
# Installs the last commit as the README says, with npm 10, 11 and 12, and uses it as a newcomer would.
# It uses two more Nodes. micromamba fetches them, unless OTHER_NODE_20 and NEWEST_NODE give their paths. On a
# machine with neither, it tries what this Node allows, and says what it left out.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export ROOMWRIGHT_SAVES="$scratch/saves"
export npm_config_audit=false npm_config_fund=false npm_config_loglevel=error npm_config_prefer_offline=true

expect() {
  local wanted=$1 output
  output=$(cat)
  grep -qF -- "$wanted" <<<"$output" || { printf 'Expected "%s" in:\n%s\n' "$wanted" "$output" >&2; exit 1; }
}

# Prints the path of the Node that the variable $1 names, or else of conda-forge's package $2, or else nothing.
find_node() {
  if [[ -n "${!1:-}" ]]; then
    echo "${!1}"
  elif command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$scratch/$1" --override-channels --channel conda-forge "$2" >&2 &&
      echo "$scratch/$1/bin/node"
  fi
}

# Packs a clone with npm $1 under the Node $2, and installs the tarball both as a command and in a project.
install_with() (
  local home="$scratch/npm-$1"
  npm install --prefix "$home/npm" "npm@$1" >/dev/null
  PATH="$home/npm/node_modules/.bin:$(dirname "$2"):$PATH"
  npm --version | expect "$1."
  git -c advice.detachedHead=false clone --quiet "$checkout" "$home/clone"
  cd "$home/clone"
  npm ci >/dev/null
  npm pack >/dev/null
  npm install --global --prefix "$home/global" ./roomwright-*.tgz >/dev/null
  "$home/global/bin/roomwright" check dragon | expect 'is sound'
  mkdir "$home/project" && cd "$home/project"
  npm init --yes >/dev/null
  npm install ../clone/roomwright-*.tgz >/dev/null
  node_modules/.bin/roomwright battle maze | expect 'Hero Beorn wins!'
  echo "npm $(npm --version) installs it, under Node $(node --version)."
)

# Uses the package that this machine's own Node built, under the Node $1.
use_with() (
  PATH="$scratch/npm-11/project/node_modules/.bin:$(dirname "$1"):$PATH"
  cd "$(mktemp -d "$scratch/npm-11/project/use-XXXX")"
  roomwright battle maze | expect 'Hero Beorn wins!'
  for game in "${@:2}"; do
    start=$(roomwright check "$game" --format json | node -p 'JSON.parse(fs.readFileSync(0)).reports[0].walkthroughs[0].start')
    roomwright solve "$game" --start "$start" | roomwright play "$game" --start "$start" | expect '*** You win ***'
  done
  roomwright init game.yaml >/dev/null
  roomwright check game.yaml | expect 'is sound'
  roomwright export game.yaml -o game.html >/dev/null 2>&1
  expect 'The Locked Garden' <game.html
  node --input-type=module -e '
    import { readFileSync } from "node:fs";
    import { checkWorld, readGame } from "roomwright";
    console.log(checkWorld(readGame(readFileSync("game.yaml", "utf8"))).verdict);' | expect sound
  echo "The bundled games and the library work under Node $(node --version)."
)

own_node=$(command -v node)
other_20=$([[ $(node --version) == v20.19.* ]] && echo 20.20 || echo 20.19)
other_node=$(find_node OTHER_NODE_20 "nodejs=$other_20")
newest_node=$(find_node NEWEST_NODE nodejs)

install_with 10 "${other_node:-$own_node}" &
installs=($!)
install_with 11 "$own_node" &
installs+=($!)
# npm 12 does not run under Node 20.
if [[ -n "$newest_node" ]]; then
  install_with 12 "$newest_node" &
  installs+=($!)
fi
failed=0
for install in "${installs[@]}"; do wait "$install" || failed=1; done
((failed == 0))

cd "$checkout"
npx publint "$scratch"/npm-11/clone/roomwright-*.tgz --strict
npx attw "$scratch"/npm-11/clone/roomwright-*.tgz --profile esm-only --entrypoints . --quiet
use_with "$own_node" dragon timeline cloak showcase
if [[ -n "$other_node" ]]; then
  use_with "$other_node" dragon
else
  echo "NOT TRIED: another build of Node 20. Install micromamba, or set OTHER_NODE_20." >&2
fi
if [[ -n "$newest_node" ]]; then
  use_with "$newest_node" dragon
else
  echo "NOT TRIED: the newest Node, and npm 12. Install micromamba, or set NEWEST_NODE." >&2
fi
