import type { ReviewComment, TapeEvent } from '@/lib/domain/tape/events'
import type { BriefingWords } from './words'

export function quoted(text: string): string {
  return text.replace(/^/gm, '> ')
}

/** One event as lines for the agent. An event that the agent need not hear of has none. */
export function updateLines(event: TapeEvent, words: BriefingWords): string[] {
  const { updates } = words
  const { name } = event.actor
  switch (event.event_type) {
    case 'act_approved': {
      const { revision, note, via, follow_ups } = event.details
      if (via === 'follow_up') return [updates.followUp(name)]
      if (via === 'standing_approval') return [updates.standing(name, revision)]
      return [
        updates.approved(name, revision),
        ...(note ? [updates.note, quoted(note)] : []),
        ...(follow_ups ? [updates.coversFollowUps] : []),
      ]
    }
    case 'stopped_after_act':
      return [updates.stoppedAfterAct(name), ...(event.details.note ? [quoted(event.details.note)] : [])]
    case 'run_closed':
      return [updates.closed(name)]
    case 'review_submitted': {
      const { revision, verdict, body, comments, answers = [] } = event.details
      const opening =
        verdict === 'comment' ? updates.commented(name, revision) : updates.requestedChanges(name, revision)
      return [
        opening,
        ...(body ? [body] : []),
        ...comments.flatMap((comment) => commentLines(comment, words)),
        ...answers.flatMap(({ question, answer }) => ['', quoted(question), words.answer(name, answer)]),
      ]
    }
    case 'plan_edited': {
      const { edit_of, revision, diff } = event.details
      return [updates.edited(name, edit_of, revision), quoted(diff.trimEnd())]
    }
    case 'message_received':
      // The outcome of a typed Act has an event of its own.
      return event.details.kind === 'act' ? [] : [updates.message(name), quoted(event.details.text)]
    case 'handoff_requested':
      return [updates.handoff]
    case 'handoff_dismissed':
      return [updates.dismissed(name), quoted(event.details.reason)]
    case 'mode_resolved':
      return [updates.modeChanged(name, event.details.mode_id)]
    case 'request_answered': {
      const { allow, command, tool, note } = event.details
      return [
        updates.answered[allow](name),
        quoted(command ?? tool ?? ''),
        ...(note ? [updates.answerNote, quoted(note)] : []),
      ]
    }
    case 'returned_to_plan': {
      const { reason, note, matched, withdrawn_requests } = event.details
      return [
        words.returned[reason],
        ...(withdrawn_requests ? [updates.requestsWithdrawn] : []),
        ...(matched ? [updates.matched(matched)] : []),
        ...(note ? [quoted(note)] : []),
      ]
    }
    default:
      return []
  }
}

function commentLines({ quote, body }: ReviewComment, words: BriefingWords): string[] {
  return quote ? ['', words.updates.onQuote, quoted(quote), '', body] : ['', body]
}
