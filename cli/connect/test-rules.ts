import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { readJsonFile } from '../connection/files'

const CHECK_SCRIPT = /^(test|lint|typecheck|type-check)([:-][\w:-]+)?$/
const CHANGES_OR_WAITS = /\b(fix|write|update|watch|ui)\b|\s-[uw]\b/i
const MOST_SCRIPTS = 8

const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' }

const PYTEST = ['pytest *', 'python -m pytest *', 'python3 -m pytest *']

/** Maven, Gradle and Make take further words as other things to build, so only their flags get a wildcard. */
const BY_FILE: { file: string; holds?: RegExp; commands: string[] }[] = [
  { file: 'go.mod', commands: ['go test *'] },
  { file: 'Cargo.toml', commands: ['cargo test *'] },
  { file: 'pytest.ini', commands: PYTEST },
  { file: 'pyproject.toml', holds: /pytest/, commands: PYTEST },
  { file: 'uv.lock', holds: /pytest/, commands: ['uv run pytest *'] },
  { file: 'pom.xml', commands: ['mvn test', 'mvn test -*'] },
  { file: 'gradlew', commands: ['./gradlew test', './gradlew test --tests *'] },
  { file: 'Makefile', holds: /^test\s*:/m, commands: ['make test'] },
]

/** The patterns of the commands that run this repository's tests and checks. */
export function testCommands(root: string): string[] {
  const known = BY_FILE.filter(({ file, holds }) => {
    const path = join(root, file)
    return existsSync(path) && (holds?.test(readFileSync(path, 'utf8')) ?? true)
  })
  return [...new Set([...scriptCommands(root), ...known.flatMap(({ commands }) => commands)])]
}

function scriptCommands(root: string): string[] {
  const scripts = readJsonFile<{ scripts?: Record<string, unknown> }>(join(root, 'package.json'))?.scripts
  const runner = Object.entries(LOCK_FILES).find(([file]) => existsSync(join(root, file)))?.[1] ?? 'npm'
  return Object.entries(scripts ?? {})
    .filter(([name, body]) => CHECK_SCRIPT.test(name) && !CHANGES_OR_WAITS.test(`${name} ${body}`))
    .slice(0, MOST_SCRIPTS)
    .map(([name]) => {
      const needsRun = runner === 'bun' || (runner === 'npm' && name !== 'test')
      return `${runner} ${needsRun ? 'run ' : ''}${name} *`
    })
}
