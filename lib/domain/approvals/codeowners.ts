import type { ReviewRule } from '../policy'

/** One line of a CODEOWNERS file. Its owners are email addresses, or handles such as `@dana` and `@acme/database`. */
export interface OwnedPath {
  path: string
  owners: string[]
  approvals: number
}

export interface Codeowners {
  entries: OwnedPath[]
  /** The numbers of the lines that no rule can express. */
  skippedLines: number[]
}

/** GitLab's `[Section][2] @owner` gives the lines below it a number of approvals and their usual owners. */
const SECTION = /^(\^)?\[[^\]]+\](?:\[(\d+)\])?(?:\s+(.*))?$/

export function readCodeowners(text: string): Codeowners {
  const result: Codeowners = { entries: [], skippedLines: [] }
  let section = { isOptional: false, approvals: 1, owners: [] as string[] }
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const line = written.trim().replace(/(^|\s)#.*/, '')
    if (line === '') continue
    const heading = SECTION.exec(line)
    if (heading) {
      const [, optional, approvals, owners = ''] = heading
      section = {
        isOptional: optional !== undefined,
        approvals: Number(approvals) || 1,
        owners: ownersIn(owners),
      }
      continue
    }
    const [, pattern = '', rest = ''] = /^((?:\\.|\S)+)(.*)$/.exec(line) ?? []
    const owners = rest.trim() === '' ? section.owners : ownersIn(rest)
    if (owners.length === 0 || section.isOptional || /^!|[[\]]/.test(pattern))
      result.skippedLines.push(index + 1)
    else result.entries.push({ path: pathOf(pattern), owners, approvals: section.approvals })
  }
  return result
}

function ownersIn(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter((word) => /^[^@]*@./.test(word))
}

/** In CODEOWNERS, `docs/` is a folder of that name anywhere. A rule says that with a wildcard. */
function pathOf(pattern: string): string {
  const path = pattern.replaceAll('?', '*').replace(/\\(.)/g, '$1')
  if (path === '*' || path === '/') return '**'
  if (/^[^/]+\/$/.test(path)) return `**/${path}`
  return /^\/[^/]+$/.test(path) ? path : path.replace(/^\//, '')
}

/** Lines with the same reviewers become one rule. A line none of whose owners has an address is left out. */
export function rulesFromCodeowners(
  entries: readonly OwnedPath[],
  emailsOf: (handle: string) => string[],
): ReviewRule[] {
  const rules = new Map<string, ReviewRule>()
  // In the file, a later line for a path replaces an earlier one.
  for (const entry of new Map(entries.map((each) => [each.path, each])).values()) {
    const emails = entry.owners.flatMap((owner) => (owner.startsWith('@') ? emailsOf(owner) : owner))
    const reviewers = [...new Set(emails)].sort()
    if (reviewers.length === 0) continue
    const approvals = Math.min(entry.approvals, reviewers.length)
    const key = JSON.stringify([approvals, reviewers])
    rules.set(key, { paths: [...(rules.get(key)?.paths ?? []), entry.path], approvals, reviewers })
  }
  return [...rules.values()]
}
