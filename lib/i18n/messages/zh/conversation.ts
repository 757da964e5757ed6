import type { Translation } from '@/lib/i18n/translation'
import type { conversation as source } from '../en/conversation'

export const conversation: Translation<typeof source> = {
  title: '对话',
  earlier: '显示更早的内容',
  empty: {
    title: '还没有对话',
    description: '消息、审核意见和智能体的回复会显示在这里。',
  },
  terminalUser: '用户',
  fromTerminal: '来自 {name} 的终端',
  commented: '评论了第 {revision, number} 版',
  requestedChanges: '要求修改第 {revision, number} 版',
  approved:
    '{via, select, follow_up {此前已允许这次后续改动} standing_approval {的长期批准覆盖了第 {revision, number} 版} other {批准了第 {revision, number} 版}}',
  refused: '的 Act 被拒绝',
  completed: '完成了工作',
  failed: '报告了失败',
  matched: '因“{word}”被识别为新需求',
  showAll: '展开全部',
  showLess: '收起',
  repairs: {
    header_missing: '已补上模式标题',
    header_wrong: '已更正模式标题',
    header_misplaced: '已移动模式标题',
    order_wrong: '已调整顺序',
    progress_missing: '已补上进度表',
    progress_stale: '已更新进度表',
    plan_missing: '已补上方案',
    language_flagged: '未使用项目语言',
  },
  composer: {
    label: '给智能体的消息',
    placeholder: '给智能体留言…',
    send: '发送',
    approve: '批准第 {revision, number} 版',
    actHint: '只输入 Act 即批准第 {revision, number} 版。',
    actingHint: '提出新需求会使运行回到 Plan。',
    unreadHint: '请先在“方案”标签页阅读第 {revision, number} 版，再 Act。',
    staleHint: '已有更新的版本，请先在方案中阅读再 Act。',
  },
}
