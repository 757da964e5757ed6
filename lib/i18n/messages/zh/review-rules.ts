import type { Translation } from '@/lib/i18n/translation'
import type { reviewRules as source } from '../en/review-rules'

export const reviewRules: Translation<typeof source> = {
  title: '审核规则',
  description: '需要特定人员批准的路径。只要 Act 可能触及这些路径（包括通过目录或通配符），规则就会生效。',
  none: '没有审核规则',
  noneHelp: '可以为数据库迁移、CI 或登录代码添加一条。',
  add: '添加审核规则',
  edit: '编辑审核规则',
  editNamed: '编辑 {paths} 的审核规则',
  remove: '移除',
  removeNamed: '移除 {paths} 的审核规则',
  removeTitle: '移除这条审核规则？',
  needs: '需要 {count, number} 人批准：{reviewers}',
  anyone: '任意审核人',
  strangers: '这些人不是审核人或管理员，无法批准：{emails}',
  paths: '路径',
  pathsHelp: '每行一个，从仓库根目录写起，例如 db/migrations/。不含斜杠的名称（如 *.sql）在所有目录中生效。',
  reviewers: '审核人',
  reviewersHelp: '填写邮箱地址。留空表示任意审核人。',
  approvals: '所需批准人数',
  import: {
    open: '导入 CODEOWNERS',
    description: '规则会叠加：一个路径匹配多行时，每一行都需要有一位负责人批准。',
    file: '文件内容',
    handleHelp: '它所代表的邮箱地址。留空则忽略。',
    skipped: '有 {count, number} 行无法写成规则，已忽略：第 {lines} 行。',
    submit: '{count, plural, =0 {添加规则} other {添加 # 条规则}}',
  },
}
