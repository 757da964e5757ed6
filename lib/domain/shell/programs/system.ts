import { ANYTHING } from '../argument'
import {
  alwaysReads,
  type Judge,
  PRINTS_ENVIRONMENT,
  PRINTS_NAMES,
  PRINTS_NUMBERS,
  type Program,
  READS,
  readerWithFlags,
  readsIf,
  subcommands,
  UNKNOWN,
  withFlags,
  withLeadingFlags,
} from '../program'

/** `test -v 'a[$(…)]'` evaluates the subscript. */
const test: Judge = ({ args }) => {
  const evaluates = args.some(({ text }, index) => {
    const next = args[index + 1]?.text ?? ''
    return (
      (text === '-v' || text === ANYTHING) &&
      (/\[.*[$`]/.test(next.slice(0, 500)) || (text === '-v' && next.includes(ANYTHING)))
    )
  })
  return evaluates ? UNKNOWN : PRINTS_NUMBERS
}

const SQLITE_QUERY =
  /^\s*(select\b|\.(tables|schema|indexes|databases|dump|headers|mode)\b[\w %]*$|pragma (table_info|index_list|foreign_key_list)\b)/i

export const SYSTEM_TOOLS: readonly Program[] = [
  {
    names: 'true false : sleep exit return break continue',
    reason: 'They only steer the shell.',
    judge: () => PRINTS_NUMBERS,
    reads: ['sleep 1 || true'],
    writes: { ': > a': ['a'] },
  },
  {
    names: 'test [',
    reason: 'It only compares and looks at files.',
    judge: test,
    reads: ['[ -f "$x" -a ! -d b ]', '[ "$a" = "$b" ]'],
    unknown: ["test -v 'a[$(touch b)]'"],
  },
  {
    names: 'which whoami nproc',
    reason: 'They print a path, a name or a number.',
    judge: readerWithFlags('-a', () => PRINTS_NAMES),
    reads: ['file $(which node)'],
  },
  {
    names: `pwd type whereis id groups uname arch uptime free ps pgrep pidof pstree lsof netstat lscpu lsblk
      locale getconf getent tty who w sw_vers lsb_release vm_stat cal dirs times yes dpkg-query
      locate mdfind pbpaste tput clear help factor envsubst findmnt`,
    reason: 'They report on the machine and the session, and cannot change either.',
    judge: alwaysReads,
    reads: ['ps aux', 'lsof -i :3000', 'uname -a'],
  },
  {
    names: 'printenv',
    reason: 'It only prints variables.',
    judge: () => PRINTS_ENVIRONMENT,
    reads: ['printenv PATH'],
  },
  {
    names: 'wait jobs history alias ulimit umask',
    reason: 'They print the shell’s state, or change it when given more.',
    judge: ({ args }) => readsIf(args.every(({ text }) => /^-[aln]$/.test(text)) && args[0]?.text !== '-a'),
    reads: ['ulimit -n', 'ls & wait'],
    unknown: ['alias ls=rm', 'history -w a'],
  },
  {
    names: 'hash compgen',
    reason: 'They look names up. `hash -p` rebinds one, and `compgen -C` runs a command.',
    judge: withFlags('-a -b -c -d -f -r -t'),
    reads: ['hash python3', 'compgen -c py'],
    unknown: ['hash -p ./x ls', 'compgen -C ./x'],
  },
  {
    names: 'date gdate',
    reason: 'With `-s`, or an operand that is no format, it sets the clock.',
    judge: withFlags(
      '-u -R -I=? -d= -r= -v= --utc --date= --iso-8601 --rfc-3339= --reference=',
      ({ operands }) => {
        if (!operands.every(({ text }) => text.startsWith('+'))) return UNKNOWN
        if (operands[0]?.text === '+%s') return PRINTS_NUMBERS
        return /^\+%[YF][%\w:-]*$/.test(operands[0]?.text ?? '') ? PRINTS_NAMES : READS
      },
    ),
    reads: ["date -u -d '1 day ago' +%F"],
    unknown: ['date -s 10:00', 'date 01011200'],
  },
  {
    names: 'hostname',
    reason: 'An operand sets the name.',
    judge: withFlags('-f -s -i -I', ({ operands }) => readsIf(operands.length === 0)),
    reads: ['hostname -f'],
    unknown: ['hostname other'],
  },
  {
    names: 'ss top man',
    reason: 'They report. `ss -K` closes sockets, and `man -P` names a pager.',
    judge: withFlags('-t -u -l -n -p -a -b -k -w -1'),
    reads: ['ss -tlnp', 'man git-log'],
    unknown: ['ss -K', 'man -P ./x ls'],
  },
  {
    names: 'systemctl brew apt dpkg',
    reason: 'Their queries read.',
    judge: subcommands({
      'status is-active list-units list info show -l -L -s --prefix --version': withFlags(
        '--no-pager --installed --versions',
      ),
    }),
    reads: ['systemctl status nginx --no-pager', 'dpkg -l'],
    unknown: ['brew install jq'],
  },
  {
    names: 'sqlite3',
    reason:
      'Opening a database can create it. With `-readonly`, a plain query reads; dot commands and functions can write.',
    judge: withLeadingFlags(
      '-readonly -header -column -json -csv -line -box --version -version',
      (options) => {
        if (options.has('--version -version')) return READS
        const statements = options.operands
          .slice(1)
          .flatMap(({ text }) => text.split(';').filter((part) => part.trim()))
        const isQuery = (text: string): boolean =>
          SQLITE_QUERY.test(text) && !/writefile|edit|load_extension|[\n\uFDD3\uFDD4]/i.test(text)
        return readsIf(options.has('-readonly') && statements.length > 0 && statements.every(isQuery))
      },
    ),
    reads: ["sqlite3 -readonly a.db 'select 1;' .tables"],
    unknown: ["sqlite3 a.db 'select 1'", 'sqlite3 -readonly a.db "select writefile(\'a\', 1)"'],
  },
]
