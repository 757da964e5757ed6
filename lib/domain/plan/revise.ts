import type { Language } from '@/lib/domain/language'
import { normalizeScope } from '@/lib/domain/paths/normalize'
import { composePlan, isWhole, type PlanFields, withFollowUp } from './compose'
import { saysSomething } from './content'
import { assertSize, type PlanReading, readPlan, withoutRoot } from './read'

export interface EarlierPlan {
  markdown: string
  files: string[]
  guessed: string[]
  tasks: string[]
}

export type RevisedPlan = PlanReading & { markdown: string }

/** Paths as an agent gives them, in the form that a scope stores. */
export function scopeFrom(paths: readonly string[], root: string | undefined): string[] {
  return normalizeScope(paths.map((path) => withoutRoot(path.trim(), root)))
}

/** A plan from its fields. The earlier plan supplies those that are missing, with the paths and tasks that it had. */
export function planFromFields(
  given: PlanFields,
  newest: EarlierPlan | null,
  { language, root, files }: { language: Language; root?: string | undefined; files?: string[] | undefined },
): RevisedPlan {
  const earlier = isWhole(given) ? null : newest
  const changes = given.changes?.map(({ path, change }) => ({ path: scopeFrom([path], root).join(), change }))
  assertSize(JSON.stringify(given))
  const markdown = composePlan(earlier?.markdown ?? '', { ...given, changes }, language)
  const named = changes?.map(({ path }) => path) ?? files
  const tasks = given.steps?.filter(saysSomething) ?? (earlier?.tasks.length ? earlier.tasks : undefined)
  const reading = readPlan(markdown, { requiresScope: false, files: named ?? earlier?.files ?? [], tasks })
  return {
    ...reading,
    markdown,
    title: given.title ?? reading.title,
    guessed: named ? [] : (earlier?.guessed ?? []),
  }
}

export function planWithFollowUp(
  approved: string,
  change: string,
  newPaths: readonly string[],
  language: Language,
): RevisedPlan {
  const markdown = withFollowUp(approved, change, newPaths, language)
  return { ...readPlan(markdown, { requiresScope: false, files: [] }), markdown }
}
