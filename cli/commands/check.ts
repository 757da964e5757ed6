import { appendFileSync } from 'node:fs'
import { branchName, findBranch } from '../check/branch'
import { connectedClient, withinTime } from '../check/client'
import { readRange } from '../check/range'
import { headline, markdownSummary, textSummary } from '../check/summary'
import { failureLine, type OutputOptions, print } from '../output'

interface CheckOptions extends OutputOptions {
  base: string
  run?: string[]
  branch?: string
  project?: string
  strict?: boolean
  markdown?: boolean
}

export async function check(options: CheckOptions): Promise<void> {
  const folder = process.cwd()
  const request = {
    ...(await readRange(folder, options.base.trim())),
    // A workflow often passes a variable that is empty outside pull requests.
    branch: branchName(options.branch ?? '') || (await findBranch(folder)),
    runs: options.run?.map((id) => id.trim()),
    project: options.project,
    strict: options.strict,
  }
  const client = await connectedClient()
  const result = await withinTime((signal) => client.checkBranch(request, { signal }))

  print(options, result, options.markdown ? markdownSummary(result).trimEnd() : textSummary(result))
  const stepSummary = process.env.GITHUB_STEP_SUMMARY
  if (stepSummary) appendFileSync(stepSummary, `\n${markdownSummary(result)}`)
  if (!result.passed) {
    process.stderr.write(failureLine(`${headline(result)} See ${result.url}`))
    process.exitCode = 1
  }
}
