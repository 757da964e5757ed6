import { type Block, BOLD_LEVEL, type Code, type Heading, type Paragraph, type Table } from '../blocks'
import { foldWords, labelOf, wordsOf } from '../labels'
import { introducesNoChange } from '../no-change'
import { partNamedBy } from '../parts'
import { pathsOf } from './candidate'
import { leadingPaths, pathsNamedIn, remarksNoChange, unreadablePathsIn, withoutPaths } from './mentions'
import { isDrawnTree, isListing, pathsInTree } from './tree'

const FILE_COLUMN =
  /^(?:(?:new |old )?(?:files?|paths?)(?: ?(?:path|name))?|(?:涉及|修改|目标)?(?:文件|档案)(?:路径|名)?|路径)$/
const CHANGE_COLUMN =
  /^(?:|changes?|action|operation|status|type|what changes|description|notes?)$|修改|改动|变更|操作|状态|说明|类型/
const ASIDE =
  /^(?:(?:rejected )?alternatives?(?: considered)?|references?|reference files|future work|备选方案|参考(?:文件|资料)?)$/
const LISTING_LANGUAGES = new Set(['', 'text', 'txt', 'plain', 'plaintext', 'tree'])
const TREE_LANGUAGES = new Set([...LISTING_LANGUAGES, 'bash', 'sh', 'shell', 'console', 'diff', 'ascii'])
const LEAD_IN_LENGTH = 200

export interface NamedFiles {
  files: string[]
  /** Those of them that a list, a heading, a table's column of files or a tree names. The rest stand in sentences. */
  listed: string[]
  /** What looks like a path and could not be taken for one. */
  skipped: string[]
}

/** The paths that the blocks of the changes name, in order. */
export function filesIn(blocks: readonly Block[]): NamedFiles {
  const wanted = withoutExcluded(blocks)
  const files: string[][] = []
  const listed: string[][] = []
  const folders: { depth: number; path: string }[] = []
  for (const [index, block] of wanted.entries()) {
    while ((folders.at(-1)?.depth ?? -1) >= Math.max(block.depth, 0)) folders.pop()
    const place = (path: string): string => placeIn(folders.at(-1)?.path, path)
    const named = pathsOfBlock(block, files.at(-1) ?? [])
    const paths = named.map(place)
    if (named.length > 0) listed.push((listedIn(block) ?? named).map(place))
    const [only] = paths
    if (paths.length === 1 && only?.endsWith('/') && holdsBareNames(block, wanted[index + 1])) {
      folders.push({ depth: block.depth, path: only })
      files.push([])
    } else {
      files.push(paths)
    }
  }
  return {
    files: files.flat(),
    listed: listed.flat(),
    skipped: wanted.flatMap(textsOf).flatMap(unreadablePathsIn),
  }
}

function textsOf(block: Block): string[] {
  if (block.kind === 'table') return block.rows.flat()
  if (block.kind === 'code') return []
  return block.kind === 'heading' ? [block.text] : block.lines
}

/** Null for a tree or a listing, in which every path is listed. */
function listedIn(block: Block): string[] | null {
  if (block.kind === 'code' || (block.kind === 'paragraph' && isDrawnTree(block.lines))) return null
  if (block.kind !== 'table') return textsOf(block).flatMap((text) => leadingPaths(text, 'prose'))
  const holdsFiles = block.header.map((cell) => FILE_COLUMN.test(wordsOf(foldWords(cell))))
  return block.rows.flatMap((row) =>
    row.flatMap((cell, index) =>
      holdsFiles[index] ? pathsNamedIn(cell, 'listing') : leadingPaths(cell, 'prose'),
    ),
  )
}

/** A list can be a tree too: an item that is a folder, and the names of its files below it. */
function holdsBareNames(block: Block, next: Block | undefined): boolean {
  if (block.depth === 0 || next?.kind !== 'paragraph' || !next.item || next.depth <= block.depth) return false
  return pathsOfParagraph(next).length > 0
}

function placeIn(folder: string | undefined, path: string): string {
  if (folder === undefined || path.startsWith(`${folder.split('/', 1)[0]}/`)) return path
  return pathsOf(folder + path, 'listing')[0] ?? path
}

/** Drops what stands under a sub-heading or a lead-in such as "Files not to modify". */
function withoutExcluded(blocks: readonly Block[]): Block[] {
  let heading: Heading | null = null
  let leadIn: Paragraph | null = null
  let leadInHasList = false
  return blocks.filter((block) => {
    if (heading && endsExclusion(heading, block)) heading = null
    if (heading) return false
    if (leadIn && followsLeadIn(leadIn, block, leadInHasList)) {
      leadInHasList = true
      return false
    }
    leadIn = block.kind === 'paragraph' && isExcludingLeadIn(block) ? block : null
    leadInHasList = false
    if (block.kind === 'heading' && isExcludingHeading(block)) heading = block
    return heading === null
  })
}

function endsExclusion(heading: Heading, block: Block): boolean {
  if (heading.level === BOLD_LEVEL && heading.depth > 0)
    return block.depth < heading.depth || startsSibling(heading, block)
  if (block.kind === 'heading') return block.level <= heading.level && block.depth === 0
  return heading.level === BOLD_LEVEL && isPlainLeadIn(block)
}

function startsSibling(item: Block, block: Block): boolean {
  return (
    block.depth === item.depth &&
    (block.kind === 'heading' || (block.kind === 'paragraph' && block.item !== undefined))
  )
}

function isPlainLeadIn(block: Block): boolean {
  if (block.kind !== 'paragraph' || block.depth > 0) return false
  return /[:：]\**$/.test(block.lines.at(-1)?.trim() ?? '') && !isExcludingLeadIn(block)
}

function followsLeadIn(leadIn: Paragraph, block: Block, hasList: boolean): boolean {
  if (block.depth > leadIn.depth) return true
  if (block.depth < leadIn.depth || block.kind === 'heading') return false
  if (block.kind !== 'paragraph') return true
  return (
    !block.item && !hasList && /[:：]\W*$/.test(leadIn.lines.at(-1)?.slice(-8) ?? '') && !isPlainLeadIn(block)
  )
}

function isExcludingHeading({ text }: Heading): boolean {
  const label = text.slice(0, LEAD_IN_LENGTH)
  if (pathsNamedIn(label).length > 0) return false
  const part = partNamedBy(label)
  if (part === 'impact' || part === 'risks') return !/files|文件/i.test(label)
  return ASIDE.test(wordsOf(labelOf(label))) || introducesNoChange(labelOf(withoutPaths(label)))
}

function isExcludingLeadIn({ lines, item }: Paragraph): boolean {
  const line = (lines.at(-1) ?? '').slice(-LEAD_IN_LENGTH).trim()
  const endsInColon = /[:：]\**$/.test(line)
  if (!endsInColon && !item && !/following|below|these|以下|下列|如下/i.test(line) && /[.。`]$/.test(line))
    return false
  const sentence =
    line
      .replace(/[.。]$/, '')
      .split(/[;；。,，]|\. /)
      .at(-1) ?? ''
  return introducesNoChange(sentence) && !/`/.test(sentence)
}

function pathsOfBlock(block: Block, previousPaths: readonly string[]): string[] {
  switch (block.kind) {
    case 'heading':
      return pathsNamedIn(block.text)
    case 'paragraph':
      return pathsOfParagraph(block)
    case 'table':
      return pathsOfTable(block)
    default:
      return pathsOfCode(block, previousPaths)
  }
}

function pathsOfParagraph({ lines }: Paragraph): string[] {
  const firstBranch = lines.findIndex((line) => isDrawnTree([line]))
  if (firstBranch === -1) return pathsNamedIn(lines.map((line) => line.trim()).join('\n'))
  const hasRoot =
    /^\S+$/.test(lines[firstBranch - 1]?.trim() ?? '') && !/[:：]\s*$/.test(lines[firstBranch - 1] ?? '')
  const start = hasRoot ? firstBranch - 1 : firstBranch
  return [...pathsNamedIn(lines.slice(0, start).join('\n')), ...pathsInTree(lines.slice(start))]
}

function pathsOfTable({ header, rows }: Table): string[] {
  const columns = header.map((cell) => {
    const label = wordsOf(foldWords(cell))
    const isExcluded = introducesNoChange(cell) || ASIDE.test(label)
    return { isExcluded, holdsFiles: FILE_COLUMN.test(label), holdsChange: CHANGE_COLUMN.test(label) }
  })
  return rows.flatMap((row) => {
    const verdict = row.find((_, index) => columns[index]?.holdsChange)
    if (verdict !== undefined && remarksNoChange(verdict)) return []
    return row.flatMap((cell, index) => {
      const column = columns[index]
      if (column?.isExcluded) return []
      return cell
        .split(/<br ?\/?>/i)
        .flatMap((line) => pathsNamedIn(line, column?.holdsFiles ? 'listing' : 'prose'))
    })
  })
}

/** A block of code is a sample, unless it draws a tree or lists paths without being some file's content. */
function pathsOfCode({ lines, language }: Code, previousPaths: readonly string[]): string[] {
  const showsFile = previousPaths.some((path) => !path.endsWith('/'))
  const showsDocument = previousPaths.length === 1 && /\.md$/.test(previousPaths[0] ?? '')
  if (TREE_LANGUAGES.has(language) && isDrawnTree(lines)) return showsDocument ? [] : pathsInTree(lines)
  return LISTING_LANGUAGES.has(language) && !showsFile && isListing(lines) ? pathsInTree(lines) : []
}
