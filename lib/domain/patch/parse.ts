import type { Localized } from '@/lib/domain/language'
import { LIMITS } from '@/lib/domain/limits'
import { PATCH_TEXT } from '@/lib/i18n/catalogs/patch'
import { localize } from '@/lib/i18n/translate'
import { patchLines } from './lines'
import { isMailStart, readMail } from './mail'
import { type Exists, isUnsafePath } from './names'
import { invalidFile, invalidLine, invalidPatch, patchTooLarge, UnsafePatchPaths } from './problems'
import { type HeaderContext, readHeader } from './read-header'
import { isPlainHeader, readHunk } from './read-hunk'
import { type Bytes, type FilePatch, type PatchStep, readable } from './types'

// Lines that announce a change without giving its content. Skipping such a line as prose would apply only part of the patch.
const CHANGE_WITHOUT_CONTENT = [
  /^Binary files .* differ$/,
  /^Only in [^:]*: /,
  /^Submodule \S+ [0-9a-f]+\.\./,
  /^diff --(?:cc|combined) /,
  /^\*\*\* (?:Add|Update|Delete) File: /,
  /^(?:(?:rename|copy) from \S+$|similarity index \d|(?:new|new file|deleted file) mode \d|GIT binary patch$)/,
]

/** Reads a patch as git, diff or a model writes it. `exists` tells which files the repository has. */
export function parsePatch(patch: Buffer, exists: Exists): PatchStep[] {
  if (patch.length > LIMITS.patchBytes) throw patchTooLarge('patchBytes')
  const lines = patchLines(patch)
  const steps = readSteps(lines, { exists, prefixed: true }).filter((step) => step.files.length > 0)
  if (steps.length === 0) throw invalidPatch(whyNoFiles(lines))

  const files = steps.flatMap((step) => step.files)
  const named = new Set(files.flatMap((file) => [file.source, file.path]))
  const unsafe = [...named].filter(isUnsafePath)
  if (unsafe.length > 0) throw new UnsafePatchPaths(unsafe.map(readable))
  const isTooDeep = (file: FilePatch): boolean => file.path.split('/').length - 1 > LIMITS.nestingDepth
  if (files.some(isTooDeep)) throw patchTooLarge('nestingDepth')
  const empty = files.find(saysNothing)
  if (empty) throw invalidFile(empty.path, localize(PATCH_TEXT, 'syntax.headerWithoutHunk'))
  return steps
}

function readSteps(lines: Bytes[], context: HeaderContext): PatchStep[] {
  let step: PatchStep = { subject: null, files: [] }
  const steps = [step]
  const paths = new Set<Bytes>()
  let inMessage = false
  let index = 0
  while (index < lines.length) {
    const line = lines[index] ?? ''
    const file = step.files.at(-1)
    if (isMailStart(line)) {
      const mail = readMail(lines, index)
      step = { subject: mail.subject, files: [] }
      steps.push(step)
      inMessage = mail.inMessage
      index = mail.next
    } else if (line.startsWith('diff --git ') || isPlainHeader(lines, index)) {
      const header = readHeader(lines, index, context)
      if (paths.add(header.file.path).size > LIMITS.patchFiles) throw patchTooLarge('patchFiles')
      step.files.push(header.file)
      inMessage = false
      index = readBinary(lines, header.next, header.file)
    } else if (line.startsWith('@@') && file && !file.binary) {
      const { hunk, next } = readHunk(lines, index, file.oldId !== null)
      file.hunks.push(hunk)
      index = next
    } else if (!inMessage && /^(?:@@ -\d|@@\s*$|\+\+\+ \S)/.test(line)) {
      throw invalidLine(lines, index, localize(PATCH_TEXT, 'syntax.needsFileLines'))
    } else if (!inMessage && CHANGE_WITHOUT_CONTENT.some((pattern) => pattern.test(line))) {
      throw invalidLine(lines, index, localize(PATCH_TEXT, 'syntax.notUnified'))
    } else if (file?.hunks.length === 0 && /^(?:\+|-(?![- ]))/.test(line)) {
      throw invalidLine(lines, index, localize(PATCH_TEXT, 'syntax.needsHunkHeader'))
    } else {
      index += 1
    }
  }
  return steps
}

/** Adds the binary hunk at `start` to the file, if there is one, and returns the line to go on from. */
function readBinary(lines: Bytes[], start: number, file: FilePatch): number {
  // To delete a file, its id is enough.
  if (file.action === 'delete' && lines[start]?.startsWith('Binary files ')) return start + 1
  if (lines[start] !== 'GIT binary patch') return start
  const [, method, size] = /^(literal|delta) (\d+)$/.exec(lines[start + 1] ?? '') ?? []
  if (method !== 'literal' && method !== 'delta') {
    throw invalidLine(lines, start, localize(PATCH_TEXT, 'syntax.noBinaryData'))
  }
  let end = start + 2
  while (/^[A-Za-z]\S+$/.test(lines[end] ?? '')) end += 1
  file.binary = { method, size: Number(size), lines: lines.slice(start + 2, end) }
  return end
}

function saysNothing(file: FilePatch): boolean {
  return file.action === 'modify' && file.hunks.length === 0 && !file.binary && !file.newMode
}

function whyNoFiles(lines: Bytes[]): Localized {
  if (lines.every((line) => line.trim() === '')) return localize(PATCH_TEXT, 'syntax.empty')
  return localize(PATCH_TEXT, 'syntax.noDiff')
}
