import { accessSync, constants, existsSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { ActgateError } from '@/lib/domain/errors'
import { realPath } from '../../connection/checkout'
import { configurationFolder, digest, readJsonFile, writeJsonFile } from '../../connection/files'
import { readText, writeText } from './text'

/** Actgate's part of one file. A missing file is the empty text. Both edits are safe to repeat. */
export interface Part {
  path: string
  /** The repository that it is for, when the file holds a part for each. */
  owner?: string
  add(text: string): string
  remove(text: string): string
}

/** Kept so that a file which nobody has touched since goes back byte for byte. */
interface Original {
  before: string | null
  written: string
}

export interface Edits {
  files: Map<string, string | null>
  originals: Map<string, Original | null>
}

function originalFile({ path, owner }: Part): string {
  return join(configurationFolder(), 'originals', `${digest(`${path} ${owner ?? ''}`)}.json`)
}

/** Works out every edit and writes nothing, so that one bad file leaves them all untouched. */
export function planEdits(added: readonly Part[], removed: readonly Part[]): Edits {
  const edits: Edits = { files: new Map(), originals: new Map() }
  for (const part of removed) planEdit(edits, part, false)
  for (const part of added) planEdit(edits, part, true)
  for (const [path, text] of edits.files) {
    if (text === readText(path)) edits.files.delete(path)
    else requireWritable(path)
  }
  return edits
}

function planEdit({ files, originals }: Edits, part: Part, isAdded: boolean): void {
  const current = files.has(part.path) ? (files.get(part.path) ?? null) : readText(part.path)
  // A file that never names Actgate has nothing to remove, and need not even parse.
  const mayHoldPart = current !== null && /actgate|trusted_hash/i.test(basename(part.path) + current)
  const original = readJsonFile<Original>(originalFile(part))
  try {
    const written = isAdded ? part.add(current ?? '') : null
    let before = current
    if (original && original.written === current) before = original.before
    else if (mayHoldPart) before = withoutPart(part, current, original)
    files.set(part.path, written ?? before)
    originals.set(originalFile(part), written === null ? null : { before, written })
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error)
    throw new ActgateError('invalid_request', `Cannot edit ${part.path}: ${cause}. Nothing was changed.`)
  }
}

function withoutPart(part: Part, text: string, original: Original | null): string | null {
  const rest = part.remove(text)
  const isLeftEmpty = rest !== text && /^\s*(\{\s*\})?\s*$/.test(rest)
  return isLeftEmpty && !original?.before ? null : rest
}

function requireWritable(path: string): void {
  let existing = realPath(path)
  while (!existsSync(existing)) existing = dirname(existing)
  try {
    accessSync(existing, constants.W_OK)
  } catch {
    throw new ActgateError('invalid_request', `Cannot write to ${existing}. Nothing was changed.`)
  }
}

/** Returns the paths that changed. */
export function applyEdits({ files, originals }: Edits): string[] {
  for (const [path, original] of originals) {
    if (original) writeJsonFile(path, original)
    else rmSync(path, { force: true })
  }
  for (const [path, text] of files) writeText(path, text)
  return [...files.keys()]
}

/** A file that is wholly Actgate's. Git may have given it other line endings. */
export function wholeFile(path: string, content: string, isOwn: (text: string) => boolean): Part {
  return {
    path,
    add(text) {
      if (text !== '' && !isOwn(text)) throw new Error('Actgate did not write it. Move it away')
      return text.replaceAll('\r\n', '\n') === content ? text : content
    },
    remove: (text) => (isOwn(text) ? '' : text),
  }
}
