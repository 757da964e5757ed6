import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runCli } from '@/tests/support/server'

/** The command that `actgate connect` writes into Claude Code's settings, in a scratch repository and home. */
export async function installHook(
  url: string,
  token: string,
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const connected = await runCli(['connect', 'claude-code', '--url', url], {
    cwd,
    env: { ...env, ACTGATE_TOKEN: token },
  })
  if (connected.code !== 0) throw new Error(`actgate connect failed: ${connected.stdout}${connected.stderr}`)
  const settings = JSON.parse(readFileSync(join(env.HOME ?? '', '.claude/settings.json'), 'utf8'))
  return settings.hooks.PreToolUse[0].hooks[0].command
}
