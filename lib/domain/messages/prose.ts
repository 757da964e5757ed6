import { scanFences } from './fences'
import { anyOf, foldTyping } from './fold'

/** Stands where code or a quotation stood, so that "delete `a.ts`" still has an object. */
export const THING = '§'

const PASTED_LINE = new RegExp(
  anyOf(
    '^(?:>|\\$ |@@ |diff --git |[-+]{3} [ab/]|//|/\\*|\\+ {2}|- {3})',
    '^\\[?(?:\\d{4}[-/]\\d\\d[-/]\\d\\d|\\d\\d:\\d\\d:\\d\\d)',
    '^\\[(?:error|warn|warning|info|debug|trace|fatal|错误|警告|信息)\\]',
    '^(?:uncaught |unhandled )?(?:[\\w.$]{0,80}(?:error|exception)|warn|warning|fatal|panic|hint|caused by)(?: ?\\[?[a-z]{0,4}\\d{1,6}\\]?)?:',
    '^(?:npm|pnpm|yarn) (?:err!|error|warn)|^traceback \\(|^file "|^[✓✔✗✘×●❯] ',
    '^at \\S{1,200}(?: \\S{1,80}){0,3} ?\\(|^at \\S{1,300}:\\d',
    '^\\S{1,200}\\.\\w{1,5}(?::\\d{1,7}:\\d{1,5}|\\(\\d{1,7},\\d{1,5}\\)|:\\d{1,7}: (?:error|warning))',
    '^\\d{1,6} {1,4}\\||^\\d{1,6}:\\d{1,4} {1,8}(?:error|warning)|^\\(use "git ',
    '\\{$|\\);$',
  ),
)
/** Matched before case is folded: "ERROR cannot delete" is a log, and "error handling is wrong" is not. */
const LOG_LEVEL_LINE =
  /^[ \t\ufeff]{0,8}(?:ERROR|WARN|WARNING|INFO|DEBUG|TRACE|FATAL|FAIL|FAILED|PASS|E {2})[ :].*/gm

const QUOTED = new RegExp(
  anyOf(
    '```[^`]{1,2000}```|``[^`\\n]{1,500}``|`[^`\\n]{1,500}`',
    '"[^"\\n]{1,500}"|“[^“”\\n]{1,500}”|「[^「」\\n]{1,500}」|『[^『』\\n]{1,500}』',
    "(?<![a-z0-9])'[^'\\n]{1,200}'(?![a-z0-9])",
  ),
  'g',
)
const COMMAND =
  /\b(?:git|npm|pnpm|yarn|cargo|docker|kubectl|systemctl|poetry|uv|brew) (?:add|remove|stop|delete)\b/g
const TOKEN = /[\w$@/\\.:=?&%#~+-]+(?:\(\))?/g
const TECHNICAL = /[a-z0-9]_|_[a-z0-9]|\w\.\w|[/\\][\w.]|^--?[a-z]|\(\)$/

/** The sentences that the writer wrote as their own: folded, and without code, quotations and logs. */
export function ownProse(text: string): string {
  const lines = foldTyping(text.replace(LOG_LEVEL_LINE, '>')).split(/\n+/)
  const { fenced } = scanFences(lines)
  return lines
    .map((line, index) => (fenced[index] || PASTED_LINE.test(line.trim()) ? THING : line))
    .join('\n')
    .replace(QUOTED, THING)
    .replace(COMMAND, THING)
    .replace(TOKEN, maskTechnical)
    .replace(/[*_~]/g, '')
    .replace(/[^\S\n]+/g, ' ')
}

function maskTechnical(token: string): string {
  const isEmphasis = token.startsWith('_') && token.endsWith('_')
  if (isEmphasis || !TECHNICAL.test(token)) return token
  // People also leave out the space after a full stop, and join two verbs with a slash.
  if (/^(?:ok|okay|no|yes|thanks|good|wait)\.[a-z]+$|^(?:add|remove|delete)\/[a-z]+$/.test(token)) {
    return token.replace('/', ' or ')
  }
  return THING + (/[.?:]$/.exec(token)?.[0] ?? '')
}
