import type { Invocation } from './job'

/**
 * How this process was started, for the sandboxed command to start in the same way. `shellState` holds the shell's
 * functions and aliases. If the shell is Bash, a line that gives its path comes first.
 */
export function invocationHere(cwd: string, shellState = ''): Invocation {
  const env = { ...process.env } as Record<string, string>
  const [firstLine = '', bash] = /^declare \S+ BASH="(.*)"\n/.exec(shellState) ?? []
  const usual = /\/(ba|z)sh$/.test(env.SHELL ?? '') ? env.SHELL : undefined
  return { cwd, env, shell: bash ?? usual ?? 'bash', definitions: shellState.slice(firstLine.length) }
}
