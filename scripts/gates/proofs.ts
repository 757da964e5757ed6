import assert from 'node:assert/strict'
import { ModeViolationError, PhaseViolationError, ScopeViolationError } from '@/lib/domain/gate/violations'
import { ADDED_MODE, APPROVED_PATH, type Bench } from './bench'

function patchAdding(path: string): string {
  return `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+${crypto.randomUUID()}\n`
}

type Violation = typeof ModeViolationError | typeof PhaseViolationError | typeof ScopeViolationError

async function proveRefused(
  bench: Bench,
  id: string,
  path: string,
  violation: Violation,
  event: string,
): Promise<void> {
  const before = bench.listing()
  const sent = bench.agent('applyDiff', { id, patch: patchAdding(path) })
  await assert.rejects(sent, violation, `a patch to ${path} did not raise ${violation.name}`)
  assert.deepEqual(bench.listing(), before, 'the repository changed')
  const { events } = await bench.agent('getTape', { id })
  assert.equal(events.at(-1)?.event_type, event, 'the refusal is not on the tape')
}

async function proveBan(bench: Bench, modeId: string): Promise<string> {
  await proveRefused(bench, await bench.acting(modeId), APPROVED_PATH, ModeViolationError, 'mode_diff_denied')
  return `${modeId}: ModeViolationError under an Act, and the repository is unchanged`
}

async function everyOtherMode(bench: Bench): Promise<string> {
  const { modes } = await bench.agent('listModes', {})
  const others = modes.map((mode) => mode.id).filter((id) => id !== 'implementation')
  assert.ok(others.includes(ADDED_MODE), 'an added mode is not in the table')
  const lines: string[] = []
  for (const id of others) {
    lines.push(await proveBan(bench, id))
  }
  return lines.join('\n')
}

async function implementationCommits(bench: Bench): Promise<string> {
  const id = await bench.acting('implementation')
  const complete = (): Promise<unknown> => bench.agent('reportResult', { id, status: 'completed' })
  await assert.rejects(complete(), { code: 'diff_required' }, 'it completed without a diff')
  const { commit, branch } = await bench.agent('applyDiff', { id, patch: patchAdding(APPROVED_PATH) })
  assert.equal(await bench.git('rev-parse', branch), commit)
  assert.equal(await bench.git('show', '--format=', '--name-only', commit), APPROVED_PATH)
  await complete()
  return `diff_required without a diff, then commit ${commit.slice(0, 7)} on ${branch}`
}

async function phaseAndScope(bench: Bench): Promise<string> {
  const planned = await bench.planned('implementation')
  await proveRefused(bench, planned, APPROVED_PATH, PhaseViolationError, 'phase_diff_denied')
  const id = await bench.acting('implementation')
  await proveRefused(bench, id, 'unapproved.txt', ScopeViolationError, 'scope_diff_denied')
  const protectedPatch = bench.agent('applyDiff', { id, patch: patchAdding('.claude/settings.json') })
  await assert.rejects(protectedPatch, { code: 'protected_path' }, 'a protected path was not refused as such')
  return 'refused in Plan, outside the scope and on a protected path'
}

export const PROOFS: Record<string, (bench: Bench) => Promise<string>> = {
  'GM1  every mode but implementation refuses a diff': everyOtherMode,
  'GM2  implementation commits, and cannot complete without a diff': implementationCommits,
  'GMP1 planning refuses a diff': (bench) => proveBan(bench, 'planning'),
  'GMD1 design refuses a diff': (bench) => proveBan(bench, 'design'),
  'GCH1 chat refuses a diff': (bench) => proveBan(bench, 'chat'),
  'GPS1 implementation needs an Act and a path in scope': phaseAndScope,
}
