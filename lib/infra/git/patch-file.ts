import { createHash } from 'node:crypto'
import { applyHunks } from '@/lib/domain/patch/apply-hunks'
import { excerpt, fileConflict, invalidFile, patchTooLarge } from '@/lib/domain/patch/problems'
import type { FilePatch } from '@/lib/domain/patch/types'
import { PATCH_TEXT } from '@/lib/i18n/catalogs/patch'
import { localize } from '@/lib/i18n/translate'
import { applyBinary, damagedBinary } from './binary'
import { type Entry, SUBMODULE_MODE } from './tree'

export type Contents = {
  objectFormat: string
  blobs: Map<string, Buffer>
  /** How many more bytes the patch may read and write. */
  room: number
}

/** What one file's part of a patch makes of `old`, which is null for a new file. Null means deleted. */
export function patchFile(file: FilePatch, old: Entry | null, contents: Contents): Entry | null {
  const mode = modeAfter(file, old)
  const isOriginal = Boolean(file.oldId && old?.id.startsWith(file.oldId))
  if (file.hunks.length === 0 && old) {
    // Without hunks there are no context lines to compare, so only the blob id can show that the patch is for this content.
    const needsOriginal = file.binary || (file.action === 'delete' && file.oldId)
    if (needsOriginal && !isOriginal)
      throw fileConflict(file.source, localize(PATCH_TEXT, 'file.differsFromSource'))
    if (file.action === 'delete') return null
    if (!file.binary) return { ...old, mode }
  }
  const before = contentOf(old, contents)
  const content = file.binary
    ? applyBinary(file.path, before, file.binary, contents.room)
    : Buffer.from(applyHunks(before.toString('latin1'), file, isOriginal), 'latin1')
  contents.room -= Math.max(before.length, content.length)
  if (contents.room < 0) throw patchTooLarge('patchContentBytes')

  if (file.action === 'delete') {
    if (content.length === 0) return null
    throw fileConflict(file.source, localize(PATCH_TEXT, 'file.linesLeftOver'))
  }
  if (mode === SUBMODULE_MODE) return { mode, id: submoduleCommit(file, content, contents.objectFormat) }
  const id = createHash(contents.objectFormat)
    .update(`blob ${content.length}\0`)
    .update(content)
    .digest('hex')
  if (file.newId && !id.startsWith(file.newId)) refuseDamage(file, isOriginal)
  return { mode, id, content }
}

// Called when the patched file does not have the blob id that the patch names. Models invent ids and edit real diffs, so that
// alone is no error. Only a binary patch, or a patch of this very content whose last hunk is cut short, is refused.
function refuseDamage(file: FilePatch, isOriginal: boolean): void {
  if (file.binary) throw damagedBinary(file.path)
  if (isOriginal && file.hunks.at(-1)?.counts === 'short') {
    throw invalidFile(file.path, localize(PATCH_TEXT, 'file.cutShort'))
  }
}

function contentOf(entry: Entry | null, contents: Contents): Buffer {
  if (!entry) return Buffer.alloc(0)
  if (entry.mode === SUBMODULE_MODE) return Buffer.from(`Subproject commit ${entry.id}\n`)
  const content = entry.content ?? contents.blobs.get(entry.id)
  if (!content) throw new Error(`The blob ${entry.id} was not read`)
  return content
}

function modeAfter(file: FilePatch, old: Entry | null): string {
  if (file.newMode === null) return old?.mode ?? '100644'
  const permissions = /^(?:100|0)?([0-7])[0-7]{2}$/.exec(file.newMode)?.[1]
  const regularMode = Number(permissions) % 2 === 1 ? '100755' : '100644'
  const mode = permissions ? regularMode : file.newMode
  const isKnown = permissions !== undefined || mode === '120000' || mode === SUBMODULE_MODE
  if (isKnown && (!old || old.mode.slice(0, 2) === mode.slice(0, 2))) return mode
  const shown = excerpt(mode)
  throw invalidFile(file.path, localize(PATCH_TEXT, 'file.invalidMode', { mode: shown }))
}

function submoduleCommit(file: FilePatch, content: Buffer, objectFormat: string): string {
  const id = /^Subproject commit ([0-9a-f]+)(?:-dirty)?\n?$/.exec(content.toString('latin1'))?.[1]
  if (id?.length === (objectFormat === 'sha256' ? 64 : 40) && /[^0]/.test(id)) return id
  throw invalidFile(file.path, localize(PATCH_TEXT, 'file.invalidSubmodule'))
}
