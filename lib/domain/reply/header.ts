import type { Language } from '@/lib/domain/language'
import { REPLY_TEXT } from '@/lib/i18n/catalogs/reply'
import { translate } from '@/lib/i18n/translate'
import { isBlank } from './lines'

export type ReplyPhase = 'plan' | 'act'

const HEADER =
  /^ {0,3}(?:#{1,6} {0,3})?[*[【]{0,3}(?:current |当前|當前)?(?:mode|模式)\*{0,2} {0,3}[:：]\*{0,2} {0,3}(?:plan(?:ning)?|act|execut(?:e|ion)|执行|執行|计划|計[划劃畫]|规划)(?: mode| ?模式)?[*\]】]{0,3}(?![a-z])/i
/** What may follow a header on its line: "— waiting for review". */
const REMARK = /^\s{0,3}(?:[-–—|,，:：.。]\s{0,3}(?=[\p{L}\p{N}])|(?=[(（]))/u

export function modeHeader(phase: ReplyPhase, language: Language): string {
  return translate(REPLY_TEXT, language, `headers.${phase}`)
}

/** Below the first line only a heading or a bold line counts, as "mode: plan" may be a setting. */
export function isStrayHeader(line: string): boolean {
  return /^ {0,3}[#*]/.test(line) && remarkAfterHeader(line) === ''
}

/** Takes the header off the top. A remark on the same line stays, as the first line of the rest. */
export function takeHeader(lines: readonly string[]): { header: string | null; rest: string[] } {
  const first = lines.findIndex((line) => !isBlank(line))
  const header = lines[first] ?? ''
  const remark = remarkAfterHeader(header)
  if (remark === null) return { header: null, rest: [...lines] }
  const rest = lines.slice(first + 1)
  return { header, rest: remark === '' ? rest : [remark, ...rest] }
}

/** Null when the line is no header. */
function remarkAfterHeader(line: string): string | null {
  const header = HEADER.exec(line)
  if (header === null) return null
  const rest = line.slice(header[0].length)
  if (/^[\s#]*$/.test(rest)) return ''
  return REMARK.test(rest) ? rest.replace(REMARK, '') : null
}
