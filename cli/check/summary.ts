import type { Check, CheckedFile } from '@/lib/contracts/resources/check'
import { statusOf } from '@/lib/domain/changes/attribute'
import { fails, WORST_FIRST, worstFirst } from '@/lib/domain/changes/verdict'

/** GitHub drops a step summary of more than 1 MiB. */
const MOST_ROWS_BYTES = 900_000

/** For a terminal or a CI log. */
export function textSummary(check: Check): string {
  const rows = worstFirst(check.files).map(
    (file) => `${file.verdict.padEnd(12)} ${changeOf(file).padEnd(9)} ${printable(file.path)}`,
  )
  const paragraphs = [rows.join('\n'), headline(check, printable), ...advice(check, printable)]
  return paragraphs.filter(Boolean).join('\n\n')
}

export function markdownSummary(check: Check): string {
  const rows = ['| Verdict | Change | File |', '| --- | --- | --- |']
  let bytes = 0
  for (const file of worstFirst(check.files)) {
    const verdict = fails(file.verdict, check.strict) ? `**${file.verdict}**` : file.verdict
    const row = `| ${verdict} | ${changeOf(file)} | ${code(file.path).replaceAll('|', '\\|')} |`
    bytes += Buffer.byteLength(row) + 1
    if (bytes > MOST_ROWS_BYTES) break
    rows.push(row)
  }
  const leftOut = check.files.length - (rows.length - 2)
  const paragraphs = [
    '### Actgate',
    headline(check, code),
    ...advice(check, code),
    check.files.length > 0 ? rows.join('\n') : '',
    leftOut > 0 ? `${leftOut} more files are on <${check.url}>.` : '',
    check.runs.map((run) => `- Run [${run.id}](${run.url}): ${code(run.title)}`).join('\n'),
  ]
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`
}

export function headline(check: Check, quote: (text: string) => string = printable): string {
  const counts = WORST_FIRST.filter((verdict) => check.counts[verdict] > 0)
    .map((verdict) => `${check.counts[verdict]} ${verdict}`)
    .join(', ')
  const subject = check.branch === null ? check.head.slice(0, 7) : quote(check.branch)
  return `The check of ${subject} ${check.passed ? 'passed' : 'failed'}: ${counts || 'no file changed'}.`
}

function advice(check: Check, quote: (text: string) => string): string[] {
  if (check.passed) return []
  const unaccounted = check.files.filter((file) => file.verdict === 'unaccounted')
  const [elsewhere] = unaccounted.flatMap((file) => file.run_id ?? [])
  const noRun =
    check.branch === null ? `HEAD is detached: pass ${quote('--branch')} or ${quote('--run')}.` : ''
  return [
    check.runs.length === 0 ? `No run was found for this branch. ${noRun}`.trim() : '',
    unaccounted.length > 0 ? 'No Act covers the unaccounted files.' : '',
    check.strict && check.counts.edited > 0
      ? 'The edited files differ from what was recorded under a permit.'
      : '',
    elsewhere
      ? `Another run recorded some of this content. If it belongs here, pass ${quote(`--run ${elsewhere}`)}, ` +
        `or put the line ${quote(`Actgate-Run: ${elsewhere}`)} in a commit message.`
      : '',
    `If these changes are your own, claim them at ${check.url} or with ${quote(`actgate claim ${check.id}`)} ` +
      'and your personal token, then run the check again.',
  ].filter(Boolean)
}

function changeOf(file: CheckedFile): string {
  return file.old_blob === file.new_blob ? 'mode' : statusOf(file)
}

/** A name cannot start a line, move the cursor, reorder its neighbours or pass for a CI system's command. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cf}\u2028\u2029]|#(?=#\w*\[)/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  )
}

function code(text: string): string {
  // In a table, a backslash would undo the escape of a bar that follows it.
  const shown = printable(text).replace(/\\(?=\|)/g, '\\u{5c}')
  const longestRun = Math.max(0, ...Array.from(shown.matchAll(/`+/g), ([run]) => run.length))
  const fence = '`'.repeat(longestRun + 1)
  return longestRun === 0 ? `${fence}${shown}${fence}` : `${fence} ${shown} ${fence}`
}
