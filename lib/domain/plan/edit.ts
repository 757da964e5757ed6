import { diffLines, splitLines } from '../diff/lines'
import { formatHunks } from '../diff/unified'
import { readPlan } from './read'
import type { EarlierPlan, RevisedPlan } from './revise'

/** The agent is told this much of a change, and can read the whole plan for the rest. */
const LONGEST_DIFF = 8000

export interface EditedPlan extends RevisedPlan {
  /** The changed lines, as the hunks of a unified diff. It is empty when the text is the same. */
  diff: string
}

/**
 * A plan after a reviewer has edited its text. A revision may hold paths and tasks that its text does not give, such as
 * an amendment's, so only those that the edit adds or removes change.
 */
export function planAfterEdit(earlier: EarlierPlan, markdown: string): EditedPlan {
  const before = readPlan(earlier.markdown, { requiresScope: false })
  const after = readPlan(markdown, { requiresScope: false })
  const [wasNamed, isNamed] = [new Set(before.files), new Set(after.files)]
  const kept = earlier.files.filter((path) => isNamed.has(path) || !wasNamed.has(path))
  const added = after.files.filter((path) => !wasNamed.has(path))
  const hasSameTasks = before.tasks.join('\n') === after.tasks.join('\n')
  const reading = readPlan(markdown, {
    requiresScope: false,
    files: [...kept, ...added],
    tasks: hasSameTasks && earlier.tasks.length > 0 ? earlier.tasks : undefined,
  })
  const isGuessed = new Set([...earlier.guessed, ...added])
  const [oldLines, newLines] = [linesOf(earlier.markdown), linesOf(markdown)]
  return {
    ...reading,
    markdown,
    title: after.title === before.title ? null : after.title,
    guessed: after.guessed.filter((path) => isGuessed.has(path)),
    diff: formatHunks(oldLines, newLines, diffLines(oldLines, newLines))
      .slice(0, LONGEST_DIFF)
      .toWellFormed(),
  }
}

function linesOf(markdown: string): string[] {
  return splitLines(`${markdown.replace(/\r\n?/g, '\n').trim()}\n`)
}
