import { CLIENT_NAMES, CLIENTS, type ClientName } from '@/clients'
import { ActgateError } from '@/lib/domain/errors'
import { type OutputOptions, print } from '../output'
import { SETUPS } from './setups'

/** Writes no file. For one client, standard output holds nothing but the file's content. */
export function printManagedSettings(named: ClientName | undefined, options: OutputOptions): void {
  const files = (named ? [named] : CLIENT_NAMES).flatMap((client) => {
    const settings = SETUPS[client].managedSettings?.()
    return settings ? { client, ...settings } : []
  })
  if (files.length === 0) {
    const possible = CLIENT_NAMES.filter((client) => SETUPS[client].managedSettings).join(' and ')
    throw new ActgateError('invalid_request', `There are managed settings only for ${possible}.`)
  }
  const sections = files.map(({ client, path, content }) => {
    const heading = `# ${CLIENTS[client].title}: as an administrator, put this in ${path}\n`
    if (named && !options.json) process.stderr.write(heading)
    return `${named ? '' : heading}${content.trimEnd()}`
  })
  print(options, { files }, sections.join('\n\n'))
}
