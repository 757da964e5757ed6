import type { Language } from '@/lib/domain/language'
import { TASK_TEXT } from '@/lib/i18n/catalogs/tasks'
import { translate } from '@/lib/i18n/translate'
import type { TaskStatus } from './status'

export interface ProgressTask {
  name: string
  status: TaskStatus
  note: string | null
}

export const TASK_ICONS: Readonly<Record<TaskStatus, string>> = {
  not_started: '⏳',
  waiting: '⏳',
  in_progress: '🔄',
  done: '✅',
  cancelled: '❌',
  problem: '⚠️',
}

/** In columns: 60 Latin characters, or 30 Chinese ones. */
const NAME_WIDTH = 60
const WIDE =
  /[\p{Script=Han}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60\uffe0-\uffe6]|\ufe0f/u
// An underscore inside a word is no markup, and `user_id` reads better without a backslash.
const MARKUP = /[\\`*[\]<>|~]|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu

/** The status in words, without its icon. */
export function taskStatusLabel(status: TaskStatus, language: Language): string {
  return translate(TASK_TEXT, language, `statuses.${status}`)
}

export function progressMarkdown(tasks: readonly ProgressTask[], language: Language): string {
  if (tasks.length === 0) return ''
  return [
    translate(TASK_TEXT, language, 'tableHead'),
    ...tasks.map((task) => progressRow(task, language)),
  ].join('\n')
}

/** The name on one line and at most 60 columns wide, the ellipsis included. */
export function shortTaskName(name: string): string {
  const line = oneLine(name)
  if (line.length * 2 <= NAME_WIDTH) return line
  let width = 0
  let kept = ''
  for (const { segment } of new Intl.Segmenter('en', { granularity: 'grapheme' }).segment(line)) {
    width += WIDE.test(segment) ? 2 : 1
    if (width > NAME_WIDTH) return `${kept.trimEnd()}…`
    if (width < NAME_WIDTH) kept += segment
  }
  return line
}

function progressRow(task: ProgressTask, language: Language): string {
  const name = escapeMarkup(shortTaskName(task.name))
  const status = taskStatusLabel(task.status, language)
  const note = escapeMarkup(oneLine(task.note ?? ''))
  const cell = note === '' ? status : translate(TASK_TEXT, language, 'withNote', { status, note })
  return `| ${TASK_ICONS[task.status]} ${name} | ${cell} |`
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
}

function escapeMarkup(text: string): string {
  return text.replace(MARKUP, '\\$&')
}
