import { z } from 'zod'
import { LIMITS } from '@/lib/domain/limits'
import { VALIDATION_TEXT } from '@/lib/i18n/catalogs/validation'
import { text } from '../fields'

export const objectId = z
  .string()
  .regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/, VALIDATION_TEXT.en.rules.gitObjectId)

const fileMode = z.string().regex(/^(?:100644|100755|120000|160000)$/, VALIDATION_TEXT.en.rules.gitFileMode)

/** A path exactly as git prints it. */
export const gitPath = text
  .max(4096)
  .refine(
    (path) => path.split('/').every((name) => !['', '.', '..'].includes(name)),
    VALIDATION_TEXT.en.rules.workTreePath,
  )

/** One file before and after, as git would store it. Nulls stand for a file that is not there. */
export const fileTransitionSchema = z.object({
  path: gitPath,
  old_blob: objectId.nullable().default(null),
  new_blob: objectId.nullable().default(null),
  old_mode: fileMode.nullable().default(null),
  new_mode: fileMode.nullable().default(null),
})

const hashes = z
  .string()
  .max(LIMITS.hashedLines * 8)
  .refine((joined) => joined.length % 8 === 0 && /^[\w-]*$/.test(joined), VALIDATION_TEXT.en.rules.lineHashes)

export const packedLinesSchema = z.object({ added: hashes, removed: hashes }).meta({
  id: 'LineHashes',
  description:
    'For each line with its line ending, the first 8 characters of its SHA-256 in base64url. They are joined in order',
})

export function hasDistinctPaths(files: readonly { path: string }[]): boolean {
  return new Set(files.map((file) => file.path)).size === files.length
}

export const storedTransitionSchema = z.object({
  path: z.string(),
  old_blob: z.string().nullable(),
  new_blob: z.string().nullable(),
  old_mode: z.string().nullable(),
  new_mode: z.string().nullable(),
})

/** A file that no permit accounts for. `old_` is what it was at first, and `new_` what was last reported. */
export const unaccountedFileSchema = storedTransitionSchema
  .extend({ seq: z.number().meta({ description: 'The event that last reported it' }) })
  .meta({ id: 'UnaccountedFile' })
export type UnaccountedFile = z.infer<typeof unaccountedFileSchema>
