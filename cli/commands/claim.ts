import { ActgateError, isActgateError } from '@/lib/domain/errors'
import { connectedClient, withinTime } from '../check/client'
import { printable } from '../check/summary'
import { type OutputOptions, print } from '../output'

interface ClaimOptions extends OutputOptions {
  note?: string
}

export async function claim(checkId: string, paths: string[], options: ClaimOptions): Promise<void> {
  const client = await connectedClient()
  const request = {
    // The check's link serves as well as its id.
    id: checkId.trim().replace(/^.*\/checks\//, ''),
    paths: paths.length > 0 ? paths.map((path) => path.replace(/^\.\//, '')) : null,
    note: options.note,
  }
  const result = await withinTime((signal) => client.claimCheckedFiles(request, { signal })).catch(
    (error: unknown) => {
      if (!isActgateError(error) || error.code !== 'forbidden') throw error
      const advice = "Set ACTGATE_TOKEN to a reviewer's personal token, or claim on the check's page."
      throw new ActgateError('forbidden', `${error.message} ${advice}`)
    },
  )
  const claimed = result.files.filter((file) => file.claimed_by !== null)
  const lines = claimed.map((file) => printable(`Claimed by ${file.claimed_by}: ${file.path}`))
  print(options, result, lines.join('\n') || 'This check has nothing to claim.')
}
