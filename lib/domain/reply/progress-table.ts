import { LANGUAGES, type Language } from '@/lib/domain/language'
import { type ProgressTask, shortTaskName, TASK_ICONS, taskStatusLabel } from '@/lib/domain/tasks/progress'
import { TASK_STATUSES } from '@/lib/domain/tasks/status'
import { headingKey, isBlank, type Line, type LineRange } from './lines'

export interface ProgressTable extends LineRange {
  /** The cells of each row below the column names. */
  rows: string[][]
}

const HEADING = /^(?:(?:current)?taskprogress|(?:当前|當前)?任[务務][进進]度)$/
const DELIMITER_ROW = /^[\s|:-]+$/
const STATUS_KEYS = new Set(
  TASK_STATUSES.flatMap((status) => LANGUAGES.map((language) => cellKey(taskStatusLabel(status, language)))),
)
const ICONS = new Set(Object.values(TASK_ICONS))

export function findProgressTable(lines: readonly Line[]): ProgressTable | null {
  function ownText(index: number): string | undefined {
    return lines[index]?.verbatim === false ? lines[index].text : undefined
  }
  for (let start = 0; start < lines.length; start += 1) {
    const heading = headingKey(ownText(start) ?? '')
    if (heading === null || !HEADING.test(heading)) continue
    let first = start + 1
    while (isBlank(ownText(first) ?? 'end')) first += 1
    let end = first
    while (ownText(end)?.trimStart().startsWith('|')) end += 1
    if (end - first < 2 || !DELIMITER_ROW.test(ownText(first + 1) ?? '')) continue
    return { start, end, rows: lines.slice(first + 2, end).map((line) => cellsOf(line.text)) }
  }
  return null
}

/** Whether the table has every task, in order, with its true status. The agent may add remarks. */
export function isCurrent(table: ProgressTable, tasks: readonly ProgressTask[], language: Language): boolean {
  if (table.rows.length !== tasks.length) return false
  return tasks.every((task, index) => {
    const [name = '', status = ''] = table.rows[index] ?? []
    const icon = [...ICONS].find((candidate) => name.startsWith(candidate))
    return (
      nameKeys(task).includes(cellKey(name)) &&
      cellKey(status).startsWith(cellKey(taskStatusLabel(task.status, language))) &&
      (icon === undefined || icon === TASK_ICONS[task.status])
    )
  })
}

/** The rows that say more than a task's name and a status, as a list that outlives the stale table. */
export function remarksIn(table: ProgressTable, tasks: readonly ProgressTask[]): string[] {
  const known = new Set([...STATUS_KEYS, '', ...tasks.flatMap(nameKeys)])
  return table.rows
    .filter((cells) => cells.some((cell) => !known.has(cellKey(cell))))
    .map((cells) => `- (${cells.filter((cell) => cell !== '').join(' · ')})`)
}

function nameKeys(task: ProgressTask): string[] {
  return [cellKey(task.name), cellKey(shortTaskName(task.name))]
}

function cellsOf(row: string): string[] {
  const [, ...cells] = row.trim().split(/(?<!\\)\|/)
  return cells.map((cell) => cell.trim())
}

function cellKey(cell: string): string {
  return cell.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase()
}
