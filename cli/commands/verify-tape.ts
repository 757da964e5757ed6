import { ActgateError } from '@/lib/domain/errors'
import { type ExportVerification, verifyExport } from '@/lib/domain/tape/proof/export'
import { describeErasures } from '../erasures'
import { type OutputOptions, print } from '../output'
import { type Progress, startProgress } from '../progress'
import { readLines } from '../text-file'
import { trustedKey } from '../trusted-key'

interface VerifyTapeOptions extends OutputOptions {
  key?: string
}

export async function verifyTape(file: string, options: VerifyTapeOptions): Promise<void> {
  const key = options.key === undefined ? null : await trustedKey(options.key)
  const progress = startProgress()
  const verdict = await verifyExport(counted(readLines(file), progress), key).finally(progress.clear)
  if (verdict.ok) {
    print(options, verdict, describe(verdict) + describeErasures(verdict.erasures))
    return
  }
  if (options.json) print(options, verdict, '')
  throw new ActgateError(
    'invalid_request',
    `${file}, line ${verdict.problem.line}: ${verdict.problem.message}`,
  )
}

async function* counted(lines: AsyncIterable<string>, progress: Progress): AsyncGenerator<string> {
  let count = 0
  for await (const line of lines) {
    count += 1
    progress.show(`Checking line ${count}`)
    yield line
  }
}

function describe(verdict: Extract<ExportVerification, { ok: true }>): string {
  const tape = `${verdict.tape_id}, ${verdict.events} ${verdict.events === 1 ? 'event' : 'events'}`
  if (verdict.key_checked) {
    return `Verified: ${tape}. Nothing was changed, removed or added since your key signed it at ${verdict.signed_at}.`
  }
  return [
    `Consistent: ${tape}. The chain is whole and matches its checkpoint of ${verdict.signed_at}.`,
    `Not proved: who signed it. The file names its own key (${verdict.public_key}), and anyone can rewrite a tape and sign it with another.`,
    'To prove that too, pass the server\'s key with --key. "actgate admin public-key" prints it.',
  ].join('\n')
}
