// Says what is wrong with a field as a sentence, in each language.
import type { z } from 'zod'
import type { Localized } from '@/lib/domain/language'

type Issue = z.core.$ZodIssue

const TYPES: Record<string, Localized> = {
  string: { en: 'text', zh: '文本' },
  number: { en: 'a number', zh: '数字' },
  int: { en: 'a whole number', zh: '整数' },
  boolean: { en: 'true or false', zh: ' true 或 false' },
  array: { en: 'a list', zh: '列表' },
  object: { en: 'an object', zh: '对象' },
}

/** The schemas word their own rules in English, as the end of a sentence. */
const OWN_RULES_IN_CHINESE: Record<string, string> = {
  'must be a letter and up to 39 more letters, digits, hyphens or underscores':
    '必须以字母开头，后面最多跟 39 个字母、数字、连字符或下划线',
  'must name each path once': '中的每个路径只能出现一次',
  'must be a SHA-256 hash in hexadecimal': '必须是十六进制的 SHA-256 哈希值',
  'must be an address that starts with https:// or http://': '必须是以 https:// 或 http:// 开头的地址',
  'must be a whole git object id': '必须是完整的 git 对象 id',
  'must be a git file mode, such as 100644': '必须是 git 文件模式，例如 100644',
  'must be a path from the root of the work tree, as git prints it':
    '必须是从工作区根目录算起的路径，写法与 git 的输出一致',
  'must be hashes of 8 characters, joined': '必须是连在一起的哈希值，每个 8 个字符',
  'must be a date or a time, such as 2026-01-31 or 2026-01-31T09:00:00+08:00':
    '必须是日期或时间，例如 2026-01-31 或 2026-01-31T09:00:00+08:00',
}

export function issueSentence(field: string, issue: Issue): Localized {
  const { en, zh } = predicateOf(issue)
  return { en: `${field} ${en}.`, zh: `${field} ${zh}。` }
}

function predicateOf(issue: Issue): Localized {
  switch (issue.code) {
    case 'unrecognized_keys':
      return { en: 'is not a known field', zh: '不是已知的字段' }
    case 'invalid_type': {
      const type = TYPES[issue.expected] ?? { en: issue.expected, zh: ` ${issue.expected}` }
      return issue.input === undefined
        ? { en: 'is required', zh: '是必填项' }
        : { en: `must be ${type.en}`, zh: `必须是${type.zh}` }
    }
    case 'invalid_value':
      return {
        en: `must be one of: ${issue.values.join(', ')}`,
        zh: `必须是以下之一：${issue.values.join('、')}`,
      }
    case 'too_big':
      return limit(issue.origin, issue.maximum, { en: 'at most', zh: '最多' })
    case 'too_small':
      return issue.minimum === 1 && (issue.origin === 'string' || issue.origin === 'array')
        ? { en: 'must not be empty', zh: '不能为空' }
        : limit(issue.origin, issue.minimum, { en: 'at least', zh: '至少' })
    default: {
      const en = issue.message.startsWith('must ') ? issue.message : 'does not have a valid form'
      return { en, zh: OWN_RULES_IN_CHINESE[en] ?? '的格式不正确' }
    }
  }
}

function limit(origin: string, bound: number | bigint, { en, zh }: Localized): Localized {
  if (origin === 'string') return { en: `must have ${en} ${bound} characters`, zh: `${zh}有 ${bound} 个字符` }
  if (origin === 'array') return { en: `must have ${en} ${bound} items`, zh: `${zh}有 ${bound} 项` }
  return { en: `must be ${en} ${bound}`, zh: `${zh}为 ${bound}` }
}
