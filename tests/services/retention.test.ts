import { expect, test } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { hideRun } from '@/lib/services/retention/remove'
import { removeOldRuns } from '@/lib/services/retention/sweep'
import { lockRun } from '@/lib/services/runs/record'
import { createCheckpoint } from '@/lib/services/tape/checkpoint'
import { verifyDatabase } from '@/lib/services/tape/verify'
import { OPERATOR, writeAdministration } from '@/lib/services/write-administration'
import { addFilePatch } from '../support/plans'
import { everyRow } from './audit/support'
import { codeOf } from './support/members'
import { person, workspace } from './support/workspace'

const admin = await person('admin')
const inDays = (days: number) => new Date(Date.now() + days * 86_400_000)
const exists = async (id: string) => (await codeOf(admin('getRun', { id }))) === 'ok'
const rowsAbout = async (id: string) => (await everyRow()).filter((row) => row.includes(id))

/** A closed run with a row in most tables. */
async function closedRun({ agent, owner, reviewer, acting, repository }) {
  const id = await acting({ files: ['new.ts'] })
  await owner('requestReview', { id, reviewer: reviewer.email })
  await agent('updateRun', { id, branch: 'topic' })
  await agent('applyDiff', { id, patch: addFilePatch('new.ts') })
  await agent('checkToolCall', { id, tool: 'Write', kind: 'write', paths: ['outside.ts'] })
  await agent('createRequest', { id, command: 'npm publish', reason: 'It is ready.' })
  await agent('checkReply', { id, text: 'Done.' })
  await agent('getBriefing', { id })
  await agent('checkBranch', { runs: [id], base: repository.head(), head: repository.head(), files: [] })
  await reviewer('closeRun', { id })
  return id
}

test('only old closed runs of a project with retention go, and they leave one signed record and the totals', async () => {
  const [space, forEver] = [await workspace({ policy: { retention_days: 30 } }), await workspace()]
  const [id, waiting, kept] = [await closedRun(space), await space.planned(), await closedRun(forEver)]
  const [checkpoint, totals, last] = [
    await createCheckpoint(),
    await admin('summarizeViolations', {}),
    (await space.tape(id)).at(-1),
  ]

  await removeOldRuns(inDays(29))
  expect(await exists(id)).toBe(true)
  await Promise.all([removeOldRuns(inDays(31)), removeOldRuns(inDays(31))])
  expect(await Promise.all([id, waiting, kept].map(exists))).toEqual([false, true, true])
  expect(await rowsAbout(id)).toEqual([expect.stringMatching(`run_removed.*${last.hash}`)])
  expect((await admin('summarizeViolations', {})).total).toEqual({
    ...totals.total,
    unreviewed: totals.total.unreviewed - 1,
  })
  expect(totals.days).not.toEqual([])
  expect(await verifyDatabase(checkpoint)).toMatchObject({ problems: [], removed: 1 })
})

test('a removal that was cut short verifies, and the next sweep finishes it', async () => {
  const id = await closedRun(await workspace())
  await writeAdministration(OPERATOR, async (tx, now) => ({
    events: [await hideRun(tx, await lockRun(tx, id), 'deleted', now)],
    answer: null,
  }))
  await database().tapeEvent.deleteMany({ where: { tapeId: id, seq: { lt: 3 } } })
  expect([await exists(id), (await verifyDatabase()).problems]).toEqual([false, []])
  await removeOldRuns(new Date())
  expect(await rowsAbout(id)).toHaveLength(1)
})

test('an admin deletes one run, but not while it is in Act', async () => {
  const { acting, reviewer } = await workspace()
  const id = await acting()
  expect(await codeOf(admin('deleteRun', { id }))).toBe('wrong_phase')
  await reviewer('revoke', { id })
  await admin('deleteRun', { id })
  expect(await rowsAbout(id)).toHaveLength(1)
})

test("a tape that is gone without the server's signature is tampering", async () => {
  const { started, project, tape } = await workspace()
  const id = await started()
  const { seq, hash } = (await tape(id)).at(-1)
  const checkpoint = await createCheckpoint()
  await database().tapeEvent.deleteMany({ where: { tapeId: id } })
  await database().run.deleteMany({ where: { id } })
  expect((await verifyDatabase(checkpoint)).problems).toMatchObject([{ tape_id: id }])

  const details = {
    run_id: id,
    project_id: project.id,
    seq,
    hash,
    reason: 'retention',
    signature: 'ab'.repeat(64),
  }
  await writeAdministration(OPERATOR, async () => ({
    events: [{ event_type: 'run_removed', details }],
    answer: null,
  }))
  expect((await verifyDatabase(checkpoint)).problems).toMatchObject([
    { tape_id: id, message: expect.stringContaining('did not sign') },
  ])
})
