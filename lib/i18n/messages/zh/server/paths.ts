import type { Translation } from '@/lib/i18n/translation'
import type { paths as source } from '../../en/server/paths'

export const paths: Translation<typeof source> = {
  tooManyWildcards: '范围内的通配符太多，无法与这些路径匹配。请改为列出文件和目录。',
  faults: {
    empty: '路径 {path} 为空。',
    controlCharacter: '路径 {path} 含有控制字符。',
    absolute: '路径 {path} 是绝对路径，请从仓库根目录写起。',
    outside: '路径 {path} 指向仓库之外。',
    namesNothing: '路径 {path} 没有指向任何文件或目录。',
    spaceAtEdge: '路径 {path} 以空格开头或结尾。',
  },
}
