import type { Translation } from '@/lib/i18n/translation'
import type { requests as source } from '../en/requests'

export const requests: Translation<typeof source> = {
  title: { command: '智能体请求运行这条命令', tool: '智能体请求使用这个工具' },
  folder: '目录',
  root: '仓库根目录',
  reason: '理由',
  masked: '命令中的密钥在此处已遮盖，智能体运行时使用真实的值。',
  anyInput: '传给工具的内容由智能体决定。',
  allow: { once: '允许一次', run: '本次运行都允许', no: '拒绝' },
  done: { once: '已允许一次', run: '本次运行内均已允许', no: '已拒绝' },
  rule: {
    open: '始终允许…',
    title: '始终允许此操作',
    description: '此后 {project} 中的所有智能体都无需请求即可执行。可以在设置中删除这条规则。',
    pattern: '规则',
    commandHelp: '末尾的 * 代表后续的任意参数，但不包括 --force 这类危害更大的操作。',
    toolHelp: '* 代表名称中的任意部分。',
    submit: '保存规则并允许',
    done: '已为 {project} 添加规则',
  },
}
