const RUNNER = '(npx|bunx|(pnpm|bundle) exec|(uv|poetry|pipenv|pdm|hatch) run|python[\\d.]* -m)'

const TEST_COMMAND = new RegExp(
  `^(\\w+=\\S* )*(${RUNNER} )*(${[
    '(\\S*/)?(pytest|unittest|tox|jest|vitest|mocha|rspec|phpunit|ctest|mypy|pyright|eslint|ruff check)',
    '(npm|pnpm|yarn|bun|deno|cargo|go|dotnet|mix|swift|playwright) test',
    '(npm|pnpm|yarn|bun)( run)? (test|lint|check|typecheck|type-check)([:-][\\w:-]+)?',
  ].join('|')})(?= |$)`,
)

/** These make a test or a check rewrite files. */
const REWRITING_FLAG = /^(-u|--?(fix|write|update|snapshot-update)([-=A-Z].*)?)$/

/** How many of these words start a run of tests or checks. What follows them only chooses what to run, and how. */
export function testCommandLength(words: readonly string[]): number {
  return TEST_COMMAND.exec(words.join(' '))?.[0].split(' ').length ?? 0
}

/** The first flag with which a test or a check rewrites files, such as `--fix`. */
export function rewritingFlag(words: readonly string[]): string | undefined {
  const length = testCommandLength(words)
  return length === 0 ? undefined : words.slice(length).find((word) => REWRITING_FLAG.test(word))
}
