import type { Translation } from '@/lib/i18n/translation'
import type { runs as source } from '../en/runs'

export const runs: Translation<typeof source> = {
  title: '运行',
  description: '智能体的每一项工作，最新的在前。',
  status: {
    working: '执行中',
    idle: '已批准，智能体空闲',
    review: '待审核',
    amendment: '范围追加',
    handoff: '交接',
    problem: '出现问题',
    new_requirement: '新需求',
    changes_requested: '已要求修改',
    incomplete: '方案不完整',
    completed: '已完成',
    failed: '已失败',
    revoked: '已停止',
    expired: 'Act 已过期',
    planning: '规划中',
  },
  stuck: '已卡住',
  violations: '{count, number} 次违规',
  filters: {
    search: '搜索运行',
    placeholder: '按标题、分支或 ID 搜索',
    project: '项目',
    anyProject: '全部项目',
    mode: '模式',
    anyMode: '全部模式',
    phase: '阶段',
    anyPhase: '全部阶段',
    waiting: '等待事项',
    anyWaiting: '全部状态',
    showEmpty: '显示没有方案和变更的运行',
    clear: '清除筛选',
  },
  noMatch: {
    title: '没有符合条件的运行',
    description: '换个关键词，或减少筛选条件。',
  },
  onlyEmpty: {
    title: '还没有带方案或变更的运行',
    description: '仅有问答的对话默认不显示。',
    action: '显示它们',
  },
  start: {
    title: '还没有智能体接入',
    description: '智能体从 Plan 开始，不能改动任何内容。它的方案会送到这里，你按下 Act 之后它才能写入。',
    demo: '先看演示',
    demoHelp: '一个脚本智能体会为临时仓库提交方案，然后等待你的 Act。',
    connect: '接入你的智能体',
    connectHelp:
      '在你的仓库中运行。也可以换成 <code>codex</code>、<code>opencode</code>、<code>gemini-cli</code> 或 <code>dsh</code>。',
    clone: '从源码目录运行，无需安装',
    copy: '复制 {command}',
  },
}
