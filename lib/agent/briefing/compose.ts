import type { Run } from '@/lib/contracts/resources/run'
import type { Localized } from '@/lib/domain/language'
import { CORE_BEHAVIOR, CORE_BEHAVIOR_ZH } from '@/lib/domain/mindsets'
import { explainGaps } from '@/lib/domain/plan/advice'
import { planTemplate } from '@/lib/domain/plan/template'
import type { ReplyFormat } from '@/lib/domain/policy'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { CHINESE } from './chinese'
import { ENGLISH } from './english'
import { newsLines } from './news'
import type { BriefingWords } from './words'

const WORDS: Localized<BriefingWords> = { en: ENGLISH, zh: CHINESE }
const CORE: Localized = { en: CORE_BEHAVIOR, zh: CORE_BEHAVIOR_ZH }

type Paragraph = string | false | null

export function paragraphs(...parts: Paragraph[]): string {
  return parts.filter(Boolean).join('\n\n')
}

/** What an agent is told. It always ends with what to do next, which follows from the run as it is now. */
export function briefing(
  detail: 'news' | 'status' | 'start',
  run: Run,
  events: readonly TapeEvent[],
  replyFormat: ReplyFormat,
): string {
  const { language } = run.project
  const words = WORDS[language]
  if (detail === 'news') {
    return newsBriefing(run, events)
  }
  const planHeading = run.phase === 'act' ? words.approvedPlan : words.currentPlan
  return paragraphs(
    detail === 'start' &&
      paragraphs(CORE[language], words.workflow, replyFormat !== 'off' && words.replyForm),
    words.heading({ id: run.id, mode: run.mode_id, phase: run.phase, url: run.url }),
    !run.allows_diff && words.noDiffs(run.mode_id),
    newsText(run, events),
    run.phase === 'plan' && taskList(run),
    situation(run, events),
    // Last, because a client may cut a long text short.
    run.plan && paragraphs(planHeading(run.plan.revision), run.plan.markdown.trim()),
  )
}

/** Empty when nothing has happened. */
export function newsBriefing(run: Run, events: readonly TapeEvent[]): string {
  const news = newsText(run, events)
  // An answer says what to do next by itself, and the agent knows the rest.
  const onlyAnswers = events.every((event) => event.event_type === 'request_answered')
  return news && paragraphs(news, !onlyAnswers && situation(run, events))
}

export function newsText(run: Run, events: readonly TapeEvent[]): string {
  return paragraphs(...events.map((event) => newsLines(event, WORDS[run.project.language]).join('\n')))
}

/** All that the agent needs for its next step, and that step. */
export function situation(run: Run, told: readonly TapeEvent[] = []): string {
  const { language } = run.project
  const words = WORDS[language]
  const { act, plan, feedback_from_execute: feedback } = run
  const wasToldOfAct = told.some((event) => event.seq === act?.seq)
  return paragraphs(
    act?.note && !wasToldOfAct
      ? `${words.news.approved(act.approver.name, act.revision)} ${words.news.note}\n${act.note}`
      : null,
    act && run.allows_diff && listed(words.grantedPaths, act.files),
    act && taskList(run),
    feedback && feedbackText(words, feedback),
    plan && !plan.complete && explainGaps(plan.gaps, language).join('\n'),
    nextStep(run),
    !act && !plan?.complete && paragraphs(words.template, planTemplate(language)),
  )
}

export function taskList(run: Run): string {
  const rows = run.tasks.map((task) => `${task.id} [${task.status}] ${task.name}`)
  return listed(WORDS[run.project.language].tasks, rows)
}

export function nextStep(run: Run): string {
  const { next } = WORDS[run.project.language]
  if (run.waiting_for === 'request') {
    return next.awaitAnswer(run.url)
  }
  if (run.phase === 'act') {
    return run.allows_diff ? next.act : next.actWithoutDiffs
  }
  if (run.plan === null) {
    return next.plan
  }
  switch (run.waiting_for) {
    case 'review':
      return next.awaitReview(run.plan.revision, run.url)
    case 'handoff':
      return next.answerHandoff
    case 'problem':
      return next.awaitHelp
    case 'new_requirement':
      return next.newRequirement
    case null:
      break
  }
  if (!run.plan.complete) {
    return next.completePlan
  }
  if (run.verdict === 'changes_requested') {
    return next.revise
  }
  return run.return_reason === 'completed' || run.return_reason === 'failed'
    ? next.done
    : next.resume(run.url)
}

function listed(heading: string, items: readonly string[]): string {
  return items.length === 0 ? '' : [heading, ...items.map((item) => `- ${item}`)].join('\n')
}

function feedbackText(words: BriefingWords, feedback: NonNullable<Run['feedback_from_execute']>): string {
  const fields = Object.entries(feedback).map(([field, value]) =>
    Array.isArray(value) ? listed(`${field}:`, value) : `${field}: ${value}`,
  )
  return [words.feedback, ...fields].join('\n')
}
