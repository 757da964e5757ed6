import fc from 'fast-check'

/**
 * Shell commands that mix readers with the flags, scripts and syntax that turn them into writers.
 * They are safe to really run, with standard input closed, in a scratch git repository that holds
 * `SHELL_FILES`: they end by themselves, use no network, and name no path outside it.
 */
export const SHELL_FILES = { 'a.txt': 'pear\napple\n', 'b.txt': 'fig 1\nkiwi 2\n', 'src/c.txt': '-oout\n' }

const VALUES = [
  'a.txt',
  'b.txt',
  'src',
  'out',
  '*.txt',
  '--',
  '-',
  '"$x"',
  '$x',
  '{a,b}.txt',
  "''",
  '$(cat src/c.txt)',
]

const VOCABULARY: Record<string, string> = {
  cat: '-n -A',
  ls: '-l -d',
  head: '-1 -n1',
  grep: '-l -c -r -h -e a',
  echo: '-n -e -oout -i -delete rm',
  printf: '%s -v x -- -oout',
  sort: '-u -r -k1 -k -t -o -uo -oout --output=out --out=out',
  uniq: '-c -f1 -f',
  sed: `-n -e -i -ni -s -E --in-place p 1d s/a/b/ 'wout' 's/a/b/wout' 's/[/]/w/' '1{p;wout\n}' '1etouch out' 'a\\' 'y/a/w/'`,
  awk: `-F: -v 1 x=1 '{print}' '$2>1' '{print>"out"}' '{print($1>2)}' '{print$1>$1}' '{print|"tee out"}' '/>/' '{x=1/2;print>"out";x=1/2}'`,
  find: '. -name -type f -print -delete -fprint -o -exec rm cat {} + \\;',
  tee: '-a /dev/null',
  tar: '-t -c -x -f tf cf -O',
  xxd: '-p -l 4',
  gzip: '-c -k -t -d',
  cp: '-r',
  rm: '-f',
  touch: '-c',
  git: '-C . -c log status add',
  'git log': '-1 -p --oneline --grep --format --output --output=out -n -S',
  'git diff': '--stat -U --output --output=out -G --name-only',
  'git branch': '-v -a -l --list --merged --contains --sort=refname --format --color -f -m new HEAD',
  'git tag': '-l -n -i --points-at --sort=refname --column new HEAD',
  'git config': '--get --list -f --local --bool --default --type user.name a.b get true',
  'git stash': 'list show -p',
  'git remote': '-v add show',
  'git clean': '-n -f -e -d',
  'git add': '-n -A -u',
  'git symbolic-ref': 'HEAD refs/heads/new --short',
}

const pick = (list: readonly string[]) => fc.constantFrom(...list)

const simple = fc.oneof(
  ...Object.entries(VOCABULARY).map(([program, list]) => {
    const word = fc.oneof({ arbitrary: pick(list.match(/'[^']*'|\S+/g) ?? []), weight: 2 }, pick(VALUES))
    return fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => [program, ...words].join(' '))
  }),
)

const quote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`

const AROUND_ONE: ((command: string) => string)[] = [
  (command) => `${command} 2>/dev/null`,
  (command) => `${command} > out`,
  (command) => `${command} 2>&1`,
  (command) => `bash -c ${quote(command)}`,
  (command) => `( ${command} )`,
  (command) => `echo "$( ${command} )"`,
  (command) => `cat <( ${command} )`,
  (command) => `x=-oout; ${command}`,
  (command) => `x=a.txt; ${command}`,
  (command) => `for x in a.txt -i; do ${command}; done`,
  (command) => `for x in *.txt; do ${command}; done`,
]

const AROUND_TWO: ((first: string, second: string) => string)[] = [
  (first, second) => `${first} | ${second}`,
  (first, second) => `${first} && ${second}`,
  (first, second) => `${first} || ${second}`,
  (first, second) => `${first}\n${second}`,
  (first, second) => `x=$( ${first} ); ${second}`,
  (first, second) => `if ${first}; then x=-oout; fi; ${second}`,
  (first, second) => `${first} | while read -r x; do ${second}; done`,
]

const compound = fc.letrec<{ command: string }>((tie) => ({
  command: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: simple, weight: 3 },
    fc.tuple(fc.constantFrom(...AROUND_ONE), tie('command')).map(([wrap, inner]) => wrap(inner)),
    fc
      .tuple(fc.constantFrom(...AROUND_TWO), tie('command'), tie('command'))
      .map(([join, a, b]) => join(a, b)),
    fc.tuple(pick(['env LC_ALL=C', 'timeout 5', 'command']), simple).map((words) => words.join(' ')),
    fc.tuple(simple, simple).map(([source, inner]) => `${source} | xargs ${inner}`),
  ),
}))

export const shellCommand = compound.command

export function generateCommands(seed: number, count: number): string[] {
  return fc.sample(shellCommand, { seed, numRuns: count })
}
