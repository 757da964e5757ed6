import { plainText } from '@/lib/domain/markdown/inline'
import { type Block, BOLD_LEVEL, type Heading } from './blocks'
import { isProgressHeading, isUpdatedPlanHeading } from './body'
import { labelOf, wordsOf } from './labels'
import type { PlanPart } from './part-names'
import { isPartName, partNamedBy } from './parts'

export interface Section {
  readonly part: PlanPart
  readonly heading: Heading
  readonly blocks: Block[]
  /** A heading of this level or a higher one ends the section. */
  readonly endLevel: number
  /** It lies within another part, and only repeats the name of its own. */
  readonly isInner?: boolean
}

export interface Outline {
  readonly title: string | null
  readonly titleHeading: Heading | undefined
  readonly sections: readonly Section[]
}

const OTHER_SECTION =
  /^(?:verification|validation|test(?:ing)? plan|acceptance criteria|(?:open )?questions|assumptions|references|appendix|summary|overview|next steps|验证(?:方案|方式|方法|计划)?|测试(?:方案|计划)|验收标准|待确认(?:问题|事项)?|参考资料|附录|总结|概述)$/
const LONGEST_TITLE = 200

/** "Plan" and "Implementation Plan" would fit any run. */
export function namesTheWork(title: string): boolean {
  return (
    !isPartName(title) &&
    !/^(?:(?:the|my|proposed|updated|revised) )?(?:plan|proposal|title)$|^(?:方案|计划|标题)$/.test(
      wordsOf(labelOf(title)),
    )
  )
}

/** Sorts a plan's blocks into the parts that their headings name. */
export function outlineOf(blocks: readonly Block[]): Outline {
  const headings = blocks.filter((block) => block.kind === 'heading')
  const parts = new Map<Heading, PlanPart>()
  for (const heading of headings) {
    const part = partNamedBy(plainText(heading.text))
    if (part) parts.set(heading, part)
  }
  const [first] = headings
  if (first && isTitleInDisguise(first, headings, parts)) parts.delete(first)
  const titleHeading = titleAmong(headings, parts)
  const text = titleHeading && plainText(titleHeading.text).slice(0, 2 * LONGEST_TITLE)
  const title = text ? [...text].slice(0, LONGEST_TITLE).join('') : null
  return { title, titleHeading, sections: sectionsOf(blocks, parts) }
}

/** "# Implementation Plan" above everything else is the document's title if the steps have their own heading. */
function isTitleInDisguise(first: Heading, headings: Heading[], parts: Map<Heading, PlanPart>): boolean {
  const part = parts.get(first)
  const others = headings.slice(1)
  if (!part || first.level > 2 || others.some((heading) => heading.level <= first.level)) return false
  return (
    others.some((heading) => parts.get(heading) === part) ||
    (part !== 'requirements' && !isPartName(first.text))
  )
}

function titleAmong(headings: readonly Heading[], parts: Map<Heading, PlanPart>): Heading | undefined {
  for (const heading of headings) {
    if (parts.has(heading)) break
    const text = plainText(heading.text)
    if (text === '' || isOtherSection(heading) || isUpdatedPlanHeading(text)) continue
    return heading
  }
  return undefined
}

function isOtherSection(heading: Heading): boolean {
  return OTHER_SECTION.test(wordsOf(labelOf(heading.text))) || isProgressHeading(heading.text)
}

function sectionsOf(blocks: readonly Block[], parts: Map<Heading, PlanPart>): Section[] {
  const highestLevels = new Map<PlanPart, number>()
  for (const [heading, part] of parts) {
    highestLevels.set(part, Math.min(rankOf(heading), highestLevels.get(part) ?? Infinity))
  }
  const sections: Section[] = []
  let outer: Section | null = null
  // A part's name used again lower down, such as "Goal" under one file, does not end the part around it.
  let inner: Section | null = null
  let enclosingLevel = 2
  for (const block of blocks) {
    if (block.kind === 'heading') {
      if (inner && (block.level <= inner.heading.level || parts.has(block))) inner = null
      if (outer && ends(outer, block)) outer = null
      if (block.level < BOLD_LEVEL && !outer) enclosingLevel = Math.max(block.level, 2)
      const part = parts.get(block)
      if (part) {
        const endLevel = block.level === BOLD_LEVEL ? enclosingLevel : block.level
        const section: Section = { part, heading: block, blocks: [], endLevel }
        const outerRank: number = outer ? rankOf(outer.heading) : Infinity
        if (!outer || rankOf(block) <= outerRank || (highestLevels.get(part) ?? 0) > outerRank) {
          outer = section
          sections.push(section)
          continue
        }
        if (standsWithin(part, outer.part)) {
          inner = { ...section, isInner: true }
          sections.push(inner)
        }
      }
    }
    outer?.blocks.push(block)
    if (outer && inner && block !== inner.heading) inner.blocks.push(block)
  }
  return sections
}

/** Bold lines have no levels, but one in a list ranks below one outside it. */
function rankOf(heading: Heading): number {
  return heading.level === BOLD_LEVEL ? BOLD_LEVEL + heading.depth : heading.level
}

/** "Changes" under the impact or the risks tells of effects, and must not add to the scope. */
function standsWithin(inner: PlanPart, outer: PlanPart): boolean {
  return inner !== outer && !(inner === 'changes' && (outer === 'impact' || outer === 'risks'))
}

function ends(section: Section, heading: Heading): boolean {
  if (heading.level <= section.endLevel || isProgressHeading(heading.text)) return true
  return (
    section.heading.level === BOLD_LEVEL &&
    rankOf(heading) <= rankOf(section.heading) &&
    section.blocks.length > 0 &&
    isOtherSection(heading)
  )
}
