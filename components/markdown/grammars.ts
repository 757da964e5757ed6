import type { LanguageInput } from 'shiki/core'

export interface Grammar {
  name: string
  aliases: string[]
  load: LanguageInput
}

const GRAMMARS: Grammar[] = [
  { name: 'c', aliases: ['h', 'cpp', 'c++'], load: () => import('shiki/langs/c.mjs') },
  { name: 'csharp', aliases: ['cs', 'c#'], load: () => import('shiki/langs/csharp.mjs') },
  { name: 'css', aliases: [], load: () => import('shiki/langs/css.mjs') },
  { name: 'diff', aliases: ['patch'], load: () => import('shiki/langs/diff.mjs') },
  { name: 'docker', aliases: ['dockerfile'], load: () => import('shiki/langs/docker.mjs') },
  { name: 'go', aliases: ['golang'], load: () => import('shiki/langs/go.mjs') },
  { name: 'graphql', aliases: [], load: () => import('shiki/langs/graphql.mjs') },
  { name: 'html', aliases: ['vue', 'svelte'], load: () => import('shiki/langs/html.mjs') },
  { name: 'ini', aliases: [], load: () => import('shiki/langs/ini.mjs') },
  { name: 'java', aliases: [], load: () => import('shiki/langs/java.mjs') },
  { name: 'jsonc', aliases: ['json', 'json5'], load: () => import('shiki/langs/jsonc.mjs') },
  { name: 'kotlin', aliases: ['kt'], load: () => import('shiki/langs/kotlin.mjs') },
  { name: 'php', aliases: [], load: () => import('shiki/langs/php.mjs') },
  { name: 'prisma', aliases: [], load: () => import('shiki/langs/prisma.mjs') },
  { name: 'proto', aliases: ['protobuf'], load: () => import('shiki/langs/proto.mjs') },
  { name: 'python', aliases: ['py'], load: () => import('shiki/langs/python.mjs') },
  { name: 'ruby', aliases: ['rb'], load: () => import('shiki/langs/ruby.mjs') },
  { name: 'rust', aliases: ['rs'], load: () => import('shiki/langs/rust.mjs') },
  {
    name: 'shellscript',
    aliases: ['sh', 'bash', 'shell', 'zsh', 'console'],
    load: () => import('shiki/langs/shellscript.mjs'),
  },
  { name: 'sql', aliases: [], load: () => import('shiki/langs/sql.mjs') },
  { name: 'swift', aliases: [], load: () => import('shiki/langs/swift.mjs') },
  { name: 'toml', aliases: [], load: () => import('shiki/langs/toml.mjs') },
  { name: 'tsx', aliases: ['jsx', 'js', 'javascript', 'mjs'], load: () => import('shiki/langs/tsx.mjs') },
  { name: 'typescript', aliases: ['ts'], load: () => import('shiki/langs/typescript.mjs') },
  { name: 'xml', aliases: [], load: () => import('shiki/langs/xml.mjs') },
  { name: 'yaml', aliases: ['yml'], load: () => import('shiki/langs/yaml.mjs') },
]

export function grammarFor(language: string): Grammar | undefined {
  return GRAMMARS.find(({ name, aliases }) => name === language || aliases.includes(language))
}
