import type { Translation } from '@/lib/i18n/translation'
import type { run as source } from '../en/run'

export const run: Translation<typeof source> = {
  breadcrumb: '当前位置',
  sections: '运行的各部分',
  phase: '阶段',
  agent: '智能体',
  branch: '分支',
  started: '开始于',
  events: '{count, number} 条事件',
  mode: {
    label: '模式',
    change: '更改模式：{mode}',
    title: '更改模式',
    description: '模式表示这次运行的用途。只有 implementation 可以改动代码。',
    noDiffs: '不产生变更',
    endsAct: '这会结束当前的 Act，运行将回到 Plan。',
    changed: '模式已改为 {mode}。',
  },
  idle: '目前没有智能体在等待。下一次向它发送提示时，Act 会一并送达。',
  stuck: '设计已被交回 {count, number} 次，可能需要人来重新考虑。',
  drift: '有 {count, number} 个文件在批准范围之外被改动。撤销、批准或认领之前，Act 无法完成。',
  seeChanges: '查看变更',
  swap: {
    offer: '本次运行是在对话被清空后开始的。之前的运行：<link>{title}</link>',
    button: '继续之前的运行',
    done: '从智能体的下一步起，对话将在本次运行中继续。',
    swapped: '对话已切换回 <link>{title}</link>，这里不会再有新进展。',
  },
  returned: {
    title: '已回到 Plan',
    completed: '智能体已完成工作。',
    failed: '智能体报告工作失败。',
    problem: '有任务出现问题，需要人来处理。',
    handoff: 'Execute 发现设计有问题，已交回。',
    new_revision: '智能体提交了新版本，需要重新 Act。',
    new_requirement: '有消息提出了新需求。如果是误判，审核人可以按 Act 继续。',
    revoked: '审核人停止了 Act，或要求修改方案。',
    mode_changed: '审核人更改了模式。',
    expired: 'Act 已超过项目的时限。',
  },
}
