import type { Translation } from '@/lib/i18n/translation'
import type { approvals as source } from '../en/approvals'

export const approvals: Translation<typeof source> = {
  title: '批准情况',
  given: '{name} 已批准',
  youGave: '你已批准',
  without: '不含 {paths}',
  also: '另外接受 {paths}',
  blocked: '{name} 要求修改。在其批准或智能体修订方案之前，不能进入 Act',
  anyone: '需要任意 {count, number} 位审核人批准',
  anyoneMore: '还需要任意 {count, number} 位审核人批准',
  youBlock: '你要求了修改。在你批准或智能体修订方案之前，不能进入 Act',
  ofAll: '需要 {names} 批准',
  ofSome: '需要 {names} 中的 {count, number} 位批准',
  forPaths: '涉及 {paths}',
  unable: '{email}（无法在此审核）',
  enough: '现有的批准已经足够，请再按一次 Act。',
  recorded: '你的批准已记录，Act 还需要其他人批准。',
  count: '已有 {count, number} 人批准',
  asked: '已请 {names} 审核',
  ask: {
    open: '请人审核',
    title: '请同事审核',
    description: '本次运行会出现在对方的收件箱中。如果对方开启了通知，还会收到提醒。',
    reviewer: '审核人',
    submit: '发出请求',
    done: '已请 {name} 审核。',
    nobody: '没有其他人可以批准本次运行。',
  },
}
