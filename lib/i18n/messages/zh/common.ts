import type { Translation } from '@/lib/i18n/translation'
import type { common as source } from '../en/common'

export const common: Translation<typeof source> = {
  cancel: '取消',
  close: '关闭',
  save: '保存',
  copy: '复制',
  copied: '已复制',
  copyFailed: '浏览器不允许复制。',
  loading: '加载中…',
  retry: '重试',
  loadMore: '加载更多',
  justNow: '刚刚',
  notifications: '通知',
  loadFailed: '加载失败',
  duration: {
    seconds: '{seconds}秒',
    minutes: '{minutes}分{seconds}秒',
    hours: '{hours}小时{minutes}分',
    days: '{days}天{hours}小时',
  },
  phase: {
    plan: 'Plan',
    act: 'Act',
  },
  role: {
    admin: '管理员',
    reviewer: '审核人',
    viewer: '查看者',
  },
  masked: '你的文字中有一部分像是密钥，所有人（包括智能体）看到的都是 [masked]。',
  errors: {
    unreachable: '服务器没有响应，请稍后重试。',
    unauthorized: '你已退出登录，请重新登录后继续。',
  },
}
