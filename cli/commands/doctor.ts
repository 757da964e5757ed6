import type { ClientName } from '@/clients'
import { connectedSite } from '../connect/site'
import { examine } from '../doctor/examine'
import { type Finding, findingLines } from '../doctor/finding'
import { failureLine, type OutputOptions, print } from '../output'

export async function doctor(client: ClientName | undefined, options: OutputOptions): Promise<void> {
  reportFindings(options, await examine(connectedSite(), client && [client]))
}

/** `connect` ends with this too, and adds what it did. */
export function reportFindings(
  options: OutputOptions,
  checks: Finding[],
  data: object = {},
  lines: string[] = [],
): void {
  const failure = checks.find(({ status }) => status === 'failed')
  const isUnchecked = ({ status }: Finding): boolean => status === 'unchecked'
  const unchecked = checks.filter(isUnchecked).map(({ client, message }) => ({ client, message }))
  const verdict = failure
    ? []
    : ['', `The gate is live.${unchecked.length > 0 ? ' See above for what could not be checked.' : ''}`]
  print(
    options,
    { ...data, live: !failure, checks: checks.filter((check) => !isUnchecked(check)), unchecked },
    [...lines, ...findingLines(checks), ...verdict].join('\n'),
  )
  if (failure) {
    process.stderr.write(failureLine(`The gate is not live. ${failure.message}`))
    process.exitCode = 1
  }
}
