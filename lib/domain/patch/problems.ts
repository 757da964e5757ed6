import { ActgateError, type ErrorCode, type ErrorDetails } from '@/lib/domain/errors'
import type { Localized } from '@/lib/domain/language'
import { LIMITS } from '@/lib/domain/limits'
import { isSecretFile } from '@/lib/domain/secrets/files'
import { type Bytes, type Hunk, readable } from './types'

const QUOTED_LENGTH = 200

const SECRET_LINES_DIFFER: Localized = {
  en: 'its lines do not fit the file. The file holds secrets, so they are not quoted.',
  zh: '其中的行与文件不符。该文件含有密钥，因此不引用其内容。',
}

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
    const message = {
      en: `The patch names paths that git does not allow: ${list}. Write each from the repository's root, without ".." or ".git".`,
      zh: `补丁包含 git 不允许的路径：${list}。请使用相对于仓库根目录的路径，且不含“..”或“.git”。`,
    }
    super('patch_invalid', message, { paths })
    this.name = 'UnsafePatchPaths'
    this.paths = paths
  }
}

export function excerpt(text: Bytes): string {
  return readable(text.slice(0, QUOTED_LENGTH)).replace(/\r?\n?$/, '')
}

export function invalidPatch(cause: Localized, details?: ErrorDetails): PatchError {
  const message = { en: `The patch is not valid: ${cause.en}`, zh: `补丁无效：${cause.zh}` }
  return new PatchError('patch_invalid', message, details)
}

export function invalidLine(lines: Bytes[], index: number, cause: Localized): PatchError {
  const line = index + 1
  const text = excerpt(lines[index] ?? '')
  return invalidPatch(
    { en: `line ${line} ("${text}") ${cause.en}`, zh: `第 ${line} 行（“${text}”）${cause.zh}` },
    { line },
  )
}

export function invalidFile(path: Bytes, cause: Localized): PatchError {
  const file = readable(path)
  return invalidPatch({ en: `${file}: ${cause.en}`, zh: `${file}：${cause.zh}` }, { file })
}

export function fileConflict(path: Bytes, cause: Localized): PatchError {
  const file = readable(path)
  const message = {
    en: `The patch does not apply to ${file}: ${cause.en}`,
    zh: `补丁无法应用到 ${file}：${cause.zh}`,
  }
  return new PatchError('patch_conflict', message, { file })
}

export function hunkConflict(path: Bytes, hunk: Hunk, index: number, quotedCause: Localized): PatchError {
  const file = readable(path)
  // The cause and the end of the header quote lines of the file, and a refusal goes on the tape.
  const isSecret = isSecretFile(file)
  const header = isSecret ? (/^@@[^@]*@@/.exec(excerpt(hunk.header))?.[0] ?? '@@') : excerpt(hunk.header)
  const cause = isSecret ? SECRET_LINES_DIFFER : quotedCause
  const number = index + 1
  const message = {
    en: `The patch does not apply to ${file}, hunk ${number} (${header}): ${cause.en}`,
    zh: `补丁无法应用到 ${file} 的第 ${number} 个片段（${header}）：${cause.zh}`,
  }
  return new PatchError('patch_conflict', message, { file, hunk: number, header })
}

const mebibytes = (bytes: number): string => `${bytes / 1024 / 1024} MiB`

const OVER_LIMIT = {
  patchBytes: {
    en: `The patch is larger than the limit of ${mebibytes(LIMITS.patchBytes)}.`,
    zh: `补丁超过了 ${mebibytes(LIMITS.patchBytes)} 的上限。`,
  },
  patchFiles: {
    en: `The patch changes more than the limit of ${LIMITS.patchFiles.toLocaleString('en')} files.`,
    zh: `补丁修改的文件超过了 ${LIMITS.patchFiles} 个的上限。`,
  },
  patchContentBytes: {
    en: `The files that the patch reads or writes come to more than the limit of ${mebibytes(LIMITS.patchContentBytes)}.`,
    zh: `补丁读取或写入的文件总量超过了 ${mebibytes(LIMITS.patchContentBytes)} 的上限。`,
  },
  patchedFileLines: {
    en: `The patch edits a file of more than the limit of ${LIMITS.patchedFileLines.toLocaleString('en')} lines.`,
    zh: `补丁修改的文件超过了 ${LIMITS.patchedFileLines} 行的上限。`,
  },
  nestingDepth: {
    en: `The patch names a path deeper than the limit of ${LIMITS.nestingDepth} folders.`,
    zh: `补丁中的路径超过了 ${LIMITS.nestingDepth} 层文件夹的上限。`,
  },
} satisfies Record<string, Localized>

export function patchTooLarge(limit: keyof typeof OVER_LIMIT): PatchError {
  return new PatchError('too_large', OVER_LIMIT[limit], { limit: LIMITS[limit] })
}
