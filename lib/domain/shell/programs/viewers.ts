import { isPlainText } from '../argument'
import {
  alwaysReads,
  type Judge,
  PRINTS_NAMES,
  PRINTS_NUMBERS,
  type Program,
  passesOn,
  READS,
  readerWithFlags,
  readsIf,
  withFlags,
  withLeadingFlags,
  writes,
  writesSecondOperand,
} from '../program'

const selectsLines: Judge = readerWithFlags('-# -n= -c= -q -r -f --lines= --bytes=', (options, { input }) =>
  options.operands.length === 0 && !options.has('-c --bytes') ? passesOn(input) : READS,
)

export const VIEWERS: readonly Program[] = [
  {
    names: 'cat head tail tac',
    reason: 'They copy input to standard output, and have no flag for anything else.',
    judge: selectsLines,
    reads: ['cat -A a b', 'head -n 40 "$f"', 'tail -n +3 a', 'ls | head -3 | xargs sort'],
    unknown: ['cat list | xargs sort'],
  },
  {
    names: `nl od hexdump strings rev fold fmt expand unexpand column colrm pr paste join comm cmp zcat gzcat bzcat
      xzcat zipinfo look tsort numfmt md5 md5sum sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum
      cksum sum namei pdfinfo du df getfacl lsattr readelf size otool`,
    reason: 'They print files, or facts about files, and have no flag that writes or runs a program.',
    judge: alwaysReads,
    reads: ['nl -ba a', 'du -sh -- *', 'sha256sum -c sums', 'column -t -s, a.csv'],
  },
  {
    names: 'ls',
    reason: 'It only lists. In its short form it prints names.',
    judge: readerWithFlags('-1 -a -A -d -t -r -S -R -p', () => PRINTS_NAMES),
    reads: ['ls -la', 'ls --color=auto -R', 'sed -n 1p $(ls -t src/*.py)'],
  },
  {
    names: 'stat',
    reason: 'It only prints facts about files.',
    judge: readerWithFlags('-c= -f= --format=', (options) =>
      /^%[smzXYZ]$/.test(options.values('-c -f --format').at(-1)?.text ?? '') ? PRINTS_NUMBERS : READS,
    ),
    reads: ['stat -f %z a', 'echo $(($(date +%s) - $(stat -c %Y a)))'],
  },
  {
    names: 'wc',
    reason: 'It only counts.',
    judge: readerWithFlags('-l -w -c -m -L', ({ operands }) =>
      operands.length > 0 ? PRINTS_NAMES : PRINTS_NUMBERS,
    ),
    reads: ['wc -l a', 'sed -n "$(wc -l < a)p" a'],
  },
  {
    names: 'basename dirname realpath readlink',
    reason: 'They only reshape or resolve a path.',
    judge: readerWithFlags('-f -e -m -a -s --relative-to=', ({ operands }) =>
      operands.every(({ text }) => isPlainText(text) && !text.includes('/-')) ? PRINTS_NAMES : READS,
    ),
    reads: ['basename "$x" .py', 'find "$(dirname src/a.py)" -type f'],
  },
  {
    names: 'tree',
    reason: '`-o` writes the listing to a file, and `-R` writes one in each folder.',
    judge: withFlags(
      `-a -d -l -f -x -L= -P= -I= -o= -q -N -Q -p -u -g -s -h -D -F -v -t -c -U -r -i -A -S -n -C -X -J
       --gitignore --ignore-case --matchdirs --prune --noreport --charset= --filelimit= --si --du --inodes
       --dirsfirst --filesfirst --sort= --timefmt= --fromfile`,
      (options) => writes(options.values('-o')),
    ),
    reads: ["tree -L 2 -I 'node_modules|dist' --dirsfirst"],
    writes: { 'tree -o out.txt src': ['out.txt'] },
    unknown: ['tree -R -H . -L 1'],
  },
  {
    names: 'eza exa lsd tokei',
    reason: 'Listers and counters that print to standard output only.',
    judge: alwaysReads,
    reads: ['eza --tree -L 2', 'tokei src'],
  },
  {
    names: 'cloc scc',
    reason: 'They count lines, and have flags that write reports.',
    judge: withFlags('--exclude-dir= --include-lang= --exclude-ext= --by-file --quiet --json --csv --md'),
    reads: ['cloc --exclude-dir=node_modules .'],
    unknown: ['cloc --out=report.txt .'],
  },
  {
    names: 'file',
    reason: '`-C` compiles a magic file.',
    judge: withFlags(
      `-b -i -I -L -h -k -z -s -N -0 -E --extension --brief --mime --mime-type --mime-encoding
       --dereference`,
    ),
    reads: ['file -b --mime-type a'],
    unknown: ['file -C -m magic'],
  },
  {
    names: 'diff diff3 sdiff colordiff',
    reason: 'It compares. Other flags pipe through a program, or write a merged file.',
    judge: withFlags(
      `-# -0 -1 -2 -3 -4 -5 -6 -7 -8 -9 -m -u -U= -c -C= -r -q -s -N -a -b -B -w -i -y -W= -p -t -T -d -E
       -Z -e -n -x= -X= -I= -L= --unified --context --recursive --brief --new-file --text --color
       --side-by-side --width= --exclude= --label= --minimal --suppress-common-lines --ignore-all-space
       --ignore-space-change --ignore-blank-lines --ignore-case --strip-trailing-cr
       --report-identical-files --no-dereference --ignore-matching-lines= --left-column --old-line-format=
       --new-line-format= --unchanged-line-format=`,
    ),
    reads: ['diff -ruN a b', 'diff <(sort a) <(sort b)'],
  },
  {
    names: 'xxd',
    reason: 'A second operand is its output file.',
    judge: withLeadingFlags('-l= -s= -c= -g= -p -ps -b -u -i -e -a -r', writesSecondOperand),
    reads: ['xxd -l 32 a.bin'],
    writes: { 'xxd -r a.hex a.bin': ['a.bin'], 'xxd a -p': ['-p'] },
  },
  {
    names: 'base64 base32',
    reason: 'BSD writes with `-o`.',
    judge: withFlags('-d -D -i -w= --decode --wrap=', ({ operands }) => readsIf(operands.length <= 1)),
    reads: ['base64 -d a', 'base64 -w0 < a'],
    unknown: ['base64 -i a -o b'],
  },
  {
    names: 'iconv',
    reason: '`-o` names an output file.',
    judge: withFlags('-f= -t= -c -l -s -o=', (options) => writes(options.values('-o'))),
    reads: ['iconv -f gbk -t utf-8 a'],
    writes: { 'iconv -f gbk -t utf-8 -o b a': ['b'] },
  },
  {
    names: 'bat batcat',
    reason: 'It can start a pager of your choice, and `bat cache` writes.',
    judge: withFlags(
      `-n -p -P -A -l= -r= -H= --plain --number --style= --paging= --color= --line-range= --language=
       --no-pager`,
      ({ operands }) => readsIf(operands[0]?.text !== 'cache'),
    ),
    reads: ['bat -pp -r 1:40 a.rs'],
    unknown: ['bat --pager ./x a', 'bat cache --build'],
  },
  {
    names: 'less more',
    reason: 'Without a terminal they copy. `-o` keeps a log, and `+` runs a pager command.',
    judge: withFlags('-N -R -S -F -X -r', ({ operands }) =>
      readsIf(operands.every(({ text }) => text[0] !== '+')),
    ),
    reads: ['less -N a'],
    unknown: ['less -o log a', "less '+!touch x' a"],
  },
  {
    names: 'nm objdump',
    reason: 'They print object files, and can load plug-ins.',
    judge: withFlags('-a -g -u -C -D -d -h -t -T -x -p -s -S -f -r --demangle --defined-only'),
    reads: ['nm -gC a.o'],
  },
]
