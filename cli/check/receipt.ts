import type { RunResult } from '@/lib/contracts/resources/result'
import { approverNames } from '@/lib/domain/approvals/names'
import { isFinished } from '@/lib/domain/tasks/status'
import { counted } from '../output'
import { code } from './text'

const MOST_LISTED = 5
const LONGEST_TEXT = 200

/** A run's receipt in a few lines of Markdown. */
export function markdownReceipt(result: RunResult): string {
  const { acts, files, tasks, tests, drift, requests, untouched } = result
  const approvers = [...new Set(acts.flatMap(approverNames))]
  const done = tasks.filter(({ status }) => status === 'done').length
  const open = tasks.filter(({ status }) => !isFinished(status)).map(({ name }) => name)
  const outcomes = tests.slice(0, MOST_LISTED).map(({ command, outcome, exit_code }) => {
    const words = {
      passed: 'passed',
      failed: `**failed** with exit code ${exit_code}`,
      unknown: 'ran, with an unknown result',
    }
    return `${short(command)} ${words[outcome]}`
  })
  const allowed = requests.filter(({ allow }) => allow === 'once' || allow === 'run').length
  const facts = [
    approvers.length > 0 ? `Approved by ${listed(approvers)}` : 'Nobody has approved it',
    `${counted(files.length, 'file')} changed, +${result.additions} −${result.deletions}`,
    untouched.length > 0 && `Planned and not changed: ${listed(untouched)}`,
    tasks.length > 0 &&
      `${done} of ${counted(tasks.length, 'task')} done${open.length > 0 ? `. Still open: ${listed(open)}` : ''}`,
    outcomes.length > 0
      ? `Tests: ${outcomes.join('; ')}${tests.length > MOST_LISTED ? `; and ${tests.length - MOST_LISTED} more` : ''}`
      : 'No test run is on record',
    drift.open > 0 && `**Open drift** in ${counted(drift.open, 'file')}`,
    drift.closed > 0 && `Drift that was closed: ${counted(drift.closed, 'file')}`,
    // A request's command may name hosts and data, which a pull request's readers are not meant to see.
    requests.length > 0 &&
      `${counted(requests.length, 'request')} to run a command, of which ${allowed} allowed`,
    result.undone && `Undone by ${short(result.undone.by)}`,
  ]
  return [
    `**${short(result.title)}** ([receipt](${result.url}))\n`,
    ...facts.filter(Boolean).map((fact) => `- ${fact}`),
  ].join('\n')
}

function short(text: string): string {
  return code(text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT).toWellFormed()}…` : text)
}

function listed(texts: readonly string[]): string {
  const rest = texts.length - MOST_LISTED
  return texts.slice(0, MOST_LISTED).map(short).join(', ') + (rest > 0 ? ` and ${rest} more` : '')
}
