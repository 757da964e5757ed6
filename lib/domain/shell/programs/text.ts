import { ANYTHING, isKnownText, isLiteral, literal } from '../argument'
import type { Options } from '../options'
import {
  type Call,
  CHANGES_UNKNOWN_FILES,
  fileChanger,
  type Judge,
  PRINTS_NAMES,
  PRINTS_NUMBERS,
  type Program,
  type ProgramEffect,
  passesOn,
  READS,
  readerWithFlags,
  textStream,
  UNKNOWN,
  withFlags,
  withLeadingFlags,
  writes,
  writesSecondOperand,
} from '../program'
import { readAwkProgram } from '../scripts/awk'
import { readSedScript } from '../scripts/sed'
import type { Argument } from '../types'

/** The edited files, and the backups that a suffix adds. */
function editedInPlace(files: readonly Argument[], suffix: string): Argument[] {
  if (/[*/]/.test(suffix)) return [...files, literal(ANYTHING)]
  const backup = (file: Argument): Argument => ({
    ...file,
    text: file.text + suffix,
    ...(file.glob ? { glob: file.glob + suffix } : {}),
  })
  return suffix === '' ? [...files] : [...files, ...files.map(backup)]
}

const gnuSed = withFlags(
  `-n -E -r -s -u -z -e= -l= -i=? -I=? --quiet --silent --regexp-extended --separate --unbuffered
   --null-data --expression= --in-place --posix --debug --sandbox --follow-symlinks`,
  (options) => {
    const expressions = options.values('-e --expression')
    const sources = expressions.length > 0 ? expressions : options.operands.slice(0, 1)
    const files = options.operands.slice(expressions.length > 0 ? 0 : 1)
    const script = readSedScript(sources.map(({ text }) => text).join('\n'))
    const suffix = options.values('-i -I --in-place').at(-1)?.text ?? ''
    const edited = options.has('-i -I --in-place') ? editedInPlace(files, suffix) : []
    const unknown = script === null || sources.some((source) => source.many)
    return { ...writes([...edited, ...(script?.writes ?? []).map(literal)]), unknown }
  },
)

/** BSD takes the backup suffix as the next word, usually an empty one. */
const sed: Judge = (call) => {
  const at = call.args.findIndex(({ text }) => /^-[nEr]*[iI]$/.test(text))
  const suffix = at < 0 ? undefined : call.args[at + 1]?.text
  if (suffix === undefined || !/^(\.\w+)?$/.test(suffix)) return gnuSed(call)
  return gnuSed({ ...call, args: call.args.toSpliced(at, 2, literal(`${call.args[at]?.text}${suffix}`)) })
}

function awk(options: Options, { input }: Call): ProgramEffect {
  const [source, ...files] = options.operands
  if (!source) return READS
  const program = source.many ? null : readAwkProgram(source.text)
  const libraries = options.values('-i')
  if (libraries.some(({ text }) => text !== 'inplace')) return UNKNOWN
  const edited = libraries.length > 0 ? files.filter(({ text }) => !/^\w+=/.test(text)) : []
  const printsField = files.length === 0 && /^\{ ?print \$\d ?\}$/.test(source.text)
  const separator = options.values('-F')[0]?.text
  const output = printsField ? selectField(input, separator, source.text.includes('$1')) : READS
  return { ...output, ...writes([...edited, ...(program?.writes ?? []).map(literal)]), unknown: !program }
}

function selectField(input: Call['input'], separator: string | undefined, isFirst: boolean): ProgramEffect {
  if (input.holds === 'numbered') return separator === ':' && isFirst ? PRINTS_NUMBERS : READS
  if (input.holds === 'located') return separator === ':' && isFirst ? PRINTS_NAMES : READS
  if (input.holds === 'hashed') return (separator ?? ' ') === ' ' && isFirst ? PRINTS_NAMES : READS
  return /^[\s:/,]?$/.test(separator ?? '') ? { prints: { holds: input.holds } } : READS
}

const echo: Judge = ({ args }) => {
  const printed = args[0]?.text === '-n' ? args.slice(1) : args
  const text = printed.map((argument) => argument.text).join(' ')
  // Shells disagree on backslashes and flags.
  if (text.includes('\\') || /^-[neE]+( |$)/.test(text)) return READS
  const stream = textStream(text)
  return { prints: printed.some((argument) => argument.many) ? { holds: stream.holds } : stream }
}

const printf: Judge = ({ args }) => {
  const [format, ...values] = args[0]?.text === '--' ? args.slice(1) : args
  // `-v` and `%n` assign to a variable, whose subscript can run a command.
  if (!format || /^(-v|\uFDD4)|%[\d.]{0,9}n/.test(format.text)) return UNKNOWN
  const lines = format.text === '%s\\n' ? values.map(({ text }) => text).join('\n') : ANYTHING
  return { prints: { holds: textStream(lines).holds } }
}

export const TEXT_TOOLS: readonly Program[] = [
  {
    names: 'echo',
    reason: 'It prints its arguments.',
    judge: echo,
    reads: ['echo -e "a\\tb" $x', 'echo src | xargs find'],
    unknown: ['sort $(echo -e "\\x2do" a) b', 'echo -oa | xargs sort'],
  },
  {
    names: 'printf',
    reason: 'It prints, unless it is told to assign a variable.',
    judge: printf,
    reads: ["printf '%s\\n' a b", "printf -- '--- %s\\n' a", "printf '--- x\\n'"],
    unknown: ["printf -v PATH '%s' ."],
  },
  {
    names: 'sed gsed',
    reason: '`-i` edits its files. In a script, `w` writes a file and `e` runs a command.',
    judge: fileChanger(sed),
    reads: [
      "sed -n '1,5p;/a/,+2{s/w/e/gp}' a",
      "sed -e 's|[|/]|w|' -e '$a\\' a",
      'for f in *.py; do sed "s|^|$f: |" "$f"; done',
      "sed ':a;N;$!ba;y/a/b/' a",
    ],
    writes: {
      "sed -i '' 's/a/b/' a": ['a'],
      "sed -Ei.bak 's/a/b/' a": ['a', 'a.bak'],
      "sed 's/a/b/' a --in-place": ['a'],
      "sed -n '/a/w out' a": ['out'],
      "sed 's/a/b/gw out' a": ['out'],
    },
    unknown: [
      "sed '1e touch x' a",
      "sed 's/a/b/e' a",
      'sed -f script a',
      'sed --in-pl s/a/b/ a',
      'sed "$x" a',
      'for f in src/*; do sed "s/^/$f/" a; done',
    ],
  },
  {
    names: 'awk gawk mawk nawk',
    reason: 'A program can redirect `print`, pipe, call `system` or load code.',
    judge: fileChanger(withLeadingFlags('-F= -v= -i= --version --posix --csv', awk)),
    reads: [
      "awk -F, -v n=3 '$3 > n { print ($1 > 2), $2 / 4 }' a",
      `awk '/a|b/ || /[/]"/ { print "x > y | system" }' a`,
      "awk '{ if ($1 > m) m = $1 } END { print m }' a",
    ],
    writes: { 'awk \'{ print > "out" }\' a': ['out'], "gawk -i inplace '1' a": ['a'] },
    unknown: [
      "awk '{ print > $1 }' a",
      'awk \'{ print | "sh" }\'',
      'awk \'BEGIN { "x" | getline }\'',
      'awk -f p a',
    ],
  },
  {
    names: 'perl',
    reason: 'It runs any code, but the files that `-i` edits are known.',
    judge: (call) => ({
      ...withLeadingFlags('-p -n -l -w -a -0 -7 -e= -E= -i=? -v --version', (options) => {
        if (!options.has('-i'))
          return options.operands.length === 0 && !options.has('-e -E') ? READS : UNKNOWN
        const files = options.operands.slice(options.has('-e -E') ? 0 : 1)
        return {
          ...CHANGES_UNKNOWN_FILES,
          ...writes(editedInPlace(files, options.values('-i')[0]?.text ?? '')),
        }
      })(call),
      unknown: !(call.args.length === 1 && /^(-v|--version)$/.test(call.args[0]?.text ?? '')),
    }),
    reads: ['perl -v'],
    unknown: ["perl -pi -e 's/a/b/' a", "perl -ne 'print' a", 'perl'],
  },
  {
    names: 'sort gsort',
    reason: '`-o` writes a file, and `--compress-program` runs one.',
    judge: withFlags(
      `-b -d -f -g -h -i -M -n -R -r -V -c -C -m -s -u -z -k= -t= -o= -S= --reverse --unique
       --numeric-sort --key= --human-numeric-sort --version-sort --general-numeric-sort --ignore-case
       --field-separator= --stable --check --zero-terminated --output= --ignore-leading-blanks --parallel=
       --buffer-size= --month-sort --random-sort --dictionary-order --ignore-nonprinting --merge --sort=
       --debug`,
      (options, { input }) => ({
        ...(options.operands.length === 0 ? passesOn(input) : READS),
        ...writes(options.values('-o --output')),
      }),
    ),
    reads: ['sort -t, -k2,2nr a', 'sort -to a', 'sort -- -o'],
    writes: { 'sort -uo b a': ['b'], 'sort a --output=b': ['b'] },
    unknown: ['sort --out=b a', 'sort --compress-program=x a', 'sort $flags a'],
  },
  {
    names: 'shuf',
    reason: '`-o` writes a file.',
    judge: withFlags('-n= -i= -e -r -z -o=', (options) => writes(options.values('-o'))),
    reads: ['shuf -n 5 a'],
    writes: { 'shuf -o b a': ['b'] },
  },
  {
    names: 'uniq',
    reason: 'A second operand is its output file.',
    judge: withLeadingFlags(
      `-c -d -D -u -i -z -f= -s= -w= --count --repeated --unique --ignore-case --all-repeated --group
       --check-chars= --skip-fields= --skip-chars=`,
      (options, call) =>
        options.operands.length === 0 ? passesOn(call.input) : writesSecondOperand(options),
    ),
    reads: ['uniq -c a'],
    writes: { 'uniq a b': ['b'] },
    unknown: ['uniq *.txt'],
  },
  {
    names: 'cut',
    reason: 'It only selects columns.',
    judge: readerWithFlags('-d= -f=', (options, { input }) =>
      options.operands.length > 0
        ? READS
        : selectField(input, options.values('-d')[0]?.text ?? '\t', options.values('-f')[0]?.text === '1'),
    ),
    reads: ['cut -c1-80 a', 'sed -n "$(grep -n x a | head -1 | cut -d: -f1),+9p" a'],
  },
  {
    names: 'tr',
    reason: 'It only maps characters.',
    judge: readerWithFlags('-d', (options, { input }) => {
      const blanksOnly = options.operands.every(({ text }) => /^( |\\[n0r]|\[:space:\])+$/.test(text))
      return blanksOnly && /^(names|numbers)$/.test(input.holds) ? passesOn(input) : READS
    }),
    reads: ["tr -s ' ' < a", 'n=$(wc -l < a | tr -d " "); echo $((n + 1))'],
  },
  {
    names: 'seq expr bc',
    reason: 'They only calculate.',
    judge: ({ args }) =>
      args.length > 0 && args.every(({ text }) => /^[\d\uFDD2]+$/.test(text)) ? PRINTS_NUMBERS : READS,
    reads: ['for n in $(seq 1 3); do sed -n "${n}p" a; done', 'echo 1+2 | bc -l'],
  },
  {
    names: 'jq gojq',
    reason: 'Its language can read files and the environment, but has no way to write or to run a program.',
    judge: () => READS,
    reads: ['jq -r --arg k "$x" \'.[$k] | select(. > 1)\' a.json'],
  },
  {
    names: 'yq tomlq xq',
    reason:
      '`-i` edits in place, and `-s` splits into files. The Go version can also call `system`, if a flag allows it.',
    judge: fileChanger(
      withFlags(
        `-r -c -e -j -y -Y -n -P -M -C -N -S -i -o= -p= -I= --arg== --raw-output --compact-output
         --output-format= --input-format= --prettyPrint --no-colors --inplace --in-place`,
        (options) => {
          if (!options.has('-i --inplace --in-place')) return READS
          const operands = options.operands.filter(({ text }) => !/^(e|eval)$/.test(text))
          const known =
            operands.length > 1 && isLiteral(operands[0] as Argument) && isKnownText(operands[1]?.text ?? '')
          return known ? writes(operands.slice(1)) : UNKNOWN
        },
      ),
    ),
    reads: ["yq -o=json '.a' a.yaml", "yq e '.a' a.yaml"],
    writes: { "yq -i '.a = 1' a.yaml": ['a.yaml'] },
    unknown: ["yq -s '.name' a.yaml"],
  },
  {
    names: 'xmllint',
    reason: '`--output` writes a file, and `--shell` can.',
    judge: withFlags('--xpath= --format --noout --nonet --html --schema='),
    reads: ["xmllint --xpath '//version' pom.xml"],
    unknown: ['xmllint --format --output b a'],
  },
]
