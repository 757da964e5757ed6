// Absent on purpose: --ext-diff, --textconv and --show-signature start programs, as does `git grep -O`.

export const DIFF_FLAGS = `-# -p -u -s -z -w -b -a -R -W -D -r -t -m -c -U=? -M=? -C=? -B=? -l= -S= -G= -I= --patch
  --no-patch --raw --stat --stat-width= --stat-count= --numstat --shortstat --dirstat --summary --compact-summary
  --patch-with-stat --name-only --name-status --unified --inter-hunk-context= --function-context --color --no-color
  --color-words --color-moved --color-moved-ws= --word-diff --word-diff-regex= --diff-filter= --diff-algorithm=
  --minimal --patience --histogram --find-renames --find-copies --find-copies-harder --no-renames --check --binary
  --full-index --abbrev --no-abbrev --relative --text --ignore-all-space --ignore-space-change --ignore-space-at-eol
  --ignore-blank-lines --ignore-cr-at-eol --ignore-submodules --submodule --exit-code --quiet --no-ext-diff
  --no-textconv --no-prefix --src-prefix= --dst-prefix= --pickaxe-regex --pickaxe-all --cached --staged --no-index
  --merge-base --cc --diff-merges= --no-commit-id --root --ours --theirs --base --output=`

export const REVISION_FLAGS = `-# -n= -i -E -F -P -g --max-count= --skip= --since= --after= --until= --before=
  --author= --committer= --grep= --all-match --invert-grep --regexp-ignore-case --extended-regexp --fixed-strings
  --perl-regexp --all --branches --tags --remotes --glob= --exclude= --not --merges --no-merges --min-parents
  --max-parents --first-parent --ancestry-path --full-history --simplify-by-decoration --simplify-merges --reverse
  --topo-order --date-order --author-date-order --no-walk --walk-reflogs --reflog --left-right --left-only
  --right-only --cherry --cherry-pick --cherry-mark --boundary --parents --children --count --objects --merge`

export const FORMAT_FLAGS = `-q -L= --oneline --pretty --format --abbrev-commit --no-abbrev-commit --date=
  --relative-date --decorate --no-decorate --decorate-refs= --graph --follow --source --notes --no-notes
  --use-mailmap --mailmap --full-diff --no-show-signature --encoding=`

export const REF_FILTER_FLAGS = `--contains --no-contains --merged --no-merged --points-at --sort= --format= --color
  --no-color --column --no-column --ignore-case --omit-empty`

export const GREP_FLAGS = `-# -n -i -I -w -v -h -H -l -L -c -o -p -W -q -z -a -r -E -F -G -P -e= -f= -A= -B= -C= -m=
  --line-number --column --ignore-case --word-regexp --invert-match --files-with-matches --files-without-match
  --name-only --count --only-matching --show-function --function-context --extended-regexp --fixed-strings
  --perl-regexp --and --or --not --all-match --cached --untracked --no-index --exclude-standard --full-name
  --recurse-submodules --heading --break --color --no-color --context= --after-context= --before-context=
  --max-count= --max-depth= --quiet --null --text`
