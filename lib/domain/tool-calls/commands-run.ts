// Reads off a run's tape which commands ran, and how its tests ended.
import { testCommandLength } from '../rules/test-commands'
import { classifyCommand } from '../shell/classify'
import type { CommandKind, TapeEvent } from '../tape/events'
import type { TEST_OUTCOMES } from '../tasks/evidence'

export interface RanCommand {
  seq: number
  command: string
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
} as const satisfies Record<string, CommandKind>

export type CallEvent = TapeEvent<keyof typeof COMMAND_KINDS>

/** Runners that no rule is proposed for, since their tests may do anything. */
const OTHER_TESTS =
  /^(\S*\/)?((make|just|task|rake|mvnw?|gradlew?|sbt|bazel)( \S+)* (test|check|verify|lint)\S*|(node|tsx) --test|((npx|bunx) )?tsc|(cargo|go) (clippy|check|vet|nextest)|((ba)?sh |node |python3? )?(\S*\/)?(run[_-]?)?tests?\.\w+)( |$)/
const LONGEST_READ_COMMAND = 2000

/** The last result of each test command. `commands` are oldest first. */
export function lastTestResults(commands: readonly RanCommand[]): TestResult[] {
  const results = new Map<string, TestResult>()
  for (const { seq, command: line, exit_code } of commands) {
    const tests = testsIn(line)
    for (const command of tests) {
      results.delete(command)
      results.set(command, { seq, command, exit_code, outcome: outcomeOf(line, tests.length, exit_code) })
    }
  }
  return [...results.values()]
}

function testsIn(line: string): string[] {
  if (line.length > LONGEST_READ_COMMAND) return []
  try {
    return classifyCommand(line)
      .commands.map(({ words }) => words.map(({ text }) => text))
      .filter((words) => testCommandLength(words) > 0 || OTHER_TESTS.test(words.join(' ')))
      .map((words) => words.join(' '))
  } catch {
    // It is nested too deeply to be read.
    return []
  }
}

/** After `npm test | tail` or `npm test; echo done`, the exit code is that of another program. */
function outcomeOf(line: string, tests: number, exitCode: number | null): TestResult['outcome'] {
  const unquoted = line
    .trim()
    .replace(/'[^']*'|"[^"]*"|\\./gs, '_')
    .replace(/^cd \S+\s*[;\n]/, '')
  const hidesCode = /[|;\n]|(?<![&>])&(?![&>])/.test(unquoted)
  if (exitCode === null || hidesCode) return 'unknown'
  if (exitCode === 0) return 'passed'
  return tests === 1 ? 'failed' : 'unknown'
}
