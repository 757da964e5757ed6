import type { Check } from '@/lib/contracts/resources/check'
import { ActgateError, isActgateError } from '@/lib/domain/errors'
import { checkBranch, connectedClient, withinTime } from '../check/client'
import { printable } from '../check/text'
import { type OutputOptions, print } from '../output'

interface ClaimOptions extends OutputOptions {
  base?: string
  project?: string
  note?: string
}

/** `words` are the check and then the paths. With `--base` the branch is checked first, and all of them are paths. */
export async function claim(words: string[], options: ClaimOptions): Promise<void> {
  const { base, project, note } = options
  const paths = base === undefined ? words.slice(1) : words
  const client = await connectedClient()
  const before =
    base === undefined ? await findCheck(words[0]) : (await checkBranch({ base, project })).result
  const request = {
    id: before.id,
    paths: paths.length > 0 ? paths.map((path) => path.replace(/^\.\//, '')) : null,
    note,
  }
  const result = await withinTime((signal) => client.claimCheckedFiles(request, { signal })).catch(
    (error: unknown) => {
      if (!isActgateError(error) || error.code !== 'forbidden') throw error
      const advice = `Claim them at ${before.url}, or set ACTGATE_TOKEN to a reviewer's personal token.`
      throw new ActgateError('forbidden', `${error.message} ${advice}`)
    },
  )
  const lines = result.files.flatMap(({ path, claimed_by, unclaimed }) => {
    if (claimed_by !== null) return `Claimed by ${claimed_by}: ${path}`
    return unclaimed.join() === 'drift'
      ? `An agent's drift is left in ${path}. If it is your own too, name that file.`
      : []
  })
  print(options, result, lines.map(printable).join('\n') || 'This check has nothing to claim.')
}

async function findCheck(idOrLink: string | undefined): Promise<Check> {
  if (idOrLink === undefined) {
    throw new ActgateError(
      'invalid_request',
      'Name a check, or pass --base to claim your work on this branch.',
    )
  }
  const client = await connectedClient()
  return withinTime((signal) =>
    client.getCheck({ id: idOrLink.trim().replace(/^.*\/checks\//, '') }, { signal }),
  )
}
