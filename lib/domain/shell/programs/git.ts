import { isKnownText, isPlainText, joinPath, NAME, ROOT } from '../argument'
import type { Options } from '../options'
import {
  alwaysReads,
  type Call,
  fileChanger,
  type Judge,
  noArguments,
  PRINTS_NAMES,
  PRINTS_NUMBERS,
  type Program,
  type ProgramEffect,
  READS,
  readerWithFlags,
  readsIf,
  subcommands,
  UNKNOWN,
  withFlags,
  withLeadingFlags,
  writes,
} from '../program'
import { DIFF_FLAGS, FORMAT_FLAGS, GREP_FLAGS, REF_FILTER_FLAGS, REVISION_FLAGS } from './git-flags'

/** A push or a fetch makes no diff and no commit, so a rule or a request may allow it in Plan. */
const CHANGES_NO_FILE: ProgramEffect = { unknown: true, changesFiles: false }

const printsNames = (): ProgramEffect => PRINTS_NAMES

function history(options: Options): ProgramEffect {
  if (options.has('--output')) return writes(options.values('--output'))
  const shortList = options.flags.every(({ name }) =>
    /^(--(oneline|all|reverse|(no-)?merges|grep|author|since)|-n)$/.test(name),
  )
  if (shortList && options.has('--oneline')) return { prints: { holds: 'hashed' } }
  const formats = options.values('--format --pretty').map(({ text }) => text)
  const onlyHashes = formats.length > 0 && formats.every((format) => /^(t?format:)?(%[hH])?$/.test(format))
  return onlyHashes && !options.has('-p -u -L --patch --stat --graph') ? PRINTS_NAMES : READS
}

const log = withFlags(`${DIFF_FLAGS} ${REVISION_FLAGS} ${FORMAT_FLAGS}`, history)
const show = withFlags(`${DIFF_FLAGS} ${REVISION_FLAGS} ${FORMAT_FLAGS} --include-untracked`, (options) =>
  options.has('--name-only -s --no-patch') ? history(options) : writes(options.values('--output')),
)
const diff = withFlags(`${DIFF_FLAGS} ${FORMAT_FLAGS}`, (options) => ({
  ...(options.has('--name-only') ? PRINTS_NAMES : READS),
  ...writes(options.values('--output')),
}))

/** With a name and none of these flags, `git branch` and `git tag` create it. */
function listsRefs(options: Options): ProgramEffect {
  const lists = options.has('-l -n --list --contains --no-contains --merged --no-merged --points-at')
  if (options.operands.length > 0 && !lists) return UNKNOWN
  const formats = options.values('--format')
  const plain =
    !options.has('-v -n --verbose') && formats.every(({ text }) => /^%\(\w+(:short)?\)$/.test(text))
  return plain && !formats.some(({ text }) => /subject|body|contents/.test(text)) ? PRINTS_NAMES : READS
}

/** After the first operand, `--list` is a value to store. */
const config = withLeadingFlags(
  `-l -z -f= --list --get --get-all --get-regexp --get-urlmatch --global --local --system --worktree
   --file= --blob= --show-origin --show-scope --name-only --null --bool --int --path --type= --default=
   --includes --all --regexp`,
  (options) => {
    const [first, ...rest] = options.operands
    if (options.has('-l --list --get --get-all --get-regexp --get-urlmatch')) return READS
    if (first?.text === 'get' || first?.text === 'list') return READS
    return readsIf(rest.length === 0 && !first?.many && (first?.text.includes('.') ?? false))
  },
)

const revParse: Judge = (call) => {
  if (call.args.length === 1 && call.args[0]?.text === '--show-toplevel') {
    return { prints: { holds: 'names', text: ROOT } }
  }
  // `git rev-parse` prints back any flag that it does not know, so its output can contain flags.
  return readerWithNames(call)
}
const readerWithNames = readerWithFlags(
  '-q --short --abbrev-ref --verify --quiet --git-dir --git-common-dir --show-prefix --symbolic-full-name',
  ({ operands }) => (operands.every(({ text }) => isPlainText(text)) ? PRINTS_NAMES : READS),
)

function onlyWith(required: string, others: string): Judge {
  return withFlags(`${required} ${others}`, (options) => readsIf(options.has(required)))
}

const remoteQuery = withFlags('-n -v --push --all')
const remote = subcommands({ '(none)': alwaysReads, 'show get-url': remoteQuery })

const subcommand = subcommands({
  '(none) version --version --help': alwaysReads,
  'status check-ignore check-attr check-ref-format count-objects show-ref show-branch cherry var patch-id name-rev':
    alwaysReads,
  'log whatchanged': log,
  show,
  'diff diff-tree diff-index diff-files range-diff': diff,
  'rev-list': withFlags(`${REVISION_FLAGS} ${FORMAT_FLAGS}`, (options) => {
    if (options.has('--count')) return PRINTS_NUMBERS
    return options.has('--format --pretty --oneline --graph --boundary') ? READS : PRINTS_NAMES
  }),
  'rev-parse': revParse,
  'ls-files ls-tree merge-base': ({ args }) =>
    args.some(({ text }) => /^(--f|\uFDD4)/.test(text)) ? READS : PRINTS_NAMES,
  describe: withFlags(
    `--tags --all --always --long --abbrev --dirty --broken --candidates= --contains --exact-match
     --match= --exclude= --first-parent`,
    printsNames,
  ),
  shortlog: withFlags(
    `${REVISION_FLAGS} -n -s -e -c -w=? --summary --numbered --email --group= --format --no-color`,
  ),
  'blame annotate': withFlags(
    `-L= -w -e -s -l -t -f -n -p -c -b -M=? -C=? --porcelain --line-porcelain --date= --since=
     --show-email --show-name --show-number --abbrev --root --reverse --ignore-rev= --ignore-revs-file=
     --first-parent --color-lines --color-by-age --incremental --show-stats --minimal --no-progress`,
  ),
  grep: withFlags(GREP_FLAGS, (options) =>
    options.has('-l -L --name-only --files-with-matches') ? PRINTS_NAMES : READS,
  ),
  'cat-file': withFlags('-p -t -s -e --batch --batch-check --batch-all-objects'),
  'for-each-ref': withFlags(`${REF_FILTER_FLAGS} --count= --exclude=`, (options) =>
    options.values('--format').every(({ text }) => /^%\((ref|object)name(:short)?\)$/.test(text))
      ? PRINTS_NAMES
      : READS,
  ),
  branch: withFlags(
    `${REF_FILTER_FLAGS} -a -r -v -l -i --all --remotes --verbose --list --show-current --abbrev --no-abbrev`,
    listsRefs,
  ),
  tag: withFlags(`${REF_FILTER_FLAGS} -l -i -n=? --list`, listsRefs),
  config,
  remote: subcommands({ '-v --verbose': remote }, remote),
  stash: subcommands({ list: log, show }),
  reflog: subcommands({ 'show list exists': log }, (call) =>
    /^(expire|delete|drop|write|[\uFDD3\uFDD4].*)$/.test(call.args[0]?.text ?? '') ? UNKNOWN : log(call),
  ),
  worktree: subcommands({ list: alwaysReads }),
  submodule: subcommands({ '(none)': noArguments, 'status summary': withFlags('--recursive --cached') }),
  notes: subcommands({ '(none) list show': alwaysReads }),
  'sparse-checkout': subcommands({ list: alwaysReads }),
  bisect: subcommands({ log: alwaysReads }),
  lfs: subcommands({ 'ls-files status version env': alwaysReads }),
  'symbolic-ref': withFlags('-q --short --quiet', ({ operands }) =>
    operands.length === 1 && !operands[0]?.many ? PRINTS_NAMES : UNKNOWN,
  ),
  'ls-remote': withFlags(
    '-h -t -q --heads --branches --tags --refs --symref --get-url --exit-code --sort=',
    ({ operands }) => readsIf(operands.every(({ text }) => !text.includes('::'))),
  ),
  'hash-object': withFlags('-t= --stdin --no-filters'),
  fsck: withFlags(
    '--full --strict --unreachable --dangling --no-dangling --no-reflogs --no-progress --connectivity-only',
  ),
  apply: onlyWith('--check --stat --numstat --summary', '-v -R -p= --verbose --reverse --cached'),
  clean: onlyWith('-n --dry-run', '-d -x -X -f -e='),
  'add rm mv': onlyWith('-n --dry-run', '-A -u -r -v --all --cached'),
  archive: withFlags('--format= --prefix=', (options) =>
    readsIf(options.values('--format').every(({ text }) => /^(tar|zip)$/.test(text))),
  ),
  // With two commits it stores the merged tree. The older form takes three, and only prints.
  'merge-tree': withFlags('', ({ operands }) => readsIf(operands.length === 3)),
  'verify-commit verify-tag verify-pack': withFlags('-v -s --raw --verbose'),
  help: withFlags('-a -g -c --all --guides --config'),
  'push fetch': () => CHANGES_NO_FILE,
  'format-patch': onlyWith('--stdout', '-# -k -p --root --no-signature'),
})

/** Settings that change only how output looks. Many others name a program to run. */
const HARMLESS_SETTING =
  /^(color\.[\w.]+|advice\.\w+|core\.(quotepath|abbrev)|diff\.(renames|renamelimit|noprefix|algorithm|context)|log\.(date|decorate)|grep\.\w+|status\.\w+|safe\.directory|user\.(name|email))=|^(core\.pager|pager\.\w+)=(cat|false|)$|^(core\.fsmonitor|log\.showsignature)=false$/i

function git(options: Options, call: Call): ProgramEffect {
  if (!options.values('-c').every(({ text }) => isKnownText(text) && HARMLESS_SETTING.test(text)))
    return UNKNOWN
  const programEffect = subcommand({ ...call, args: options.operands })
  const folders = options.values('-C')
  if (folders.length === 0 && !options.has('--work-tree')) return programEffect
  const folder = folders.length === 1 ? (folders[0]?.text ?? NAME) : NAME
  return {
    ...programEffect,
    prints: { holds: programEffect.prints?.holds ?? 'anything' },
    writes: (programEffect.writes ?? []).map((target) => ({
      ...target,
      argument: { text: joinPath(folder, target.argument.text) },
    })),
  }
}

export const GIT: readonly Program[] = [
  {
    names: 'git',
    reason:
      'Only the listed subcommands read, some only in their listing form. Any other word may be an alias.',
    judge: fileChanger(
      withLeadingFlags(
        `-C= -c= -P -v --no-pager --git-dir= --work-tree= --no-optional-locks --literal-pathspecs
         --no-replace-objects --version --help`,
        git,
      ),
    ),
    reads: [
      'git --no-pager -c color.ui=never -C src log -3 --stat',
      'git branch -avv',
      'git branch --merged main',
      "git tag -l 'v1*' --sort=-v:refname",
      'git config --global --get-regexp alias',
      'git remote get-url origin',
      'git stash show -p stash@{0}',
      'git reflog -5',
      "git log --oneline | cut -d' ' -f1 | xargs git show",
      'git clean -ndx',
      'git diff $(git merge-base main HEAD)..HEAD -- "$x"',
    ],
    writes: { 'git -C src diff --output=a.patch': ['src/a.patch'], 'git log --output a': ['a'] },
    unknown: [
      'git branch -v new',
      'git tag v1',
      'git config a.b c',
      'git config a.b --list',
      'git config -f *.txt --get a.b',
      'git archive -o a.tar HEAD',
      'git merge-tree a b',
      'git remote -v add a b',
      'git stash',
      'git reflog expire --all',
      'git symbolic-ref HEAD refs/heads/a',
      'git -c core.pager=./x log',
      'git -c alias.a=!x a',
      'git diff --out=a',
      'git diff --ext-diff',
      'git grep -O./x a',
      'git log --grep -- $x',
      'git diff $(git log -1 --format=%s)',
      'git apply --check --apply a.patch',
      'git st',
      'git diff -L --output=a',
      "git log --oneline | cut -d' ' -f2 | xargs git show",
    ],
  },
]
