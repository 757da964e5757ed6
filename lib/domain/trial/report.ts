// Sums up what enforcing would have stopped in a project that is only watched, and what would have let it pass.

import { oneApprovalSuffices } from '../approvals/tally'
import { ruleThatWouldAllow } from '../audit/violation'
import { coversPlan } from '../phase/standing-approval'
import { type Policy, type ProjectRule, ruleKey, type StandingApproval } from '../policy'
import type { RunEventDetails } from '../tape/events'

export type WatchedCall = Pick<
  RunEventDetails['call_watched'],
  'enforced' | 'operation' | 'command' | 'refused_paths'
> & {
  runId: string
  seq: number
}

/** The same call, however often it was made. `run_id` and `seq` are those of the newest. */
export interface StoppedGroup {
  code: 'act_required' | 'scope_violation'
  operation: string
  command: string | null
  paths: string[]
  count: number
  run_id: string
  seq: number
}

const MOST_GROUPS = 50
const MOST_PROPOSALS = 10
const MOST_JUDGED_COMMANDS = 500
const MOST_PATHS = 5
const LONGEST_COMMAND = 2000
/** A standing approval is for small changes. */
const MOST_FILES = 10
const DEEPEST_FOLDER = 2

/** Most frequent first. `calls` are newest first. */
export function groupStopped(calls: readonly WatchedCall[]): StoppedGroup[] {
  const groups = new Map<string, StoppedGroup>()
  for (const { enforced: code, operation, command, refused_paths, runId, seq } of calls) {
    if (code === 'sandbox') continue
    const key = JSON.stringify([code, command ?? (refused_paths.length > 0 ? refused_paths : operation)])
    const first = { code, operation, command: command ?? null, paths: refused_paths.slice(0, MOST_PATHS) }
    const group = groups.get(key) ?? { ...first, count: 0, run_id: runId, seq }
    groups.set(key, { ...group, count: group.count + 1 })
  }
  return [...groups.values()].sort((one, other) => other.count - one.count)
}

export function mostStopped(groups: readonly StoppedGroup[]): StoppedGroup[] {
  return groups
    .slice(0, MOST_GROUPS)
    .map((group) => ({ ...group, command: group.command?.slice(0, LONGEST_COMMAND).toWellFormed() ?? null }))
}

/** The rules that would have let the most of the stopped calls pass. */
export function proposeRules(
  groups: readonly StoppedGroup[],
  { rules }: Policy,
): { rule: ProjectRule; calls: number }[] {
  const proposals = new Map<string, { rule: ProjectRule; calls: number }>()
  const withoutWrites = groups.filter(
    ({ paths, command }) => paths.length === 0 && (command?.length ?? 0) <= LONGEST_COMMAND,
  )
  for (const group of withoutWrites.slice(0, MOST_JUDGED_COMMANDS)) {
    const rule = ruleThatWouldAllow(group, 'implementation', rules)
    if (rule)
      proposals.set(ruleKey(rule), { rule, calls: (proposals.get(ruleKey(rule))?.calls ?? 0) + group.count })
  }
  return [...proposals.values()].sort((one, other) => other.calls - one.calls).slice(0, MOST_PROPOSALS)
}

/**
 * Proposes the standing approvals that would have saved the most reviews. It repeatedly picks the folder that covers the most
 * remaining runs, and the narrower folder in a tie. Each run counts towards only one proposal.
 */
export function proposeStandingApprovals(
  filesOfRuns: readonly (readonly string[])[],
  policy: Policy,
): (StandingApproval & { runs: number })[] {
  const covers = (approval: StandingApproval, files: readonly string[]): boolean =>
    coversPlan(approval, { files, companions: [], earlier: [] }, policy.protected_paths) &&
    oneApprovalSuffices(policy, { files: [...files], except: [] })
  let open = filesOfRuns.filter(
    (files) =>
      covers({ paths: ['**'], max_files: MOST_FILES }, files) &&
      !policy.standing_approvals.some((approval) => covers(approval, files)),
  )
  const proposals: (StandingApproval & { runs: number })[] = []
  while (proposals.length < MOST_PROPOSALS) {
    const byFolder = new Map<string, (readonly string[])[]>()
    for (const files of open) {
      for (const folder of commonFolders(files)) {
        const runs = byFolder.get(folder) ?? []
        runs.push(files)
        byFolder.set(folder, runs)
      }
    }
    const [best] = [...byFolder].sort(
      (one, other) => other[1].length - one[1].length || other[0].length - one[0].length,
    )
    if (!best) break
    const [folder, runs] = best
    proposals.push({
      paths: [folder],
      max_files: Math.max(...runs.map((files) => files.length)),
      runs: runs.length,
    })
    const saved = new Set(runs)
    open = open.filter((files) => !saved.has(files))
  }
  return proposals
}

function commonFolders(files: readonly string[]): string[] {
  const names = (files[0] ?? '').split('/').slice(0, -1).slice(0, DEEPEST_FOLDER)
  return names
    .map((_name, index) => `${names.slice(0, index + 1).join('/')}/`)
    .filter((folder) => files.every((file) => file.startsWith(folder)))
}
