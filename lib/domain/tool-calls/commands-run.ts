// Reads off a run's tape which commands ran, and how its tests ended.
import { posix } from 'node:path'
import { testCommandLength } from '../rules/test-commands'
import { display } from '../shell/argument'
import { classifyCommand } from '../shell/classify'
import type { CommandKind, TapeEvent } from '../tape/events'
import type { TEST_OUTCOMES } from '../tasks/evidence'

export interface RanCommand {
  seq: number
  command: string
  /** The folder that it began in, from the root of the work tree. */
  cwd: string | null
  kind: CommandKind
  exit_code: number | null
}

export interface TestResult {
  seq: number
  command: string
  exit_code: number | null
  outcome: (typeof TEST_OUTCOMES)[number]
}

/** The events with which the gate lets a call through, and what each makes of a command. */
export const COMMAND_KINDS = {
  tool_read: 'read',
  command_sandboxed: 'sandboxed',
  command_allowed: 'permitted',
  diff_policy_scope: 'permitted',
  call_watched: 'permitted',
} as const satisfies Record<string, CommandKind>

export type CallEvent = TapeEvent<keyof typeof COMMAND_KINDS>

/** Runners that no rule is proposed for, since their tests may do anything. */
const OTHER_TESTS =
  /^(\S*\/)?((make|just|task|rake|mvnw?|gradlew?|sbt|bazel)( \S+)* (test|check|verify|lint)\S*|(node|tsx) --test|((npx|bunx) )?tsc|(cargo|go) (clippy|check|vet|nextest)|((ba)?sh |node |python3? )?(\S*\/)?(run[_-]?)?tests?\.\w+)( |$)/
const LONGEST_READ_COMMAND = 2000

/** The last result of each test command in each folder, failures first. `commands` are oldest first. */
export function lastTestResults(commands: readonly RanCommand[]): TestResult[] {
  const results = new Map<string, TestResult>()
  for (const { seq, command: line, cwd, exit_code } of commands) {
    const unquoted = line
      .trim()
      .replace(/'[^']*'|"[^"]*"|\\./gs, '_')
      .replace(/^cd \S+\s*(?:&&|[;\n])/, '')
    for (const { words, folder } of testsIn(line, cwd)) {
      const test = `${folder === '.' ? '' : `cd ${folder} && `}${words.join(' ')}`
      const outcome = outcomeOf(unquoted, words[0] ?? '', exit_code)
      // Any command of a chain may be the one that failed, so the whole chain is shown.
      const command = outcome === 'failed' && unquoted.includes('&&') ? line.trim() : test
      results.set(test, { seq, command, exit_code, outcome })
    }
  }
  const distinct = new Map([...results.values()].map((result) => [`${result.seq} ${result.command}`, result]))
  const rank = ({ outcome }: TestResult): number => Number(outcome !== 'failed')
  return [...distinct.values()].sort((one, other) => rank(one) - rank(other) || one.seq - other.seq)
}

function testsIn(line: string, cwd: string | null): { words: string[]; folder: string }[] {
  if (line.length > LONGEST_READ_COMMAND) return []
  try {
    return classifyCommand(line, { cwd: cwd ?? '.' })
      .commands.map(({ words, directory }) => ({
        words: words.map(({ text }) => display(text)),
        folder: posix.normalize(display(directory)),
      }))
      .filter(({ words }) => testCommandLength(words) > 0 || OTHER_TESTS.test(words.join(' ')))
  } catch {
    // It is nested too deeply to be read.
    return []
  }
}

/** After `npm test | tail`, `! npm test` or `sh -c 'npm test; echo done'`, the exit code is not the test's own. */
function outcomeOf(unquoted: string, program: string, exitCode: number | null): TestResult['outcome'] {
  const hidesCode =
    /[|;\n`]|\$\(|(?:^|\s)!\s|(?<![&>])&(?![&>])/.test(unquoted) || !unquoted.includes(program)
  if (exitCode === null || hidesCode) return 'unknown'
  return exitCode === 0 ? 'passed' : 'failed'
}
