import type { Revision } from '@/lib/contracts/resources/plan'
import type { PlanPart } from '@/lib/domain/plan/part-names'

/** `start` is whatever comes before the first part, such as the title. */
export type SectionName = PlanPart | 'start'
export type SectionEdits = Partial<Record<SectionName, string>>

export interface PlanSection {
  name: SectionName
  /** The part's heading line, which the field's label stands for. */
  heading: string | null
  text: string
  /** All of it, as it was written. */
  source: string
}

/** Cuts a plan's text where its parts begin. */
export function sectionsOf({ markdown, locations }: Pick<Revision, 'markdown' | 'locations'>): PlanSection[] {
  const lines = markdown.split(/\r\n|\r|\n/)
  const starts = [{ part: 'start' as const, line: 1 }, ...locations]
  return starts.flatMap(({ part, line }, index) => {
    const own = lines.slice(line - 1, (starts[index + 1]?.line ?? lines.length + 1) - 1)
    const heading = part !== 'start' && /^\s*#/.test(own[0] ?? '') ? (own[0] ?? '') : null
    const text = own
      .slice(heading === null ? 0 : 1)
      .join('\n')
      .replace(/^\s*\n/, '')
      .trimEnd()
    return own.length > 0 ? { name: part, heading, text, source: own.join('\n') } : []
  })
}

/** The whole text again. A section that was not edited keeps its lines exactly. */
export function editedText(sections: readonly PlanSection[], edits: SectionEdits): string {
  const texts = sections.map(({ name, heading, text, source }) => {
    const edited = edits[name] ?? text
    return edited === text ? source : `${heading === null ? '' : `${heading}\n\n`}${edited.trimEnd()}\n`
  })
  return texts.join('\n')
}
