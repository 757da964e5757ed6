import type { Translation } from '@/lib/i18n/translation'
import type { shell as source } from '../en/shell'

export const shell: Translation<typeof source> = {
  navigation: '主导航',
  skip: '跳到正文',
  account: '账户与偏好',
  preferences: '主题与语言',
  language: '语言',
  signOut: '退出登录',
  theme: {
    title: '主题',
    system: '跟随系统',
    light: '浅色',
    dark: '深色',
  },
  notFound: {
    title: '页面不存在',
    description: '地址可能有误，也可能属于另一台 Actgate 服务器。',
    action: '返回收件箱',
  },
  error: {
    title: '页面无法显示',
    description: '没有任何内容被改动。如果再次出现，可在服务器日志中查看原因。',
  },
  connection: {
    connecting: '连接中…',
    live: '实时',
    offline: '已断开',
    signed_out: '已断开',
  },
  moved: '页面在你的指针下发生了变化，所以这次点击没有批准任何内容。请重新查看后再按。',
  offline: '无法连接服务器。恢复后本页会自动更新，草稿不会丢失。',
  signedOut: '你已退出登录，草稿不会丢失。<link>重新登录</link>',
}
