import { ANYTHING, isKnownText, isPlainText, literal, NAME } from '../argument'
import { flagTable, type Options } from '../options'
import {
  type Call,
  CHANGES_UNKNOWN_FILES,
  type Judge,
  type Launch,
  PRINTS_NAMES,
  PRINTS_NUMBERS,
  type Program,
  type ProgramEffect,
  passesOn,
  READS,
  readerWithFlags,
  UNKNOWN,
  withFlags,
  writes,
} from '../program'
import type { Argument } from '../types'

/** Puts a file name, or some other item, where a wrapper's placeholder stands. */
export function fillIn(words: readonly Argument[], placeholder: RegExp | string, item: string): Argument[] {
  return words.map((word) => {
    const text = word.text.replaceAll(placeholder, item)
    return text === word.text
      ? word
      : { text, many: word.many ?? false, filledIn: item !== ANYTHING && isKnownText(word.text) }
  })
}

function searchOutput(options: Options, { input }: Call): ProgramEffect {
  if (options.has('-l --files-with-matches --files-without-match --files')) return PRINTS_NAMES
  const files = options.operands.slice(options.has('-e --regexp') ? 0 : 1)
  const onlyHas = (names: string): boolean =>
    options.flags.every(({ name }) => names.split(' ').includes(name))
  const oneFile = files.length <= 1 && !files[0]?.many
  if (oneFile && options.has('-c') && onlyHas('-c -i -v -E -F -w -e')) return PRINTS_NUMBERS
  if (oneFile && options.has('-n') && onlyHas('-n -i -E -F -w -e -m'))
    return { prints: { holds: 'numbered' } }
  if (options.has('-n') && onlyHas('-n -r -R -i -E -F -w -e --include'))
    return { prints: { holds: 'located' } }
  return files.length === 0 && onlyHas('-i -v -E -F -w -x -e -m -z') ? passesOn(input) : READS
}

const FIND_WORDS =
  flagTable(`-H -L -P -E -x -s -d -a -o -and -or -not -true -false -print -print0 -ls -prune -quit
  -depth -empty -xdev -mount -follow -daystart -noleaf -readable -writable -executable -nouser -nogroup -name=
  -iname= -path= -ipath= -wholename= -iwholename= -regex= -iregex= -regextype= -lname= -ilname= -type= -xtype=
  -maxdepth= -mindepth= -size= -perm= -user= -group= -uid= -gid= -links= -inum= -samefile= -fstype= -newer=
  -anewer= -cnewer= -newermt= -newerct= -newerat= -mtime= -atime= -ctime= -mmin= -amin= -cmin= -printf= --version
  -newerBt= -newerma= -newermm= -newercm= -mnewer= -Bnewer= -Btime= -Bmin= -used= -flags= -context= -nowarn
  -ignore_readdir_race --help`)

const find: Judge = ({ args, found = NAME }) => {
  const launches: Launch[] = []
  const files: Argument[] = []
  let programEffect = PRINTS_NAMES
  let isUnderstood = true
  for (let index = 0; index < args.length; index += 1) {
    const { text } = args[index] as Argument
    if (/^-(exec|ok)(dir)?$/.test(text)) {
      const end = endOfAction(args, index)
      const words = args.slice(index + 1, end)
      // An expansion among them could be the `;` that ends the action.
      if (words.some((word) => word.text.startsWith(ANYTHING))) return UNKNOWN
      const many = args[end]?.text === '+'
      const filled = fillIn(words, '{}', found).map((word) =>
        many && word.text === found ? { ...word, many } : word,
      )
      launches.push({ words: filled, directory: text.endsWith('dir') ? literal(found) : undefined })
      index = end
    } else if (/^-(fprint0?|fls|fprintf)$/.test(text)) {
      files.push(args[index + 1] ?? literal(ANYTHING))
      index += text === '-fprintf' ? 2 : 1
    } else if (FIND_WORDS.get(text) === 'one') {
      index += 1
      if (text === '-printf') programEffect = READS
    } else if (text.startsWith(ANYTHING) || (text.startsWith('-') && !FIND_WORDS.has(text))) {
      isUnderstood = false
    } else if (text === '-ls' || !(text.startsWith('-') || isPlainText(text))) programEffect = READS
  }
  if (!isUnderstood) return { ...CHANGES_UNKNOWN_FILES, launches }
  return {
    ...(launches.length > 0 ? { prints: { holds: 'anything' } } : programEffect),
    ...writes(files),
    launches,
  }
}

function endOfAction(args: readonly Argument[], start: number): number {
  let end = start + 1
  for (; end < args.length; end += 1) {
    if (args[end]?.text === ';' || (args[end]?.text === '+' && args[end - 1]?.text === '{}')) break
  }
  return end
}

const fdSearch = withFlags(
  `-H -I -u -s -i -g -F -a -l -L -p -0 -1 -q -d= -t= -e= -E= -S= -c= -j= --hidden --no-ignore
   --no-ignore-vcs --unrestricted --case-sensitive --ignore-case --glob --regex --fixed-strings
   --absolute-path --follow --full-path --print0 --max-depth= --min-depth= --exact-depth= --type=
   --extension= --exclude= --size= --color= --max-results= --changed-within= --changed-before=
   --search-path= --strip-cwd-prefix --list-details --prune --base-directory= --and= --owner=
   --one-file-system --no-ignore-parent --no-require-git --ignore-file= --newer= --older=
   --max-buffer-time= --show-errors --quiet`,
  (options) => (options.has('-l --list-details') ? READS : PRINTS_NAMES),
)

const fd: Judge = (call) => {
  const at = call.args.findIndex(({ text }) => /^(-x|-X|--exec|--exec-batch)$/.test(text))
  if (at < 0) return fdSearch(call)
  const words = call.args.slice(at + 1)
  const isPlain = !fdSearch({ ...call, args: call.args.slice(0, at) }).unknown
  if (!isPlain || words.some(({ text }) => text === ';' || text.startsWith(ANYTHING))) return UNKNOWN
  const { found = NAME } = call
  const filled = [...fillIn(words, /\{(\/\/|\/\.|\/|\.)?\}/g, found), { text: found, many: true }]
  return { prints: { holds: 'anything' }, launches: [{ words: filled }] }
}

export const SEARCH_TOOLS: readonly Program[] = [
  {
    names: 'grep egrep fgrep ggrep zgrep',
    reason: 'No flag of grep writes or runs a program.',
    judge: readerWithFlags(
      '-r -R -l -i -v -E -F -P -w -x -c -n -s -I -z -Z -e= -m= --include= --exclude= --exclude-dir= --null',
      searchOutput,
    ),
    reads: ['grep -rn "$x" $dirs', 'grep -rl a src | xargs sed -n 1p'],
    unknown: ['grep -h a list | xargs sed -n 1p'],
  },
  {
    names: 'rg',
    reason: '`--pre` and `--hostname-bin` run programs. `-r` only changes what is printed.',
    judge: withFlags(
      `-a -b -c -F -h -H -i -I -l -L -n -N -o -p -P -q -s -S -u -U -v -V -w -x -z -0 -. -A= -B= -C= -d=
       -e= -E= -f= -g= -j= -m= -M= -r= -t= -T= --after-context= --before-context= --context= --regexp=
       --file= --glob= --iglob= --type= --type-not= --type-add= --type-list --max-count= --max-columns=
       --max-columns-preview --max-depth= --maxdepth= --max-filesize= --replace= --encoding= --threads=
       --color= --colors= --sort= --sortr= --sort-files --engine= --ignore-file= --context-separator=
       --no-context-separator --field-match-separator= --files --path-separator= --files-with-matches
       --files-without-match --count --count-matches --fixed-strings --text --ignore-case --smart-case
       --case-sensitive --word-regexp --line-regexp --invert-match --line-number --column --no-line-number
       --heading --no-heading --with-filename --no-filename --only-matching --hidden --no-hidden --follow
       --no-ignore --no-ignore-vcs --no-ignore-parent --no-ignore-dot --no-ignore-global --no-require-git
       --unrestricted --multiline --multiline-dotall --pcre2 --json --vimgrep --stats --quiet --null
       --null-data --trim --pretty --passthru --no-messages --no-config --binary --byte-offset --crlf
       --search-zip --include-zero --glob-case-insensitive --one-file-system --line-buffered --no-unicode
       --debug --no-ignore-exclude --no-ignore-files --no-ignore-messages --no-column --no-follow
       --no-text --no-binary --no-multiline --no-pcre2 --no-fixed-strings --no-trim --no-stats --no-json
       --no-mmap --mmap --no-search-zip --no-encoding --no-crlf --ignore --ignore-vcs
       --ignore-file-case-insensitive --type-clear= --block-buffered --stop-on-nonmatch --passthrough
       --auto-hybrid-regex --regex-size-limit= --dfa-size-limit= --field-context-separator=
       --hyperlink-format= --pcre2-version`,
      (options, call) => {
        const output = searchOutput(options, call)
        // `rg --replace` can put any text in the output, so the output no longer counts as file names.
        return output.prints?.holds === 'names' && options.has('-r --replace') ? READS : output
      },
    ),
    reads: ["rg -nS -g '!dist' -C2 foo src", 'rg -e "$x" -- "$y"', "rg -o -r '$1' 'a(b)'"],
    unknown: ['rg --pre ./x a', 'rg --pre=./x a', 'rg "$x"'],
  },
  {
    names: 'ag ack',
    reason: '`--pager` runs a program.',
    judge: withFlags(
      '-i -l -w -v -c -Q -s -S -u -n -g= -G= -A= -B= -C= --hidden --ignore= --python --js --ts --go',
    ),
    reads: ['ag -l foo src'],
    unknown: ['ag --pager ./x foo'],
  },
  {
    names: 'find gfind',
    reason: '`-delete` removes, `-fprint` writes, and `-exec` is as good as the command that it runs.',
    judge: find,
    reads: [
      "find . -name '-delete' -o -newer a -print0",
      'find . -type f -exec wc -l {} +',
      "find . -exec sh -c 'head -1 {}' ';'",
    ],
    writes: { 'find . -fprint list': ['list'] },
    unknown: [
      'find . -delete',
      'find . -exec rm {} +',
      'find . -exec ls {} + -delete',
      'find $x',
      'find . -exec {} +',
    ],
  },
  {
    names: 'fd fdfind',
    reason: '`-x` and `-X` are as good as the command that they run.',
    judge: fd,
    reads: ['fd -He ts . src', 'fd -e py -x wc -l'],
    unknown: ['fd -e bak -X rm', 'fd -Hx rm'],
  },
]
