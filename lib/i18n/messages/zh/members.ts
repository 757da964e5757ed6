import type { Translation } from '@/lib/i18n/translation'
import type { members as source } from '../en/members'

export const members: Translation<typeof source> = {
  title: '成员',
  description: '角色对全部项目生效。',
  you: '（你）',
  singleSignOn: '单点登录',
  manage: '管理 {email}',
  email: '邮箱',
  role: '角色',
  roleHelp: {
    admin: '拥有审核人的全部权限，并管理项目、策略、模式和成员。',
    reviewer: '可以按下 Act、审核计划、停止运行和接入智能体。',
    viewer: '可以查看并导出运行和审计记录。',
  },
  changeRole: '更改角色',
  onlyAdmin: '这是唯一的管理员。请先将另一位成员设为管理员。',
  cannotUndo: '这是你自己的账号，只有其他管理员才能恢复。',
  invite: '邀请成员',
  invitation: {
    help: '不会发送邮件，请自行转交链接。',
    create: '创建链接',
    created: '请复制邀请链接',
    send: '请私下发给 {email}。链接 7 天内有效，仅限一次，且不会再次显示。',
  },
  reset: {
    action: '重置密码',
    help: '你会得到一个为 {email} 设置新密码的链接。使用后，其他已登录的浏览器都会退出；在此之前一切不变。',
    addsPassword: '此成员使用单点登录。设置密码后，无需经过身份提供方也能登录。',
    create: '创建链接',
    created: '请复制重置链接',
    send: '请私下发给 {email}。链接一天内有效，仅限一次，且不会再次显示。',
  },
  remove: {
    action: '移除成员',
    help: '{email} 会立即退出登录，其令牌和智能体随即失效。记录中仍保留其姓名。',
    confirm: '移除',
  },
  links: {
    title: '未使用的链接',
    description: '链接丢失时，新建一个即可替换。',
    new_member: '受邀成为{role}',
    password_reset: '重置密码',
    expires: '<time></time>过期',
    revoke: '撤销',
    revokeFor: '撤销 {email} 的链接',
  },
  password: {
    title: '密码',
    description: '当前登录账号为 {email}。',
    none: '你通过身份提供方登录，在这里没有密码。',
    current: '当前密码',
    wrong: '当前密码不正确。',
    submit: '修改密码',
    effect: '修改后，其他浏览器会退出登录。你的令牌不受影响。',
    changed: '密码已修改。',
  },
}
