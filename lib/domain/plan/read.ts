import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { normalizeScope } from '@/lib/domain/paths/normalize'
import { locateBody } from './body'
import { hasContent } from './content'
import { filesIn } from './files/collect'
import { scanBlocks } from './markdown/blocks'
import { isPartName, PLAN_PARTS, type PlanPart } from './parts'
import { outlineOf, type Section } from './sections'
import { tasksIn } from './tasks'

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
}

export interface PlanReading {
  title: string | null
  complete: boolean
  missing: PlanPart[]
  gaps: PlanGap[]
  files: string[]
  tasks: string[]
  /** Rows past the limit of tasks. They stay in the plan's text. */
  surplusRows: number
  locations: PartLocation[]
}

/** Finds a plan's parts, scope and tasks, and what it still lacks. */
export function readPlan(markdown: string, options: ReadPlanOptions): PlanReading {
  assertSize(markdown)
  const body = locateBody(markdown)
  const { title, sections } = outlineOf(scanBlocks(body.lines, isPartName))
  const sectionsOf = (part: PlanPart): Section[] => sections.filter((section) => section.part === part)
  const files = options.files
    ? normalizeScope(options.files)
    : [...new Set(sectionsOf('changes').flatMap(({ blocks }) => filesIn(blocks)))]
  const tasks = sectionsOf('steps').flatMap(({ blocks }) => tasksIn(blocks))

  const reasonFor = (part: PlanPart): GapReason | null => {
    const found = sectionsOf(part)
    if (found.length === 0) return 'absent'
    if (part === 'steps' && tasks.length > 0) return null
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
    tasks: tasks.slice(0, LIMITS.planTasks),
    surplusRows: Math.max(0, tasks.length - LIMITS.planTasks),
    locations: locationsOf(sections, body.firstLine),
  }
}

function assertSize(markdown: string): void {
  const limit = LIMITS.planBytes
  if (markdown.length <= limit && new TextEncoder().encode(markdown).length <= limit) return
  throw new ActgateError('too_large', `The plan is larger than the limit of ${limit / 2 ** 20} MiB.`, {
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
