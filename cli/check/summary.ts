import type { Check, CheckedFile } from '@/lib/contracts/resources/check'
import type { RunResult } from '@/lib/contracts/resources/result'
import { statusOf } from '@/lib/domain/changes/attribute'
import { fails, lineRanges, WORST_FIRST, worstFirst } from '@/lib/domain/changes/verdict'
import type { QuotedLine } from './quotes'
import { markdownReceipt } from './receipt'
import { code, printable } from './text'

/** GitHub takes a comment of at most 65,536 characters. */
const MOST_MARKDOWN_CHARACTERS = 60_000

/** For a terminal or a CI log. */
export function textSummary(check: Check, quotes: ReadonlyMap<string, QuotedLine[]>): string {
  const rows = worstFirst(check.files).flatMap((file) => {
    const lines = missingLines(file)
    return [
      `${file.verdict.padEnd(12)} ${changeOf(file).padEnd(9)} ${printable(file.path)}${lines && `  (${lines})`}`,
      ...(quotes.get(file.path) ?? []).map(
        ({ sign, number, text }) =>
          `${String(number).padStart(21)} ${sign} ${printable(text.replaceAll('\t', '  '))}`,
      ),
    ]
  })
  const paragraphs = [rows.join('\n'), headline(check, printable), ...advice(check, printable)]
  return paragraphs.filter(Boolean).join('\n\n')
}

export function markdownSummary(check: Check, receipts: readonly RunResult[]): string {
  const others = check.runs
    .filter(
      ({ id, has_work }) =>
        (has_work || receipts.length === 0) && !receipts.some(({ run_id }) => run_id === id),
    )
    .slice(0, 20)
  const lead = [
    '### Actgate',
    ...receipts.map(markdownReceipt),
    others.map((run) => `- Run [${run.id}](${run.url}): ${code(run.title)}`).join('\n'),
    headline(check, code),
    ...advice(check, code),
  ]
  const rows = ['| Verdict | Change | File | Lines |', '| --- | --- | --- | --- |']
  let size = lead.join('\n\n').length
  for (const file of worstFirst(check.files)) {
    const verdict = fails(file.verdict) ? `**${file.verdict}**` : file.verdict
    const row = `| ${verdict} | ${changeOf(file)} | ${code(file.path).replaceAll('|', '\\|')} | ${missingLines(file)} |`
    size += row.length + 1
    if (size > MOST_MARKDOWN_CHARACTERS) break
    rows.push(row)
  }
  const leftOut = check.files.length - (rows.length - 2)
  const table = [
    check.files.length > 0 ? rows.join('\n') : '',
    leftOut > 0 ? `${leftOut} more files are on <${check.url}>.` : '',
  ]
  return `${[...lead, ...table].filter(Boolean).join('\n\n')}\n`
}

export function headline(check: Check, quote: (text: string) => string = printable): string {
  const counts = WORST_FIRST.filter((verdict) => check.counts[verdict] > 0)
    .map((verdict) => `${check.counts[verdict]} ${verdict}`)
    .join(', ')
  const subject = check.branch === null ? check.head.slice(0, 7) : quote(check.branch)
  return `The check of ${subject} ${check.passed ? 'passed' : 'failed'}: ${counts || 'no file changed'}.`
}

function missingLines({ missing_lines: { added, removed }, unclaimed }: CheckedFile): string {
  const named = (numbers: number[], verb: string): string | false =>
    numbers.length > 0 && `${numbers.length === 1 ? 'line' : 'lines'} ${lineRanges(numbers)} ${verb}`
  return [named(added, 'added'), named(removed, 'removed'), unclaimed.includes('drift') && 'drift']
    .filter(Boolean)
    .join('; ')
}

function advice(check: Check, quote: (text: string) => string): string[] {
  if (check.watched) {
    return [
      `This project is only watched. If it were enforced, the check would fail on the files that are unaccounted or edited. See ${check.url}`,
    ]
  }
  if (check.passed) return []
  const unaccounted = check.files.filter((file) => file.verdict === 'unaccounted')
  const [elsewhere] = unaccounted.flatMap((file) => file.run_id ?? [])
  const noRun =
    check.branch === null ? `HEAD is detached: pass ${quote('--branch')} or ${quote('--run')}.` : ''
  return [
    check.runs.length === 0 ? `No run was found for this branch. ${noRun}`.trim() : '',
    unaccounted.length > 0 ? 'No Act made the changes in the unaccounted files.' : '',
    check.counts.edited > 0
      ? 'An Act changed the edited files, but they also hold changes that no Act made.'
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
