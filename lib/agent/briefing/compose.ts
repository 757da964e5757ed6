import type { Run } from '@/lib/contracts/resources/run'
import type { Language, Localized } from '@/lib/domain/language'
import { CORE_BEHAVIOR, CORE_BEHAVIOR_ZH } from '@/lib/domain/mindsets'
import { exceptionsInScope } from '@/lib/domain/paths/closed'
import { explainGaps } from '@/lib/domain/plan/advice'
import { isCarriedOut } from '@/lib/domain/plan/progress'
import { partsTemplate } from '@/lib/domain/plan/template'
import type { ReplyFormat } from '@/lib/domain/policy'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { shorten } from '@/lib/domain/webhooks/message'
import { BRIEFING_TEXT } from '@/lib/i18n/catalogs/briefing'
import { translate, translator } from '@/lib/i18n/translate'
import { updateLines } from './updates'

const CORE: Localized = { en: CORE_BEHAVIOR, zh: CORE_BEHAVIOR_ZH }

type Paragraph = string | false | null

export function paragraphs(...parts: Paragraph[]): string {
  return parts.filter(Boolean).join('\n\n')
}

/** Claude Code keeps only a preview of more than 10,000 characters, and the hook adds a few lines of its own. */
const LONGEST_BRIEFING = 9000
const LONGEST_UPDATES = 2500
const LONGEST_LIST = 1200

interface BriefingOptions {
  replyFormat: ReplyFormat
  /** Nothing is shortened. */
  isWhole: boolean
}

/**
 * The text that informs an agent about its run: first the phase and the scope, then what to do next, and last what it can look
 * up.
 */
export function briefing(
  detail: 'news' | 'status' | 'start',
  run: Run,
  events: readonly TapeEvent[],
  { replyFormat, isWhole }: BriefingOptions,
): string {
  const { language } = run.project
  const t = translator(BRIEFING_TEXT, language)
  const fitted = (text: Paragraph, longest: number): Paragraph =>
    isWhole || !text || text.length <= longest
      ? text
      : `${shorten(text, longest - t('cutShort').length - 1)}\n${t('cutShort')}`
  const updates = fitted(updatesText(run, events), LONGEST_UPDATES)
  const scope = fitted(scopeText(run), LONGEST_LIST)
  const tasks = fitted(taskList(run), LONGEST_LIST)
  if (detail === 'news') {
    const more = !isSelfExplanatory(events) && paragraphs(scope, run.act && tasks, advice(run, events))
    return updates ? String(fitted(paragraphs(updates, more), LONGEST_BRIEFING)) : ''
  }
  const planHeading = run.verdict === 'approved' && run.act ? 'approvedPlan' : 'currentPlan'
  const isFinished = isCarriedOut(run.verdict, run.return_reason)
  const isWatched = isOnlyWatched(run)
  if (isWatched && run.plan === null) return paragraphs(t('watched', { id: run.id, url: run.url }), updates)
  const text = paragraphs(
    t('heading', { id: run.id, mode: run.mode_id, phase: run.phase, url: run.url }),
    !run.allows_diff && t('noDiffs', { mode: run.mode_id }),
    scope,
    updates,
    tasks,
    fitted(advice(run, events), 2 * LONGEST_LIST),
    isWatched && t('watched', { id: run.id, url: run.url }),
    detail === 'start' &&
      !isWatched &&
      paragraphs(t('workflow'), replyFormat !== 'off' && t('replyForm'), CORE[language]),
    run.plan &&
      (isWhole || !isFinished) &&
      paragraphs(t(planHeading, { revision: run.plan.revision }), run.plan.markdown.trim()),
  )
  return String(fitted(text, LONGEST_BRIEFING))
}

function isOnlyWatched({ project, allows_diff }: Run): boolean {
  return project.enforcement === 'watch' && allows_diff
}

export function fitsBriefing(events: readonly TapeEvent[], language: Language): boolean {
  return (
    paragraphs(...events.map((event) => updateLines(event, language).join('\n'))).length <= LONGEST_UPDATES
  )
}

/** Whether these events need no advice after them. An answered request and a follow-up Act already say what to do next. */
function isSelfExplanatory(events: readonly TapeEvent[]): boolean {
  return events.every(
    ({ event_type: type, details }) =>
      type === 'request_answered' || (type === 'act_approved' && details.via === 'follow_up'),
  )
}

/** Empty when nothing has happened. */
export function updatesBriefing(run: Run, events: readonly TapeEvent[]): string {
  return briefing('news', run, events, { replyFormat: 'off', isWhole: true })
}

export function updatesText(run: Run, events: readonly TapeEvent[]): string {
  return paragraphs(...events.map((event) => updateLines(event, run.project.language).join('\n')))
}

/** The scope, the tasks and the advice on what to do next. `told` are the events that the agent is being shown with this text. */
export function situation(run: Run, told: readonly TapeEvent[] = []): string {
  return paragraphs(scopeText(run), run.act && taskList(run), advice(run, told))
}

function scopeText({ act, allows_diff, project }: Run): string {
  if (!act || !allows_diff) return ''
  const t = translator(BRIEFING_TEXT, project.language)
  // The exceptions come first, since a long list is cut short.
  return paragraphs(listed(t('closedPaths'), exceptionsInScope(act)), listed(t('grantedPaths'), act.files))
}

/**
 * Lists the plan's questions with their answers, except for answers that the `told` events already show. Unanswered questions
 * are listed only once the plan is approved.
 */
function questionsText({ plan, verdict, project }: Run, told: readonly TapeEvent[]): string {
  const t = translator(BRIEFING_TEXT, project.language)
  const inUpdates = told.flatMap(
    (event) => (event.event_type === 'review_submitted' && event.details.answers) || [],
  )
  const rows = (plan?.questions ?? []).flatMap(({ question, answer, answered_by }) => {
    if (answer === null) return verdict === 'approved' ? `${question} ${t('noAnswer')}` : []
    return inUpdates.some((given) => given.question === question)
      ? []
      : `${question} ${t('answer', { name: answered_by ?? '', answer })}`
  })
  return listed(t('questions'), rows)
}

function advice(run: Run, told: readonly TapeEvent[]): string {
  const { language } = run.project
  const t = translator(BRIEFING_TEXT, language)
  const { act, plan, feedback_from_execute: feedback } = run
  const wasToldOfAct = told.some((event) => event.seq === act?.seq)
  return paragraphs(
    act?.note && !wasToldOfAct
      ? `${t('updates.approved', { name: act.approver.name, revision: act.revision })} ${t('updates.note')}\n${act.note}`
      : null,
    !isCarriedOut(run.verdict, run.return_reason) && questionsText(run, told),
    feedback && feedbackText(language, feedback),
    plan && !plan.complete && explainGaps(plan.gaps, language).join('\n'),
    nextStep(run),
    run.shipping_until && t('mayShip'),
    !plan && !isOnlyWatched(run) && paragraphs(t('template'), partsTemplate(language)),
  )
}

export function taskList(run: Run): string {
  const rows = run.tasks.map((task) => `${task.id} [${task.status}] ${task.name}`)
  return listed(translate(BRIEFING_TEXT, run.project.language, 'tasks'), rows)
}

export function nextStep(run: Run): string {
  const t = translator(BRIEFING_TEXT, run.project.language)
  if (run.waiting_for === 'request') {
    return t('next.awaitAnswer', { url: run.url })
  }
  if (
    isOnlyWatched(run) &&
    run.phase === 'plan' &&
    run.waiting_for === null &&
    run.verdict !== 'changes_requested'
  ) {
    return t('next.watched')
  }
  if (run.closed) {
    return t('next.closed')
  }
  if (run.phase === 'act' && run.waiting_for === 'review') {
    return t('next.awaitAmendment', { url: run.url })
  }
  if (run.phase === 'act') {
    return run.allows_diff ? t('next.act') : t('next.actWithoutDiffs')
  }
  if (run.plan === null) {
    return t('next.plan')
  }
  switch (run.waiting_for) {
    case 'review':
      return t('next.awaitReview', { revision: run.plan.revision, url: run.url })
    case 'handoff':
      return run.plan.complete ? t('next.answerHandoff') : t('next.completePlan')
    case 'problem':
      return run.plan.complete ? t('next.awaitHelp') : t('next.completePlan')
    case 'new_requirement':
      return t('next.newRequirement')
    case null:
      break
  }
  if (!run.plan.complete) {
    return t('next.completePlan')
  }
  if (run.verdict === 'changes_requested') {
    return t('next.revise')
  }
  if (run.return_reason === 'new_requirement') {
    return t('next.newRequirement')
  }
  return run.return_reason === 'completed' || run.return_reason === 'failed'
    ? t('next.done')
    : t('next.resume', { url: run.url })
}

function listed(heading: string, items: readonly string[]): string {
  return items.length === 0 ? '' : [heading, ...items.map((item) => `- ${item}`)].join('\n')
}

function feedbackText(language: Language, feedback: NonNullable<Run['feedback_from_execute']>): string {
  const fields = Object.entries(feedback).map(([field, value]) =>
    Array.isArray(value) ? listed(`${field}:`, value) : `${field}: ${value}`,
  )
  return [translate(BRIEFING_TEXT, language, 'feedback'), ...fields].join('\n')
}
