import type { Language } from '@/lib/domain/language'
import { type ProgressTask, progressMarkdown } from '@/lib/domain/tasks/progress'
import { isStrayHeader, modeHeader, type ReplyPhase, takeHeader } from './header'
import { isBlank, isBlankOrRule, joinSections, type Line, markVerbatim, splitLines } from './lines'
import { asSection, findPlan, isPlanHeading, planLines, planSection } from './plan-section'
import { findProgressTable, isCurrent, remarksIn } from './progress-table'
import { isForeignProse } from './prose-language'
import { REPLY_REPAIRS, type ReplyRepair } from './repairs'

export { explainRepairs } from './explain-repairs'
export { REPLY_REPAIRS, type ReplyRepair } from './repairs'

export interface ReplyContext {
  phase: ReplyPhase
  language: Language
  tasks: readonly ProgressTask[]
  /** The body of the newest revision. */
  plan: string | null
  otherLanguageRequested: boolean
}

export interface RepairedReply {
  text: string
  repairs: ReplyRepair[]
}

type Found = Set<ReplyRepair>

const TASKS_THAT_NEED_A_TABLE = 2

/** A reply whose form is right comes back untouched. Its language is flagged, never changed. */
export function repairReply(text: string, context: ReplyContext): RepairedReply {
  const first = repairOnce(text, context)
  if (first.text === text) return first
  // Updating the progress table can make the reply's copy of the plan match the real plan, so the reply is checked once more.
  const second = repairOnce(first.text, context)
  const found = [...first.repairs, ...second.repairs]
  return { text: second.text, repairs: REPLY_REPAIRS.filter((repair) => found.includes(repair)) }
}

function repairOnce(text: string, context: ReplyContext): RepairedReply {
  const found: Found = new Set()
  const expectedHeader = modeHeader(context.phase, context.language)
  const { header, rest } = takeHeader(splitLines(text))
  const { answer, plan } = separatePlan(rest, context, found)

  const ownAnswer = withoutStrayHeaders(answer, found)
  if (header === null && !found.has('header_misplaced')) found.add('header_missing')
  if (header !== null && (header.trimEnd() !== expectedHeader || !isBlank(rest[0] ?? ''))) {
    found.add('header_wrong')
  }

  const body = joinSections([...placeProgress(ownAnswer, context, found), plan])
  const repaired = found.size === 0 ? text : `${expectedHeader}\n\n${body}`
  if (context.language === 'zh' && !context.otherLanguageRequested && isForeignProse(proseOf(ownAnswer))) {
    found.add('language_flagged')
  }
  return { text: repaired, repairs: REPLY_REPAIRS.filter((repair) => found.has(repair)) }
}

/** Splits the reply into its answer and the plan section that must end it. */
function separatePlan(
  lines: string[],
  context: ReplyContext,
  found: Found,
): { answer: Line[]; plan: string[] } {
  const plan = planLines(context.plan)
  const copy = findPlan(lines, plan)
  if (context.phase === 'act' || plan.length === 0) return { answer: markVerbatim(lines, copy), plan: [] }
  if (copy === null) {
    found.add('plan_missing')
    return {
      answer: withoutEmptyPlanHeading(markVerbatim(lines, null)),
      plan: planSection(plan, context.language),
    }
  }
  const section = asSection(lines, copy)
  if (section === null) return { answer: markVerbatim(lines, copy), plan: [] }
  const above = lines.slice(0, section.start)
  const below = lines.slice(section.end)
  if (!below.every(isBlankOrRule)) found.add('order_wrong')
  return {
    answer: markVerbatim([...above, '', ...below], null),
    plan: lines.slice(section.start, section.end),
  }
}

function withoutEmptyPlanHeading(lines: Line[]): Line[] {
  const last = lines.findLastIndex((line) => !isBlankOrRule(line.text))
  return lines.filter((line, index) => index !== last || line.verbatim || !isPlanHeading(line.text))
}

function withoutStrayHeaders(lines: Line[], found: Found): Line[] {
  const kept: Line[] = []
  let inGap = false
  for (const line of lines) {
    const isStray = !line.verbatim && isStrayHeader(line.text)
    inGap = isStray || (inGap && isBlank(line.text))
    if (isStray) found.add('header_misplaced')
    if (!inGap) kept.push(line)
    // One blank line keeps the paragraphs on either side apart.
    else if (!isBlank(kept.at(-1)?.text ?? '')) kept.push({ text: '', verbatim: false })
  }
  return kept
}

/** The answer as sections, with a current progress table ahead of any plan that the agent wrote itself. */
function placeProgress(lines: Line[], context: ReplyContext, found: Found): string[][] {
  const texts = lines.map((line) => line.text)
  const heading = lines.findIndex((line) => !line.verbatim && isPlanHeading(line.text))
  const answerEnd = context.phase === 'plan' && heading !== -1 ? heading : lines.length
  const current = splitLines(progressMarkdown(context.tasks, context.language))
  const table = findProgressTable(lines)
  if (table === null) {
    if (context.tasks.length < TASKS_THAT_NEED_A_TABLE) return [texts]
    found.add('progress_missing')
    return [texts.slice(0, answerEnd), current, texts.slice(answerEnd)]
  }

  const isStale = context.tasks.length > 0 && !isCurrent(table, context.tasks, context.language)
  if (isStale) found.add('progress_stale')
  const shown = isStale
    ? [...current, '', ...remarksIn(table, context.tasks)]
    : texts.slice(table.start, table.end)
  const below = texts.slice(table.end)
  if (table.start < answerEnd) return [texts.slice(0, table.start), shown, below]
  found.add('order_wrong')
  return [texts.slice(0, answerEnd), shown, texts.slice(answerEnd, table.start), below]
}

function proseOf(lines: readonly Line[]): string {
  return lines.map((line) => (line.verbatim ? '' : line.text)).join('\n')
}
