// The entry point of `dist/sandbox.cjs FOLDER`, which runs an agent's command so that its writes are thrown away.
//
// 1. When the gate answers `sandbox`, the hook saves the command and its settings in FOLDER as a job, and rewrites the tool
//    call to start this program (`prepare.ts`).
// 2. If the client has a sandbox of its own, this program hands the job to a process outside that sandbox (`relay.ts`).
// 3. The command runs under bubblewrap on Linux, or `sandbox-exec` on macOS (`launch.ts`). Where overlays work, writes go
//    into layers, which are temporary folders laid over the real ones (`layout.ts`). Elsewhere the work tree is read-only.
// 4. Output that the command names, as in `> /tmp/log`, is copied out of the layers (`keep.ts`).
// 5. The agent is told which changes to the project were discarded, and the layers are removed (`run.ts`).
//
// If the sandbox cannot start, the command does not run at all.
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
