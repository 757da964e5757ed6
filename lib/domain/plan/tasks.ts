import { plainText } from '@/lib/domain/markdown/inline'
import { type Block, BOLD_LEVEL, type Heading, type Table } from './blocks'
import { saysSomething } from './content'
import { foldWords, wordsOf } from './labels'

/** The names of the column that holds the task, the likeliest first. */
const TASK_COLUMNS = [
  /^(?:(?:sub ?)?tasks?(?: (?:name|title))?|(?:子|具体)?任务(?:名称|名|项)?)$/,
  /^(?:task (?:description|details?)|work items?|任务(?:内容|描述|说明)|工作(?:项|内容)?|事项)$/,
  /^(?:steps?|name|title|items?|(?:实施|执行)?步骤(?:名称)?|名称)$/,
  /^(?:actions?|what(?: to do)?|work|activity|to ?do|(?:具体|主要|实施)?(?:内容|操作|动作)|做什么)$/,
  /^(?:description|details?|changes?|summary|deliverables?|描述|说明|(?:修改|改动)(?:内容)?)$/,
]
const OTHER_COLUMN =
  /^(?:no|nr|num|number|(?:task |step )?id|order|status|state|progress|done|owner|assignee|who|responsible|priority|estimate|effort|time|duration|eta|due|depends on|dependencies)$|序号|编号|顺序|状态|进度|负责|责任人|执行[人者]|优先级|工时|耗时|时间|依赖/
const LAST_RESORT_COLUMN =
  /^(?:phase|stage|files?|paths?|notes?|check|verification|阶段|(?:涉及)?文件|备注|验证|验收标准)$/
const NUMBER =
  /^(?:(?:step|task|phase|stage|步骤|任务|阶段|第|[a-z]{1,2}) ?)?[\d一二三四五六七八九十][\d 一二三四五六七八九十]*(?:[a-z]|步|阶段)?$|^[a-z]?$|^[ivx]+$/
const STATUS =
  /^(?:not started|pending|waiting|in progress|done|completed|cancell?ed|未开始|待开始|等待中|进行中|已完成|已取消|出现问题)$/
const ICON = String.raw`[\p{Extended_Pictographic}\u2610-\u2612\u2713\u2717○●◯\uFE0F\u200D\s]`
const LEADING_ORNAMENTS = new RegExp(
  String.raw`^(?:${ICON}|(?:- )?\[[ xX]\]|\d\uFE0F?\u20E3|\d{1,3}(?:[.)] |、))+`,
  'u',
)
const TRAILING_ICONS = new RegExp(`(?<!${ICON})${ICON}+$`, 'u')
const SAMPLED_ROWS = 20
const CANDIDATE_COLUMNS = 20

const NUMBERED =
  /^(?:(?:step|task|phase|stage|步骤|任务|阶段) ?[\d一二三四五六七八九十]+(?:\.\d+)*|第[\d一二三四五六七八九十]+(?:步|阶段)|\d{1,3}(?:\.\d+)*(?=[.):：、]| )|[一二三四五六七八九十]+、)[\s.):：、—–-]*/i
const CHECKBOX = /^\[[ xX]\]\s/
const LONGEST_NAME = 200

/**
 * The names of the tasks in a plan's steps, in order. The first form that gives any names is used: a table, numbered headings,
 * a numbered list or checklist, numbered lines, or any list. So bullets under a numbered heading are not tasks.
 */
export function tasksIn(blocks: readonly Block[]): string[] {
  const forms = [
    () => blocks.flatMap((block) => (block.kind === 'table' ? tasksOfTable(block) : [])),
    () => numberedHeadingsIn(blocks),
    () =>
      outermost(
        blocks.filter((block) => block.item === 'numbered' || (block.item && CHECKBOX.test(textOf(block)))),
      ),
    () => blocks.flatMap((block) => (block.kind === 'paragraph' && !block.item ? numbered(block.lines) : [])),
    () => outermost(blocks.filter((block) => block.item)),
  ]
  for (const form of forms) {
    const names = form()
    if (names.length > 0) return names
  }
  return []
}

export function numberedHeadingsIn(blocks: readonly Block[]): string[] {
  const headings = blocks.filter(
    (block): block is Heading =>
      block.kind === 'heading' && block.depth === 0 && numbered([block.text]).length > 0,
  )
  const level = headings.reduce((highest, heading) => Math.min(highest, heading.level), BOLD_LEVEL)
  return numbered(headings.filter((heading) => heading.level === level).map(({ text }) => text))
}

function numbered(lines: readonly string[]): string[] {
  const texts = lines.map(plainText).filter((text) => NUMBERED.test(text))
  return texts.map((text) => shortened(text.replace(NUMBERED, '') || text)).filter(isName)
}

function outermost(items: readonly Block[]): string[] {
  const depth = items.reduce((least, item) => Math.min(least, item.depth), Infinity)
  return items
    .filter((item) => item.depth === depth)
    .map((item) => shortened(taskName(textOf(item))))
    .filter(isName)
}

function textOf(block: Block): string {
  if (block.kind === 'heading') return block.text
  return block.kind === 'paragraph' ? block.lines.join(' ') : ''
}

/** Cuts a task's name to `LONGEST_NAME` characters. The full text remains in the plan. */
export function shortened(name: string): string {
  const characters = [...name.slice(0, 2 * LONGEST_NAME + 2)]
  return characters.length > LONGEST_NAME ? `${characters.slice(0, LONGEST_NAME - 1).join('')}…` : name
}

function tasksOfTable(table: Table): string[] {
  const column = taskColumn(table)
  if (column === undefined) return []
  return table.rows.map((row) => taskName(row[column] ?? '')).filter(isName)
}

function taskName(cell: string): string {
  return plainText(cell).replace(LEADING_ORNAMENTS, '').replace(TRAILING_ICONS, '')
}

function isName(name: string): boolean {
  return saysSomething(name)
}

function taskColumn({ header, rows }: Table): number | undefined {
  const sample = rows.slice(0, SAMPLED_ROWS)
  const columns = header
    .slice(0, CANDIDATE_COLUMNS)
    .map((cell, index) => ({ index, label: wordsOf(foldWords(plainText(cell))) }))
    .filter(({ label }) => !OTHER_COLUMN.test(label))
    .map(({ index, label }) => ({ index, rank: rankOf(label) }))
    .sort((left, right) => left.rank - right.rank)
  // A column called "Step" or "Task" often holds only a number, and the name stands beside it.
  const named = columns.find(({ index }) => !holdsOnlyMarks(sample.map((row) => row[index] ?? '')))
  return (named ?? columns.find(({ rank }) => rank === 0))?.index
}

function rankOf(label: string): number {
  const rank = TASK_COLUMNS.findIndex((names) => names.test(label))
  if (rank !== -1) return rank
  return TASK_COLUMNS.length + (LAST_RESORT_COLUMN.test(label) ? 1 : 0)
}

function holdsOnlyMarks(cells: readonly string[]): boolean {
  const values = cells.filter((cell) => cell !== '').map((cell) => wordsOf(foldWords(cell)))
  const marks = values.filter((words) => NUMBER.test(words) || STATUS.test(words))
  return marks.length * 2 > values.length
}
