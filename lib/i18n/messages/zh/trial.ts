import type { Translation } from '@/lib/i18n/translation'
import type { trial as source } from '../en/trial'

export const trial: Translation<typeof source> = {
  title: '强制执行时会拦下什么',
  notice: '本项目只作观察，智能体无需 Act 即可改动文件。',
  seeReport: '查看强制执行时会拦下什么',
  watching: '本项目只作观察，所以这些调用都被放行了。',
  enforcing: '本项目已强制执行。这些调用来自此前只作观察的阶段。',
  enforce: '开始强制执行',
  enforceTitle: '对本项目强制执行？',
  enforceHelp:
    '从下一次调用起，智能体需要 Act 才能改动文件。未经 Act 的改动将无法通过检查，所以请先合并或认领尚未合并的分支。',
  figures: {
    runs: '需要审核的运行',
    without_act: '没有 Act 的调用',
    outside_scope: '超出获批路径的调用',
    sandboxed: '会进入沙箱的命令',
  },
  partial: '这段时间的调用超过了单份报告的上限，只统计了最新的部分。',
  none: '强制执行不会拦下任何调用',
  noneHelp: '智能体在只作观察的项目中工作时，相关调用会出现在这里。',
  savings: '最能减少打断的设置',
  savingsHelp: '只添加你每次都会批准的内容。',
  noSavings: '没有哪条规则或长期批准能放行这些调用。',
  rule: '始终允许它，可以放行 {count, number} 次调用',
  standing: '最多 {files, number} 个文件的长期批准，可以省去 {count, number} 次审核',
  add: '添加',
  addNamed: '添加 {subject}',
  added: '已添加到策略。',
  stopped: '具体调用（按次数排序）',
  codes: { act_required: '没有 Act', scope_violation: '超出路径' },
  times: '{count, number} 次',
}
