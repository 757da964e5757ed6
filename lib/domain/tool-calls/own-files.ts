// Some clients keep an agent's plan or memory inside the repository, as Claude Code does in `.claude/agent-memory`.
import { CLIENT_FILES } from '@/clients'
import { compileTargetProtection } from '../gate/targets'
import { baseName } from '../shell/argument'
import { locate } from './places'
import { reachedBy } from './reach'
import type { GateRequest, RunFacts } from './request'

const INSTRUCTIONS = /^(claude\.local|skill)\.md$/
const INSTRUCTION_FILES = CLIENT_FILES.flatMap(({ instructions }) => instructions?.toLowerCase() ?? [])

/** Whether a file tool writes only files that its client calls its own, going by the text of the paths. */
export function namesOnlyOwnProjectFiles({ call, places }: GateRequest): boolean {
  const isFileTool = call.effect === 'write' && call.commands.length === 0
  return isFileTool && call.writes.every(({ path }) => isOwnProjectFile(locate(path, places).path, places))
}

/** The same, after following links. */
export function writesOnlyOwnProjectFiles(request: GateRequest, run: RunFacts): boolean {
  if (!namesOnlyOwnProjectFiles(request)) return false
  const isProtected = compileTargetProtection(run.policy.protected_paths)
  return reachedBy(request.call.writes, request, run).every(
    (target) =>
      target.inside &&
      isOwnProjectFile(target.path, request.places) &&
      !target.hasOtherNames &&
      !isProtected(target),
  )
}

/** Only notes count, so that naming a file as the client's own never opens code or an agent's instructions. */
function isOwnProjectFile(path: string, places: GateRequest['places']): boolean {
  const name = baseName(path).toLowerCase()
  const isNote = name.endsWith('.md') && !INSTRUCTION_FILES.includes(name) && !INSTRUCTIONS.test(name)
  return isNote && (places.ownFiles ?? []).some((own) => locate(own, places).path === path)
}
