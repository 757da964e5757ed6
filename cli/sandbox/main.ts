// `dist/sandbox.cjs FOLDER` is what a rewritten command runs. It never runs the job's command outside the sandbox.
import { readFileSync } from 'node:fs'
import { invocationHere } from './invocation'
import { readJob } from './job'
import { attach, serve } from './relay'
import { COULD_NOT_START, runInSandbox } from './run'

async function main(words: readonly string[]): Promise<number> {
  const folder = words.at(-1) ?? ''
  const job = readJob(folder)
  if (!job) {
    process.stderr.write(
      '[Actgate] This sandboxed command is out of date, so nothing was run. Run the plain command.\n',
    )
    return COULD_NOT_START
  }
  if (words.includes('--serve')) {
    await serve(job, folder)
    process.exit(0)
  }
  const invocation = invocationHere(
    process.cwd(),
    words.includes('--definitions') ? readFileSync(0, 'utf8') : '',
  )
  const relayed = await attach(folder, invocation)
  if (relayed !== null) return relayed

  const stop = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort())
  const { exitCode, cleanUp } = await runInSandbox(job, invocation, { stdout: 1, stderr: 2 }, stop.signal)
  cleanUp()
  return exitCode
}

void main(process.argv.slice(2)).then((exitCode) => {
  process.exitCode = exitCode
})
