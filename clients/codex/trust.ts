// Codex skips a hook without a word unless the user's configuration holds the hook's hash.

import { basename, dirname, join } from 'node:path'
import canonicalize from 'canonicalize'
import { listAt, valueAt } from '@/cli/connect/files/text'
import type { InstalledHook } from '@/cli/connect/hooks'
import { isOnPath } from '@/cli/connect/installed-clients'
import { realPath } from '@/cli/connection/checkout'
import { type Finding, failed, passed, unchecked } from '@/cli/doctor/finding'
import { askOverStdio } from '@/cli/doctor/process'
import { sha256 } from '@/lib/domain/tape/chain'
import { version } from '@/package.json'

export function trustKey(hooksFile: string, { event, group, index }: InstalledHook): string {
  const file = join(realPath(dirname(hooksFile)), basename(hooksFile))
  return `${file}:${snakeCase(event)}:${group}:${index}`
}

export function trustHash({ event, matcher, hook }: InstalledHook): string {
  const identity = { event_name: snakeCase(event), matcher, hooks: [{ async: false, ...hook }] }
  return `sha256:${sha256(canonicalize(identity) ?? '')}`
}

function snakeCase(name: string): string {
  return name.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase()
}

/** Codex itself has the last word where it is installed. */
export async function examineTrust(
  root: string,
  hooksFile: string,
  hooks: InstalledHook[],
  configuration: object,
): Promise<Finding[]> {
  const listed = isOnPath('codex') ? await listHooks(root) : null
  const untrusted = hooks.filter((hook) => {
    const key = trustKey(hooksFile, hook)
    if (listed) {
      const entry = listed.find((each) => valueAt(each, ['key']) === key)
      return valueAt(entry, ['trustStatus']) !== 'trusted' || valueAt(entry, ['enabled']) === false
    }
    const state = valueAt(configuration, ['hooks', 'state', key])
    return valueAt(state, ['trusted_hash']) !== trustHash(hook) || valueAt(state, ['enabled']) === false
  })
  if (untrusted.length === 0) {
    if (listed) return [passed('trust', 'Codex says that it trusts the hooks.')]
    return [
      passed('trust', "Codex's configuration trusts the hooks."),
      unchecked(
        'Codex could not be started here, so it was not asked whether it loads and trusts the hooks.',
      ),
    ]
  }
  const events = untrusted.map(({ event }) => event).join(', ')
  const fix = 'Run `actgate connect codex` again, or trust them under /hooks in Codex.'
  return [failed('trust', `Codex skips these hooks, as untrusted or disabled: ${events}. ${fix}`)]
}

async function listHooks(root: string): Promise<unknown[] | null> {
  const requests = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'actgate', version } } },
    { method: 'initialized' },
    { id: 2, method: 'hooks/list', params: { cwds: [root] } },
  ]
  const result = await askOverStdio('codex', ['app-server'], root, requests).catch(() => null)
  return result ? listAt(result, ['data', 0, 'hooks']) : null
}
