import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { parseSync } from '@swc/core'
import { whyImportIsWrong } from './import-rules'

interface SyntaxNode {
  type?: string
  source?: { value?: unknown }
  argument?: { value?: unknown }
  callee?: { type?: string; value?: unknown }
  arguments?: { expression: { value?: unknown } }[]
}

function sourceFiles(folder: string): string[] {
  if (!existsSync(folder)) return []
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => `${folder}/${path.replaceAll('\\', '/')}`)
    .filter((path) => /\.tsx?$/.test(path) && !/\.test\.tsx?$|\/(fixtures|generated)\//.test(path))
}

function importedBy(node: SyntaxNode): unknown {
  if (node.type === 'TsImportType') return node.argument?.value
  if (node.callee?.type === 'Import' || node.callee?.value === 'require') {
    return node.arguments?.[0]?.expression.value
  }
  return node.source?.value
}

function importsIn(node: unknown): string[] {
  if (typeof node !== 'object' || node === null) return []
  const specifier = importedBy(node)
  return typeof specifier === 'string' ? [specifier] : Object.values(node).flatMap(importsIn)
}

const files = ['app', 'cli', 'clients', 'components', 'lib', 'sdk'].flatMap(sourceFiles)
for (const file of files) {
  const tree = parseSync(readFileSync(file, 'utf8'), { syntax: 'typescript', tsx: file.endsWith('.tsx') })
  for (const specifier of importsIn(tree)) {
    const reason = whyImportIsWrong(file, specifier)
    if (reason === null) continue
    console.error(`${file} → ${specifier}: ${reason}`)
    process.exitCode = 1
  }
}
if (!process.exitCode) console.log(`Every import in ${files.length} files goes the right way.`)
