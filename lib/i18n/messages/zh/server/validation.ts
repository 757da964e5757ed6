import type { Translation } from '@/lib/i18n/translation'
import type { validation as source } from '../../en/server/validation'

export const validation: Translation<typeof source> = {
  types: {
    string: '文本',
    number: '数字',
    int: '整数',
    boolean: ' true 或 false',
    array: '列表',
    object: '对象',
    other: ' {name}',
  },
  misnamedField: '{field} 不是已知的字段，应为 {name}。',
  sentence: '{field} {problem}。',
  problems: {
    unknownField: '不是已知的字段',
    required: '是必填项',
    wrongType: '必须是{type}',
    notOneOf: '必须是以下之一：{values}',
    empty: '不能为空',
    invalidForm: '的格式不正确',
    tooBig:
      '{origin, select, string {最多有 {bound} 个字符} array {最多有 {bound} 项} other {最多为 {bound}}}',
    tooSmall:
      '{origin, select, string {至少有 {bound} 个字符} array {至少有 {bound} 项} other {至少为 {bound}}}',
  },
  rules: {
    modeId: '必须以字母开头，后面最多跟 39 个字母、数字、连字符或下划线',
    distinctPaths: '中的每个路径只能出现一次',
    sha256: '必须是十六进制的 SHA-256 哈希值',
    httpAddress: '必须是以 https:// 或 http:// 开头的地址',
    gitObjectId: '必须是完整的 git 对象 id',
    gitFileMode: '必须是 git 文件模式，例如 100644',
    workTreePath: '必须是从工作区根目录算起的路径，写法与 git 的输出一致',
    lineHashes: '必须是连在一起的哈希值，每个 8 个字符',
    dateOrTime: '必须是日期或时间，例如 2026-01-31 或 2026-01-31T09:00:00+08:00',
  },
  tooLarge: {
    body: '内容过大，最多 {mebibytes} MiB。',
    check: '内容过大，最多 {mebibytes} MiB。',
    command: '内容过大，最多 {mebibytes} MiB。',
    patch: '内容过大，最多 {mebibytes} MiB。',
    plan: '内容过大，最多 {mebibytes} MiB。',
    undo: '内容过大，最多 {mebibytes} MiB。',
  },
}
