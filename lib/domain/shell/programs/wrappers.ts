import { ANYTHING, isKnownText, literal } from '../argument'
import type { Options } from '../options'
import {
  ANY_TEXT,
  type Call,
  itemOf,
  type Judge,
  PRINTS_ENVIRONMENT,
  PRINTS_NAMES,
  type Program,
  type ProgramEffect,
  READS,
  UNKNOWN,
  withLeadingFlags,
} from '../program'
import type { Argument } from '../types'
import { fillIn } from './search'

function launches(words: readonly Argument[]): ProgramEffect {
  return words.length === 0 ? READS : { launches: [{ words }] }
}

function wrapper(flags: string): Judge {
  return withLeadingFlags(flags, ({ operands }) => launches(operands))
}

function env(options: Options): ProgramEffect {
  const { operands } = options
  const start = operands.findIndex(({ text, many }) => many || !/^\w+=/.test(text))
  if (start < 0) return PRINTS_ENVIRONMENT
  const directory = options.values('-C --chdir').at(-1)
  return { launches: [{ words: operands.slice(start), assignments: operands.slice(0, start), directory }] }
}

function xargs(options: Options, { input }: Call): ProgramEffect {
  // A custom delimiter can split a name just before a dash, which would turn the rest of the name into a flag.
  const cutsNames = options.values('-d --delimiter').some(({ text }) => !/^(\\n|\n|\\0)$/.test(text))
  const item = cutsNames || options.has('-a --arg-file') ? ANYTHING : itemOf(input)
  const command = options.operands.length > 0 ? options.operands : [literal('echo')]
  const placeholder = options.values('-I -J -i --replace').at(-1)?.text || '{}'
  if (!isKnownText(placeholder)) return UNKNOWN
  const replaces = options.has('-I -J -i --replace')
  // `-L` and `-n` after `-I` cancel it, and the items are then appended.
  const appends = !replaces || options.has('-J -L -n --max-args')
  const words = [
    ...(replaces ? fillIn(command, placeholder, item) : command),
    ...(appends ? [{ text: item, many: true }] : []),
  ]
  const keepsNames =
    /^(echo|dirname|basename|realpath|ls)$/.test(command[0]?.text ?? '') && command.length === 1
  return { prints: keepsNames && item !== ANYTHING ? PRINTS_NAMES.prints : ANY_TEXT, launches: [{ words }] }
}

function shell(options: Options, { input }: Call): ProgramEffect {
  const [source, ...parameters] = options.operands
  if (
    options.values('-o -O').some(({ text }) => !/^(pipefail|errexit|nounset|globstar|extglob)$/.test(text))
  ) {
    return UNKNOWN
  }
  if (source?.text.startsWith('+')) return UNKNOWN
  if (options.has('-n --version')) return READS
  if (options.has('-c')) return source ? { script: { source, parameters } } : UNKNOWN
  return source || input.text === undefined
    ? UNKNOWN
    : { script: { source: literal(input.text), parameters: [] } }
}

/**
 * For a wrapper that does more than run its command. The effect is unknown, and the inner command's writes are still recorded.
 */
function opaqueWrapper(flags: string): Judge {
  const judge = wrapper(flags)
  return (call) => ({ ...judge(call), unknown: true })
}

export const WRAPPERS: readonly Program[] = [
  {
    names: 'env',
    reason:
      'It prints the environment, or runs a command with variables set. `-S` splits a string of its own.',
    judge: withLeadingFlags('-i -0 -u= -C= --unset= --chdir= --ignore-environment', env),
    reads: ['env', 'env -u X LC_ALL=C sort a'],
    writes: { 'env -C src touch a': ['src/a'] },
    unknown: ["env -S 'rm a'", 'env PATH=. ls', 'env GIT_EXTERNAL_DIFF=./x git diff'],
  },
  {
    names: 'timeout gtimeout',
    reason: 'It runs the command that follows the duration.',
    judge: withLeadingFlags(
      '-v -k= -s= --signal= --kill-after= --foreground --preserve-status',
      ({ operands }) => (operands[0]?.many ? UNKNOWN : launches(operands.slice(1))),
    ),
    reads: ['timeout -k 1 5s ls'],
    writes: { 'timeout 5 rm a': ['a'] },
  },
  {
    names: 'time nice stdbuf',
    reason: 'They run the command that follows. `time -o` writes a file.',
    judge: wrapper('-# -p -v -l -f= -n= -oL -o0 -eL -e0 --adjustment='),
    reads: ['/usr/bin/time -v ls', 'nice -n 5 du -s', 'stdbuf -oL grep a'],
    unknown: ['/usr/bin/time -o out ls'],
  },
  {
    names: 'command',
    reason: 'It looks a name up, or runs it.',
    judge: withLeadingFlags('-v -V -p', (options) => {
      if (options.has('-V')) return READS
      return options.has('-v') ? PRINTS_NAMES : launches(options.operands)
    }),
    reads: ['command -v rm', 'command ls'],
    writes: { 'command rm a': ['a'] },
  },
  {
    names: 'exec builtin noglob',
    reason: 'They run the command that follows.',
    judge: wrapper(''),
    reads: ['exec 2>&1', 'exec ls'],
    writes: { 'exec > log': ['log'] },
  },
  {
    names: 'xargs',
    reason:
      'It is as good as its command with the items added, which may be flags unless they are known to be names.',
    judge: withLeadingFlags(
      `-0 -r -t -x -a= -d= -n= -L= -P= -s= -I= -J= -i=? --null --no-run-if-empty --verbose --arg-file=
       --delimiter= --max-args= --max-procs= --replace`,
      xargs,
    ),
    reads: [
      'cat list | xargs -n1 wc -l',
      'git ls-files -z | xargs -0 rg foo',
      "ls | xargs -I% sh -c 'head -1 %'",
    ],
    unknown: ['ls | xargs rm', 'ls | xargs uniq', "cat list | xargs -I% sh -c 'echo %'", 'ls | xargs env'],
  },
  {
    names: 'bash sh zsh dash',
    reason:
      'Text given with `-c` or on standard input is read like any command. A script file cannot be seen.',
    judge: withLeadingFlags('-c -l -e -u -x -n -s -o= -O= --login --noprofile --norc --version', shell),
    reads: ["bash -euo pipefail -c 'ls | head'", 'bash -n deploy.sh', 'sh -c \'sed -n 1p "$1"\' _ a'],
    writes: { "bash -lc 'cd src; touch a'": ['src/a'], "echo 'rm a' | sh": ['a'] },
    unknown: ['bash deploy.sh', 'cat a | sh', 'bash -c "ls $x"'],
  },
  {
    names: 'eval',
    reason: 'It runs text in the shell itself, where it can change anything that follows.',
    judge: ({ args }) => ({
      unknown: true,
      script: { source: literal(args.map(({ text }) => text).join(' ')), parameters: [] },
    }),
    unknown: ['eval ls'],
  },
  {
    names: 'sudo doas nohup setsid',
    reason: 'They run a command as someone else or out of sight, and `nohup` may write nohup.out.',
    judge: opaqueWrapper('-n -E -H -f -u='),
    unknown: ['sudo ls', 'nohup ls'],
  },
]
