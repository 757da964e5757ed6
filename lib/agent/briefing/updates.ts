import type { Language } from '@/lib/domain/language'
import type { ReviewComment, TapeEvent } from '@/lib/domain/tape/events'
import { BRIEFING_TEXT } from '@/lib/i18n/catalogs/briefing'
import { type Translate, translator } from '@/lib/i18n/translate'

export function quoted(text: string): string {
  return text.replace(/^/gm, '> ')
}

/** One event as lines for the agent. An event that the agent need not hear of has none. */
export function updateLines(event: TapeEvent, language: Language): string[] {
  const t = translator(BRIEFING_TEXT, language)
  const { name } = event.actor
  switch (event.event_type) {
    case 'act_approved': {
      const { revision, note, via, follow_ups } = event.details
      if (via === 'follow_up') return [t('updates.followUp', { name })]
      if (via === 'standing_approval') return [t('updates.standing', { name, revision })]
      return [
        t('updates.approved', { name, revision }),
        ...(note ? [t('updates.note'), quoted(note)] : []),
        ...(follow_ups ? [t('updates.coversFollowUps')] : []),
      ]
    }
    case 'stopped_after_act':
      return [
        t('updates.stoppedAfterAct', { name }),
        ...(event.details.note ? [quoted(event.details.note)] : []),
      ]
    case 'run_closed':
      return [t('updates.closed', { name })]
    case 'review_submitted': {
      const { revision, verdict, body, comments, answers = [] } = event.details
      const opening =
        verdict === 'comment'
          ? t('updates.commented', { name, revision })
          : t('updates.requestedChanges', { name, revision })
      return [
        opening,
        ...(body ? [body] : []),
        ...comments.flatMap((comment) => commentLines(comment, t)),
        ...answers.flatMap(({ question, answer }) => ['', quoted(question), t('answer', { name, answer })]),
      ]
    }
    case 'plan_edited': {
      const { edit_of, revision, diff } = event.details
      return [t('updates.edited', { name, earlier: edit_of, revision }), quoted(diff.trimEnd())]
    }
    case 'message_received':
      // The outcome of a typed Act has an event of its own.
      return event.details.kind === 'act' ? [] : [t('updates.message', { name }), quoted(event.details.text)]
    case 'handoff_requested':
      return [t('updates.handoff')]
    case 'handoff_dismissed':
      return [t('updates.dismissed', { name }), quoted(event.details.reason)]
    case 'mode_resolved':
      return [t('updates.modeChanged', { name, mode: event.details.mode_id })]
    case 'request_answered': {
      const { allow, command, tool, note } = event.details
      return [
        t(`updates.answered.${allow}`, { name }),
        quoted(command ?? tool ?? ''),
        ...(note ? [t('updates.answerNote'), quoted(note)] : []),
      ]
    }
    case 'returned_to_plan': {
      const { reason, note, matched, withdrawn_requests } = event.details
      return [
        t(`returned.${reason}`),
        ...(withdrawn_requests ? [t('updates.requestsWithdrawn')] : []),
        ...(matched ? [t('updates.matched', { word: matched })] : []),
        ...(note ? [quoted(note)] : []),
      ]
    }
    default:
      return []
  }
}

function commentLines({ quote, body }: ReviewComment, t: Translate<typeof BRIEFING_TEXT>): string[] {
  return quote ? ['', t('updates.onQuote'), quoted(quote), '', body] : ['', body]
}
