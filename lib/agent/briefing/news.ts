import type { ReviewComment, TapeEvent } from '@/lib/domain/tape/events'
import type { BriefingWords } from './words'

export function quoted(text: string): string {
  return text.replace(/^/gm, '> ')
}

/** One event as lines for the agent. Events that are no news have none. */
export function newsLines(event: TapeEvent, words: BriefingWords): string[] {
  const { news } = words
  const { name } = event.actor
  switch (event.event_type) {
    case 'act_approved': {
      const { revision, note, via, follow_ups } = event.details
      if (via === 'follow_up') return [news.followUp(name)]
      if (via === 'standing_approval') return [news.standing(name, revision)]
      return [
        news.approved(name, revision),
        ...(note ? [news.note, quoted(note)] : []),
        ...(follow_ups ? [news.coversFollowUps] : []),
      ]
    }
    case 'stopped_after_act':
      return [news.stoppedAfterAct(name), ...(event.details.note ? [quoted(event.details.note)] : [])]
    case 'run_closed':
      return [news.closed(name)]
    case 'review_submitted': {
      const { revision, verdict, body, comments, answers = [] } = event.details
      const opening =
        verdict === 'comment' ? news.commented(name, revision) : news.requestedChanges(name, revision)
      return [
        opening,
        ...(body ? [body] : []),
        ...comments.flatMap((comment) => commentLines(comment, words)),
        ...answers.flatMap(({ question, answer }) => ['', quoted(question), words.answer(name, answer)]),
      ]
    }
    case 'plan_edited': {
      const { edit_of, revision, diff } = event.details
      return [news.edited(name, edit_of, revision), quoted(diff.trimEnd())]
    }
    case 'message_received':
      // What came of a typed Act is news by itself.
      return event.details.kind === 'act' ? [] : [news.message(name), quoted(event.details.text)]
    case 'handoff_requested':
      return [news.handoff]
    case 'handoff_dismissed':
      return [news.dismissed(name), quoted(event.details.reason)]
    case 'mode_resolved':
      return [news.modeChanged(name, event.details.mode_id)]
    case 'request_answered': {
      const { allow, command, tool, note } = event.details
      return [
        news.answered[allow](name),
        quoted(command ?? tool ?? ''),
        ...(note ? [news.answerNote, quoted(note)] : []),
      ]
    }
    case 'returned_to_plan': {
      const { reason, note, matched, withdrawn_requests } = event.details
      return [
        words.returned[reason],
        ...(withdrawn_requests ? [news.requestsWithdrawn] : []),
        ...(matched ? [news.matched(matched)] : []),
        ...(note ? [quoted(note)] : []),
      ]
    }
    default:
      return []
  }
}

function commentLines({ quote, body }: ReviewComment, words: BriefingWords): string[] {
  return quote ? ['', words.news.onQuote, quoted(quote), '', body] : ['', body]
}
