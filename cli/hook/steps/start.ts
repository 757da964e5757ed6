import { readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { stateFolder } from '../../connection/files'
import type { Conversation } from '../conversation'
import { findEarlierRun } from '../earlier-run'
import type { HookEventDetails, Reply } from '../events'
import { fetchNeverRules } from '../never-rules'
import { brief, openRun, runIdOf } from '../run'
import { newKey } from '../server'
import { paragraphs } from '../text'
import { sandboxBriefing } from './sandbox'
import { requireAgentToken } from './self-approval'

const KEPT_FOR_MS = 90 * 24 * 60 * 60 * 1000
const MOST_PATHS_NAMED = 100

/** Opens the run and briefs the agent. A new, resumed, compacted or cleared conversation may lack any earlier briefing. */
export async function start(
  conversation: Conversation,
  { cleared, continues }: Extract<HookEventDetails, { type: 'start' }>,
): Promise<Reply> {
  const { memory, translator, t } = conversation
  conversation.remember({ briefingDue: 'start' })
  const hasNewId = continues !== undefined && memory.runId === undefined
  if ((cleared || hasNewId) && !conversation.joinedRunId) {
    conversation.remember({
      previousRunId: memory.runId ?? findEarlierRun(conversation, continues),
      runId: undefined,
      // A client may keep its id for the conversation.
      sessionKey: memory.runId ? `${translator.client}:${newKey()}` : memory.sessionKey,
    })
  }
  await requireAgentToken(conversation)
  const run = await openRun(conversation)
  const context = await brief(conversation, run.id, 'start')
  // The first tool call also fetches the `never` rules, so a failure here must not cost the agent its briefing.
  await fetchNeverRules(conversation, run.project.id).catch(() => {})
  forgetOldConversations()
  return {
    context,
    notice:
      (cleared || hasNewId) && run.previous_run_id
        ? t('cleared', { url: run.url })
        : t('started', { url: run.url }),
  }
}

/** Schedules a full briefing after a compaction, for a client that accepts no context from the hook at that event. */
export function compacted(conversation: Conversation): Reply {
  if (!conversation.event.subagent) conversation.remember({ briefingDue: 'start' })
  return {}
}

export async function startSubagent(conversation: Conversation): Promise<Reply> {
  const { id, act, allows_diff, project } = await conversation.server.perform('getRun', {
    id: await runIdOf(conversation),
  })
  const { t } = conversation
  if (project.enforcement === 'watch' && allows_diff) return {}
  if (!act || !allows_diff)
    return { context: paragraphs(t('subagentInPlan'), await sandboxBriefing(conversation, id)) }
  const more = act.files.length > MOST_PATHS_NAMED ? ', …' : ''
  const closed = act.except.slice(0, MOST_PATHS_NAMED).join(', ')
  const granted = t('subagentInAct', { paths: act.files.slice(0, MOST_PATHS_NAMED).join(', ') + more })
  return { context: paragraphs(granted, closed && t('closedPaths', { paths: closed })) }
}

function forgetOldConversations(): void {
  try {
    for (const folder of ['conversations', 'check-ins'].map((name) => join(stateFolder(), name))) {
      for (const file of readdirSync(folder).map((name) => join(folder, name))) {
        if (Date.now() - statSync(file).mtimeMs > KEPT_FOR_MS) rmSync(file)
      }
    }
  } catch {
    // Another hook is tidying too, or there is nothing to tidy.
  }
}
