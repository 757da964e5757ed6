import { appendFileSync } from 'node:fs'
import type { Check } from '@/lib/contracts/resources/check'
import type { RunResult } from '@/lib/contracts/resources/result'
import type { ActgateClient } from '@/sdk/client'
import { type BranchOptions, checkBranch, connectedClient, withinTime } from '../check/client'
import { quoteMissingLines } from '../check/quotes'
import { headline, markdownSummary, textSummary } from '../check/summary'
import { failureLine, type OutputOptions, print } from '../output'

interface CheckOptions extends OutputOptions, BranchOptions {
  markdown?: boolean
}

const MOST_RECEIPTS = 10

export async function check(options: CheckOptions): Promise<void> {
  const { result, files } = await checkBranch(options)
  const stepSummary = process.env.GITHUB_STEP_SUMMARY
  const markdown =
    options.markdown || stepSummary
      ? markdownSummary(result, await receiptsOf(await connectedClient(), result))
      : ''
  const text = options.markdown
    ? markdown.trimEnd()
    : textSummary(result, await quoteMissingLines(process.cwd(), result, files))
  print(options, result, text)
  if (stepSummary) appendFileSync(stepSummary, `\n${markdown}`)
  if (!result.passed) {
    process.stderr.write(failureLine(`${headline(result)} See ${result.url}`))
    process.exitCode = 1
  }
}

/** The receipts of the runs whose work the branch holds. */
async function receiptsOf(client: ActgateClient, { runs }: Check): Promise<RunResult[]> {
  const receipts: RunResult[] = []
  for (const { id } of runs.filter(({ has_work }) => has_work).slice(-MOST_RECEIPTS)) {
    receipts.push(await withinTime((signal) => client.getResult({ id }, { signal })))
  }
  return receipts
}
