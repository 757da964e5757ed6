import type { Translation } from '@/lib/i18n/translation'
import type { tasks as source } from '../../en/server/tasks'

export const tasks: Translation<typeof source> = {
  statuses: {
    not_started: '未开始',
    waiting: '等待中',
    in_progress: '进行中',
    done: '已完成',
    cancelled: '已取消',
    problem: '出现问题',
  },
  tableHead: '## 当前任务进度\n\n| 任务 | 状态 |\n| --- | --- |',
  withNote: '{status}（{note}）',
}
