# Whole matches between bots end with the better side ahead, and their recordings verify.
source "$(dirname "$0")/../support/play.sh"

duel() {
  exits 0 sim soccer/match --players bot:easy,bot:hard --json --record duel.replay
  holds '.finished and .result.winner == 2 and .result.scores == .state.scores and .state.clock <= 0'
  mv out first
  exits 0 replay duel.replay --verify && says "$(jq -r .hash first)"
}
at_length duel

# Three against three on the Moon, for a minute. All stay within its walls.
exits 0 sim soccer/moon --players bot:hard,bot:medium,bot:hard,bot:medium,bot:easy,bot:easy --seconds 60 --json --trace moon.csv
holds '(.bodies | length) == 7 and (.state.touches | length) + (.state.scores | add) > 0'
awk -F, 'NR > 1 && ($3 ^ 2 > 55 ^ 2 || $4 ^ 2 > 40 ^ 2 || $5 < 0.4 || $5 > 26) { print; exit 1 }' moon.csv || fail "a body left the arena"
