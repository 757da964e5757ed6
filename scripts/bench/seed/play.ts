import type { Perform } from '@/lib/contracts/operations'
import { authenticateToken } from '@/lib/services/access/authenticate'
import { perform } from '@/lib/transport/perform'
import { reportedFile } from '@/tests/support/reported-file'
import { PLAN, sampleCall } from '../calls'

export async function performer(token: string): Promise<Perform> {
  const caller = await authenticateToken(token)
  return (name, request) => perform(name, { caller }, request)
}

/** Makes tool calls until the run's tape has this many events. */
async function work(agent: Perform, id: string, untilSeq: number): Promise<void> {
  for (let { seq } = await agent('getRun', { id }); seq < untilSeq; seq += 1) {
    await agent('checkToolCall', { ...sampleCall(seq).request, id })
  }
}

/** A run that explores, plans and waits for review. */
export async function playWaitingRun(agent: Perform, events: number): Promise<string> {
  const { id } = await agent('createRun', { title: 'Greet people by name', client: 'claude-code' })
  await work(agent, id, events - 1)
  await agent('submitPlan', { id, markdown: PLAN })
  return id
}

/** One permitted edit, and one change outside the plan that is then put back. */
async function changeFiles(agent: Perform, id: string): Promise<void> {
  const edit = await agent('checkToolCall', { id, tool: 'Write', kind: 'write', paths: ['src/a.ts'] })
  if (edit.decision !== 'allow') throw new Error(`The gate answered ${JSON.stringify(edit)}.`)
  await agent('reportWorkTree', { id, call_seq: edit.seq, files: [reportedFile('src/a.ts', 'greet(name)')] })
  await agent('reportWorkTree', { id, files: [reportedFile('notes.md', 'Not in the plan')] })
  await agent('reportWorkTree', { id, restored: ['notes.md'] })
}

/** A run that is approved, works and is ended by the reviewer. */
export async function playEndedRun(agent: Perform, reviewer: Perform, events: number): Promise<string> {
  const id = await playWaitingRun(agent, Math.floor(events / 3))
  await reviewer('act', { id, revision: 1 })
  await changeFiles(agent, id)
  await work(agent, id, events - 1)
  await reviewer('revoke', { id })
  return id
}
