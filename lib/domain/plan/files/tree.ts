import { assertNesting } from '../blocks'
import { LONGEST_PATH, pathsOf } from './candidate'
import { remarksNoChange } from './mentions'

interface Entry {
  readonly column: number
  readonly name: string
  readonly remark: string
}

const BRANCH = /^[\s│┃|]*(?:[├└┣┗╰][─━-]|[|`+\\]--)/
const DRAWING = /^(?:[\s│┃|├└┣┗╰─━\p{Extended_Pictographic}\p{Variation_Selector}]|[`+\\]?--+|[+~*-] )*/u
const REMARK = /\s\s|\t|\s(?:#|\/\/|<-|←|→|->|--?\s|—|[([]|\p{Extended_Pictographic})|[（：]|:\s/u
const PROJECT_ROOT =
  /^(?:\.|<[^<>]*>|(?:my[-_]?)?(?:project|repo|repository)(?:[-_]?root)?|root|my[-_]?app|项目根?目录|根目录|项目)\/?$/i

export function isDrawnTree(lines: readonly string[]): boolean {
  return lines.some((line) => BRANCH.test(line) && !/^[\s|+:-]*$/.test(line))
}

/** Whether every line is a path, with or without a remark. */
export function isListing(lines: readonly string[]): boolean {
  const entries = entriesOf(lines)
  const isPath = ({ name }: Entry): boolean => !name.includes('*') && pathsOf(name, 'code').length > 0
  return entries.every(isPath) && entries.some(({ name }) => !name.endsWith('/'))
}

/** The leaves of a tree. A folder with entries drawn below it only says where they are. */
export function pathsInTree(lines: readonly string[]): string[] {
  const entries = entriesOf(lines)
  const folders: { column: number; prefix: string }[] = []
  return entries.flatMap(({ column, name, remark }, index) => {
    while ((folders.at(-1)?.column ?? -1) >= column) folders.pop()
    const prefix = folders.at(-1)?.prefix ?? ''
    if ((entries[index + 1]?.column ?? -1) > column) {
      const isRoot = folders.length === 0 && PROJECT_ROOT.test(name)
      const folder = `${prefix}${name.replace(/\/$/, '')}/`.slice(0, LONGEST_PATH + 1)
      folders.push({ column, prefix: isRoot ? '' : folder })
      assertNesting(folders.length)
      return []
    }
    // Trees also draw components and calls, whose leaves are not named like files.
    if (
      remarksNoChange(remark) ||
      pathsOf(/[./]/.test(name) ? name : prefix + name, 'code').length + pathsOf(name, 'listing').length === 0
    )
      return []
    const renamed = /^\s*(?:→|->)\s*(\S+)/.exec(remark)?.[1] ?? ''
    const newName = pathsOf(renamed, 'code').map((path) => (path.includes('/') ? path : prefix + path))
    return [...pathsOf(prefix + name, 'listing'), ...newName]
  })
}

function entriesOf(lines: readonly string[]): Entry[] {
  return lines.flatMap((source) => {
    const line = source.slice(0, 4 * LONGEST_PATH)
    const drawing = DRAWING.exec(line)?.[0] ?? ''
    const text = line.slice(drawing.length).trimEnd()
    if (text === '' || /^(?:#|\/\/)/.test(text)) return []
    const firstWord = /^\S+(?:\.\w+|\/)(?=\s)/.exec(text)?.[0]
    const remarkAt = text.search(REMARK)
    const end = Math.min(firstWord?.length ?? text.length, remarkAt === -1 ? text.length : remarkAt)
    const column = drawing.replace(/[\p{Extended_Pictographic}\p{Variation_Selector}]+ ?/gu, '').length
    return [
      {
        column,
        name: text.slice(0, end).replace(/`|^\*\*(?!\/)|(?<!\/)\*\*$/g, ''),
        remark: text.slice(end),
      },
    ]
  })
}
