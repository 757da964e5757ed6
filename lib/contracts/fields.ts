import { z } from 'zod'
import { readBound } from '@/lib/domain/audit/period'
import { maskSecrets } from '@/lib/domain/secrets/mask'
import { VALIDATION_TEXT } from '@/lib/i18n/catalogs/validation'
import type { Download } from './operation'

/** PostgreSQL cannot store a NUL, and RFC 8785 cannot hash half of a surrogate pair. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\uFFFD')
}

/** A client that copies a file into a JSON string may copy its byte order mark too. Nothing past this point sees one. */
export function withoutBom(text: string): string {
  return text.replace(/^\uFEFF+/, '')
}

/** Any text, unchanged but for a byte order mark and what cannot be stored. */
export const text = z.string().overwrite(withoutBom).overwrite(storable)

/** Words that will be stored and shown, with secrets masked. */
export const prose = text.overwrite(maskSecrets)

export const requiredProse = prose.trim().min(1)

/** A name or a title: one line of at most `maximum` characters. */
export function line(maximum: number): z.ZodString {
  return text
    .overwrite((value) => value.replace(/\s+/g, ' '))
    .trim()
    .min(1)
    .max(maximum)
    .overwrite(maskSecrets)
}

export const identifier = text.min(1).max(200)

export const pathList = z.array(z.string().overwrite(storable).max(4096)).max(5000)

const LARGEST_STORED_INTEGER = 2 ** 31 - 1

export const wholeNumber = z.number().int().min(0).max(LARGEST_STORED_INTEGER)

/** A number in a path or a query, where it arrives as text. */
export const numberParameter = z.coerce.number<number>().int().min(0).max(LARGEST_STORED_INTEGER)

export const booleanParameter = z.union([z.boolean(), z.stringbool()])

export function pageSize(usual: number, largest: number): z.ZodDefault<typeof numberParameter> {
  return numberParameter.min(1).max(largest).default(usual)
}

export const timestamp = z.string().meta({ format: 'date-time' })

export const person = z.object({ id: z.string(), name: z.string(), email: z.string() }).meta({ id: 'Person' })
export type Person = z.infer<typeof person>

export const emailAddress = text.trim().max(254).toLowerCase().check(z.email())

/** One end of a period, as an ISO 8601 time in UTC. */
export function periodBound(end: 'from' | 'to'): z.ZodOptional<z.ZodString> {
  const description =
    end === 'from'
      ? 'A date or an ISO 8601 time; UTC unless it has an offset'
      : 'A date, which is included, or a time, which is not'
  return text
    .refine((value) => readBound(value, end) !== null, VALIDATION_TEXT.en.rules.dateOrTime)
    .overwrite((value) => readBound(value, end) ?? value)
    .optional()
    .meta({ description })
}

export const period = { from: periodBound('from'), to: periodBound('to') }

export const ownerParameter = text
  .trim()
  .min(1)
  .max(320)
  .optional()
  .meta({ description: "`me`, or the email of the run's owner" })

export const download = z.custom<Download>()

/** One of a fixed list, also as people type it: `In-Progress` is `in_progress`. */
export function choice<const Values extends readonly string[]>(
  values: Values,
  spellings: Readonly<Record<string, Values[number]>> = {},
): z.ZodType<Values[number], Values[number]> {
  const schema = z.preprocess((value: unknown) => {
    if (typeof value !== 'string') {
      return value
    }
    const word = value
      .trim()
      .toLowerCase()
      .replace(/[\s-]+/g, '_')
    return Object.hasOwn(spellings, word) ? spellings[word] : word
  }, z.enum(values))
  return schema as unknown as z.ZodType<Values[number], Values[number]>
}

/** The input of an operation on one run. */
export const onRun = z.object({ id: identifier.meta({ description: "The run's id" }) })

/** Optional, where a null means the same as leaving it out. */
export function omittable<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodOptional<z.ZodType<z.output<Schema> | undefined, z.input<Schema> | null>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional()
}
