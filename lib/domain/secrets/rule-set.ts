import { rules } from '@secretlint/secretlint-rule-preset-recommend'

type Rule = (typeof rules)[number]
type Scan = NonNullable<ReturnType<Rule['create']>['file']>

/** These rules need a file's name or mark a whole URL, and the last lets a comment in the text switch the others off. */
const LEFT_OUT = /-(aws|gcp|basicauth|database-connection-string|privatekey|filter-comments)$/

/** Every key that the rules know is one long word. Looking only at those words keeps a large diff quick. */
const LONG_WORD = /(?<![\w.+/=-])[\w.+/=-]{20,}/g
const LONGEST_KEY = 12_000

let ranges: (readonly number[])[] = []

// Secretlint's own engine is asynchronous and reads files, so its rules are run directly. They use only these members.
const context = {
  createTranslator: () => () => null,
  report: ({ range }: { range: readonly number[] }) => void ranges.push(range),
} as unknown as Parameters<Rule['create']>[0]

const SCANS = rules
  .filter(({ meta }) => !LEFT_OUT.test(meta.id))
  .flatMap((rule) => rule.create(context, {}).file ?? [])

/** Replaces the keys that secretlint's recommended rules find. */
export function replaceListedKeys(text: string, replacement: string): string {
  const words = new Set(text.match(LONG_WORD))
  const candidates = [...words].filter((word) => word.length <= LONGEST_KEY && !/^[\da-f]+$/.test(word))
  if (candidates.length === 0) return text
  const content = candidates.join('\n')
  ranges = []
  for (const scan of SCANS) scan({ content } as Parameters<Scan>[0])
  if (ranges.length === 0) return text

  const masked = new Map<string, string>()
  for (const [start = 0, end = 0] of ranges) {
    const wordEnd = content.indexOf('\n', start)
    const word = content.slice(content.lastIndexOf('\n', start) + 1, wordEnd < 0 ? undefined : wordEnd)
    masked.set(word, (masked.get(word) ?? word).replace(content.slice(start, end), replacement))
  }
  return text.replace(LONG_WORD, (word) => masked.get(word) ?? word)
}
