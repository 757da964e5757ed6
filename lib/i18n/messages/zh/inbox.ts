import type { Translation } from '@/lib/i18n/translation'
import type { inbox as source } from '../en/inbox'

export const inbox: Translation<typeof source> = {
  title: '收件箱',
  description: '等待人来处理的事项，等得最久的在前。',
  views: { mine: '与我有关', everyone: '所有人' },
  others: '查看等待他人处理的 {count, number} 项',
  waiting: '等待处理',
  acting: '执行中',
  more: '还有 {count, number} 项，见运行列表',
  clear: {
    title: '没有需要你处理的事项',
    description: '方案、请求、范围追加、交接和问题一到，就会显示在这里。',
  },
  revision: '第 {revision, number} 版',
  paths: '{count, number} 个路径',
  tasks: '{count, number} 项任务',
  newRequirement: '有消息提出了新需求，智能体已暂停。',
  gone: '原来在这里的运行已不再等待。',
  closeGap: '收起空位',
  preview: '阅读方案',
  approvedBy: '{name} 已批准',
  shortcuts: {
    title: '键盘快捷键',
    next: '下一项',
    previous: '上一项',
    open: '打开运行',
    preview: '就地阅读简短方案',
    help: '显示此列表',
  },
}
