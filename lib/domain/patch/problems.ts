import { ActgateError, type ErrorCode, type ErrorDetails } from '@/lib/domain/errors'
import type { Localized } from '@/lib/domain/language'
import { LIMITS } from '@/lib/domain/limits'
import { isSecretFile } from '@/lib/domain/secrets/files'
import { PATCH_TEXT } from '@/lib/i18n/catalogs/patch'
import { localize } from '@/lib/i18n/translate'
import { type Bytes, type Hunk, readable } from './types'

const QUOTED_LENGTH = 200

/** Carries both languages, since the code that reads a patch does not know the project. */
export class PatchError extends ActgateError {
  readonly localized: Localized

  constructor(code: ErrorCode, localized: Localized, details?: ErrorDetails) {
    super(code, localized.en, details)
    this.localized = localized
  }
}

/** The patch names paths that no commit may hold. The caller shows them to the gate, as an attempt. */
export class UnsafePatchPaths extends PatchError {
  readonly paths: string[]

  constructor(paths: string[]) {
    const list = paths.slice(0, 10).join(', ')
    const message = localize(PATCH_TEXT, 'refusal.unsafePaths', { paths: list })
    super('patch_invalid', message, { paths })
    this.name = 'UnsafePatchPaths'
    this.paths = paths
  }
}

export function excerpt(text: Bytes): string {
  return readable(text.slice(0, QUOTED_LENGTH)).replace(/\r?\n?$/, '')
}

export function invalidPatch(cause: Localized, details?: ErrorDetails): PatchError {
  const message = localize(PATCH_TEXT, 'refusal.invalid', { cause })
  return new PatchError('patch_invalid', message, details)
}

export function invalidLine(lines: Bytes[], index: number, cause: Localized): PatchError {
  const line = index + 1
  const text = excerpt(lines[index] ?? '')
  return invalidPatch(localize(PATCH_TEXT, 'refusal.atLine', { line, text, cause }), { line })
}

export function invalidFile(path: Bytes, cause: Localized): PatchError {
  const file = readable(path)
  return invalidPatch(localize(PATCH_TEXT, 'refusal.inFile', { file, cause }), { file })
}

export function fileConflict(path: Bytes, cause: Localized): PatchError {
  const file = readable(path)
  const message = localize(PATCH_TEXT, 'refusal.fileConflict', { file, cause })
  return new PatchError('patch_conflict', message, { file })
}

export function hunkConflict(path: Bytes, hunk: Hunk, index: number, quotedCause: Localized): PatchError {
  const file = readable(path)
  // The cause and the hunk's header quote lines of the file. Refusals are stored on the tape, so a secret file is not quoted.
  const isSecret = isSecretFile(file)
  const header = isSecret ? (/^@@[^@]*@@/.exec(excerpt(hunk.header))?.[0] ?? '@@') : excerpt(hunk.header)
  const cause = isSecret ? localize(PATCH_TEXT, 'hunk.secretLinesDiffer') : quotedCause
  const number = index + 1
  const message = localize(PATCH_TEXT, 'refusal.hunkConflict', { file, hunk: number, header, cause })
  return new PatchError('patch_conflict', message, { file, hunk: number, header })
}

export function patchTooLarge(name: keyof typeof PATCH_TEXT.en.tooLarge): PatchError {
  const limit = LIMITS[name]
  const message = localize(PATCH_TEXT, `tooLarge.${name}`, { limit, mebibytes: limit / 1024 / 1024 })
  return new PatchError('too_large', message, { limit })
}
