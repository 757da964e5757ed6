import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { normalizeScope } from '@/lib/domain/paths/normalize'
import { PLAN_TEXT } from '@/lib/i18n/catalogs/plan'
import { localize } from '@/lib/i18n/translate'
import { blocksOf } from './blocks'
import { locateBody } from './body'
import { hasContent } from './content'
import { filesIn } from './files/collect'
import { PLAN_PARTS, type PlanPart } from './part-names'
import { outlineOf, type Section } from './sections'
import { numberedHeadingsIn, tasksIn } from './tasks'

export type GapReason = 'absent' | 'empty' | 'no_table' | 'no_paths'

export interface PlanGap {
  part: PlanPart
  reason: GapReason
}

export interface PartLocation {
  part: PlanPart
  /** Of the part's first heading, counted from 1 in the text as submitted. */
  line: number
}

export interface ReadPlanOptions {
  /** Whether the run's mode makes a diff, so that a plan must name what it changes. */
  readonly requiresScope: boolean
  /** Replaces the paths that the text names. */
  readonly files?: readonly string[] | undefined
  /** Replaces the tasks that the text names. */
  readonly tasks?: readonly string[] | undefined
  /** The absolute path of the work tree, with which the plan may start its paths. */
  readonly root?: string | undefined
}

export interface PlanReading {
  title: string | null
  complete: boolean
  missing: PlanPart[]
  gaps: PlanGap[]
  files: string[]
  /** Those of `files` that were only picked out of sentences. */
  guessed: string[]
  /** What looks like a path, and is not among `files`. */
  skipped: string[]
  tasks: string[]
  /** Rows past the limit of tasks. They stay in the plan's text. */
  surplusRows: number
  locations: PartLocation[]
}

/** Finds a plan's parts, scope and tasks, and what it still lacks. */
export function readPlan(markdown: string, options: ReadPlanOptions): PlanReading {
  assertSize(markdown)
  const body = locateBody(markdown)
  const { title, sections } = outlineOf(blocksOf(body.lines.map((line) => withoutRoot(line, options.root))))
  const sectionsOf = (part: PlanPart): Section[] => sections.filter((section) => section.part === part)
  const named = options.files ? [] : sectionsOf('changes').map(({ blocks }) => filesIn(blocks))
  const files = options.files
    ? normalizeScope(options.files)
    : [...new Set(named.flatMap((each) => each.files))]
  const listed = new Set(options.files ? files : named.flatMap((each) => each.listed))
  const tasks = options.tasks ?? tasksOf(sections)

  const reasonFor = (part: PlanPart): GapReason | null => {
    const found = sectionsOf(part)
    if (part === 'steps' && tasks.length > 0) return null
    if (found.length === 0) return 'absent'
    if (!found.some(({ blocks }) => hasContent(blocks))) return 'empty'
    if (part === 'steps') return 'no_table'
    return part === 'changes' && options.requiresScope && files.length === 0 ? 'no_paths' : null
  }
  const gaps = PLAN_PARTS.flatMap((part) => {
    const reason = reasonFor(part)
    return reason ? [{ part, reason }] : []
  })
  return {
    title: title ?? body.frontMatterTitle,
    complete: gaps.length === 0,
    missing: gaps.map(({ part }) => part),
    gaps,
    files,
    guessed: files.filter((path) => !listed.has(path)),
    skipped: [...new Set(named.flatMap((each) => each.skipped))].filter((path) => !listed.has(path)),
    tasks: tasks.slice(0, LIMITS.planTasks),
    surplusRows: Math.max(0, tasks.length - LIMITS.planTasks),
    locations: locationsOf(sections, body.firstLine),
  }
}

/** A plan from a client's own plan mode often has no steps, and numbers its changes instead. */
export function tasksOf(sections: readonly Section[]): string[] {
  const hasSteps = sections.some(({ part }) => part === 'steps')
  return sections
    .filter(({ part }) => part === (hasSteps ? 'steps' : 'changes'))
    .flatMap(({ blocks }) => (hasSteps ? tasksIn(blocks) : numberedHeadingsIn(blocks)))
}

/** Makes the absolute paths in a text that lie inside the repository relative to its root. */
export function withoutRoot(text: string, root: string | undefined): string {
  const folder = root?.replace(/[\\/]+$/, '')
  if (!folder) return text
  const [first = '', ...rest] = text.split(new RegExp(`${folder.replace(/[^\w/]/g, '\\$&')}[\\\\/]`))
  return rest.reduce(
    (joined, piece) => joined + (/[\w./-]$/.test(joined.slice(-1)) ? `${folder}/` : '') + piece,
    first,
  )
}

export function assertSize(markdown: string): void {
  const limit = LIMITS.planBytes
  if (markdown.length <= limit && new TextEncoder().encode(markdown).length <= limit) return
  throw new ActgateError('too_large', localize(PLAN_TEXT, 'tooLarge', { mebibytes: limit / 2 ** 20 }), {
    limit,
  })
}

function locationsOf(sections: readonly Section[], firstLine: number): PartLocation[] {
  const headings = PLAN_PARTS.flatMap((part) => {
    const found = sections.filter((section) => section.part === part)
    const [first] = found.toSorted((left, right) => left.heading.level - right.heading.level)
    return first ? [{ part, line: firstLine + first.heading.index }] : []
  })
  return headings.sort((left, right) => left.line - right.line)
}
