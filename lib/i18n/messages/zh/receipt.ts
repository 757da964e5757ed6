import type { Translation } from '@/lib/i18n/translation'
import type { receipt as source } from '../en/receipt'

export const receipt: Translation<typeof source> = {
  title: '回执',
  plan: '方案',
  approvedBy: '批准人',
  approval:
    '第 {number, number} 次 Act，第 {revision, number} 版{via, select, follow_up {，属于后续请求} standing_approval {，依据长期批准} other {}}',
  netChange: '净变更',
  files: '{count, plural, =0 {没有文件被改动} other {# 个文件}}',
  more: '另有 {count, number} 个',
  untouched: '列入方案但未改动：',
  seeDiff: '查看差异',
  download: '下载补丁',
  undone: '{name} 撤销了这次运行的改动',
  tasks: '任务',
  tasksDone:
    '共 {count, number} 项，已完成 {done, number} 项{unverified, plural, =0 {} other {，其中 # 项未验证}}',
  tests: '测试',
  noTests: '没有记录到测试命令。',
  outcome: { passed: '通过', failed: '失败，退出码 {code}', unknown: '结果未知' },
  drift: '漂移',
  driftOpen: '{count, number} 个文件的漂移尚未关闭',
  driftClosed: '{count, number} 个文件的漂移已关闭',
  requests: '申请',
  request:
    '{status, select, pending {等待中} allowed {已允许} used {已允许} denied {已拒绝} refused {未受理} other {已撤回}}',
  branch: {
    label: '分支',
    lastCommit: '最后一次提交：',
    copyMerge: '复制合并命令',
    behind: '该分支缺少这次运行最近的提交，它们保存在 <code>{ref}</code>。下面的命令会全部合并。',
    diverged:
      '该分支已分叉：有人在上面做了自己的提交。这次运行的其余提交在 <code>{ref}</code>。下面的命令会合并两者。',
    missing: '仓库里没有这个分支。这次运行的最后一次提交是 <code>{ref}</code>。',
  },
  undo: '撤销',
  copyUndo: '复制撤销命令',
  undoHelp: '请在仓库中运行。它会先列出将要改动的文件并征求确认，别人的修改会保留。',
  revert: {
    submit: '添加提交',
    undo: {
      button: '撤销',
      title: '撤销这次运行的提交？',
      description: '这会在 {branch} 上添加一次提交，还原它们的全部改动，不会改写历史。',
    },
    redo: {
      button: '取消撤销',
      title: '恢复这次运行的提交？',
      description: '这会在 {branch} 上添加一次提交，重新应用它们的改动。',
    },
  },
}
