// Absent on purpose: --ext-diff, --textconv and --show-signature start programs, as does `git grep -O`.

export const DIFF_FLAGS = `-# -p -u -s -z -w -b -a -R -W -D -r -t -m -c -U=? -M=? -C=? -B=? -l= -S= -G=
  -I= --patch --no-patch --raw --stat --stat-width= --stat-count= --numstat --shortstat --dirstat
  --summary --compact-summary --patch-with-stat --name-only --name-status --unified --inter-hunk-context=
  --function-context --color --no-color --color-words --color-moved --color-moved-ws= --word-diff
  --word-diff-regex= --diff-filter= --diff-algorithm= --minimal --patience --histogram --find-renames
  --find-copies --find-copies-harder --no-renames --check --binary --full-index --abbrev --no-abbrev
  --relative --text --ignore-all-space --ignore-space-change --ignore-space-at-eol --ignore-blank-lines
  --ignore-cr-at-eol --ignore-submodules --submodule --exit-code --quiet --no-ext-diff --no-textconv
  --no-prefix --src-prefix= --dst-prefix= --pickaxe-regex --pickaxe-all --cached --staged --no-index
  --merge-base --cc --diff-merges= --no-commit-id --root --ours --theirs --base --output=
  --stat-graph-width= --stat-name-width= --patch-with-raw --default-prefix --line-prefix=
  --indent-heuristic --no-indent-heuristic --anchored= --dirstat-by-file --cumulative --break-rewrites
  --irreversible-delete --find-object= --ignore-matching-lines= --no-color-moved --no-relative
  --ws-error-highlight= --no-diff-merges --combined-all-paths --skip-to= --rotate-to= --creation-factor=
  --no-dual-color`

export const REVISION_FLAGS = `-# -n= -i -E -F -P -g --max-count= --skip= --since= --after= --until=
  --before= --author= --committer= --grep= --all-match --invert-grep --regexp-ignore-case
  --extended-regexp --fixed-strings --perl-regexp --all --branches --tags --remotes --glob= --exclude=
  --not --merges --no-merges --min-parents --max-parents --first-parent --ancestry-path --full-history
  --simplify-by-decoration --simplify-merges --reverse --topo-order --date-order --author-date-order
  --no-walk --walk-reflogs --reflog --left-right --left-only --right-only --cherry --cherry-pick
  --cherry-mark --boundary --parents --children --count --objects --merge --remove-empty --dense --sparse
  --show-pulls --since-as-filter= --grep-reflog= --basic-regexp --no-min-parents --no-max-parents
  --exclude-first-parent-only --do-walk --timestamp --header --no-commit-header --disk-usage
  --ignore-missing --show-linear-break`

export const FORMAT_FLAGS = `-q -L= --oneline --pretty --format --abbrev-commit --no-abbrev-commit --date=
  --relative-date --decorate --no-decorate --decorate-refs= --graph --follow --source --notes --no-notes
  --use-mailmap --mailmap --full-diff --no-show-signature --encoding= --show-notes --no-mailmap --log-size
  --expand-tabs --no-expand-tabs --decorate-refs-exclude= --clear-decorations --no-graph`

export const REF_FILTER_FLAGS = `-q --contains --no-contains --merged --no-merged --points-at --sort=
  --format= --color --no-color --column --no-column --ignore-case --omit-empty`

export const GREP_FLAGS = `-# -n -i -I -w -v -h -H -l -L -c -o -p -W -q -z -a -r -E -F -G -P -e= -f= -A=
  -B= -C= -m= --line-number --column --ignore-case --word-regexp --invert-match --files-with-matches
  --files-without-match --name-only --count --only-matching --show-function --function-context
  --extended-regexp --fixed-strings --perl-regexp --and --or --not --all-match --cached --untracked
  --no-index --exclude-standard --full-name --recurse-submodules --heading --break --color --no-color
  --context= --after-context= --before-context= --max-count= --max-depth= --quiet --null --text --threads=
  --basic-regexp --recursive --no-recursive`
