import type { WaitingFor } from '../phase/state'
import type { TapeEvent } from '../tape/events'

export const MESSAGE_TYPES = ['run.waiting', 'run.drift_detected', 'webhook.test'] as const

const LONGEST_SUMMARY = 500
const LONGEST_COMMAND = 300
export const MOST_PATHS = 50

/** What happened to a run that a person should hear of. */
export type WebhookTrigger =
  | {
      type: 'run.waiting'
      waiting_for: WaitingFor
      revision: number
      summary: string | null
      paths?: string[]
      path_count?: number
    }
  | { type: 'run.drift_detected'; paths: string[]; path_count: number }

interface About {
  /** The page to open. */
  url: string
  project: { id: string; name: string }
}

interface AboutRun extends About {
  run: { id: string; title: string; mode_id: string; seq: number }
  /** The person whose agent started the run. */
  owner: { id: string; name: string; email: string } | null
}

type DataOf<Type extends WebhookTrigger['type']> = AboutRun &
  Omit<Extract<WebhookTrigger, { type: Type }>, 'type'>

/** The body of a Standard Webhooks request. A Slack message is made from it. */
export type WebhookMessage = { timestamp: string } & (
  | { type: 'run.waiting'; data: DataOf<'run.waiting'> }
  | { type: 'run.drift_detected'; data: DataOf<'run.drift_detected'> }
  | { type: 'webhook.test'; data: About }
)

interface InboxState {
  waitingFor: WaitingFor | null
  alsoWaitingFor: WaitingFor | null
  revision: number
}

/** It reads nothing but its arguments, so that a write which concerns nobody costs no query. */
export function triggersOf(
  before: InboxState,
  after: InboxState,
  events: readonly TapeEvent[],
): WebhookTrigger[] {
  const triggers: WebhookTrigger[] = []
  for (const event of events) {
    if (event.event_type === 'drift_detected') {
      const { paths } = event.details
      triggers.push({
        type: 'run.drift_detected',
        paths: paths.slice(0, MOST_PATHS),
        path_count: paths.length,
      })
    } else if (event.event_type === 'request_made' && !event.details.refused) {
      const { command, tool, reason } = event.details
      const summary = shorten(
        `${shorten(command ?? tool ?? '', LONGEST_COMMAND)}\n${reason}`,
        LONGEST_SUMMARY,
      )
      triggers.push({ type: 'run.waiting', waiting_for: 'request', revision: after.revision, summary })
    }
  }
  const { revision } = after
  const waitingFor = apartFromRequests(after)
  const isNewRevision = waitingFor === 'review' && revision !== before.revision
  if (waitingFor !== null && (waitingFor !== apartFromRequests(before) || isNewRevision)) {
    const words = events.map((event) => wordsFor(waitingFor, event)).find(Boolean)
    const summary = words ? shorten(words, LONGEST_SUMMARY) : null
    triggers.push({ type: 'run.waiting', waiting_for: waitingFor, revision, summary })
  }
  return triggers
}

function apartFromRequests({ waitingFor, alsoWaitingFor }: InboxState): WaitingFor | null {
  return waitingFor === 'request' ? alsoWaitingFor : waitingFor
}

export function messageOf({ type, ...facts }: WebhookTrigger, about: AboutRun, now: Date): WebhookMessage {
  return { type, timestamp: now.toISOString(), data: { ...about, ...facts } } as WebhookMessage
}

/** Events are masked already, so no secret leaves by this way. */
function wordsFor(reason: WaitingFor, { event_type: type, details }: TapeEvent): string | null {
  if (reason === 'review' && type === 'plan_submitted') return details.follow_up ?? details.amendment_reason
  if (reason === 'handoff' && type === 'handoff_requested') {
    return String(details.feedback_from_execute.trigger_reason)
  }
  if (reason === 'problem' && type === 'task_updated') {
    return details.note ? `${details.name}: ${details.note}` : details.name
  }
  return reason === 'new_requirement' && type === 'message_received' ? details.text : null
}

export function shorten(text: string, longest: number): string {
  // Cutting between the halves of a surrogate pair would leave text that cannot be stored.
  return text.length <= longest ? text : `${text.slice(0, longest - 1).replace(/[\uD800-\uDBFF]$/, '')}…`
}
