const FILE_HEADER = /^\*\*\* (?:Add File|Update File|Delete File|Move to):(.+)$/s

/** The files that a patch in Codex's `*** Begin Patch` form adds, changes, moves or deletes. */
export function applyPatchPaths(patch: string): string[] {
  return patch.split('\n').flatMap((line) => FILE_HEADER.exec(line.trim())?.[1]?.trim() ?? [])
}
