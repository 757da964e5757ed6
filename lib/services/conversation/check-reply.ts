import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { planBody } from '@/lib/domain/plan/body'
import { explainRepairs, type RepairedReply, repairReply } from '@/lib/domain/reply/repair'
import { maskSecrets } from '@/lib/domain/secrets/mask'
import { sha256 } from '@/lib/domain/tape/chain'
import type { Call } from '../access/caller'
import { loadRevision } from '../plans/view'
import { type RunWrite, writeRun } from '../runs/write-run'
import { lastEventOfType } from '../tape/store'
import { loadTasks } from '../tasks/record'

const EXCERPT_LENGTH = 200

type Answer = AnswerOf<'checkReply'>

export function checkReply(call: Call, input: InputOf<'checkReply'>): Promise<Answer> {
  return writeRun<Answer>(call, input.id, async (write) => {
    const { tx, run } = write
    const { language, reply_format: format } = run.project.policy
    const { text, repairs } =
      format === 'off' ? { text: input.text, repairs: [] } : await repair(write, input.text)
    const sendsBack = format === 'enforce' && repairs.length > 0 && !(await wasJustSentBack(write))

    const stored = maskSecrets(text)
    await tx.reply.create({ data: { runId: run.id, seq: run.seq + 1, text: stored } })
    const excerpt = maskSecrets(input.text).trim().slice(0, EXCERPT_LENGTH)
    return {
      run,
      events: [
        {
          event_type: 'reply_recorded',
          details: { excerpt, hash: sha256(stored), repairs, sent_back: sendsBack },
        },
      ],
      // The answer is masked too, since it is stored for a retry.
      answer: () => ({
        text: stored,
        repairs,
        send_back: sendsBack ? explainRepairs(repairs, language) : null,
      }),
    }
  })
}

async function repair({ tx, run }: RunWrite, text: string): Promise<RepairedReply> {
  const revision = run.phase === 'plan' ? await loadRevision(tx, run.id, run.revision) : null
  return repairReply(text, {
    phase: run.phase,
    language: run.project.policy.language,
    tasks: await loadTasks(tx, run.id),
    plan: revision && planBody(revision.markdown),
    otherLanguageRequested: run.requestedLanguage === 'other',
  })
}

/** A turn starts with a message, so a reply sent back since the last one has had its second chance. */
async function wasJustSentBack({ tx, run }: RunWrite): Promise<boolean> {
  const message = await lastEventOfType(tx, run.id, 'message_received')
  const sentBack = await tx.tapeEvent.findFirst({
    where: {
      tapeId: run.id,
      eventType: 'reply_recorded',
      seq: { gt: message?.seq ?? 0 },
      details: { contains: '"sent_back":true' },
    },
    select: { seq: true },
  })
  return sentBack !== null
}
