import { oneLine } from '@/lib/domain/patch/commit-message'
import { UnsafePatchPaths } from '@/lib/domain/patch/problems'
import { type Bytes, readable } from '@/lib/domain/patch/types'
import type { TreeEdits } from './patch-tree'
import { type GitOptions, runGit } from './run'

export type CommitFields = {
  parent: string | null
  message: string
  author: { name: string; email: string }
  date: Date
}

/** Writes the blobs, trees and commit into the quarantine with one process, and returns the commit's id. */
export async function buildCommit(git: GitOptions, edits: TreeEdits, fields: CommitFields): Promise<string> {
  await refuseForbiddenLinks(git, edits)
  const name = identityPart(fields.author.name) || 'Actgate'
  const seconds = Math.floor(fields.date.getTime() / 1000)
  const identity = `${name} <${identityPart(fields.author.email)}> ${seconds} +0000`
  const stream: (string | Buffer)[] = [
    `commit refs/heads/staged\nmark :1\nauthor ${identity}\ncommitter ${identity}\n`,
    ...data(Buffer.from(fields.message)),
    fields.parent ? `from ${fields.parent}\n` : '',
  ]
  // Deletions go first, so that a folder can take the name of a file.
  for (const [path, entry] of edits) {
    if (!entry) stream.push(`D ${quote(path)}\n`)
  }
  for (const [path, entry] of edits) {
    if (entry?.content) stream.push(`M ${entry.mode} inline ${quote(path)}\n`, ...data(entry.content))
    else if (entry) stream.push(`M ${entry.mode} ${entry.id} ${quote(path)}\n`)
  }
  stream.push('\nget-mark :1\ndone\n')
  const input = Buffer.concat(stream.map((part) => (typeof part === 'string' ? Buffer.from(part) : part)))
  return (await runGit(['fast-import', '--quiet', '--done'], { ...git, input })).toString().trim()
}

// fast-import takes any link, but an index keeps only those that git would check out: not `.gitmodules`.
async function refuseForbiddenLinks(git: GitOptions, edits: TreeEdits): Promise<void> {
  const links = [...edits].flatMap(([path, entry]) => (entry?.mode === '120000' ? [{ path, entry }] : []))
  if (links.length === 0) return
  const records = links.map(({ path, entry }) => `${entry.mode} ${entry.id}\t${path}\0`)
  await runGit(['update-index', '-z', '--index-info'], {
    ...git,
    input: Buffer.from(records.join(''), 'latin1'),
  })
  const kept = new Set((await runGit(['ls-files', '-z'], git)).toString('latin1').split('\0'))
  const refused = links.filter(({ path }) => !kept.has(path))
  if (refused.length > 0) throw new UnsafePatchPaths(refused.map(({ path }) => readable(path)))
}

function data(content: Buffer): (string | Buffer)[] {
  return [`data ${content.length}\n`, content, '\n']
}

function identityPart(text: string): string {
  return oneLine(text.replace(/[<>]/g, ''))
}

function quote(path: Bytes): string {
  return `"${path.replace(/[^\w./-]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`
}
