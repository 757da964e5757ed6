import { isDelimiterRow, isRow } from '@/lib/domain/markdown/table'
import { foldWords, labelOf, wordsOf } from './labels'

export interface PlanBody {
  readonly lines: readonly string[]
  /** The number, counted from 1, that the first line has in the text as submitted. */
  readonly firstLine: number
  readonly frontMatterTitle: string | null
}

const MODE_HEADER = /^[#*\s]*(?:模式|mode)[*\s]*:[*\s]*(?:plan|act|执行|计划|规划)[*\s]*$/
const PROGRESS_HEADING = /^(?:(?:当前)?(?:任务)?进度|(?:current )?(?:task )?progress)$/
const UPDATED_PLAN_HEADING = /^(?:更新后的计划|updated plan)$/
const WRAPPER_LANGUAGES = new Set(['', 'markdown', 'md', 'text', 'txt', 'plaintext'])
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes and NULs come with text copied from a terminal
const TERMINAL_NOISE = /\u001B\[[\d;]*m|\u0000/g
const RULE = /^([-*_])(?:\s*\1){2,}$/
const FENCE = /^([ \t]*)(`{3,}(?=[^`]*$)|~{3,})\s*(\S*)/
const MOST_WRAPPERS = 12

/** The plan itself, without the front matter, fence, mode header and progress table around it. */
export function planBody(markdown: string): string {
  return locateBody(markdown).lines.join('\n')
}

export function isProgressHeading(text: string): boolean {
  return PROGRESS_HEADING.test(wordsOf(labelOf(text)))
}

export function isUpdatedPlanHeading(text: string): boolean {
  return UPDATED_PLAN_HEADING.test(wordsOf(labelOf(text)))
}

export function locateBody(markdown: string): PlanBody {
  let lines = markdown.replace(TERMINAL_NOISE, '').split(/\r\n|\r|\n/)
  let firstLine = 1
  let frontMatterTitle: string | null = null
  const keep = (start: number, end = lines.length): void => {
    lines = lines.slice(start, end)
    const first = Math.max(lines.findIndex(hasText), 0)
    lines = lines.slice(first, lines.findLastIndex(hasText) + 1)
    firstLine += start + first
  }
  keep(0)
  for (let round = 0; round < MOST_WRAPPERS; round += 1) {
    const frontMatter = frontMatterLength(lines)
    frontMatterTitle ??= titleIn(lines.slice(0, frontMatter))
    const preamble = frontMatter || preambleLength(lines)
    if (preamble > 0) keep(preamble)
    else if (isWrapped(lines)) keep(1, -1)
    else break
  }
  return { lines: dedent(lines), firstLine, frontMatterTitle }
}

function hasText(line: string): boolean {
  return line.trim() !== ''
}

function dedent(lines: string[]): string[] {
  const margin = lines
    .filter(hasText)
    .reduce((least, line) => Math.min(least, line.search(/[^ \t]/)), Infinity)
  return margin > 0 ? lines.map((line) => line.slice(margin)) : lines
}

function frontMatterLength(lines: readonly string[]): number {
  const marker = lines[0]?.trim()
  if (marker !== '---' && marker !== '+++') return 0
  const end = lines.findIndex((line, index) => index > 0 && [marker, '...'].includes(line.trim()))
  const inside = lines.slice(1, Math.max(end, 1))
  // A plan may also open with a rule and have another further down.
  const firstSetting = inside.find((line) => hasText(line) && !line.startsWith('#')) ?? ''
  const isSettings =
    /^\s*[\p{L}\w"-]+\s*[:=]/u.test(firstSetting) && !inside.some((line) => /^(?:##|\*\*)/.test(line))
  return isSettings ? end + 1 : 0
}

function titleIn(frontMatter: readonly string[]): string | null {
  const setting = frontMatter.find((line) => /^title\s*[:=]/.test(line))
  const value = setting?.replace(/^title\s*[:=]/, '').trim()
  return value?.replace(/^["']|["']$/g, '') || null
}

/** How many of the first lines belong to the form of a reply rather than to the plan. */
function preambleLength(lines: readonly string[]): number {
  const first = lines[0]?.trim() ?? ''
  if (RULE.test(first.slice(0, 200)) || MODE_HEADER.test(foldWords(first.slice(0, 80)))) return 1
  if (!/^(?:#|\*\*)/.test(first)) return isProgressHeader(first) ? tableEnd(lines, 0) : 0
  if (isUpdatedPlanHeading(first)) return 1
  if (!isProgressHeading(first)) return 0
  const tableStart = lines.findIndex((line, index) => index > 0 && hasText(line))
  return tableEnd(lines, tableStart)
}

function isProgressHeader(line: string): boolean {
  return /^\|?(?:任务\|状态|task\|status)\|?$/.test(foldWords(line).replace(/\s/g, ''))
}

function tableEnd(lines: readonly string[], start: number): number {
  if (start === -1 || !isDelimiterRow(lines[start + 1] ?? '')) return 0
  const end = lines.findIndex((line, index) => index > start && !isRow(line))
  return end === -1 ? lines.length : end
}

interface Fence {
  indent: number
  marker: string
  language: string
}

function fenceOf(line: string): Fence | null {
  const [, space = '', marker, language = ''] = FENCE.exec(line) ?? []
  return marker
    ? { indent: space.replaceAll('\t', '    ').length, marker, language: language.toLowerCase() }
    : null
}

/** Models nest fences of one length, so the fences inside a wrapper only have to pair up. */
function isWrapped(lines: readonly string[]): boolean {
  const [wrapper, closer] = [fenceOf(lines[0] ?? ''), fenceOf(lines.at(-1) ?? '')]
  if (!wrapper || !WRAPPER_LANGUAGES.has(wrapper.language)) return false
  if (lines.length < 2 || closer?.language !== '' || !closer.marker.startsWith(wrapper.marker)) return false
  const inside = lines.slice(1, -1)
  const holdsMarkdown = /^m/.test(wrapper.language) || /^\s*(?:#|\*\*)/.test(inside.find(hasText) ?? '')
  const deepestFence = wrapper.indent + 3
  let open: Fence | null = null
  for (const line of inside) {
    const fence = fenceOf(line)
    if (!fence?.marker.startsWith(wrapper.marker) || fence.indent > deepestFence) continue
    if (open ? fence.language !== '' : fence.language === '' && !holdsMarkdown) return false
    open = open ? null : fence
  }
  return open === null
}
