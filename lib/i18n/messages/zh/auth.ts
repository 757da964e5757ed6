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
  newPassword: '新密码',
  nameHint: '选填，会显示在你的操作旁。',
  passwordHint: '至少 8 个字符。',
  createAccount: '创建账号',
  setPassword: '设置密码',
  links: {
    first_admin: {
      title: '创建第一位管理员',
      description: '此账号管理项目和成员。链接仅限一次。',
    },
    new_member: {
      title: '加入 Actgate',
      description:
        '你受邀成为{role, select, admin {管理员} reviewer {审核人} other {查看者}}。链接仅限一次。',
    },
    password_reset: {
      title: '设置新密码',
      description: '其他浏览器会退出登录。链接仅限一次。',
    },
    spent: {
      title: '此链接已失效',
      description: '链接已被使用、撤销或已过期，请向管理员索取新链接。如果还没有管理员，请重启 Actgate。',
    },
  },
  signOn: {
    continue: '使用单点登录',
    continueWith: '使用 {name} 登录',
    or: '或',
    notInvited: '该账号不是这里的成员。请让管理员邀请它的邮箱。',
    emailNotVerified: '身份提供方尚未验证你的邮箱。',
    linkedToAnother: '此邮箱已关联身份提供方的另一个账号，请联系管理员。',
    declined: '登录已在身份提供方被取消或拒绝。',
    interrupted: '登录已超时，或是在另一个标签页中发起的，请重试。',
    providerFailed: '单点登录失败。请重试，原因见服务器日志。',
  },
  problems: {
    wrongCredentials: '邮箱或密码不正确。',
    tooManyAttempts: '同时尝试的密码过多，请半分钟后再试。',
    passwordsOff: '密码登录已关闭，请使用单点登录。',
    invalidEmail: '请输入完整的邮箱地址，例如 you@example.com。',
    invalidPassword: '密码须为 8 至 128 个字符。',
    invalidName: '姓名最多 100 个字符。',
    linkSpent: '此链接已被使用、撤销或已过期。',
    unavailable: '服务器未能完成此操作。请重试，原因见服务器日志。',
  },
}
