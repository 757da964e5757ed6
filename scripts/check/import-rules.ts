import { isBuiltin } from 'node:module'
import { posix } from 'node:path'

const PURE = ['lib/domain', 'lib/contracts']
const BROWSER = ['lib/client', 'lib/i18n', ...PURE]

/** What each layer may import, besides itself. */
const LAYERS: Record<string, string[]> = {
  'lib/domain': [],
  'lib/contracts': ['lib/domain'],
  'lib/i18n': PURE,
  'lib/infra': PURE,
  'lib/agent': PURE,
  sdk: PURE,
  'lib/services': ['lib/infra', 'lib/agent', ...PURE],
  'lib/transport': ['lib/services', 'lib/infra', 'lib/agent', 'lib/i18n', ...PURE],
  'lib/client': ['lib/transport/actions', 'lib/i18n', ...PURE],
  components: ['lib/transport/actions', ...BROWSER],
  app: ['components', 'lib/transport', 'lib/services', ...BROWSER],
  cli: ['sdk', 'lib/transport', 'lib/services', 'lib/infra', 'lib/agent', ...PURE],
}

const FRAMEWORKS = ['next', 'next-intl', 'react', 'react-dom']
const DRIVERS = ['@prisma', 'better-auth', 'libsql', 'pg', 'pino']
const PURE_BUILTINS = ['buffer', 'crypto', 'path', 'util']

/** Why this file may not have this import, or null if it may. */
export function whyImportIsWrong(file: string, specifier: string): string | null {
  const layer = Object.keys(LAYERS).find((folder) => isWithin(file, [folder]))
  if (!layer) return 'the file is in no layer of scripts/check/import-rules.ts'
  const target = ownPath(file, specifier)
  if (target === null) return whyPackageIsWrong(layer, specifier)
  const allowed = [layer, ...(LAYERS[layer] ?? [])]
  if (target === 'package.json' || isWithin(target, allowed)) return null
  return `${layer} may import only ${allowed.join(', ')}`
}

function whyPackageIsWrong(layer: string, specifier: string): string | null {
  const pure = PURE.includes(layer)
  if (pure && isBuiltin(specifier) && !isWithin(specifier.replace(/^node:/, ''), PURE_BUILTINS)) {
    return `${layer} does no I/O`
  }
  if (pure && isWithin(specifier, DRIVERS)) return `${layer} knows no driver`
  if ((pure || layer === 'lib/services' || layer === 'lib/infra') && isWithin(specifier, FRAMEWORKS)) {
    return `${layer} knows neither Next nor React`
  }
  return null
}

function ownPath(file: string, specifier: string): string | null {
  if (specifier.startsWith('@/')) return posix.normalize(specifier.slice(2))
  return specifier.startsWith('.') ? posix.join(posix.dirname(file), specifier) : null
}

function isWithin(path: string, folders: string[]): boolean {
  return folders.some((folder) => path === folder || path.startsWith(`${folder}/`))
}
