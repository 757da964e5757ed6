import type { Translation } from '@/lib/i18n/translation'
import type { progress as source } from '../en/progress'

export const progress: Translation<typeof source> = {
  title: '进度',
  task: '任务',
  status: '状态',
  done: '已完成 {done, number}/{total, number}',
  working: '工作',
  waiting: '等待',
  worked: '工作 {duration}',
  waited: '等待 {duration}',
  copy: '复制为 Markdown',
  evidence: '证据（{count, number}）',
  failed: '失败（{code}）',
  failedCommands: '{count, number} 条命令失败',
  unverified: '未验证',
  unverifiedHelp: '未验证：已标记完成，但进行期间没有记录到任何变更或命令（读取和失败的命令不算）。',
  empty: {
    title: '还没有任务',
    description: '方案中实施计划表的各行会显示在这里。',
  },
}
