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
  const verdict = failure ? [] : ['', 'The gate is live.']
  print(
    options,
    { ...data, live: !failure, checks },
    [...lines, ...findingLines(checks), ...verdict].join('\n'),
  )
  if (failure) {
    process.stderr.write(failureLine(`The gate is not live. ${failure.message}`))
    process.exitCode = 1
  }
}
