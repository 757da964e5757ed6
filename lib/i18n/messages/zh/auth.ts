import type { Translation } from '@/lib/i18n/translation'
import type { auth as source } from '../en/auth'

export const auth: Translation<typeof source> = {
  title: '登录',
  description: '智能体制定计划，由你决定何时执行。',
  email: '邮箱',
  password: '密码',
  name: '姓名',
  noMembers: {
    title: '还没有任何账号',
    description: '请打开 Actgate 启动时输出的一次性链接，创建第一位管理员。',
  },
  firstAdmin: {
    title: '创建第一位管理员',
    description: '此账号管理项目和成员。链接仅限一次。',
    nameHint: '选填，会显示在你批准的计划旁。',
    passwordHint: '至少 8 个字符。',
    submit: '创建账号',
  },
  spentLink: {
    title: '此链接已失效',
    description: '链接已被使用或已过期。如果还没有账号，请重启 Actgate 获取新链接。',
  },
  problems: {
    wrongCredentials: '邮箱或密码不正确。',
    tooManyAttempts: '尝试次数过多，请五分钟后再试。',
    invalidEmail: '请输入完整的邮箱地址，例如 you@example.com。',
    invalidPassword: '密码须为 8 至 128 个字符。',
    invalidName: '姓名最多 100 个字符。',
    linkSpent: '此链接已被使用或已过期。',
    unavailable: '服务器未能完成此操作。请重试，原因见服务器日志。',
  },
}
