// Writes a plan's fields as Markdown, which is the one form in which a revision is stored and shown.
import type { Language } from '@/lib/domain/language'
import { asCode } from '@/lib/domain/markdown/inline'
import { PLAN_TEXT } from '@/lib/i18n/catalogs/plan'
import { translate } from '@/lib/i18n/translate'
import { partLabel } from './advice'
import { type Block, BOLD_LEVEL, blocksOf, type Heading } from './blocks'
import { locateBody } from './body'
import { PLAN_PARTS, type PlanPart } from './part-names'
import { tasksOf } from './read'
import { outlineOf, type Section } from './sections'

/** Each name, path and change is one line. */
export interface PlanFields {
  title?: string | undefined
  requirements?: string | undefined
  changes?: readonly { path: string; change: string }[] | undefined
  impact?: string | undefined
  steps?: readonly string[] | undefined
  risks?: string | undefined
}

/** Lines from `start` up to `end` give way to `lines`. */
interface Edit {
  start: number
  end: number
  lines: string[]
}

export function isWhole(fields: PlanFields): boolean {
  return PLAN_PARTS.every((part) => fields[part] !== undefined)
}

/** The earlier plan with these parts replaced or added, and the rest of its text kept. */
export function composePlan(earlier: string, given: PlanFields, language: Language): string {
  const body = locateBody(earlier)
  const lines = body.lines.join('').trim() === '' ? [] : [...body.lines]
  const blocks = blocksOf(lines)
  const { titleHeading, sections: all } = outlineOf(blocks)
  const sections = all.filter(({ isInner }) => !isInner)
  // A plan without a steps section takes its tasks from the changes. Replacing the changes would lose them, so they become
  // steps.
  const implied = given.changes && !sections.some(({ part }) => part === 'steps') ? tasksOf(sections) : []
  const fields = { ...given, steps: given.steps ?? (implied.length > 0 ? implied : undefined) }

  const title = fields.title ?? (titleHeading ? undefined : body.frontMatterTitle)
  const titleLines = titleHeading ? linesOf(titleHeading, lines) : { start: 0, end: 0 }
  const edits: Edit[] = title ? [{ ...titleLines, lines: [`# ${title}`, ...(titleHeading ? [] : [''])] }] : []
  const level = Math.min(
    ...sections.map(({ heading }) => heading.level),
    sections.length > 0 ? BOLD_LEVEL : 2,
  )
  for (const [order, part] of PLAN_PARTS.entries()) {
    const text = textOf(part, fields, level)
    if (text === undefined) continue
    const [first, ...others] = sections.filter((section) => section.part === part)
    const end = (section: Section): number => endOf(section, blocks) ?? lines.length
    if (first) {
      edits.push({ start: linesOf(first.heading, lines).end, end: end(first), lines: ['', text, ''] })
      edits.push(...others.map((section) => ({ start: section.heading.index, end: end(section), lines: [] })))
      continue
    }
    const start =
      sections.find((section) => PLAN_PARTS.indexOf(section.part) > order)?.heading.index ?? lines.length
    const label = partLabel(part, language)
    const heading = level === BOLD_LEVEL ? `**${label}**` : `${'#'.repeat(level)} ${label}`
    edits.push({ start, end: start, lines: ['', heading, '', text, ''] })
  }
  return applyEdits(lines, edits)
}

/** The approved plan, and below it the sentence and the paths that a follow-up adds. */
export function withFollowUp(
  approved: string,
  change: string,
  paths: readonly string[],
  language: Language,
): string {
  const heading = translate(PLAN_TEXT, language, 'followUpHeading')
  const added = paths.map((path) => `\n- ${asCode(path)}`).join('')
  return `${locateBody(approved).lines.join('\n')}\n\n## ${heading}\n\n${contained(change, 2)}\n${added}`.trimEnd()
}

function textOf(part: PlanPart, fields: PlanFields, level: number): string | undefined {
  if (part === 'changes')
    return fields.changes?.map(({ path, change }) => `- ${asCode(path)}: ${change}`).join('\n')
  if (part === 'steps') return fields.steps?.map((name, index) => `${index + 1}. ${name}`).join('\n')
  const text = fields[part]
  return text === undefined ? undefined : contained(text.trim(), level)
}

/** A field must neither end its part with a heading of its own, nor swallow the next part in an open fence or comment. */
function contained(text: string, level: number): string {
  const lines = text.split(/\r\n|\r|\n/)
  const headings = blocksOf([...lines, '', '# End']).filter((block) => block.kind === 'heading')
  if (headings.at(-1)?.index !== lines.length + 1) {
    const fence = '~'.repeat(
      Math.max(2, ...(text.match(/~+/g) ?? []).slice(0, 1000).map((run) => run.length)) + 1,
    )
    return [fence, ...lines, fence].join('\n')
  }
  const ending = headings.slice(0, -1).filter((heading) => heading.level <= Math.min(level, BOLD_LEVEL - 1))
  const edits = ending.map((heading) => ({ ...linesOf(heading, lines), lines: [`**${heading.text}**`] }))
  return applyEdits(lines, edits).trimEnd()
}

/** An underlined heading has two lines. */
function linesOf({ index }: Heading, lines: readonly string[]): Pick<Edit, 'start' | 'end'> {
  const isUnderlined = !/^\s*#/.test(lines[index] ?? '') && /^\s*(?:=+|-+)\s*$/.test(lines[index + 1] ?? '')
  return { start: index, end: index + (isUnderlined ? 2 : 1) }
}

function endOf(section: Section, blocks: readonly Block[]): number | undefined {
  return blocks[blocks.indexOf(section.blocks.at(-1) ?? section.heading) + 1]?.index
}

function applyEdits(lines: readonly string[], edits: readonly Edit[]): string {
  const pieces: (readonly string[])[] = []
  let position = 0
  const append = (piece: readonly string[]): void => {
    const doublesBlank = piece[0] === '' && (pieces.at(-1)?.at(-1) ?? '') === ''
    if (piece.length > 0) pieces.push(doublesBlank ? piece.slice(1) : piece)
  }
  for (const edit of edits.toSorted((one, other) => one.start - other.start)) {
    append(lines.slice(position, Math.max(position, edit.start)))
    append(edit.lines)
    position = Math.max(position, edit.end)
  }
  append(lines.slice(position))
  return `${pieces.flat().join('\n').trimEnd()}\n`
}
