import { isBuiltin } from 'node:module'
import { posix } from 'node:path'

/** The index of clients and their descriptors are the lowest layer. A client's other files are part of `cli`. */
const DESCRIPTORS = 'the client descriptors'
const DESCRIPTOR_FILE = /^clients(\/(index|([^/]+\/)?descriptor)(\.ts)?)?$/

/** The texts of the server and what formats them lie below the domain. The rest of `lib/i18n` is the dashboard's. */
const CATALOGS = 'the server catalogs'
const CATALOG_FILE = /^lib\/i18n\/(catalogs\/|messages\/\w+\/server\/|(translate|translation)(\.ts)?$)/

const PURE = ['lib/domain', 'lib/contracts', CATALOGS, DESCRIPTORS]
const BROWSER = ['lib/client', 'lib/i18n', ...PURE]

/** What each layer may import, besides itself. */
const LAYERS: Record<string, string[]> = {
  [DESCRIPTORS]: [],
  // The list of languages imports nothing, so this makes no cycle.
  [CATALOGS]: ['lib/domain/language'],
  'lib/domain': [CATALOGS, DESCRIPTORS],
  'lib/contracts': ['lib/domain', CATALOGS, DESCRIPTORS],
  'lib/i18n': PURE,
  'lib/infra': PURE,
  'lib/agent': PURE,
  sdk: PURE,
  'lib/services': ['lib/infra', 'lib/agent', 'lib/i18n', ...PURE],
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
  const layer = Object.keys(LAYERS).find((folder) => isWithin(placeInLayers(file), [folder]))
  if (!layer) return 'the file is in no layer of scripts/check/import-rules.ts'
  const target = ownPath(file, specifier)
  if (target === null) return whyPackageIsWrong(layer, specifier)
  const client = clientOf(target)
  if (client && client !== clientOf(file) && file !== 'clients/index.ts') {
    return `only clients/index.ts and the files of clients/${client} may import from that folder`
  }
  const allowed = [layer, ...(LAYERS[layer] ?? [])]
  if (target === 'package.json' || isWithin(placeInLayers(target), allowed)) return null
  return `${layer} may import only ${allowed.join(', ')}`
}

function placeInLayers(path: string): string {
  if (DESCRIPTOR_FILE.test(path)) return DESCRIPTORS
  if (CATALOG_FILE.test(path)) return CATALOGS
  return isWithin(path, ['clients']) ? 'cli' : path
}

function clientOf(path: string): string | undefined {
  return /^clients\/([^/]+)\//.exec(path)?.[1]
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
