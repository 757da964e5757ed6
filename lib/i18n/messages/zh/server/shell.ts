import type { Translation } from '@/lib/i18n/translation'
import type { shell as source } from '../../en/server/shell'

export const shell: Translation<typeof source> = {
  tooLarge: '命令超过了 1 MiB。',
  tooDeep: '命令的嵌套超过了 {limit} 层。',
  commandRequired: 'kind 为 shell 时，command 是必填项。',
}
