import { type PushSubject, runNotification } from '@/lib/domain/push/message'
import type { Actor } from '@/lib/domain/tape/events'
import { shorten, type WebhookTrigger } from '@/lib/domain/webhooks/message'
import type { Transaction } from '@/lib/infra/database/client'
import { awaitedReviewers } from '../approvals/awaited'
import { loadOwner, type RunRecord } from '../runs/record'
import { queuePush } from './queue'

const LONGEST_NAME = 100

/** Tells the run's owner, and the reviewers whom it needs. Nobody is told of what they have just done themselves. */
export async function notifyOfTriggers(
  tx: Transaction,
  run: RunRecord,
  { triggers, actor, now }: { triggers: readonly WebhookTrigger[]; actor: Actor; now: Date },
): Promise<void> {
  if (!(await tx.pushSubscription.findFirst({ select: { id: true } }))) return
  for (const trigger of triggers) {
    const isWaiting = trigger.type === 'run.waiting'
    const people = [run.ownerId ?? [], isWaiting ? await awaitedReviewers(tx, run) : []].flat()
    const userIds = people.filter((id) => id !== actor.id)
    await notifyAboutRun(tx, run, { subject: isWaiting ? trigger.waiting_for : 'drift', userIds, now })
  }
}

export async function notifyAboutRun(
  tx: Transaction,
  run: RunRecord,
  { subject, userIds, now }: { subject: PushSubject; userIds: string[]; now: Date },
): Promise<void> {
  const owner = await loadOwner(tx, run)
  const about = {
    id: run.id,
    project: run.project.name,
    owner: owner ? shorten(owner.name, LONGEST_NAME) : undefined,
  }
  await queuePush(tx, { userIds, projectId: run.projectId, now }, (language) =>
    runNotification(language, subject, about),
  )
}
